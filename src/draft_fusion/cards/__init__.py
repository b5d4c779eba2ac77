"""What a deck is: its cards, the Coaches' bonuses, and the checks that it must pass."""

from draft_fusion.cards.card import (
    TEAM_COLOURS,
    Bonus,
    Card,
    Coach,
    Colour,
    Icons,
    Rookie,
    Star,
)
from draft_fusion.cards.deck import Deck
from draft_fusion.cards.problems import DeckError, Problem

__all__ = [
    "TEAM_COLOURS",
    "Bonus",
    "Card",
    "Coach",
    "Colour",
    "Deck",
    "DeckError",
    "Icons",
    "Problem",
    "Rookie",
    "Star",
]
