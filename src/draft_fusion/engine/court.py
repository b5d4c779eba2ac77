"""Who stands where, and what things cost."""

from draft_fusion.engine.runtime.compiler import inlined
from draft_fusion.engine.state import SHOWN, SLOTS, Box, Icons, Table, Team


@inlined
def is_wing(slot: int) -> bool:
    return slot == 0 or slot == SLOTS - 1


@inlined
def facing(slot: int) -> int:
    return SLOTS - 1 - slot


@inlined
def basket_points(box: Box, slot: int) -> int:
    return 3 if is_wing(slot) and not box.simple else 2


@inlined
def stop_reward(box: Box, slot: int) -> int:
    """The cards for stopping a shot from this slot, before the hand limit."""
    return 0 if box.simple else 2 if is_wing(slot) else 1


@inlined
def icons_at(box: Box, coach: int, card: int, slot: int) -> Icons:
    icons: Icons = box.icons[coach, card, 1 if is_wing(slot) else 0]
    return icons


@inlined
def stand(team: Team, box: Box, slot: int, card: int) -> None:
    team.court[slot] = card
    team.icons[slot] = icons_at(box, team.coach, card, slot)


@inlined
def bring_on(table: Table, box: Box, side: int, slot: int, rookie: int) -> None:
    stand(table.teams[side], box, slot, rookie)
    table.trail[rookie] = SHOWN


@inlined
def leaving_cost(team: Team, slot: int) -> int:
    """To substitute this Rookie, or move this Star. Never free, so that a turn ends."""
    return max(1, int(team.icons[slot].passing) + int(team.icons[slot].dribble))


@inlined
def defending_cost(box: Box) -> int:
    return 0 if box.simple else 1
