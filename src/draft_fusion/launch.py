"""How this program was started, for advice that can be typed as it stands."""

import os


def command(arguments: str) -> str:
    """`run.py` sets the variable, since its users have no `draft-fusion` on their path."""
    return f"{os.environ.get('DRAFT_FUSION_COMMAND') or 'draft-fusion'} {arguments}"
