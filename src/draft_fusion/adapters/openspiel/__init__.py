"""Importing this registers Draft Fusion with OpenSpiel: `pyspiel.load_game(NAME)`."""

from draft_fusion.adapters.encoding import NAME
from draft_fusion.adapters.extras import extra

with extra("openspiel"):
    import pyspiel

from draft_fusion.adapters.openspiel.game import GAME_TYPE, DraftFusionGame

__all__ = ["NAME"]

pyspiel.register_game(GAME_TYPE, DraftFusionGame)
