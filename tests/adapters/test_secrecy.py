"""Two games that differ only in what a seat cannot know look the same to it, in every environment.

The libraries' own checks pass a game that leaks.
"""

from functools import cache
from random import Random

import pytest

from draft_fusion import Rules, Side
from draft_fusion.adapters import BatchEnv, action_for
from draft_fusion.adapters.pettingzoo import DraftFusionEnv
from tests.adapters.bridges import in_openspiel, in_turns, load
from tests.decks import PLAIN
from tests.programs import package
from tests.twins import twin

MODES = pytest.mark.parametrize("mode", ["standard", "simple"])


@cache
def twins(mode):
    """Positions of random games, each with a seat and that seat's twin of it."""
    return [
        (game.copy(), seat, twin(game, seat, seed=len(game.moves)))
        for seed in range(2)
        for game in in_turns(seed, Rules(mode=mode))
        for seat in Side
    ]


def check(cases, given):
    """`given(game, seat)` is all that the seat gets. The other seat must see the difference."""
    noticed = 0
    for game, seat, other in cases:
        assert given(game, seat) == given(other, seat), f"{seat} after {len(game.moves)} moves"
        noticed = noticed or given(game, seat.other) != given(other, seat.other)
    assert noticed


def from_pettingzoo(game, seat):
    env = DraftFusionEnv(PLAIN, game.rules, "ansi")
    env.reset()
    env.game = game
    env._go_on()
    agent = f"player_{int(seat == 'away')}"
    seen = {name: values.tolist() for name, values in env.observe(agent).items()}
    assert any(seen["action_mask"]) == (game.to_move[:1] == (seat,))
    return seen, env.agent_selection, env.infos[agent], env.render()


@MODES
def test_pettingzoo(mode):
    check(twins(mode), from_pettingzoo)


def from_the_batch(game, seat):
    """The row after the last move, or None if that row is the other side's or a new game's."""
    if not game.moves or game.to_move[:1] != (seat,):
        return None
    before, env = game.rewound(len(game.moves) - 1), BatchEnv(1, PLAIN, game.rules)
    if before.chance() != game.chance():  # the batch would roll or shuffle in its own way
        return None
    env.reset(0)
    envs, view = env._envs, before.view(game.moves[-1].side)
    action = action_for(view, game.moves[-1])
    envs["state"] = before._position.state
    envs["choices"]["moves"][0, action] = view.engine.code(game.moves[-1])
    return [array.tolist() for array in (*env.step([action]), env.random_actions())]


@MODES
def test_the_batch_environment(mode):
    check(twins(mode), from_the_batch)


@MODES
def test_openspiel(mode):
    pyspiel = package("pyspiel")
    from open_spiel.python.observation import make_observation

    spiel = load(mode=mode)
    nobody = pyspiel.IIGObservationType(
        perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    public = make_observation(spiel, nobody)

    def given(game, seat):
        state, player = in_openspiel(spiel, game), int(seat == "away")
        return (
            state.current_player(),
            [state.action_to_string(player, action) for action in state.legal_actions(player)],
            state.observation_tensor(player),
            state.observation_string(player),
            state.information_state_string(player),
            public.string_from(state, player),
            # Even the imagined secrets must owe nothing to the true ones.
            state.resample_from_infostate(player, Random(1).random).history(),
        )

    cases = twins(mode)
    check([c for n, c in enumerate(cases) if n % 5 == 0 or c[0].view().phase == "lineup"], given)


def test_the_check_catches_a_planted_leak():
    def leaky(game, seat):
        return from_pettingzoo(game, seat), [PLAIN[c].ball for c in game.view(seat.other).hand]

    with pytest.raises(AssertionError, match="after"):
        check(twins("standard"), leaky)
