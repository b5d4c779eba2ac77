"""Decks in and out of files. Whatever is wrong with one is a DeckError that lists it all."""

from draft_fusion.workshop.files.limits import MAX_BYTES
from draft_fusion.workshop.files.reading import parse_deck, read_deck
from draft_fusion.workshop.files.writing import FORMATS, export_deck

__all__ = ["FORMATS", "MAX_BYTES", "export_deck", "parse_deck", "read_deck"]
