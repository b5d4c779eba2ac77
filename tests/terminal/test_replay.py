"""`draft-fusion replay`."""

import json
from pathlib import Path

import pytest

from tests.commands import run
from tests.scenes import play, possession, scene

TRACES = sorted((Path(__file__).parent.parent / "data" / "games").glob("*.trace.json"))
RECORDS = [path.with_name(path.name.replace(".trace", "")) for path in TRACES]


def test_trace_prints_a_line_a_file():
    code, out, err = run("replay", "--trace", *RECORDS)
    assert (code, err) == (0, "")
    assert [json.loads(line) for line in out.splitlines()] == [
        json.loads(path.read_bytes()) for path in TRACES
    ]


@pytest.mark.parametrize("language", ["en", "hu"])
def test_every_example_is_told_within_eighty_columns(language):
    code, out, err = run("replay", "--lang", language, *RECORDS)
    assert (code, err, out.count("== Home – Away")) == (0, "", len(RECORDS))
    assert max(map(len, out.splitlines())) < 80


def test_a_finished_game_is_told_with_all_cards_the_score_and_the_box_score():
    possession(scene(rules={"baskets": 1, "head_start": (0, 1)})).save("game.json")
    told = run("replay", "game.json").prose
    assert "Standard game, 1 basket, no draft, head start for Bence: 1" in told
    assert "Anna draws HA, HB. Bence draws AA, AB." in told
    assert "card 10 + player 5 = 15" in told
    assert "[Anna 2 : 1 Bence] Anna wins 2–1." in told
    assert "HS 2 1/1 0 0 0" in told
    assert told.endswith("Head start 1")


def test_an_unfinished_game_keeps_its_secrets():
    play(scene(), "ball").save("game.json")
    told = run("replay", "game.json").prose
    assert "HA" not in told and "AA" not in told
    assert told.endswith("The game is not over yet: Anna 0 : 0 Bence.")


def test_names_cannot_steer_the_terminal():
    record = scene(H1={"name": "{who} [red]"}).to_json()
    record["players"]["home"] = "\x1b[2J\ud800\n" + "長" * 100
    Path("game.json").write_text(json.dumps(record))
    out = run("replay", "game.json").out
    assert "{who} [red]" in out and "\x1b" not in out
    assert max(len(line) + line.count("長") for line in out.splitlines()) < 80


@pytest.mark.parametrize("flags", [[], ["--trace"]])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"moves": ["home ball"]}, "move 1 (home ball): Not now"),
        ({"shuffles": [["H1", "H1"]]}, "shuffle 1, before the first move: “H1” is in it twice."),
        ({"dice": [9]}, "die 2, before the first move: The record has too few dice."),
        ({"version": 3}, "version: The record is version 3"),
        ({"padding": "x" * 2**20}, "A record may be at most 1 MB."),
        (None, "The end of this file is missing."),
    ],
)
def test_a_bad_record_exits_2_and_names_the_file_and_the_place(flags, change, message):
    Path("bad.json").write_text(json.dumps(scene().to_json() | change) if change else "{")
    code, out, err = run("replay", *flags, "bad.json")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"bad.json: {message}")


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_read_is_named_in_the_chosen_language(name):
    code, _, err = run("replay", "--lang", "hu", name)
    assert (code, err.startswith(f"{name}: Nem olvasható")) == (2, True)
