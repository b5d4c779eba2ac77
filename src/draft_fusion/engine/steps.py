"""The three ways a game goes on: a move, a shuffle and a die. Each starts the log afresh.

The rules draw no random numbers. They stop with `public.awaiting` set, and whoever runs the game
supplies the outcome: a generator, the operating system or a record.
"""

from draft_fusion.engine import possession, setup
from draft_fusion.engine.ending import roll_off_die
from draft_fusion.engine.moves import Action, action_of, card_of, place_of
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.state import Chance, Config, Stage, State


@inlined
def play(state: State, config: Config, side: int, move: int) -> None:
    """Make a legal move."""
    action, place, card = action_of(move), place_of(move), card_of(move)
    state.log.length = 0
    if action == Action.BALL:
        possession.flip_for_ball(state, config, side)
    elif action == Action.SHOOT:
        possession.shoot(state, config, side)
    elif action == Action.DEFEND:
        possession.defend(state, config, side)
    elif action == Action.ALLOW:
        possession.allow(state, config, side)
    elif action == Action.PASS:
        possession.pass_to(state, config, side, place)
    elif action == Action.DRIBBLE:
        possession.dribble(state, config, side, card)
    elif action == Action.REFILL:
        possession.refill(state, config, side, card)
    elif action == Action.SUB:
        possession.substitute(state, config, side, place, card)
    elif action == Action.SWAP:
        possession.swap(state, config, side, place)
    elif action == Action.PICK:
        setup.pick(state, card)
    elif action == Action.LINEUP:
        setup.line_up(state, config, side, place)
    else:
        setup.take_coach(state, config, place)


@compiled
def shuffled(state: State, config: Config) -> None:
    """Go on, now that the caller has put `pile[floor:top]` in its new order."""
    state.log.length = 0
    state.public.awaiting = Chance.NOTHING
    if state.public.stage == Stage.COACH:
        setup.call_for_dice(state.public)
    elif state.public.stage == Stage.HANDING_OUT:
        possession.hand_out(state, config)


@compiled
def rolled(state: State, config: Config, value: int) -> None:
    state.log.length = 0
    if state.public.stage == Stage.COACH:
        setup.coach_die(state, config, value)
    else:
        roll_off_die(state, config, value)
