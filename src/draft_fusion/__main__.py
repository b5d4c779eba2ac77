"""The program's entry. It imports next to nothing, so that an early Ctrl-C is quiet too."""

import os
import sys

_INTERRUPTED = 130


def main() -> None:
    sys.unraisablehook = _unraisable
    try:
        from draft_fusion.cli import main as commands

        commands.main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def _unraisable(event: "sys.UnraisableHookArgs") -> None:
    """Ctrl-C inside a callback, of which LLVM and imports have many, is printed and then lost."""
    if event.exc_type is KeyboardInterrupt:
        os._exit(_INTERRUPTED)
    sys.__unraisablehook__(event)


if __name__ == "__main__":
    main()
