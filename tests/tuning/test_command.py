"""`tune` on the command line."""

import json
from pathlib import Path

import pytest

from draft_fusion.workshop.files import read_deck
from tests.balance.planted import GIANT, even_deck
from tests.commands import run
from tests.pictures import picture, sheet


@pytest.fixture(autouse=True)
def _in_a_new_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def tune(*arguments, **how):
    """On a deck with two Rookies that are far too strong, one of them with a finished face."""
    rows = even_deck(R17=GIANT, R30=GIANT).rows()
    rows[16]["face"] = "R17.png"
    Path("deck.csv").write_bytes(sheet(rows))
    Path("R17.png").write_bytes(picture(size=(75, 105)))
    options = "--deck", "deck.csv", "--simple", "--games", 3000, "--seed", 1
    return run("tune", *arguments, *options, **how)


def made(file, changes):
    """The numbers of the listed changes that are in the file."""
    rows = read_deck(file).rows()
    return [c["number"] for c in changes if rows[c["rows"][0]][c["column"]] == c["new"]]


def test_changes_are_listed_written_and_can_be_refused_one_by_one():
    code, out, err = tune("all.xlsx", "--json")
    result = json.loads(out)
    changes, numbers = result["changes"], result["accepted"]
    assert code == 0 and "all.xlsx" in err and len(changes) >= 2
    assert made("all.xlsx", changes) == numbers == list(range(1, len(changes) + 1))

    code, out, _ = tune("some.csv", "--refuse", 1)
    assert made("some.csv", changes) == numbers[1:]
    assert f"{changes[0]['label']}: {changes[0]['old']} → {changes[0]['new']}" in out
    assert (
        changes[0]["effect"]["text"].replace("\xa0", " ") in out
        and "only the accepted changes" in out
    )

    answers = ["what?", "i", *["nem"] * len(changes)]
    code, out, err = tune("asked.json", "--ask", "--lang", "hu", typed=answers)
    assert made("asked.json", changes) == [1]
    assert err.count("Elfogadod?") == len(changes) + 1 and "Sztár Játékos eredménye" in out


def test_nothing_is_written_without_an_answer_or_for_an_unknown_change(tmp_path):
    assert "no answer" in tune("a.csv", "--ask").err
    assert "no change 99" in tune("a.csv", "--refuse", 99).err
    assert not (tmp_path / "a.csv").exists()


def test_locks_hold_and_a_stale_face_that_would_become_an_illustration_is_named():
    code, out, err = tune("new.csv", "--lock", "stars,R30")
    assert code == 0 and "finished face shows the old value" in out
    assert "Redraw or move R17.png" in err and "could not make the deck fair" in out
    old, new = read_deck("deck.csv"), read_deck("new.csv")
    assert old["R30"] == new["R30"] and old["R17"] != new["R17"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["mine.csv"], "already exists"),
        (["new.pdf"], "must end in"),
        (["new.csv", "--lock", "R99"], "“R99” cannot be locked"),
        (["new.csv", "--refuse", "1"], "needs the --seed"),
        (["new.csv", "--rule", "baskets=50"], "baskets"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(tmp_path, arguments, words):
    (tmp_path / "mine.csv").write_text("an evening's work")
    code, out, err = run("tune", *arguments)
    assert (code, out) == (2, "") and words in err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["an evening's work"]
