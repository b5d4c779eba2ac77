"""What every request passes before a route sees it: guards, limits and tokens."""
