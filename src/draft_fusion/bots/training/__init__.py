"""Trains the value network by self-play: `python -m draft_fusion.bots.training --help`."""
