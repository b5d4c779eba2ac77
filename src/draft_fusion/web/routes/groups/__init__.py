"""The routes that docs/groups.md describes."""
