import logging
import random
from types import SimpleNamespace

import pytest

from tests.web.servers import ThreadedServer
from tests.web.visitors import Visitor


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """For tests that leave the database alone and need no limits of their own."""
    shared = ThreadedServer(tmp_path_factory.mktemp("tables"), tables_per_hour=10_000)
    yield shared
    shared.stop()


@pytest.fixture
def serve(tmp_path):
    """Starts a server. Every one that a test starts uses the same saved games."""
    started = []

    def start(**limits):
        started.append(ThreadedServer(tmp_path / "data", **limits))
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture
def visit(server, serve):
    """Opens a new browser, on the shared server unless told another."""
    visitors = []

    def browser(at=server, **headers):
        visitors.append(Visitor(at.url, **headers))
        return visitors[-1]

    yield browser
    for each in visitors:
        each.close()


@pytest.fixture
def rng():
    return random.Random(1)


@pytest.fixture
def match(visit):
    """Two people on two devices, before the first move."""
    host, guest = visit(), visit()
    table = host.invite(guest, names={"home": "Ági", "away": "Bé"})
    home, away = host.sit(table), guest.sit(table)
    home.settle()
    return SimpleNamespace(
        host=host, guest=guest, table=table, home=home, away=away, both=[home, away]
    )


@pytest.fixture(autouse=True)
def no_crash_in_the_server(caplog):
    """A server in a thread reports its exceptions only to the log."""
    uvicorn = logging.getLogger("uvicorn.error")
    uvicorn.addHandler(caplog.handler)
    yield
    uvicorn.removeHandler(caplog.handler)
    assert not [entry.exc_text for entry in caplog.get_records("call") if entry.exc_info]
