"""What a trial counts, and how it runs."""

import json
import pickle
import re
import threading
import tracemalloc
from collections import Counter
from itertools import accumulate, pairwise

import pytest

from draft_fusion.bots import make_bot
from draft_fusion.bots.arena import seeds_of
from draft_fusion.bots.workers import Threads, batches
from draft_fusion.engine.rng import as_seed
from draft_fusion.errors import DraftFusionError
from draft_fusion.game.game import Game
from draft_fusion.game.rules import Rules
from draft_fusion.workshop.balance import Trial, Variant, report_html
from tests.balance.planted import report_on
from tests.decks import PLAIN


def replayed(seed, number, bot):
    """The game that a trial plays under this number, through the Python face."""
    deal, *seeds = map(int, seeds_of(as_seed(seed), number, 0))
    game, counts = Game(PLAIN, seed=deal), Counter()
    bots = {side: make_bot(bot, own) for side, own in zip(("home", "away"), seeds, strict=True)}
    while game.to_move:
        view = game.view(game.to_move[0])
        move = bots[view.side].choose(view)
        counts[str(move).split()[1]] += 1
        counts["decline"] += str(move).endswith("allow") and len(view.legal_moves) == 2
        counts["offered", "R07"] += "R07" in view.offer
        counts["picked", "R07"] += str(move).endswith("pick R07")
        game.play(move)
    baskets = [event for event in game.events() if event.kind == "scored"]
    leads = list(accumulate(b.points if b.side == "home" else -b.points for b in baskets))
    counts["lead_changes"] = sum(a * b < 0 for a, b in pairwise(filter(None, leads)))
    counts["margin"], counts["points"] = abs(leads[-1]), sum(b.points for b in baskets)
    counts["possessions"], counts["reshuffles"] = game.view().possessions, game.view().reshuffles
    counts["moves"], counts["draws"] = len(game.moves), game.result == "draw"
    counts["home"] = {"home": 1, "draw": 0.5, "away": 0}[game.result]
    counts.update(("baskets", str(basket.position)) for basket in baskets)
    return counts


@pytest.mark.parametrize("bot", ["playbook", "random"])
def test_the_figures_are_those_of_the_same_games_played_one_by_one(bot):
    games, counts = 70, Counter()
    for number in range(games):
        counts.update(replayed(5, number, bot))
    figures = report_on(PLAIN, games=games, seed=5, bot=bot, brief=True).to_json()["figures"]

    def value(topic, key):
        return pytest.approx(figures[topic][key]["value"])

    assert counts["home"] / games == value("home", "score")
    for move in ("shoot", "dribble", "pass", "refill", "sub", "swap", "defend", "decline"):
        assert counts[move] / games == value("moves", move)
    assert (counts["allow"] - counts["decline"]) / games == value("moves", "cannot_defend")
    for key in ("possessions", "moves", "reshuffles", "points", "margin", "lead_changes", "draws"):
        assert counts[key] / games == value("game", key)
    assert counts["picked", "R07"] / counts["offered", "R07"] == value("picks", "R07")
    for position, shots in figures["shots"].items():
        taken = shots["value"] * counts["possessions"]
        assert counts["baskets", position] / taken == value("scoring", position)
    for topic, key in (("lengths", "possessions"), ("margins", "margin")):
        assert sum(int(n) * e["value"] for n, e in figures[topic].items()) == value("game", key)


class Parcels:
    """Workers that get everything by pickle, as a cluster does, in batches of their own size."""

    def map(self, work, count, batch):
        for part in batches(count, 777):
            yield part, pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(work))(part)))


def test_a_seed_gives_the_same_report_however_the_work_is_shared():
    def figures(workers, seed=3):
        return Trial(Variant(PLAIN), games=5000, seed=seed, check=30).run(workers=workers).to_json()

    assert figures(Threads(1)) == figures(Threads(5)) == figures(Parcels())
    assert figures(Threads(1))["figures"] != figures(Threads(1), seed=4)["figures"]


@pytest.mark.parametrize("bot", ["random", "rookie", "playbook", "pro:2"])
@pytest.mark.parametrize("rules", [Rules(), Rules(baskets=1, draft=False), Rules(mode="simple")])
def test_even_one_game_gives_a_whole_report_and_progress_adds_up(bot, rules):
    trial = Trial(Variant(PLAIN, rules), against=Variant(PLAIN), games=1, bot=bot, seed=1, check=1)
    heard = []
    report = pickle.loads(pickle.dumps(trial.run(progress=heard.append)))
    assert sum(heard) == trial.total_games == report.total_games
    assert json.loads(json.dumps(report.to_json(), allow_nan=False))["bot"] == bot
    assert not [finding for finding in report.findings if finding.verdict == "problem"]
    assert not re.search(r"\b(nan|inf)\b|∞", report_html(report).partition("</style>")[2], re.I)


def test_raising_from_progress_cancels_and_leaves_no_thread():
    def cancel(more):
        raise KeyboardInterrupt

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        Trial(games=10**10).run(progress=cancel)
    assert set(threading.enumerate()) <= before


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        Trial(Variant(PLAIN), games=games, brief=True).run(workers=Threads(1))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    report_on(PLAIN, games=1)
    # The allowance is for the few batches that wait their turn. All 50 would take 25 MB.
    assert peak(200_000) < peak(20_000) + 4_000_000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"games": 0}, "from 1 to 10,000,000,000"),
        ({"games": 10**11}, "from 1 to 10,000,000,000"),
        ({"games": 1.5}, "not “1.5”"),
        ({"check": -1}, "for the check must be from 0"),
        ({"bot": "champion"}, "is not a bot"),
        ({"bot": "mine:Bot"}, "needs a built-in bot"),
        ({"against": Variant(PLAIN, Rules(baskets=12), "b.csv")}, r"^B \(b.csv\): .* at most 9"),
        ({"variant": Variant(PLAIN, Rules(baskets=12), "a.csv")}, "^a.csv: .* at most 9 baskets"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(arguments, cause):
    with pytest.raises(DraftFusionError, match=cause):
        Trial(**arguments)
