"""Writes a file whole, or leaves what was there."""

import os
import secrets
import shutil
from pathlib import Path


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """A link stays a link, and a file keeps its permissions. Raises OSError."""
    if Path(path).exists() and not Path(path).is_file():
        Path(path).write_bytes(data)  # a device or pipe must not be replaced
        return
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        if os.path.lexists(draft):
            draft.unlink()
