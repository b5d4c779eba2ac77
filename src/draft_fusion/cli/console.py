"""What every command shares: its language, its messages and its progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum

from draft_fusion.errors import printable
from draft_fusion.locales import Text, system_language


class Language(StrEnum):
    EN = "en"
    HU = "hu"


_language = "en"


def speak(chosen: Language | None) -> str:
    """Use this language from now on, errors included; None takes the system's."""
    global _language
    _language = chosen.value if chosen else system_language()
    return _language


def words(text: Text) -> str:
    """The text in the command's language, safe for a terminal."""
    return "\n".join(printable(line) for line in text.render(_language).split("\n"))


def complain(text: Text) -> None:
    print(words(text), file=sys.stderr)


@contextmanager
def progress(label: Text, total: int) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, where that is a terminal. Yields a function that advances it."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(words(label), total=total)
        yield lambda done: bar.advance(task, done)
