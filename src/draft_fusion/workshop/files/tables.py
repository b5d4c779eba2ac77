"""Finds the tables of cards in a file's sheets, and chooses those that make up the deck."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise

from draft_fusion.cards import words
from draft_fusion.cards.columns import COLUMNS
from draft_fusion.cards.deck import MAX_ROWS
from draft_fusion.errors import excerpt
from draft_fusion.locales import Joined, Text
from draft_fusion.workshop.files.cells import Sheet
from draft_fusion.workshop.files.headings import Matches, columns_in, kinds_in
from draft_fusion.workshop.files.limits import refusal

Cells = dict[int, object]

_FEWEST_HEADINGS = 3
_FEWEST_UNKNOWN_HEADINGS = 6
_CARD_KINDS = {"rookie", "star", "coach"}
_TOTALS = {"total", "totals", "sum", "average", "mean", "osszesen", "osszeg", "atlag"}


@dataclass(eq=False)
class Table:
    """A header and the rows under it. A sheet that continues another has no `header_row`."""

    sheet: Sheet
    header_row: int | None
    header: Cells
    columns: dict[int, str]
    # By row: its cells under the columns' names, with the kind that a title gives it.
    rows: dict[int, dict[str, object]] = field(default_factory=dict)
    # Every row of the table, also one with values in ignored columns only.
    filled: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.positions = {name: n for n, name in reversed(self.columns.items())}
        self._main_columns = {n: k for n, k in self.columns.items() if not COLUMNS[k].lenient}

    @property
    def kinds(self) -> set[str]:
        return {kind for row in self.rows.values() if (kind := kind_of(row))}

    def has_word(self, cells: Cells, name: str) -> bool:
        """Whether the row has one of the column's words in it, as a card has and a header not."""
        value = cells.get(self.positions.get(name, -1))
        return words.english(value, COLUMNS[name].vocabulary or {}) is not None

    def add(self, row: int, kind: str | None) -> None:
        cells = self.sheet.rows[row]
        # A remark under `text` or `when` makes no card of a row.
        known = [cells[n] for n in self._main_columns if n in cells]
        first = known[0] if len(known) == 1 else cells.get(self.positions.get("kind", -1))
        if str(first).startswith("#") or self._is_total(cells):
            return
        self.filled.append(row)
        if known or not self._main_columns:
            self.rows[row] = {"kind": kind} | {k: cells.get(n) for k, n in self.positions.items()}

    def _is_total(self, cells: Cells) -> bool:
        """A row of sums or averages has its label, and none of a card's other words."""
        worded = (n for n, name in self._main_columns.items() if not COLUMNS[name].numbers)
        labels = [cells[n] for n in worded if n in cells]
        if not labels:
            labels = [value for n, value in cells.items() if n not in self._main_columns][:1]
        return len(labels) == 1 and words.fold(excerpt(labels[0])).rstrip(":") in _TOTALS


def kind_of(row: dict[str, object]) -> str | None:
    return words.english(row["kind"], words.KINDS)


def header_score(sheet: Sheet) -> tuple[int, int]:
    """The most columns that one of the first rows names, and the most cells that one has."""
    rows = list(islice(sheet.rows.values(), MAX_ROWS)) or [{}]
    return max(len(set(columns_in(cells, {}).values())) for cells in rows), max(map(len, rows))


def _is_header(cells: Cells, columns: dict[int, str], above: Table | None, titled: bool) -> bool:
    if above and (above.has_word(cells, "kind") or above.has_word(cells, "colour")):
        return False
    if (
        above and not cells.keys() & (above.columns or above.header).keys()
    ):  # a summary beside the cards
        return False
    return len(set(columns.values())) >= _FEWEST_HEADINGS or (titled and _is_all_words(cells))


def _is_all_words(cells: Cells) -> bool:
    """True of a header in any words, and of no card: each has a colour."""
    return len(cells) > 1 and all(
        isinstance(value, str)
        and words.whole_number(value) is None
        and not words.english(value, words.COLOURS)
        for value in cells.values()
    )


def _title_kind(kinds: set[str], table: Table) -> str | None:
    if "bonus" in kinds and "applies_to" in table.positions:  # “Coach bonuses”
        return "bonus"
    kinds = kinds - {"bonus"}
    return next(iter(kinds)) if len(kinds) == 1 else None


def _tables_in(sheet: Sheet, matches: Matches) -> list[Table]:
    rows = sorted(sheet.rows)
    named = {row: columns_in(sheet.rows[row], matches) for row in rows}
    tables: list[Table] = []
    sheet_kinds = kinds = kinds_in(sheet.name or "")
    title: set[str] = set()  # the kinds named in a title that no card has followed yet
    for before, row in pairwise([-1, *rows]):
        cells, above = sheet.rows[row], tables[-1] if tables else None
        # Any words will do for a header under a title, unless a plainer one comes next.
        titled = bool(title or (kinds and not above))
        titled = titled and len(named.get(row + 1, ())) < _FEWEST_HEADINGS
        first = next(iter(cells.values()))
        if _is_header(cells, named[row], above, titled):
            if above and len(sheet.rows[before]) == 1 and above.filled[-1:] == [before]:
                above.rows.pop(above.filled.pop(), None)  # it was this header's title
            if title or not above or above.columns != named[row]:
                kinds = title or sheet_kinds
                tables.append(Table(sheet, row, cells, named[row]))
        elif len(cells) == 1 and words.english(first, words.KINDS):
            kinds = kinds_in(first)
        elif above:
            above.add(row, _title_kind(kinds, above))
        title = (kinds_in(first) or title) if len(cells) == 1 else set()
    if tables:  # sorting may have put cards above their header
        top = tables[0]
        word = "kind" if "kind" in top.positions else "colour"
        for row in rows[: rows.index(top.header_row or 0)]:
            if len(sheet.rows[row].keys() & top.columns) > 2 and top.has_word(
                sheet.rows[row], word
            ):
                top.add(row, _title_kind(sheet_kinds, top))
        top.rows = dict(sorted(top.rows.items()))
    return tables


def _table_from(sheet: Sheet, header_row: int | None, header: Cells, matches: Matches) -> Table:
    table = Table(sheet, header_row, header, columns_in(header, matches))
    for row in sorted(sheet.rows):
        if header_row is None or row > header_row:
            table.add(row, _title_kind(kinds_in(sheet.name or ""), table))
    return table


def _unknown_tables(sheets: Sequence[Sheet], matches: Matches) -> Iterator[Table]:
    """Where no heading is ours, the first wide row of words is the header."""
    for sheet in sheets:
        for row, cells in sorted(sheet.rows.items()):
            if len(cells) >= _FEWEST_UNKNOWN_HEADINGS and _is_all_words(cells):
                yield _table_from(sheet, row, cells, matches)
                break


def _continuations(last: Table, sheets: Sequence[Sheet], matches: Matches) -> Iterator[Table]:
    """Sheets without a header, whose cards fit the header of an earlier one."""
    for sheet in sheets:
        if not sheet.hidden and any(last.has_word(c, "colour") for c in sheet.rows.values()):
            yield _table_from(sheet, None, last.header, matches)


def find_tables(sheets: Sequence[Sheet], matches: Matches) -> tuple[list[Table], list[Table]]:
    """The tables that make up the deck, in the file's order, and those that are left out."""
    found = [table for sheet in sheets for table in _tables_in(sheet, matches)]
    if not (found := found or list(_unknown_tables(sheets, matches))):
        return [], []
    found = [table for table in found if table.rows] or found[:1]

    # A summary or a hidden old copy is no rival to the cards: it only adds kinds that they lack.
    chosen: list[Table] = []
    for hidden, has_kind in ((False, True), (False, False), (True, True), (True, False)):
        taken = _kinds(chosen)
        for table in found:
            if (table.sheet.hidden, "kind" in table.positions) == (hidden, has_kind):
                is_new = table.kinds and not table.kinds & taken
                if is_new and not any(_is_copy(table, other) for other in chosen):
                    chosen.append(table)
    if not _kinds(chosen) >= _CARD_KINDS:
        rest = [table for table in found if table not in chosen and not table.kinds]
        chosen += [table for table in rest if not table.sheet.hidden] or rest * (not chosen)
        bare = [sheet for sheet in sheets if not any(table.sheet is sheet for table in found)]
        chosen += _continuations(chosen[0], bare, matches)
    _refuse_rivals(chosen)
    order = [id(sheet) for sheet in sheets]
    chosen.sort(key=lambda table: (order.index(id(table.sheet)), table.header_row or 0))
    return chosen, [table for table in found if table not in chosen]


def _kinds(tables: Sequence[Table]) -> set[str]:
    return {kind for table in tables for kind in table.kinds}


def _is_copy(table: Table, other: Table) -> bool:
    return table.sheet is not other.sheet and [*table.rows.values()] == [*other.rows.values()]


def _refuse_rivals(tables: Sequence[Table]) -> None:
    """Sheets that each have all three Stars are versions of a deck, not parts of one."""
    whole = [t for t in tables if [kind_of(row) for row in t.rows.values()].count("star") >= 3]
    if len(names := dict.fromkeys(excerpt(table.sheet.name) for table in whole)) > 1:
        raise refusal(
            Text("several sheets have a deck ({sheets}): hide all but one", sheets=Joined(names))
        )
