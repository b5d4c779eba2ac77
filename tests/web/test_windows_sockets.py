"""What Windows does to a listening socket, simulated."""

import asyncio
import errno
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from unittest.mock import Mock

import pytest

from draft_fusion.errors import DraftFusionError
from draft_fusion.web.http import network


def test_a_run_of_reserved_ports_is_skipped_unless_one_was_asked_for(monkeypatch):
    free = network.DEFAULT_PORT + 300

    def bind(host, port):
        if port < free:
            raise OSError(errno.EACCES, "forbidden by its access permissions")
        return port

    monkeypatch.setattr(network, "_listen", bind)
    assert network.listen("127.0.0.1", None) == free
    with pytest.raises(DraftFusionError, match="port 8642: forbidden"):
        network.listen("127.0.0.1", 8642)


def test_a_failed_accept_leaves_the_proactor_loop_listening():
    async def serve(listener):
        """Runs the standard library's own accept loop over a proactor whose first accept fails."""
        accepts = [asyncio.Future() for _ in range(3)]
        accepts[0].set_exception(OSError(22, "The specified network name is no longer available"))
        accepts[1].set_result(("connection", "phone"))
        ended = asyncio.Event()
        loop = Mock(
            _proactor=network.retry_accepts(Mock(accept=Mock(side_effect=accepts))),
            _accept_futures={},
            call_soon=asyncio.get_running_loop().call_soon,
            is_closed=lambda: False,
        )
        for outcome in (loop._make_socket_transport, loop.call_exception_handler):
            outcome.side_effect = lambda *_, **__: ended.set()
        BaseProactorEventLoop._start_serving(loop, Mock(), listener)
        await ended.wait()
        assert listener.fileno() != -1
        assert loop._make_socket_transport.call_args.args[0] == "connection"

    with socket.create_server(("127.0.0.1", 0)) as listener:
        asyncio.run(serve(listener))
