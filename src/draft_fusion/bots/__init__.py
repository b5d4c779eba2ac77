"""Computer players: a View in, a Move out. docs/bots.md describes them."""

from draft_fusion.bots.levels import LEVELS, Bot, BotError, Level, make_bot

__all__ = ["LEVELS", "Bot", "BotError", "Level", "make_bot"]
