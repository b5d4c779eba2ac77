"""The game in a terminal: what it shows, what it understands, and where it is kept."""
