from itertools import pairwise

import numpy as np
import pytest

from draft_fusion import Game, Rules, Verb
from draft_fusion.review import review
from draft_fusion.review.report import chances_and_flips, seat_views
from draft_fusion.review.win_chance import HOME_SCORES, chance_now
from tests.review.games import between_bots
from tests.scenes import play, roll, scene


def test_a_flip_is_worth_what_it_changed():
    # A stop wins, since away cannot miss. 17 of the 34 cards left make one, the top one too.
    high = {f"P{n}": roll(11) for n in range(3, 20)}
    sure = {f"A{n}": {"shot": 20} for n in "1245S"}
    game = play(scene(rules={"baskets": 1}, **high, **sure), "ball", "shoot", "defend")
    found = review(game)
    flip = found.flips[-1]
    assert (flip.number, flip.source) == (5, "defence")
    assert flip.luck("away") == -flip.luck("home") == pytest.approx(0.5, abs=0.04)
    assert "Stopped! 16 > 15" in str(found.turning_points[-1].story)
    assert str(found.turning_points[-1].title) == "Luck for Bence, at 0–0"


def test_a_reject_that_comes_back_is_nobodys_luck():
    game = between_bots(1)
    views, sources = seat_views(game), {True: set(), False: set()}
    for _, flip in chances_and_flips(game, views, 2, 0):
        if flip and flip.source != "deal":
            home, away = views[flip.number - 1]
            event = game.events_of(flip.number)[0]
            card = event.card if event.kind == "ball_flipped" else event.sum.card
            sources[not home.reshuffles and card in home.rejects + away.rejects].add(flip.source)
            assert flip.source != "reject" or flip.luck("home") == 0
    assert sources == {True: {"reject"}, False: {"ball", "shot", "defence"}}
    assert "reject" not in review(game).to_json()["sides"]["home"]["luck_from"]


def test_the_graph_remembers_a_reject_that_the_attack_counted_on():
    jumps = []
    for seed in range(20):
        game = between_bots(seed, "network", "network")
        for move, (before, after) in zip(game.moves, pairwise(seat_views(game)), strict=True):
            attacker = before[move.side == "home"]
            if move.verb is Verb.DEFEND and any(attacker.known_pile[:1]):
                jumps.append(abs(chance_now(*after, 1, 0) - chance_now(*before, 1, 0, move)))
    assert len(jumps) > 10
    assert np.mean(jumps) < 0.06  # it is 0.14 if the graph goes by what the defender knows


def test_with_nothing_to_choose_luck_is_the_whole_result():
    rolls = {f"P{n}": roll(4 + 7 * n % 13) for n in range(1, 41)}
    game = scene(rules={"mode": "simple"}, **rolls)
    while game.to_move:
        game.play(game.legal_moves()[0])
    found = review(game)
    assert found.chances[-1] == HOME_SCORES[game.result]
    assert found.start + found.luck("home") == pytest.approx(found.chances[-1], abs=0.04)
    assert found.given_up("home") == found.given_up("away") == 0


@pytest.fixture(scope="module")
def rated():
    """Small, so only a gross fault shows. benchmarks/calibration.py is the real measure."""
    games = [between_bots(seed, "network", "playbook", Rules(baskets=5)) for seed in range(120)]
    return [
        (g.result, list(chances_and_flips(g, seat_views(g), 16, n))) for n, g in enumerate(games)
    ]


def test_luck_averages_zero_even_for_the_better_player(rated):
    luck = [sum(flip.luck("home") for _, flip in steps if flip) for _, steps in rated]
    assert np.std(luck) > 0.3
    assert abs(np.mean(luck)) < 3.5 * np.std(luck) / np.sqrt(len(luck))


@pytest.mark.parametrize(("low", "high"), [(0, 0.35), (0.35, 0.65), (0.65, 1)])
def test_positions_are_won_about_as_often_as_rated(rated, low, high):
    pairs = [(c, HOME_SCORES[end]) for end, steps in rated for c, _ in steps if low < c < high]
    rating, won = np.mean(pairs, axis=0)
    assert won == pytest.approx(rating, abs=0.17)


def test_the_graph_does_not_know_the_order_of_the_pile(hasty):
    game = between_bots(1).rewound(14)
    record = game.to_json()
    left = game.view().draw_pile - 16  # the draft's rejects lie under these
    record["shuffles"][0][-left:] = reversed(record["shuffles"][0][-left:])
    other = Game.from_json(record)
    assert other.chance() != game.chance()
    assert review(other).to_json() == review(game).to_json()
