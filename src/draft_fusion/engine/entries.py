"""The engine as Python calls it. States, boxes and sights come as arrays of one record."""

from draft_fusion.engine.legal import Refusal, cost_of, list_moves, may_move, why_not
from draft_fusion.engine.moves import MOVE_BITS, MOVES
from draft_fusion.engine.rng import below, shuffle
from draft_fusion.engine.runtime.compiler import entry, inlined
from draft_fusion.engine.runtime.layout import Array, blank
from draft_fusion.engine.setup import set_out
from draft_fusion.engine.sight import look
from draft_fusion.engine.state import DIE_FACES, Box, Chance, Seat, Table
from draft_fusion.engine.steps import play, rolled, shuffled

# Each step leaves a menu: what chance is awaited, how many moves home has and how many away,
# then those moves, each with its cost above the move's own bits.
MENU_SIZE = 3 + 2 * 24


@inlined
def _priced_moves(table: Table, seat: Seat, box: Box, side: int, menu: Array, start: int) -> int:
    if table.awaiting != Chance.NOTHING or not may_move(table, side):
        return 0
    moves = blank(MOVES)
    count = list_moves(table, seat, box, side, moves)
    for index in range(count):
        move = int(moves.codes[index])
        menu[start + index] = move | cost_of(table, box, side, move) << MOVE_BITS
    return count


@entry
def write_menu(states: Array, boxes: Array, menu: Array) -> None:
    state, start = states[0], 3
    menu[0] = state.table.awaiting
    for side in range(2):
        menu[1 + side] = _priced_moves(state.table, state.seats[side], boxes[0], side, menu, start)
        start += menu[1 + side]


@entry
def begin(states: Array, boxes: Array, menu: Array) -> None:
    set_out(states[0], boxes[0])
    write_menu(states, boxes, menu)


@entry
def attempt(states: Array, boxes: Array, menu: Array, side: int, move: int) -> int:
    """Make a move and return its cost, or change nothing and return -1."""
    state, box = states[0], boxes[0]
    if why_not(state.table, state.seats[side], box, side, move) != Refusal.NONE:
        return -1
    cost = cost_of(state.table, box, side, move)
    play(state, box, side, move)
    write_menu(states, boxes, menu)
    return cost


@entry
def resolve(states: Array, boxes: Array, menu: Array, die: int) -> None:
    """Go on with this die, or with the pile as the caller has ordered it."""
    if states[0].table.awaiting == Chance.DIE:
        rolled(states[0], boxes[0], die)
    else:
        shuffled(states[0], boxes[0])
    write_menu(states, boxes, menu)


@entry
def shuffle_seeded(lucks: Array, cards: Array) -> None:
    shuffle(lucks[0], cards, 0, len(cards))


@entry
def roll_seeded(lucks: Array) -> int:
    return below(lucks[0], DIE_FACES)


@entry
def take_sight(states: Array, boxes: Array, side: int, sights: Array) -> None:
    look(states[0], boxes[0], side, sights[0])


@entry
def judge(sights: Array, boxes: Array, move: int) -> tuple[int, int]:
    """A move's Refusal and cost, for the seat whose sight this is."""
    sight, box = sights[0], boxes[0]
    refusal = why_not(sight.table, sight.seat, box, sight.side, move)
    return refusal.value, cost_of(sight.table, box, sight.side, move)
