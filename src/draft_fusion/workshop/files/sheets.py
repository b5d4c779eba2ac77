"""Finds the deck among a file's cells, and gives each problem its cell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from xlsxwriter.utility import xl_rowcol_to_cell

from draft_fusion.cards import Deck, DeckError, Problem, words
from draft_fusion.cards.deck import MAX_ROWS
from draft_fusion.cards.rows import RANGES
from draft_fusion.errors import excerpt
from draft_fusion.locales import Joined, Text
from draft_fusion.workshop.files.cells import Sheet
from draft_fusion.workshop.files.limits import refusal

_FEWEST_HEADINGS = 3
_TOTALS = {"total", "totals", "sum", "average", "mean", "osszesen", "osszeg", "atlag"}


def _headings(cells: dict[int, object]) -> dict[int, str]:
    named = ((n, words.english(value, words.COLUMNS)) for n, value in sorted(cells.items()))
    return {n: column for n, column in named if column}


def find_header(sheet: Sheet) -> tuple[int, int]:
    """How many of a deck's columns the likeliest header names, and its row."""
    counts = (
        (len(set(_headings(sheet.rows[row]).values())), row)
        for row in islice(sorted(sheet.rows), MAX_ROWS)
    )
    return max(counts, key=lambda found: found[0], default=(0, 0))


class _Table:
    """The rows under a sheet's header."""

    def __init__(self, sheet: Sheet, header: int) -> None:
        self.sheet, self.header = sheet, header
        self.headings = _headings(sheet.rows[header])
        self.columns = {name: n for n, name in reversed(self.headings.items())}
        self.rows = {
            row: {name: cells.get(n) for name, n in self.columns.items()}
            for row, cells in sorted(sheet.rows.items())
            if row != header and self._is_card(row, cells)
        }

    def _is_card(self, row: int, cells: dict[int, object]) -> bool:
        known = [cells[n] for n in self.headings if n in cells]
        kind = cells.get(self.columns.get("kind", -1))
        if row < self.header:  # a title, unless sorting has put cards above their header
            return len(known) > 2 and words.english(kind, words.KINDS) is not None
        comment = str(known[0] if len(known) == 1 else kind).startswith("#")
        aside = comment or self._is_total(cells) or _headings(cells) == self.headings
        return bool(known) and not aside

    def _is_total(self, cells: dict[int, object]) -> bool:
        """A row of sums or averages has its label, and none of a card's other words."""
        labels = [cells[n] for name, n in self.columns.items() if name not in RANGES and n in cells]
        if not labels:
            labels = [value for n, value in cells.items() if n not in self.headings][:1]
        return len(labels) == 1 and words.fold(excerpt(labels[0])).rstrip(":") in _TOTALS

    def deck(self) -> Deck:
        problems = list(self._doubled_columns())
        try:
            deck = Deck(self.rows.values())
        except DeckError as error:
            raise DeckError(problems + self._placed(error.problems)) from None
        if problems:
            raise DeckError(problems)
        return deck

    def _doubled_columns(self) -> Iterator[Problem]:
        for n, name in self.headings.items():
            if any(self.sheet.rows[row].get(n) != cells[name] for row, cells in self.rows.items()):
                first = xl_rowcol_to_cell(self.header, self.columns[name])
                cause = Text("{cell} has the same heading, but other values", cell=first)
                yield Problem(cause, column=name, cell=self._place(self.header, n))

    def _placed(self, problems: Sequence[Problem]) -> list[Problem]:
        """A missing column is told once, not in every row."""
        numbers = list(self.rows)
        missing: dict[str, Problem] = {}
        placed = []
        for problem in problems:
            if problem.row is None or problem.column is None:
                placed.append(problem)
            elif problem.column in self.columns:
                cell = self._place(numbers[problem.row - 1], self.columns[problem.column])
                placed.append(replace(problem, cell=cell))
            else:
                cause = Text(
                    "the header has no column “{english}” or “{hungarian}”",
                    english=problem.column,
                    hungarian=words.COLUMNS[problem.column],
                )
                row = Text("row {row}", row=self.header + 1)
                missing[problem.column] = Problem(cause, column=problem.column, cell=row)
        return [*missing.values(), *placed]

    def _place(self, row: int, column: int) -> Text:
        heading = excerpt(self.sheet.rows[self.header][column])
        return Joined([self.sheet.place(row, column), f"({heading})"], " ")


def deck_in(sheets: Sequence[Sheet]) -> Deck:
    headers = [(sheet, *find_header(sheet)) for sheet in sheets]
    tables = [_Table(sheet, row) for sheet, count, row in headers if count >= _FEWEST_HEADINGS]
    if not tables:
        raise refusal(Text("no row has a deck's headings, such as kind, id, name and colour"))
    # A summary, an empty template or a hidden old copy is no rival to the cards.
    tables = [table for table in tables if table.rows] or tables
    tables = [table for table in tables if "kind" in table.columns] or tables
    tables = [table for table in tables if not table.sheet.hidden] or tables
    first = list(tables[0].rows.values())
    if any(list(table.rows.values()) != first for table in tables[1:]):
        names = Joined(excerpt(table.sheet.name) for table in tables)
        raise refusal(Text("several sheets have cards ({sheets}): keep them on one", sheets=names))
    return tables[0].deck()
