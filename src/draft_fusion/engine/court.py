"""Who stands where, and what things cost."""

from draft_fusion.engine.runtime.compiler import inlined
from draft_fusion.engine.state import SHOWN, SLOTS, Config, Icons, PublicState, Team


@inlined
def is_wing(slot: int) -> bool:
    return slot == 0 or slot == SLOTS - 1


@inlined
def facing(slot: int) -> int:
    return SLOTS - 1 - slot


@inlined
def basket_points(config: Config, slot: int) -> int:
    return 3 if is_wing(slot) and not config.simple else 2


@inlined
def stop_reward(config: Config, slot: int) -> int:
    """The cards for stopping a shot from this slot, before the hand limit."""
    return 0 if config.simple else 2 if is_wing(slot) else 1


@inlined
def icons_at(config: Config, coach: int, card: int, slot: int) -> Icons:
    icons: Icons = config.icons[coach, card, 1 if is_wing(slot) else 0]
    return icons


@inlined
def stand(team: Team, config: Config, slot: int, card: int) -> None:
    team.court[slot] = card
    team.icons[slot] = icons_at(config, team.coach, card, slot)


@inlined
def bring_on(public: PublicState, config: Config, side: int, slot: int, rookie: int) -> None:
    stand(public.teams[side], config, slot, rookie)
    public.hidden_since[rookie] = SHOWN


@inlined
def leaving_cost(team: Team, slot: int) -> int:
    """To substitute this Rookie, or move this Star. Never free, so that a turn ends."""
    return max(1, int(team.icons[slot].passing) + int(team.icons[slot].dribble))


@inlined
def defending_cost(config: Config) -> int:
    return 0 if config.simple else 1
