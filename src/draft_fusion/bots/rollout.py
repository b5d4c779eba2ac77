"""Plays an imagined world to its end, to learn how it goes for one side."""

from enum import IntEnum

from draft_fusion.bots.deck_stats import Lore, scoring, stopping
from draft_fusion.bots.playbook import playbook_move, standing
from draft_fusion.bots.rookie import rookie_move
from draft_fusion.engine.court import basket_points, facing, is_wing
from draft_fusion.engine.legal import mover
from draft_fusion.engine.moves import Action, action_of
from draft_fusion.engine.possession import stops
from draft_fusion.engine.rng import Luck, supply
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.sight import Sight
from draft_fusion.engine.state import DRAW, NOBODY, Box, Seat, Stage, State, Table
from draft_fusion.engine.steps import play


class Style(IntEnum):
    # Rookie's rules of thumb, and the bare result.
    PLAIN = 0
    # The playbook, and the result less the luck of later flips.
    STUDIED = 1


@inlined
def instinct(
    table: Table, seat: Seat, box: Box, lore: Lore, style: int, side: int, luck: Luck
) -> int:
    if style == Style.PLAIN:
        return rookie_move(table, seat, box, lore, side, luck)
    return playbook_move(table, seat, box, lore, side, luck)


@compiled
def play_out(
    world: State, sight: Sight, box: Box, lore: Lore, style: int, side: int, first: int, luck: Luck
) -> float:
    """The side's score, 1 for a win, after `first` (or NOBODY for no move) and instinct thereafter.

    With luck taken out, one score may lie outside 0 to 1, and their mean settles far sooner.
    """
    table = world.table
    if table.stage == Stage.LINEUP and side == sight.side:
        table.teams[1 - side].owes_lineup = True  # a hidden line-up was chosen, not dealt
    actor, move, fortune = side, first, 0.0
    while table.stage != Stage.OVER:
        if move == NOBODY:
            lead = int(table.teams[side].points) - int(table.teams[1 - side].points)
            if abs(lead) > basket_points(box, 0) * (int(box.baskets) - int(table.baskets)):
                return (1.0 if lead > 0 else 0.0) - fortune
            actor = mover(table)
            move = instinct(table, world.seats[actor], box, lore, style, actor, luck)
        # The possession in hand is left alone: there the odds come from counting cards.
        if style == Style.STUDIED and table.possessions > sight.table.possessions:
            flip = _attackers_luck(world, sight, box, lore, action_of(move))
            fortune += flip if table.turn == side else -flip
        play(world, box, actor, move)
        supply(world, box, luck)
        move = NOBODY
    return (0.5 if table.result == DRAW else 1.0 if table.result == side else 0.0) - fortune


@inlined
def _attackers_luck(world: State, sight: Sight, box: Box, lore: Lore, action: int) -> float:
    """The winning chance that the card about to be flipped brings, beyond a usual card's."""
    table = world.table
    if action != Action.SHOOT and action != Action.DEFEND:
        return 0.0
    if table.reshuffles == 0 and sight.pile[table.top - 1] != NOBODY:
        return 0.0  # a card that the seat knows is not luck
    slot, roll = table.ball, int(box.roll[world.pile[table.top - 1]])
    defenders = table.teams[1 - table.turn]
    defence = defenders.icons[facing(slot)].defence
    swing: float = lore.swing[box.baskets - table.baskets, standing(table), int(is_wing(slot))]
    if action == Action.DEFEND:
        stopped = 1.0 if stops(roll + int(defence), table.attack) else 0.0
        return swing * (stopping(lore, table.attack, defence) - stopped)
    if defenders.tactics == 0 and not box.simple:
        return 0.0
    shot = table.teams[table.turn].icons[slot].shot
    return swing * (1 - stopping(lore, roll + int(shot), defence) - scoring(lore, shot, defence))
