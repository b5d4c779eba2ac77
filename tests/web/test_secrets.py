"""Everything sent to a player or a spectator is captured, and holds nothing they may not know."""

import json
import re

import pytest

from draft_fusion import Game
from tests.web.visitors import at_phase, play_together, record, refusal


def may_know(whole, side):
    """After each move, the cards whose faces this reader has seen. It asks the record alone."""
    pile, seen, known = whole["shuffles"][0], set(), []
    drafted = {"home": [], "away": []}
    for turn in range(8):
        drafted["away" if turn % 2 else "home"] += pile[3 * turn : 3 * turn + 3]
    for n in range(len(whole["moves"]) + 1):
        position = Game.from_json(whole | {"moves": whole["moves"][:n]})
        public = position.view(None)
        seen |= set(public.discards)
        seen |= {player.card.id for five in public.court.values() for player in five or ()}
        # A card flipped into a reshuffle never rests on the discards.
        seen |= {card for shuffle in position.chance()[1][1:] for card in shuffle}
        if side:
            picks = sum(move.split()[1] == "pick" for move in whole["moves"][:n])
            offers = (picks + (2 if side == "home" else 1)) // 2
            seen |= {*drafted[side][: 3 * offers], *position.view(side).hand}
        known.append(set(seen))
    return known


def assert_nothing_leaked(socket, whole, side):
    rookies = {row["id"]: row["name"] for row in whole["deck"] if row["kind"] == "rookie"}
    known, n, mentioned = may_know(whole, side), 0, set()
    for message in socket.received:
        n, text = message.get("n", n), json.dumps(message, ensure_ascii=False)
        cards = set(re.findall(r"\w+", text)) & rookies.keys()
        cards |= {
            card
            for card, name in rookies.items()
            if name in text and re.search(rf"\b{re.escape(name)}\b", text)
        }
        assert cards <= known[n], (n, cards - known[n])
        assert not re.search(r'"(seed|shuffles|dice|holder|watch_key)":', text)
        mentioned |= cards
    assert len(mentioned) > 20


def test_two_players_and_a_spectator_get_only_what_they_may_know(match, visit, rng):
    watcher = visit().sit(match.table, watch=match.host.watch_key(match.table), odds=True)
    for socket in match.both:
        socket.send("settings", odds=True)
        socket.settle()
    play_together([*match.both, watcher], rng)

    whole = match.host.get(f"api/tables/{match.table}/record").json()
    for socket, side in (match.home, "home"), (match.away, "away"), (watcher, None):
        assert_nothing_leaked(socket, whole, side)
    with pytest.raises(AssertionError):
        assert_nothing_leaked(match.home, whole, "away")


def test_the_computers_cards_never_reach_the_browser(visit, rng):
    player = visit()
    table = player.new("computer", level="rookie")
    socket = player.sit(table, odds=True)
    socket.finish(rng)
    assert_nothing_leaked(socket, player.get(f"api/tables/{table}/record").json(), "home")


def test_games_that_differ_only_in_secrets_send_the_same(visit):
    whole = record("reshuffle-in-points")
    count = next(n for n, move in enumerate(whole["moves"], 1) if move == "home ball")
    pile = whole["shuffles"][0]
    # After the draft's 24 cards come home's hand, away's hand, and the card that is flipped.
    other = [*pile[:26], *pile[29:31], pile[28], *pile[26:28], *pile[:30:-1]]
    moves = whole["moves"][:count]

    def seen_by(side, order):
        player = visit()
        game = whole | {"shuffles": [order], "moves": moves}
        if side == "away":
            game["moves"] = [*moves, "home shoot"]
        socket = player.sit(player.upload(game), odds=True)
        socket.send("look", side=side)
        socket.next("state")
        for card in pile:
            socket.offer(f"{side} sub 1 {card}")
        return [message | {"table": None} for message in socket.received]

    assert seen_by("home", pile) == seen_by("home", other)
    assert seen_by("away", pile) != seen_by("away", other)


def test_nobody_gets_the_record_before_the_end(match, visit, rng):
    play_together(match.both, rng, at_phase("prepare"))
    for path in ("record", "steps/0", "steps/3?side=away"):
        for player in (match.host, match.guest):
            assert refusal(player.get(f"api/tables/{match.table}/{path}")) == (409, "unfinished")
        assert refusal(visit().get(f"api/tables/{match.table}/{path}")) == (404, "not_found")


def test_nobody_moves_or_looks_for_another_seat(match, visit, rng):
    watcher = visit().sit(match.table, watch=match.host.watch_key(match.table))
    play_together([*match.both, watcher], rng, at_phase("prepare"))
    for intruder in (match.away, watcher):
        assert intruder.offer("home ball")["code"] == "forbidden"
        for request in ("look", "resign"):
            intruder.send(request, side="home")
            assert intruder.next("refused")["code"] == "forbidden"
    assert at_phase("prepare")(match.home.settle())


def test_a_secret_pick_cannot_be_found_by_resending_guesses(match, rng):
    play_together(match.both, rng, at_phase("draft"))
    n, pick = match.home.state["n"], match.home.state["moves"][0]["move"]
    match.home.play(pick)
    assert match.away.offer(pick, n)["code"] == "forbidden"
    assert match.away.offer(pick.replace("home", "away"), n)["code"] == "stale"


def test_a_person_cannot_move_for_the_computer(visit):
    player = visit()
    socket = player.sit(player.new("computer"))
    assert socket.offer("away coach red")["code"] == "forbidden"
