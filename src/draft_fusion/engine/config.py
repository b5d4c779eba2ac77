"""Packs a deck for the engine, working out the Coaches' bonuses once."""

import numpy as np

from draft_fusion.cards import TEAM_COLOURS, Bonus, Deck, Rookie, Star
from draft_fusion.engine.numbers import FIRST_STAR
from draft_fusion.engine.runtime.layout import Array, allocate
from draft_fusion.engine.state import CONFIG


def players(deck: Deck) -> dict[int, Rookie | Star]:
    """Every card that can stand on court, by the engine's number for it."""
    stars = {FIRST_STAR + n: deck.stars[colour] for n, colour in enumerate(TEAM_COLOURS)}
    return {**dict(enumerate(deck.rookies)), **stars}


def pack(deck: Deck, *, bonuses: bool) -> Array:
    """An array of one Config, whose house rules are yet to be set."""
    config = allocate(CONFIG)
    count = config["rookies"] = len(deck.rookies)
    config["ball"][0, :count] = [rookie.ball for rookie in deck.rookies]
    config["roll"][0, :count] = [rookie.roll for rookie in deck.rookies]
    icons = config["icons"][0]
    for coach, colour in enumerate(TEAM_COLOURS):
        offered = deck.coaches[colour].bonuses if bonuses else ()
        for number, card in players(deck).items():
            for wing in (False, True):
                changes = [bonus.icons for bonus in offered if _applies(bonus, card, wing)]
                total = [max(0, sum(parts)) for parts in zip(card.icons, *changes, strict=True)]
                icons[coach, number, np.int8(wing)] = tuple(total)
    return config


def _applies(bonus: Bonus, card: Rookie | Star, wing: bool) -> bool:
    matches = {"all", card.colour.value, "wings" if wing else "inside"}
    if isinstance(card, Star):
        matches.add("star")
    return not matches.isdisjoint(bonus.applies_to)
