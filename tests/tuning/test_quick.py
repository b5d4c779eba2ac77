"""The quick estimate of an edit."""

from draft_fusion.cards import Deck
from draft_fusion.game.rules import Rules
from draft_fusion.workshop.tuning import STEPS, estimate
from tests.balance.planted import GIANT, even_deck

EVEN = even_deck()


def effects(edited, games=6000, seed=1):
    found = estimate(EVEN, edited, seed=seed, games=games).to_json()
    return {effect["key"]: effect for effect in found["effects"]}, found["summary"]


def test_a_stronger_star_shows_in_its_coach_and_nowhere_else_as_much():
    found, summary = effects(even_deck(SG={"shot": 12}))
    assert list(found) == ["score", "red", "blue", "green"]
    assert found["green"]["real"] and not found["green"]["fair"]
    assert found["green"]["change"]["low"] > 0.03 > 0 > found["red"]["change"]["high"]
    assert "Green Coach" in summary


def test_only_changed_and_new_rookies_get_a_worth():
    rows = even_deck(R17=GIANT, R18={"name": "Renamed"}, R19={"id": "NEW"}).rows()
    found, _ = effects(Deck(rows))
    assert list(found)[4:] == ["R17", "NEW"]
    assert found["R17"]["change"]["low"] > 0.2
    assert found["NEW"]["before"] is found["NEW"]["change"] is None


def test_an_edit_that_is_not_played_takes_no_games():
    edited, steps = even_deck(R01={"name": "Other"}), []
    found = estimate(EVEN, edited, progress=steps.append).to_json()
    assert (found["same"], found["games"], found["effects"], sum(steps)) == (True, 0, [], STEPS)


def test_the_intervals_of_a_change_cover_a_known_truth():
    # The simple game has no dribble, so the true change of every figure is none.
    # Another order of the same Rookies keeps the two decks' games from being the very same.
    rows = even_deck(R17={"dribble": 5}).rows()
    edited = Deck(rows[24:48] + rows[:24] + rows[48:])
    changes = [
        effect.change
        for seed in range(20)
        for effect in estimate(EVEN, edited, Rules(mode="simple"), seed=seed, games=2000).effects
    ]
    assert len(changes) == 100 and all(change.high - change.low < 0.2 for change in changes)
    assert sum(change.low <= 0 <= change.high for change in changes) >= 88
