"""The Python face of the engine: games, moves, views, events, house rules and records."""
