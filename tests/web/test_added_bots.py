"""`serve --bot`: somebody's own bot as a level, and games that outlive its faults."""

import json

import pytest

from draft_fusion import Game
from draft_fusion.bots import BotError, make_bot
from draft_fusion.web.added_bot import check_bot
from tests.web.servers import wait_for
from tests.web.visitors import refusal

BOT, LEVEL = "tests.web.added_bots:Moody", "added/tests.web.added_bots.Moody"


@pytest.fixture
def diary(tmp_path, monkeypatch):
    """Gives what the bot was told in each game that has ended."""
    file = tmp_path / "diary"
    file.touch()
    monkeypatch.setenv("MOODY_DIARY", str(file))
    return lambda: [json.loads(line) for line in file.read_text().split("\n")[:-1]]


def against_it(visitor, baskets):
    table = visitor.new("computer", level=LEVEL, rules={"baskets": baskets})
    return table, visitor.sit(table)


def notices(socket):
    return [m["message"] for m in socket.received if m.get("code") == "failed"]


def test_it_is_a_level_that_hears_its_game_and_a_stand_in_covers_its_faults(
    serve, visit, rng, diary, caplog
):
    server = serve(bots=[BOT], bot_ms=600_000)
    visitor = visit(server)
    offered = visitor.get("api/hello").json()["levels"][-1]
    assert (offered["name"], offered["title"]) == (LEVEL, "Moody")

    table, socket = against_it(visitor, 1)
    assert socket.finish(rng)["table"]["seats"]["away"]["name"] == "Moody"
    game = Game.from_json(visitor.get(f"api/tables/{table}/record").json())
    assert wait_for(diary) == [[game.result, "away", [e.kind for e in game.events("away")]]]
    assert notices(socket) == []

    _, socket = against_it(visitor, 5)
    socket.step(rng)
    socket.step(rng)
    socket.send("resign", side="home")
    assert wait_for(lambda: diary()[1:])[0][0] == "away"

    for baskets, cause in (2, "ZeroDivisionError"), (4, "has died"):
        _, socket = against_it(visitor, baskets)
        socket.finish(rng)
        assert len(notices(socket)) == caplog.text.count(cause) == 1


def test_a_game_outlives_a_bot_that_hangs_and_a_restart_without_it(serve, visit, rng, caplog):
    server = serve(bots=[BOT], bot_ms=100)
    visitor = visit(server)
    table, socket = against_it(visitor, 3)
    while not notices(socket):
        socket.step(rng)
    assert "no answer in 0.1 s" in caplog.text
    server.stop()

    again = visit(serve())
    again.become(visitor.token)
    socket = again.sit(table)
    assert socket.finish(rng)["table"]["seats"]["away"]["name"] == "Moody"
    assert notices(socket) == [
        "The bot has failed or is gone. The computer plays on at this level: Rookie."
    ]
    assert again.post(f"api/tables/{table}/retry", {"n": 0, "side": "home"}).status_code == 201
    for level in LEVEL, BOT:
        answer = again.post("api/tables", {"kind": "computer", "level": level})
        assert refusal(answer) == (400, "invalid")


def test_a_levels_name_imports_nothing():
    with pytest.raises(BotError, match="is not a bot"):
        make_bot(LEVEL)


def test_a_bot_that_cannot_be_made_is_refused_at_the_start():
    for name, cause in ("tests.web.added_bots:Missing", "cannot be made"), ("pro", "built in"):
        with pytest.raises(BotError, match=cause):
            check_bot(name)
