"""Changing a deck cell by cell, and saying what differs between two of its versions."""
