"""The public API takes NumPy's numbers as Python's, and names an argument of the wrong kind."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

from draft_fusion import Deck, Game, Move, Rules, RulesError, Side, Verb
from draft_fusion.adapters import BatchEnv, encode
from draft_fusion.bots import make_bot
from draft_fusion.bots.match import play_match
from draft_fusion.review import hints, review
from draft_fusion.workshop.balance import Trial, Variant
from draft_fusion.workshop.files import export_deck
from tests.decks import PLAIN


def everything(n):
    """Passes each whole number through `n`, and gives the outcome as JSON."""
    rows = [
        {k: n(v) if type(v) is int and v >= 0 else v for k, v in r.items()} for r in PLAIN.rows()
    ]
    deck, rules = Deck(rows), Rules(baskets=n(1), head_start=(n(0), n(2)))
    game, bot = Game(deck, rules, seed=n(127)), make_bot("rookie", n(127))
    while game.view().phase != "prepare":
        game.play(bot.choose(game.view(game.to_move[0])))
    view = game.view("home")
    game.play(Move(Side.HOME, Verb.SWAP, n(1)))
    with BatchEnv(n(127), deck, rules, threads=n(2)) as env:
        seen = env.reset(n(127)).observations
    return json.dumps(
        [
            game.rewound(n(9), seed=n(127)).to_json(),
            Game.from_json(game.to_json(), seed=n(127)).to_json(),
            [event.to_json() for event in game.events("home", n(3)) + game.events_of(n(3))],
            view.player("R01", n(2)).to_json(),
            [hint.to_json("en") for hint in hints(view, n(2), seed=n(127), seconds=n(0))],
            review(game.rewound(2), seed=n(127)).to_json(),
            asdict(play_match("random", "rookie", n(127), seed=n(127), rules=rules)),
            Trial(Variant(deck, rules), games=n(127), seed=n(127), brief=True).run().to_json(),
            seen.tolist(),
        ]
    )


def test_numpy_integers_give_what_pythons_do():
    expected = everything(int)
    assert [kind for kind in (np.int8, np.uint64) if everything(kind) != expected] == []


def test_a_seed_may_be_as_large_as_numpy_makes_them():
    for seed in np.uint64(2**64 - 1), np.int64(-1):
        assert Game(seed=seed).to_json() == Game(seed=2**64 - 1).to_json()


def test_rules_take_numpys_switches_and_arrays():
    given = Rules(draft=np.False_, head_start=np.array([0, 2]), tie=np.str_("dice"))
    assert repr(given) == repr(Rules(draft=False, head_start=(0, 2), tie="dice"))
    for wrong in {"baskets": np.True_}, {"baskets": np.float64(2.5)}, {"draft": np.int8(1)}:
        with pytest.raises(RulesError):
            Rules(**wrong)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game("mine.xlsx"), "deck must be a Deck, not 'mine.xlsx': .*read_deck"),
        (lambda: Game(Rules()), "deck must be a Deck.*rules=..."),
        (lambda: Game(rules={"baskets": 3}), "rules must be a Rules"),
        (lambda: Game(seed="abc"), "seed must be a whole number, not 'abc'"),
        (lambda: Game(seed=0.5), "seed must be a whole number"),
        (lambda: Game(players=None), "two names"),
        (lambda: Game().rewound("1"), "number of moves must be a whole number"),
        (lambda: Game().view("home").player("R01", "2"), "position must be a whole number"),
        (lambda: Game.loads(Path("game.json")), "text must be str or bytes"),
        (lambda: Deck("mine.xlsx"), "read_deck"),
        (lambda: export_deck("mine.xlsx", "mine.csv"), "deck must be a Deck"),
        (lambda: make_bot("rookie", "abc"), "seed must be"),
        (lambda: make_bot("pro", seconds="1"), "seconds must be a number"),
        (lambda: make_bot("rookie").choose(Game()), "view must be a View"),
        (lambda: play_match(make_bot("rookie"), "random"), "goes by its name"),
        (lambda: play_match("rookie", "random", "10"), "games must be"),
        (lambda: play_match("rookie", "random", deck="mine.xlsx"), "read_deck"),
        (lambda: hints(Game()), "view must be a View"),
        (lambda: review("game.json"), "game must be a Game"),
        (lambda: encode(Game()), "view must be a View"),
        (lambda: BatchEnv(4, Rules()), "rules=..."),
        (lambda: BatchEnv(4).reset("abc"), "seed must be"),
        (lambda: Variant("mine.xlsx"), "read_deck"),
        (lambda: Trial(PLAIN), "must be a Variant"),
        (lambda: Trial(seed="abc"), "seed must be"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        call()
