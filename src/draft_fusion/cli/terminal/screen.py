"""The terminal itself. Colour only ever repeats what the words say."""

import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

import typer
from rich.cells import cell_len

from draft_fusion.cli.terminal.layout import WIDTH, plain, wrap
from draft_fusion.errors import excerpt
from draft_fusion.locales import Text

# The screen, its scrollback, and the cursor to the top.
_CLEAR = "\x1b[2J\x1b[3J\x1b[H"
_SCROLL_AWAY = 100
_BEAT_SECONDS = 0.5


class Screen:
    def __init__(self) -> None:
        self._live = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._coloured = self._live and not os.environ.get("NO_COLOR")
        self._fresh = True

    def show(self, lines: Iterable[str], *, bold: bool = False, colour: str | None = None) -> None:
        for line in lines:
            styled = self._coloured and (bold or colour)
            typer.echo(typer.style(line, fg=colour, bold=bold) if styled else line)
            self._fresh = not line

    def say(self, text: Text, *, bold: bool = False, colour: str | None = None) -> None:
        self.show(wrap(text, hang=2), bold=bold, colour=colour)

    def verbatim(self, text: Text | str) -> None:
        """A path or a command, unbroken so that it can be copied."""
        self.show([plain(text)])

    def gap(self) -> None:
        """An empty line, unless there is one."""
        self.show([] if self._fresh else [""])

    def ask(self, prompt: Text | str = ">") -> str:
        """A typed line. Raises EOFError when the input ends."""
        *above, last = wrap(prompt)
        self.show(above)
        if sys.stdin is None:
            raise EOFError
        typed = sys.stdin.isatty()
        if typed and self._live:
            with suppress(ImportError):
                import readline  # for the arrow keys

                readline.set_auto_history(False)  # Up would recall the other person's secrets
        self._fresh = False
        answer = input(f"{last} ").strip()
        if not typed:
            typer.echo(excerpt(answer, max(2, WIDTH - 1 - cell_len(last))))
        return answer

    def clear(self) -> None:
        typer.echo(_CLEAR if self._live else "\n" * _SCROLL_AWAY, nl=False)
        self._fresh = True

    def beat(self) -> None:
        """Time to follow a move that the reader did not make."""
        if self._live and sys.stdin and sys.stdin.isatty():
            time.sleep(_BEAT_SECONDS)
