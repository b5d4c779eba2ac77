"""Who stands where, and what things cost and earn. Nothing else may restate these: it asks."""

from draft_fusion.engine.numbers import FULL_TACTICS, SLOTS
from draft_fusion.engine.runtime.compiler import inlined
from draft_fusion.engine.state import Config, PublicState, Team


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
def stops(defence: int, attack: int) -> bool:
    """Equal totals score."""
    return defence > attack


@inlined
def defending_cost(config: Config) -> int:
    return 0 if config.simple else 1


@inlined
def can_defend(config: Config, tactics: int) -> bool:
    return tactics >= defending_cost(config)


@inlined
def leaving_cost(team: Team, slot: int) -> int:
    """To substitute this Rookie, or move this Star. Never free, so that a turn ends."""
    return max(1, int(team.icons[slot].passing) + int(team.icons[slot].dribble))


@inlined
def refill_gain(config: Config, tactics: int, card: int) -> int:
    return min(int(config.ball[card]), FULL_TACTICS - int(tactics))


@inlined
def before_half_time(public: PublicState, config: Config) -> bool:
    """Whether the next reshuffle restores tactic points and brings new line-ups."""
    return public.reshuffles == 0 and not config.simple


@inlined
def defence_against(public: PublicState, slot: int) -> int:
    """The Defence that meets the attacker's shot from this slot."""
    return int(public.teams[1 - public.turn].icons[facing(slot)].defence)
