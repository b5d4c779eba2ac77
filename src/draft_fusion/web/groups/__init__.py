"""One link for a group: its settings, pairing its players, and what its owner sees."""
