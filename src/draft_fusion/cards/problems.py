"""What is wrong with a deck, and where."""

from collections.abc import Sequence
from dataclasses import dataclass

from draft_fusion.errors import DraftFusionError
from draft_fusion.locales import Joined, Text


@dataclass(frozen=True, slots=True)
class Problem:
    """`row` counts the deck's rows from 1. A file's reader adds the `cell`, such as C7.

    `first_row` is an earlier row that this one clashes with; the cause names it as `{first}`.
    """

    cause: Text
    row: int | None = None
    column: str | None = None
    cell: Text | None = None
    first_row: int | None = None

    @property
    def place(self) -> Text | None:
        """None for what is wrong with the deck as a whole."""
        if self.cell is not None or self.row is None:
            return self.cell
        row = Text("row {row}", row=self.row)
        return row if self.column is None else Joined([row, self.column])

    @property
    def text(self) -> Text:
        return self.cause if self.place is None else Joined([self.place, self.cause], ": ")


@dataclass(frozen=True, slots=True)
class BadCell:
    """What a file's reader puts in place of a value that it cannot trust."""

    cause: Text


class DeckError(DraftFusionError):
    """A deck that cannot be played, with every problem found in it and the file's name, if any."""

    def __init__(self, problems: Sequence[Problem], file: str | None = None) -> None:
        self.problems = tuple(problems)
        self.file = file
        lines = [problem.text for problem in problems]
        if file is None:
            super().__init__(Joined(lines, "\n"))
        elif len(lines) == 1:
            super().__init__(Joined([file, lines[0]], ": "))
        else:
            heading = Text("{file} has {n} problems:", file=file, n=len(lines))
            super().__init__(Joined([heading, *lines], "\n  "))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.problems, self.file)
