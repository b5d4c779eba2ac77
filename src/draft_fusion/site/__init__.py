"""The static site, where the whole game runs in a browser."""
