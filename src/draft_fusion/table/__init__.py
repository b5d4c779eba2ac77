"""The authority over a live game."""
