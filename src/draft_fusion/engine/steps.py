"""The three ways a game goes on: a move, a shuffle and a die. Each starts the log afresh.

The rules draw no random numbers. They stop with `table.awaiting` set, and whoever runs the game
supplies the outcome: a generator, the operating system or a record.
"""

from draft_fusion.engine import possession, setup
from draft_fusion.engine.ending import roll_off_die
from draft_fusion.engine.moves import Action, action_of, card_of, place_of
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.state import Box, Chance, Stage, State


@inlined
def play(state: State, box: Box, side: int, move: int) -> None:
    """Make a legal move."""
    action, place, card = action_of(move), place_of(move), card_of(move)
    state.log.length = 0
    if action == Action.BALL:
        possession.flip_for_ball(state, box, side)
    elif action == Action.SHOOT:
        possession.shoot(state, box, side)
    elif action == Action.DEFEND:
        possession.defend(state, box, side)
    elif action == Action.ALLOW:
        possession.allow(state, box, side)
    elif action == Action.PASS:
        possession.pass_to(state, side, place)
    elif action == Action.DRIBBLE:
        possession.dribble(state, box, side, card)
    elif action == Action.REFILL:
        possession.refill(state, box, side, card)
    elif action == Action.SUB:
        possession.substitute(state, box, side, place, card)
    elif action == Action.SWAP:
        possession.swap(state, box, side, place)
    elif action == Action.PICK:
        setup.pick(state, card)
    elif action == Action.LINEUP:
        setup.line_up(state, box, side, place)
    else:
        setup.take_coach(state, box, place)


@compiled
def shuffled(state: State, box: Box) -> None:
    """Go on, now that the caller has put `pile[floor:top]` in its new order."""
    state.log.length = 0
    state.table.awaiting = Chance.NOTHING
    if state.table.stage == Stage.COACH:
        setup.call_for_dice(state.table)
    elif state.table.stage == Stage.HANDING_OUT:
        possession.hand_out(state, box)


@compiled
def rolled(state: State, box: Box, value: int) -> None:
    state.log.length = 0
    if state.table.stage == Stage.COACH:
        setup.coach_die(state, box, value)
    else:
        roll_off_die(state, box, value)
