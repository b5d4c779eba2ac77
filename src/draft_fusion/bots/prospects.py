"""What conditional bonuses promise while a team is built, when no condition holds yet."""

from draft_fusion.bots.deck_stats import DeckStats
from draft_fusion.engine.bonuses import bonus_count, fits
from draft_fusion.engine.numbers import FIRST_STAR, NOBODY, PICKS, SLOTS
from draft_fusion.engine.runtime.compiler import inlined, rare
from draft_fusion.engine.state import Bonus, Config, PrivateState, PublicState, Team, When

# Guesses at how much of a game a condition holds for, and at finding one more player of a colour.
_USUAL_SHARE = 0.4
_FINDING = 0.5


@inlined
def _likelihood(config: Config, team: Team, seat: PrivateState, bonus: Bonus, pick: int) -> float:
    """That an own bonus will hold, after picking this card too, or NOBODY for no other."""
    if bonus.when != When.COLOURS:
        return _USUAL_SHARE
    missing = int(bonus.count) - int(config.colours[FIRST_STAR + team.coach] == bonus.colour)
    for index in range(team.picks):
        missing -= int(config.colours[seat.rookies[index]] == bonus.colour)
    picks_left = PICKS - int(team.picks)
    if pick != NOBODY:
        missing -= int(config.colours[pick] == bonus.colour)
        picks_left -= 1
    chance = 1.0 if missing <= picks_left else 0.0
    for _ in range(missing):
        chance *= _FINDING
    return chance


@inlined
def _worth(stats: DeckStats, bonus: Bonus) -> float:
    """To one player, on the scale by which the playbook picks."""
    icons = bonus.icons
    prices = stats.pick_dribble * icons.dribble + stats.pick_pass * icons.passing
    if bonus.when == When.AFTER_PASS:  # nobody passes twice
        prices = stats.pick_dribble * icons.dribble
    return float(icons.shot + stats.pick_defence * icons.defence - prices)


@rare
def prospect(
    public: PublicState,
    seat: PrivateState,
    config: Config,
    stats: DeckStats,
    side: int,
    card: int,
    slot: int,
) -> float:
    """What a card on offer, or one to line up, may yet get from either Coach or bring its team."""
    team, rivals = public.teams[side], public.teams[1 - side]
    pick, total = int(card) if team.picks < PICKS else NOBODY, 0.0
    for index in range(bonus_count(config, team)):
        bonus = config.bonuses[team.coach][index]
        if bonus.when == When.ALWAYS:
            continue
        gain = _likelihood(config, team, seat, bonus, pick) * _worth(stats, bonus)
        if not bonus.opponent and fits(bonus, card, slot):
            total += gain
        if pick != NOBODY and bonus.when == When.COLOURS:  # its colour may help the others to it
            players = -SLOTS if bonus.opponent else SLOTS - 1
            total += gain * players * stats.reach[team.coach, index]
    for index in range(bonus_count(config, rivals)):
        bonus = config.bonuses[rivals.coach][index]
        if bonus.when != When.ALWAYS and bonus.opponent and fits(bonus, card, slot):
            total += _USUAL_SHARE * _worth(stats, bonus)
    return total
