"""Hints at the table, the review of a finished game, and trying a moment again."""
