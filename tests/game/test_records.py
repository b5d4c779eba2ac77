"""Saving and loading, and what a faulty record is told."""

import json

import pytest

from draft_fusion import Game, RecordError
from draft_fusion.game.records import MAX_BYTES
from tests.scenes import late_scene, possession, scene


@pytest.fixture(scope="module")
def whole():
    """26 moves, of which the 24th brings a reshuffle."""
    return json.dumps(possession(late_scene({})).to_json())


def changed(whole, path, value):
    """The record with one value replaced, or with `...` removed."""
    holder = record = json.loads(whole)
    for key in path[:-1]:
        holder = holder[key]
    if value is ...:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return record


FAULTS = [
    (["format"], "chess", "format: This is not a Draft Fusion record."),
    (["version"], 3, "version: The record is version 3, and this program reads up to version 2."),
    (["version"], True, "version: It must be a whole number"),
    (["players", "away"], ..., "players: It must give a name"),
    (["rules"], ..., "rules: House rules must be an object"),
    (["rules", "overtime"], True, "rules: “overtime” is not a house rule."),
    (["rules", "baskets"], 10, "rules: A deck of 48 Rookies fits at most 9 baskets"),
    (["deck", 4], [], "deck row 5: It must be an object"),
    (["deck", 4, "ball"], 6, "deck: row 5"),
    (["moves"], {}, "moves: It must be a list."),
    (["moves", 2], 7, "move 3: It must be text."),
    (["moves", 2], "home dunk", "move 3 (home dunk): “home dunk” is not a move"),
    (["moves", 2], "away ball", "move 3 (away ball): It is the other side's move."),
    (["moves", 3], "home dribble AA", "move 4 (home dribble AA): AA is not in your hand."),
    (["dice", 4], ..., "die 5, before the first move: The record has too few dice."),
    (["dice", 1], 10, "die 2, before the first move: A die shows 0 to 9, not “10”."),
    (["dice", 1], True, "die 2, before the first move: A die shows 0 to 9"),
    (["shuffles"], [], "shuffle 1, before the first move: The record has too few shuffles."),
    (["shuffles", 0, 1], "H1", "shuffle 1, before the first move: “H1” is in it twice."),
    (["shuffles", 0, 1], "HS", "shuffle 1, before the first move: “HS” is not among the cards"),
    (["shuffles", 0, 1], ..., "shuffle 1, before the first move: It lacks H2."),
    (["shuffles", 1], ..., "shuffle 2, at move 24: The record has too few shuffles."),
    (["shuffles", 1], "P1", "shuffle 2, at move 24: It must be a list of card ids."),
    (["shuffles", 1, 0], "P4", "shuffle 2, at move 24: “P4” is not among the cards"),
]


@pytest.mark.parametrize(("path", "value", "message"), FAULTS)
def test_a_fault_is_named_with_its_place_in_both_languages(whole, path, value, message):
    with pytest.raises(RecordError) as caught:
        Game.from_json(changed(whole, path, value))
    assert str(caught.value).startswith(message)
    assert caught.value.text.render("hu") != str(caught.value)


@pytest.mark.parametrize(
    "key", ["format", "version", "players", "rules", "deck", "dice", "shuffles", "moves"]
)
@pytest.mark.parametrize("value", [..., None, 1.5, "", [[None]], [{"kind": []}], {"home": {}}])
def test_any_key_of_the_wrong_shape_is_a_record_error(whole, key, value):
    with pytest.raises(RecordError):
        Game.from_json(changed(whole, [key], value))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "line 1, column 1: This is not valid JSON"),
        (b'{\n "format": }', "line 2, column 12: This is not valid JSON"),
        (b'{"a": "\xff"}', "byte 8: This is not UTF-8 text."),
        (b"[" * 200_000, "The JSON nests too deep"),
        (b"1" * 5000, "The JSON nests too deep, or has too long a number."),
        (b"[]", "format: This is not a Draft Fusion record."),
    ],
    ids=["empty", "broken", "not-utf8", "deep", "long-number", "array"],
)
def test_a_file_that_is_no_record_is_named(tmp_path, data, message):
    (path := tmp_path / "game.json").write_bytes(data)
    with pytest.raises(RecordError) as caught:
        Game.load(path)
    assert str(caught.value).startswith(f"{path}: {message}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_record_cut_off_anywhere_is_told_so_plainly(whole, encoding):
    data = json.dumps(changed(whole, ["players", "home"], "Ági"), ensure_ascii=False)
    data = data.encode(encoding)
    for end in (*range(4, 700), *range(len(data) - 50, len(data))):
        with pytest.raises(RecordError, match=r"^The end of this file is missing"):
            Game.loads(data[:end])
    with pytest.raises(RecordError, match="not valid JSON"):
        Game.loads(whole + " and more")


def test_a_record_may_be_one_megabyte_and_no_more(whole):
    assert len(Game.loads(whole.ljust(MAX_BYTES)).moves) == 26
    with pytest.raises(RecordError, match="at most 1 MB"):
        Game.loads(whole.ljust(MAX_BYTES + 1))


def test_a_move_after_the_end_is_refused():
    record = possession(scene(rules={"baskets": 1})).to_json()
    record["moves"].append("away ball")
    with pytest.raises(RecordError, match=r"move 6 \(away ball\): The game is over"):
        Game.from_json(record)


def test_spare_chance_unknown_keys_and_a_byte_order_mark_are_ignored(whole):
    record = json.loads(whole)
    padded = record | {"dice": [*record["dice"], 3], "shuffles": [*record["shuffles"], []], "x": 1}
    assert Game.loads(json.dumps(padded).encode("utf-8-sig")).to_json() == record


def test_a_saved_game_loads_with_any_names(tmp_path):
    game = Game(seed=1, players=('Győző "Ő"', "\ud83c\n"))
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").to_json() == game.to_json()


def test_a_failed_save_leaves_the_earlier_file_whole(tmp_path, monkeypatch):
    game, path = scene(), tmp_path / "game.json"
    game.save(path)
    before = path.read_bytes()

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(RecordError, match=r"game\.json: It cannot be written \(No space"):
        possession(game).save(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])
