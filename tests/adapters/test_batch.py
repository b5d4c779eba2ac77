"""The batch environment plays the games that `Game` plays, whatever the number of threads."""

import copy
import multiprocessing
import os
import threading

import numpy as np
import pytest

from draft_fusion import Game, IllegalMoveError, MalformedMoveError, Rules, RulesError
from draft_fusion.adapters import ACTIONS, BatchEnv, encode, move_for, split
from draft_fusion.bots import BotError
from draft_fusion.bots.match import play_match
from draft_fusion.engine.rng import as_seed, branch
from draft_fusion.engine.runtime.compiler import entry
from tests.decks import PLAIN


@entry
def deal_of(seed, lane, game):
    return branch(branch(seed, lane), game)


def run(env, steps):
    return [env.step(env.random_actions()) for _ in range(steps)]


def same(steps, others):
    pairs = zip(steps, others, strict=True)
    return all(np.array_equal(a, b) for pair in pairs for a, b in zip(*pair, strict=True))


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(mode="simple", baskets=2), Rules(baskets=2, draft=False, tie="dice")]
)
def test_each_row_follows_one_game_after_another(rules):
    env, dealt, results = BatchEnv(4, PLAIN, rules), [0] * 4, set()

    def deal(lane):
        dealt[lane] += 1
        return Game(PLAIN, rules, seed=int(deal_of(as_seed(7), lane, dealt[lane])))

    step, games = env.reset(7), [deal(lane) for lane in range(4)]
    assert not step.dones.any() and not step.rewards.any()
    for _ in range(200):
        actions = env.random_actions()
        before, step = step, env.step(actions)
        for lane, game in enumerate(games):
            view = game.view(game.to_move[0])
            assert before.sides[lane] == (view.side == "away")
            assert same([(before.observations[lane], before.masks[lane])], [encode(view)])
            game.play(move_for(view, actions[lane]))
            rewards = {"home": [1, -1], "away": [-1, 1]}.get(game.result, [0, 0])
            assert (step.dones[lane], step.rewards[lane].tolist()) == (not game.to_move, rewards)
            if game.result:
                results.add(game.result)
                games[lane] = deal(lane)
    assert min(dealt) > 2 and {"home", "away"} <= results
    assert "draw" in results or not rules.simple


def test_threads_change_nothing_and_end_with_the_environment():
    runs = []
    for threads in (1, 2, 3):
        before = set(threading.enumerate())
        with BatchEnv(801, PLAIN, threads=threads) as env:
            runs.append([env.reset(5), *run(env, 90)])
            started = set(threading.enumerate()) - before
        assert bool(started) == (threads > 1) and not any(t.is_alive() for t in started)
    assert same(runs[0], runs[1]) and same(runs[0], runs[2])
    assert any(step.dones.any() for step in runs[0])


def test_a_seed_repeats_and_none_does_not():
    env = BatchEnv(16, PLAIN)
    first, again, other, *unseeded = ([env.reset(s), *run(env, 80)] for s in (1, 1, 2, None, None))
    assert same(first, again) and not same(first, other) and not same(*unseeded)


def test_random_actions_are_spread_evenly_over_the_legal_ones():
    env = BatchEnv(4000, PLAIN, threads=1)
    env.reset(1)
    masks = run(env, 25)[-1].masks
    expected = (masks / masks.sum(axis=1, keepdims=True)).sum(axis=0)
    counts = np.bincount(env.random_actions(), minlength=len(ACTIONS))
    assert (abs(counts - expected) <= 4 * np.sqrt(expected) + 1).all()


def test_a_bad_action_names_its_game_and_moves_none():
    with BatchEnv(600, PLAIN, threads=2) as env:
        env.reset(1).masks[:] = True  # the caller's own copy
        good = env.random_actions()
        with copy.deepcopy(env) as spare:
            expected = spare.step(good)
        for action, error in [
            (78, IllegalMoveError),
            (79, MalformedMoveError),
            (-1, MalformedMoveError),
        ]:
            with pytest.raises(error, match=rf"Game 599 of the batch: .*{action}"):
                env.step([*good[:-1], action])
        for actions in (good[1:], good[None], good.astype(float), good > 0, None):
            with pytest.raises(MalformedMoveError, match="600 whole numbers"):
                env.step(actions)
        assert same([env.step(good.astype(np.uint8))], [expected])


def test_bad_settings_are_refused():
    for games in (0, 10**9):
        with pytest.raises(ValueError, match="1 to 4,000,000 games"):
            BatchEnv(games)
    with pytest.raises(ValueError, match="at least one thread"):
        BatchEnv(1, threads=0)
    with pytest.raises(RulesError):
        BatchEnv(1, PLAIN, Rules(baskets=30))
    with pytest.raises(RuntimeError, match="reset"):
        BatchEnv(1).step([0])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_goes_on_with_the_same_games():
    with BatchEnv(512, threads=2) as env:
        env.reset(1)
        run(env, 3)
        expected = run(copy.deepcopy(env), 3)

        def go_on():
            with env:
                assert same(run(env, 3), expected)

        child = multiprocessing.get_context("fork").Process(target=go_on)
        child.start()
        child.join(60)
        child.kill()
        assert child.exitcode == 0
        assert same(run(env, 3), expected)


@pytest.mark.parametrize("opponent", ["rookie", "pro:20"])
def test_a_built_in_opponent_plays_the_other_seat(opponent):
    plays = []
    for threads in 1, 2:
        with BatchEnv(
            512 if opponent == "rookie" else 6, threads=threads, opponent=opponent
        ) as env:
            plays.append([env.reset(1), *run(env, 150)])
    assert same(*plays)
    rows = np.arange(len(env))
    for step in plays[0]:
        assert np.array_equal(step.sides, rows % 2)
        assert np.array_equal(split(step.observations)["away"], rows % 2)
        assert step.masks.any(axis=1).all()
    rewards = np.concatenate([s.rewards[rows, s.sides][s.dones] for s in plays[0]])
    assert len(rewards) > len(env)
    expected = play_match("random", opponent, len(rewards), seed=1).score
    assert (rewards.mean() + 1) / 2 == pytest.approx(expected, abs=1 / len(rewards) ** 0.5)


def test_an_opponent_must_be_built_in():
    for name in "mine:Bot", "nobody":
        with pytest.raises(BotError, match=name):
            BatchEnv(4, opponent=name)
