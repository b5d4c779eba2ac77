"""Advice that can be followed: whole lines, true figures, and no false certainty."""

import pytest

from draft_fusion import Deck, Game, Phase, Rules, Verb
from draft_fusion.game.trace import retrace
from draft_fusion.review import hints, move_values, report, review
from draft_fusion.review.plans import Plans, rated_plans
from draft_fusion.review.printout import printout
from draft_fusion.review.report import chances_and_flips, seat_views
from draft_fusion.review.win_chance import HOME_SCORES, chance_now
from tests.decks import CONDITIONAL, PLAIN
from tests.review.games import ADVICE, between_bots
from tests.scenes import play, roll, scene
from tests.twins import moments


def chance_of_going_on(game, hint):
    """The figure of the line's last step, a flip or an attack, once the rest has been played."""
    game, (*line, last) = game.copy(), [hint.move, *(step.move for step in hint.then)]
    if last.verb in (Verb.REFILL, Verb.SUB, Verb.SWAP):
        line, last = [*line, last], f"{last.side} ball"
    for move in line:
        game.play(move)
    every = hints(game.view(hint.move.side), count=40)
    return next(each.chance for each in every if str(each.move) == str(last))


def test_the_advice_for_move_32_names_every_move_that_earns_its_figure():
    game = Game.load(ADVICE / "advice-needs-two-moves.json")
    found = review(game)
    decision = next(each for each in found.decisions if each.number == 32)
    better, before = decision.better, game.rewound(31)
    assert decision.is_fault
    assert {Verb.REFILL, Verb.SWAP} <= {better.move.verb, *(s.move.verb for s in better.then)}
    assert chance_of_going_on(before, better) == pytest.approx(better.chance, abs=0.005)
    given = hints(before.view("away"))
    assert (better.moves, better.chance) in [(hint.moves, hint.chance) for hint in given]
    assert str(better.line) in " ".join(printout(found, str, 1000, everything=False))


@pytest.mark.parametrize("deck", [PLAIN, CONDITIONAL], ids=["plain", "conditional"])
def test_every_line_leads_to_its_figure(deck):
    game, longer = Game(deck, seed=2), 0
    while game.to_move:
        view = game.view(game.to_move[0])
        given = hints(view)
        for hint in given if view.phase in (Phase.PREPARE, Phase.ATTACK) else ():
            assert chance_of_going_on(game, hint) == pytest.approx(hint.chance, abs=0.01)
            longer += bool(hint.then)
        game.play(given[0].move)
    assert longer > 10


def test_the_playouts_line_is_named_where_the_network_does_not_know_the_deck():
    game = play(
        scene(rules={"baskets": 1}, HA=roll(16), AS={"defence": 9}, A5={"defence": 6}), "ball"
    )
    hint = next(h for h in hints(game.view("home"), 20) if str(h.move) == "home pass 1")
    assert ([str(step.move) for step in hint.then], hint.chance) == (["home dribble HA"], 1)
    assert str(hint.line) == "Pass to position 1 → Dribble with HA"


def test_no_two_hints_are_one_line_in_another_order():
    game = Game.load(ADVICE / "advice-needs-two-moves.json").rewound(31)
    lines = [{h.move, *(step.move for step in h.then)} for h in hints(game.view("away"), 5)]
    assert len({frozenset(map(str, line)) for line in lines}) == 5


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_a_chance_of_all_or_nothing_never_changes(seed):
    if seed is None:
        game = Game.load(ADVICE / "false-certainty.json")
    else:
        game = between_bots(seed, "random", "rookie", Rules(mode="simple") if seed > 2 else None)
    chances = [chance for chance, _ in chances_and_flips(game, seat_views(game), 16, 0)]
    first = next(number for number, chance in enumerate(chances) if chance in (0, 1))
    assert set(chances[first:]) == {HOME_SCORES[game.result]}
    assert seed is not None or first > 55


def test_accuracy_is_a_share_however_much_was_given_up():
    found = review(between_bots(2, "random", "legend"))
    assert 0 < found.accuracy("home") < 0.95 < found.accuracy("away") <= 1
    assert found.to_json()["sides"]["home"]["accuracy"] == round(found.accuracy("home"), 4)


def test_a_score_has_the_viewers_points_first():
    game = Game.load(ADVICE / "false-certainty.json")
    for side in ("home", "away"):
        point = review(game, viewer=side).turning_points[-1]
        view = game.rewound(point.number - 1).view(side)
        own, other = view.points[view.side], view.points[view.side.other]
        assert own != other
        assert str(point.title).endswith(f"at {own}–{other}")


def test_a_long_games_review_plays_out_no_more_moves_than_a_short_ones(monkeypatch):
    worlds, run = [], move_values.run_rollouts
    monkeypatch.setattr(
        move_values, "run_rollouts", lambda *a: (worlds.append(a[-1].size), run(*a))
    )
    monkeypatch.setattr(report, "_FULL_LENGTH", 10)

    def work(baskets):
        game = between_bots(1, rules=Rules(mode="simple", baskets=baskets))
        worlds.clear()
        review(game)
        return sum(worlds) * len(game.moves)

    assert work(16) < 1.2 * work(4)


def test_looking_ahead_among_known_rejects_beats_the_network_alone():
    gains = []
    for seed in range(12):
        for game in moments(seed, Deck.builtin()):
            view = game.view(game.to_move[0]) if game.to_move else None
            if view and view.phase is Phase.ATTACK and any(view.known_pile[:8]):
                counted = rated_plans(view, view.legal_moves, 900)["value"].argmax()
                plans = Plans(view, seed, 1)  # which measures in worlds that did not choose
                gains.append(plans.gap(plans.moves[0], view.legal_moves[counted]).size)
    assert sum(gains) > 0.02


def test_the_seats_do_not_both_think_that_they_are_ahead():
    """A hint allows for a rival's well-chosen secrets, which an onlooker sees."""
    above = []
    for seed in range(8):
        for game in retrace(between_bots(seed, "network", "network")):
            view = game.view(game.to_move[0]) if game.to_move else None
            if view and view.phase is Phase.PREPARE:
                home = chance_now(game.view("home"), game.view("away"), 1, 0)
                if 0.15 < (onlooker := home if view.side == "home" else 1 - home) < 0.85:
                    above.append(hints(view, 1, seconds=0.04)[0].chance - onlooker)
    assert len(above) > 30
    assert abs(sum(above) / len(above)) < 0.025
