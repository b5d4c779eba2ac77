"""How the rules run: compiled by Numba, or as plain Python."""
