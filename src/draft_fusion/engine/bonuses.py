"""A player's values under both Coaches, and when a bonus holds.

The values of those on court are kept in their Team, so `judge` must follow any move that can change
a condition. A deck with only plain bonuses needs none of that, and one look-up for a value.
"""

from typing import NamedTuple

import numpy as np

from draft_fusion.engine.court import is_wing
from draft_fusion.engine.numbers import NOBODY, SHOWN, SLOTS
from draft_fusion.engine.runtime.compiler import compiled, inlined, rare
from draft_fusion.engine.state import Bonus, Config, PublicState, Team, When


class Values(NamedTuple):
    shot: int
    defence: int
    dribble: int
    passing: int


@inlined
def _raised(value: int) -> int:
    """Never below 0, and as wide as a field of Icons, so that Numba sees one type of Values."""
    return np.int16(max(0, value))  # type: ignore[return-value]


@inlined
def bonus_count(config: Config, team: Team) -> int:
    return 0 if team.coach == NOBODY else int(config.bonus_counts[team.coach])


@inlined
def is_on(config: Config, team: Team, index: int) -> bool:
    """Whether this bonus of the side's Coach holds now."""
    return config.bonuses[team.coach][index].when == When.ALWAYS or team.conditions[index] == 1


@inlined
def fits(bonus: Bonus, card: int, slot: int) -> bool:
    return bonus.fits[card][1 if is_wing(slot) else 0] == 1


@compiled
def _change(config: Config, giver: Team, to_opponent: bool, card: int, slot: int) -> Values:
    """What one Coach adds to a player, before anything is raised to 0."""
    shot = defence = dribble = passing = 0
    for index in range(bonus_count(config, giver)):
        bonus = config.bonuses[giver.coach][index]
        if bonus.opponent == to_opponent and fits(bonus, card, slot):
            on = 1 if is_on(config, giver, index) else 0
            shot += on * int(bonus.icons.shot)
            defence += on * int(bonus.icons.defence)
            dribble += on * int(bonus.icons.dribble)
            passing += on * int(bonus.icons.passing)
    return Values(shot, defence, dribble, passing)


@rare
def _under_both(public: PublicState, config: Config, side: int, card: int, slot: int) -> Values:
    printed = config.printed[card]
    own = _change(config, public.teams[side], False, card, slot)
    other = _change(config, public.teams[1 - side], True, card, slot)
    return Values(
        _raised(int(printed.shot) + own.shot + other.shot),
        _raised(int(printed.defence) + own.defence + other.defence),
        _raised(int(printed.dribble) + own.dribble + other.dribble),
        _raised(int(printed.passing) + own.passing + other.passing),
    )


@inlined
def icons_at(public: PublicState, config: Config, side: int, card: int, slot: int) -> Values:
    """A card's values there, under the conditions that hold now. The side must have its Coach."""
    if config.plain_bonuses:
        return plain_icons_at(public, config, side, card, slot)
    return _under_both(public, config, side, card, slot)


@inlined
def plain_icons_at(public: PublicState, config: Config, side: int, card: int, slot: int) -> Values:
    """For a hot loop that has already asked whether the deck's bonuses are all plain."""
    icons = config.icons[public.teams[side].coach][card][1 if is_wing(slot) else 0]
    return Values(icons.shot, icons.defence, icons.dribble, icons.passing)


@rare
def opponents_share(public: PublicState, config: Config, side: int, card: int, slot: int) -> Values:
    """How far the other side's Coach moves a player's values.

    A penalty counts only as far as 0, so that the parts of a sum add up.
    """
    printed = config.printed[card]
    own = _change(config, public.teams[side], False, card, slot)
    other = _change(config, public.teams[1 - side], True, card, slot)
    return Values(
        max(other.shot, -max(0, int(printed.shot) + own.shot)),
        max(other.defence, -max(0, int(printed.defence) + own.defence)),
        max(other.dribble, -max(0, int(printed.dribble) + own.dribble)),
        max(other.passing, -max(0, int(printed.passing) + own.passing)),
    )


@inlined
def stand(public: PublicState, config: Config, side: int, slot: int, card: int) -> None:
    team, values = public.teams[side], icons_at(public, config, side, card, slot)
    team.court[slot] = card
    icons = team.icons[slot]
    icons.shot, icons.defence = values.shot, values.defence
    icons.dribble, icons.passing = values.dribble, values.passing


@inlined
def bring_on(public: PublicState, config: Config, side: int, slot: int, rookie: int) -> None:
    stand(public, config, side, slot, rookie)
    public.hidden_since[rookie] = SHOWN


@inlined
def _has_colours(config: Config, team: Team, bonus: Bonus, slot: int, card: int) -> bool:
    """With this card in that slot, or as the five stand if the slot is NOBODY."""
    count = 0
    for each in range(SLOTS):
        player = int(card) if each == slot else int(team.court[each])
        count += 1 if config.colours[player] == bonus.colour else 0
    return count >= bonus.count


@inlined
def _holds(public: PublicState, config: Config, side: int, bonus: Bonus) -> bool:
    team, rivals = public.teams[side], public.teams[1 - side]
    if bonus.when == When.AHEAD:
        return team.points > rivals.points
    if bonus.when == When.BEHIND:
        return team.points < rivals.points
    if bonus.when == When.AFTER_PASS:
        return public.passed
    return bonus.when == When.COLOURS and _has_colours(config, team, bonus, NOBODY, NOBODY)


@inlined
def judge(public: PublicState, config: Config) -> None:
    """Bring the conditions, and everybody's values, up to date. Both fives must be on court."""
    if not config.plain_bonuses:
        _judge(public, config)


@rare
def _judge(public: PublicState, config: Config) -> None:
    changed = False
    for side in range(2):
        team = public.teams[side]
        for index in range(bonus_count(config, team)):
            holds = _holds(public, config, side, config.bonuses[team.coach][index])
            if holds != team.conditions[index]:
                team.conditions[index] = holds
                changed = True
    for side in range(2 if changed else 0):
        for slot in range(SLOTS):
            stand(public, config, side, slot, public.teams[side].court[slot])


@rare
def sub_switches(public: PublicState, config: Config, side: int, slot: int, card: int) -> bool:
    """Whether bringing this card on there would switch a bonus on or off."""
    team = public.teams[side]
    for index in range(bonus_count(config, team)):
        bonus = config.bonuses[team.coach][index]
        counts = bonus.when == When.COLOURS
        if counts and _has_colours(config, team, bonus, slot, card) != team.conditions[index]:
            return True
    return False


@inlined
def note_pass(public: PublicState, config: Config) -> None:
    public.passed = True
    judge(public, config)


@inlined
def note_sub(public: PublicState, config: Config, side: int, slot: int, rookie: int) -> None:
    bring_on(public, config, side, slot, rookie)
    judge(public, config)
