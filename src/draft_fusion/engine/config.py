"""Packs a deck for the engine, working out once whom each bonus fits."""

from draft_fusion.cards import TEAM_COLOURS, Bonus, Colour, Deck, Rookie, Star
from draft_fusion.engine.numbers import FIRST_STAR
from draft_fusion.engine.runtime.layout import Array, allocate
from draft_fusion.engine.state import CONFIG, WORD_CARDS, When

_COLOURS = list(Colour)
_WHEN = {"": When.ALWAYS, "ahead": When.AHEAD, "behind": When.BEHIND, "after-pass": When.AFTER_PASS}


def players(deck: Deck) -> dict[int, Rookie | Star]:
    """Every card that can stand on court, by the engine's number for it."""
    stars = {FIRST_STAR + n: deck.stars[colour] for n, colour in enumerate(TEAM_COLOURS)}
    return {**dict(enumerate(deck.rookies)), **stars}


def pack(deck: Deck, *, bonuses: bool) -> Array:
    """An array of one Config, whose house rules are yet to be set."""
    configs = allocate(CONFIG)
    config, cards = configs[0], players(deck)
    count = config["rookies"] = len(deck.rookies)
    config["ball"][:count] = [rookie.ball for rookie in deck.rookies]
    config["roll"][:count] = [rookie.roll for rookie in deck.rookies]
    for number, rookie in enumerate(deck.rookies):
        word, bit = divmod(number, WORD_CARDS)
        config["with_ball"][rookie.ball - 1, word] |= 1 << bit
        config["with_roll"][rookie.roll, word] |= 1 << bit
    for number, card in cards.items():
        config["printed"][number] = tuple(card.icons)
        config["colours"][number] = _COLOURS.index(card.colour)
    played = [deck.coaches[colour].bonuses if bonuses else () for colour in TEAM_COLOURS]
    config["plain_bonuses"] = all(bonus.is_plain for offered in played for bonus in offered)
    for coach, offered in enumerate(played):
        config["bonus_counts"][coach] = len(offered)
        for index, bonus in enumerate(offered):
            _pack_bonus(config["bonuses"][coach, index], bonus, cards)
        plain = [bonus for bonus in offered if bonus.is_plain]
        for number, card in cards.items():
            for wing in (0, 1):
                changes = [bonus.icons for bonus in plain if bonus.fits(card, wing=bool(wing))]
                total = [max(0, sum(parts)) for parts in zip(card.icons, *changes, strict=True)]
                config["icons"][coach, number, wing] = tuple(total)
    return configs


def _pack_bonus(packed: Array, bonus: Bonus, cards: dict[int, Rookie | Star]) -> None:
    packed["icons"], packed["opponent"] = tuple(bonus.icons), bonus.whose == "opponent"
    if needed := bonus.needed:
        packed["when"], packed["count"] = When.COLOURS, needed[0]
        packed["colour"] = _COLOURS.index(needed[1])
    else:
        packed["when"] = _WHEN[bonus.when]
    packed["fits"][list(cards)] = [
        (bonus.fits(card, wing=False), bonus.fits(card, wing=True)) for card in cards.values()
    ]
