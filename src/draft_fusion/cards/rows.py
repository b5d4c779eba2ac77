"""Checks one row of a deck, and spells it as a record does."""

from collections.abc import Iterator, Mapping, Sequence

from draft_fusion.cards import values
from draft_fusion.cards.card import MAX_ID
from draft_fusion.cards.columns import BONUS_RANGE, COLUMNS, Column, column_named
from draft_fusion.cards.problems import BadCell, Problem
from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.locales import Joined, Text

Row = dict[str, str | int]

RANGES = {name: c.numbers for name, c in COLUMNS.items() if c.numbers and c.recorded}
CONFLICT = BadCell(Text("two different values are given"))


def read_row(number: int, given: object, problems: list[Problem], notes: list[Problem]) -> Row:
    """The row's good cells. Each bad one adds a problem instead, and each ignored one a note."""
    if not isinstance(given, Mapping):
        problems.append(Problem(Text("a card must be an object with named values"), number))
        return {}
    cells: dict[str, object] = {}
    for key, value in given.items():
        name = column_named(key)
        if hasattr(value, "tolist"):  # NumPy's numbers and text, as Python's own
            value = value.tolist()
        if name is None or value is None or (isinstance(value, str) and not value.strip()):
            continue
        cells[name] = CONFLICT if name in cells and cells[name] != value else value

    row: Row = {}
    for name, column in COLUMNS.items():
        kind, value = str(row.get("kind")), cells.get(name)
        if column.lenient and value is not None and kind not in column.optional:
            cause = Text("this kind of row has no such value, so it is ignored")
            notes.append(Problem(cause, number, name))
        elif value is not None or name == "kind" or kind in column.required:
            try:
                if (cell := _cell(kind, column, value)) != "":
                    row[name] = cell
            except DraftFusionError as error:
                (notes if column.picture else problems).append(Problem(error.text, number, name))
                if name == "kind":
                    break
    if "id" in row and any(len(str(copy["id"])) > MAX_ID for copy in copies_of(row)):
        cause = Text("the id is too long for its copies, which add -2, -3 and so on")
        problems.append(Problem(cause, number, "id"))
    return row


def _cell(kind: str, column: Column, value: object) -> str | int:
    if isinstance(value, BadCell):
        raise DraftFusionError(value.cause)
    if value is None:
        raise DraftFusionError(Text("a value is missing"))
    if column is not COLUMNS["kind"] and kind not in column.required + column.optional:
        shown = excerpt(value)
        if kind == "coach" and "bonus" in column.required + column.optional:
            cause = Text("a bonus needs a row of its own: move “{value}” there", value=shown)
        else:
            cause = Text("this kind of row has no such value: leave out “{value}”", value=shown)
        raise DraftFusionError(cause)
    if column.read:
        return column.read(value, kind)
    if column.numbers:
        return values.read_number(value, *(BONUS_RANGE if kind == "bonus" else column.numbers))
    return values.read_text(value, column.longest)


def in_foreign_columns(
    rows: Sequence[Row], problems: Sequence[Problem], notes: Sequence[Problem]
) -> list[Problem]:
    """The problems in a column that is the designer's own, and that the first release ignored.

    It shows by values on the wrong kinds of row, and none that we could play.
    """
    played = {name for row in rows for name in row} - {"text"}
    foreign = {note.column for note in notes} - played
    return [problem for problem in problems if problem.column in foreign]


def text_note(rows: Sequence[Row], notes: Sequence[Problem]) -> Iterator[Problem]:
    """A `text` on other cards too may be the designer's notes, which nobody meant to print."""
    names = [excerpt(row["name"]) for row in rows if "text" in row]
    if names and any(note.column == "text" for note in notes):
        yield Problem(
            Text(
                "These Coaches show the text column in place of our wording of their bonuses: "
                "{names}. If it holds your own notes, rename it.",
                names=Joined(names),
            )
        )


def copies_of(row: Row) -> Iterator[Row]:
    """The row once for each of its cards, with only what a record holds."""
    recorded = {name: value for name, value in row.items() if COLUMNS[name].recorded}
    for n in range(1, int(row.get("copies", 1)) + 1):
        yield recorded | {"id": f"{row['id']}-{n}"} if n > 1 and "id" in row else recorded


def copies_note(rows: Sequence[Row]) -> Iterator[Problem]:
    """Says how the copies were counted, since the first release ignored the column."""
    counts = [f"{row['id']} × {row['copies']}" for row in rows if row.get("copies", 1) != 1]
    if counts:
        yield Problem(
            Text("The copies column is counted: {counts}; 1 of each other.", counts=Joined(counts))
        )
    elif any("copies" in row for row in rows):
        yield Problem(Text("The copies column is counted: 1 of each Rookie."))
