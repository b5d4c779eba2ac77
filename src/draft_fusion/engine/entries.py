"""The engine as Python calls it. States, configs and sights come as arrays of one record."""

from draft_fusion.engine.audit import TOTALS, log_the_rest, note_totals, note_usual_start
from draft_fusion.engine.legal import Refusal, cost_of, list_moves, may_move, why_not
from draft_fusion.engine.moves import MOVE_BITS, MOVES
from draft_fusion.engine.numbers import DIE_FACES
from draft_fusion.engine.rng import below, shuffle
from draft_fusion.engine.runtime.compiler import entry, inlined
from draft_fusion.engine.runtime.layout import Array, blank, overwrite
from draft_fusion.engine.setup import set_up
from draft_fusion.engine.sight import fill_sight
from draft_fusion.engine.state import Chance, Config, PrivateState, PublicState
from draft_fusion.engine.steps import play, rolled, shuffled

# Each step leaves a menu: what chance is awaited, how many moves home has and how many away,
# then those moves, each with its cost above the move's own bits.
MENU_SIZE = 3 + 2 * 24


@inlined
def _priced_moves(
    public: PublicState, seat: PrivateState, config: Config, side: int, menu: Array, start: int
) -> int:
    if public.awaiting != Chance.NOTHING or not may_move(public, side):
        return 0
    moves = blank(MOVES)
    count = list_moves(public, seat, config, side, moves)
    for index in range(count):
        move = int(moves.codes[index])
        menu[start + index] = move | cost_of(public, config, side, move) << MOVE_BITS
    return count


@entry
def write_menu(states: Array, configs: Array, menu: Array) -> None:
    state, start = states[0], 3
    menu[0] = state.public.awaiting
    for side in range(2):
        menu[1 + side] = _priced_moves(
            state.public, state.seats[side], configs[0], side, menu, start
        )
        start += menu[1 + side]


@entry
def begin(states: Array, configs: Array, menu: Array) -> None:
    totals = blank(TOTALS)
    note_usual_start(configs[0], totals)
    set_up(states[0], configs[0])
    log_the_rest(states[0], totals)
    write_menu(states, configs, menu)


@entry
def attempt(states: Array, configs: Array, menu: Array, side: int, move: int) -> int:
    """Make a move and return its cost, or change nothing and return -1."""
    state, config = states[0], configs[0]
    if why_not(state.public, state.seats[side], config, side, move) != Refusal.NONE:
        return -1
    cost, totals = cost_of(state.public, config, side, move), blank(TOTALS)
    note_totals(state.public, totals)
    play(state, config, side, move)
    log_the_rest(state, totals)
    write_menu(states, configs, menu)
    return cost


@entry
def resolve(states: Array, configs: Array, menu: Array, die: int) -> None:
    """Go on with this die, or with the pile as the caller has ordered it."""
    totals = blank(TOTALS)
    note_totals(states[0].public, totals)
    if states[0].public.awaiting == Chance.DIE:
        rolled(states[0], configs[0], die)
    else:
        shuffled(states[0], configs[0])
    log_the_rest(states[0], totals)
    write_menu(states, configs, menu)


@entry
def shuffle_seeded(rngs: Array, cards: Array) -> None:
    shuffle(rngs[0], cards, 0, len(cards))


@entry
def roll_seeded(rngs: Array) -> int:
    return below(rngs[0], DIE_FACES)


@entry
def take_sight(states: Array, configs: Array, side: int, sights: Array) -> None:
    fill_sight(states[0], configs[0], side, sights[0])


@entry
def try_out(sights: Array, configs: Array, card: int, moves: Array, states: Array) -> None:
    """Make each `(side, move)` in a blank state, with blank hands and a pile of only this card."""
    state = states[0]
    overwrite(state.public, sights[0].public)
    for index in range(state.public.top):
        state.pile[index] = card
    for index in range(len(moves)):
        play(state, configs[0], moves[index, 0], moves[index, 1])


@entry
def check_move(sights: Array, configs: Array, move: int) -> tuple[int, int]:
    """A move's Refusal and cost, for the seat whose sight this is."""
    sight, config = sights[0], configs[0]
    refusal = why_not(sight.public, sight.seat, config, sight.side, move)
    return refusal.value, cost_of(sight.public, config, sight.side, move)
