"""The two simple bots. Like every compiled bot, they get the table and their own seat alone."""

from draft_fusion.bots.deck_stats import Lore
from draft_fusion.engine.court import basket_points, facing, icons_at, is_wing
from draft_fusion.engine.legal import list_moves
from draft_fusion.engine.moves import MOVES, Action, action_of, card_of, place_of
from draft_fusion.engine.rng import Luck, below
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.runtime.layout import blank
from draft_fusion.engine.setup import lined_up, slot_around
from draft_fusion.engine.state import CENTRE, PICKS, Box, Seat, Table


@inlined
def random_move(table: Table, seat: Seat, box: Box, side: int, luck: Luck) -> int:
    moves = blank(MOVES)
    count = list_moves(table, seat, box, side, moves)
    return int(moves.codes[below(luck, count)])


@compiled
def rookie_move(table: Table, seat: Seat, box: Box, lore: Lore, side: int, luck: Luck) -> int:
    """The move that it likes best, with chance to settle ties."""
    moves = blank(MOVES)
    best, best_liking = 0, -1e9
    for index in range(list_moves(table, seat, box, side, moves)):
        move = int(moves.codes[index])
        liking = _liking(table, seat, box, lore, side, move) + below(luck, 1000) / 10_000
        if liking > best_liking:
            best, best_liking = move, liking
    return best


@inlined
def _liking(table: Table, seat: Seat, box: Box, lore: Lore, side: int, move: int) -> float:
    """Rules of thumb. Flipping the ball, shooting and allowing are 0: the rest must beat that."""
    action, place, card = action_of(move), place_of(move), card_of(move)
    team, rivals = table.teams[side], table.teams[1 - side]
    if action == Action.PICK:
        return _strength(box, team.coach, card, CENTRE)
    if action == Action.LINEUP:  # the strongest go on the wings
        total = 0.0
        for index in range(PICKS):
            slot = slot_around(team.star, index)
            if is_wing(slot):
                total += _strength(box, team.coach, lined_up(seat, place, index), slot)
        return total
    if action == Action.REFILL:  # when nearly out, with the card that brings most
        return box.ball[card] if team.tactics <= 2 else -1.0
    if action == Action.SUB:  # for a much better player, with points to spare
        gain = _strength(box, team.coach, card, place)
        gain -= _strength(box, team.coach, team.court[place], place)
        return gain - 3.5 if team.tactics >= 7 else -1.0
    if action == Action.SWAP:
        return -1.0
    if action == Action.PASS:  # to a clearly better shot, keeping a point to defend with
        cost = team.icons[table.ball].passing
        gain = _opening(table, box, side, place) - _opening(table, box, side, table.ball)
        return gain - cost - 0.5 if team.tactics > cost else -1.0
    if action == Action.DRIBBLE:  # with a high card, again keeping a point
        cost = team.icons[table.ball].dribble
        worth_it = team.tactics > cost and rivals.tactics > 0
        return box.roll[card] - lore.usual_roll - 1.5 if worth_it else -1.0
    if action == Action.DEFEND:  # unless it would take a very high flip
        needed = int(table.attack) - int(team.icons[facing(table.ball)].defence)
        return lore.usual_roll + 3.5 - needed
    return 0.0


@inlined
def _strength(box: Box, coach: int, card: int, slot: int) -> float:
    icons = icons_at(box, coach, card, slot)
    return float(icons.shot) + float(icons.defence)


@inlined
def _opening(table: Table, box: Box, side: int, slot: int) -> float:
    shot = table.teams[side].icons[slot].shot
    defence = table.teams[1 - side].icons[facing(slot)].defence
    return float(shot) - float(defence) + 2 * basket_points(box, slot)
