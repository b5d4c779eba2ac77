"""THE rules, compiled with Numba, on one flat state. docs/architecture.md is the way in."""
