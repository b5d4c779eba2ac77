"""Makes a deck of a file's tables. Gives each problem its cell, and tells what was left out."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count

from xlsxwriter.utility import xl_col_to_name, xl_rowcol_to_cell

from draft_fusion.cards import Deck, DeckError, Problem, words
from draft_fusion.cards.columns import COLUMNS, column_named
from draft_fusion.cards.problems import BadCell
from draft_fusion.errors import excerpt
from draft_fusion.locales import LANGUAGES, Joined, Text
from draft_fusion.workshop.files.cells import Sheet
from draft_fusion.workshop.files.headings import Matches, heading_key
from draft_fusion.workshop.files.repeats import listed, row_list, told_once
from draft_fusion.workshop.files.tables import Table, find_tables, kind_of
from draft_fusion.workshop.files.template import GUIDE_SHEET

_SAMPLES = 3
_MOST_HEADINGS = 60


@dataclass(frozen=True)
class Heading:
    """One of the file's headings, the column that it was read as, and a few of its values."""

    text: str
    column: str | None
    samples: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    """A file's deck, or else its problems. `missing` names the columns that a header lacks."""

    deck: Deck | None
    problems: Sequence[Problem] = ()
    headings: Sequence[Heading] = ()
    missing: Sequence[str] = ()
    pictures_only: bool = False

    def to_json(self, language: str) -> dict[str, object]:
        """Warnings come in every language, since the file is not kept to be checked again."""
        notes = self.deck.notes if self.deck else ()
        return {
            "problems": [
                {
                    "place": problem.place.render(language) if problem.place else "",
                    "cause": problem.cause.render(language),
                }
                for problem in self.problems
            ],
            "warnings": {tag: [note.text.render(tag) for note in notes] for tag in LANGUAGES},
            "headings": [asdict(heading) for heading in self.headings],
            "missing": list(self.missing),
            "pictures_only": self.pictures_only,
            "columns": {name: column.heading(name, language) for name, column in COLUMNS.items()},
        }


def read_sheets(sheets: Sequence[Sheet], matches: Matches) -> Reading:
    tables, left_out = find_tables(sheets, {heading_key(h): name for h, name in matches.items()})
    if not tables:
        cause = Text("no row has a deck's headings, such as kind, id, name and colour")
        return Reading(None, [Problem(cause)], missing=["kind", "name", "colour"])
    origins = [(table, row) for table in tables for row in table.rows]
    _give_ids([table.rows[row] for table, row in origins])
    missing = {table: names for table in tables if (names := _missing_columns(table))}
    problems = [_header_problem(table, names) for table, names in missing.items()]
    problems += (problem for table in tables for problem in _doubled_columns(table))

    def is_told(problem: Problem) -> bool:
        """With a column missing, its cells and the cards that seem absent are not news."""
        if problem.row is None:
            return any("kind" in names or "colour" in names for names in missing.values())
        return problem.column in missing.get(origins[problem.row - 1][0], ())

    deck = None
    try:
        deck = Deck(table.rows[row] for table, row in origins)
    except DeckError as error:
        problems += _placed([p for p in error.problems if not is_told(p)], origins)
    if misjudged := _misjudged_headings(tables, problems, matches):
        reading = read_sheets(sheets, {**matches, **dict.fromkeys(misjudged, "")})
        if reading.deck:
            reading.deck.notes = (*problems, *reading.deck.notes)
        return reading
    if deck is None or problems:
        lacked = [name for name in COLUMNS if any(name in names for names in missing.values())]
        return Reading(None, problems, _headings(tables), lacked)
    unread = map(Problem, _unread(sheets, tables, left_out))
    deck.notes = (*unread, *_table_notes(tables), *_placed(deck.notes, origins))
    return Reading(deck, headings=_headings(tables))


def _misjudged_headings(
    tables: Sequence[Table], problems: Sequence[Problem], matches: Matches
) -> list[str]:
    """Columns that the first release ignored, and that may be again.

    A “Bónusz” column may hold the designer's long notes, and two may be headed “text”.
    """
    faulty = {problem.column for problem in problems}
    if not all(name and COLUMNS[name].lenient for name in faulty):
        return []
    doubled = {problem.column for table in tables for problem in _doubled_columns(table)}
    headings = (
        table.header[n]
        for table in tables
        for n, name in table.columns.items()
        if name in doubled or (name in faulty and not column_named(table.header[n]))
    )
    matched = set(map(heading_key, matches))
    return [str(heading) for heading in headings if heading_key(heading) not in matched]


def _give_ids(rows: Sequence[dict[str, object]]) -> None:
    """Cards under a header without ids get R01, R02 and so on, and SR or CB by their colour."""
    used = {str(row.get("id")).upper() for row in rows}
    numbers = count(1)
    for row in rows:
        if "id" in row or (kind := kind_of(row)) in (None, "bonus"):
            continue
        colour = words.english(row.get("colour"), words.COLOURS)
        card_id = f"{kind[0]}{colour[0]}".upper() if kind and kind != "rookie" and colour else ""
        while not card_id or card_id in used:
            card_id = f"R{next(numbers):02}"
        row["id"] = card_id
        used.add(card_id)


def _missing_columns(table: Table) -> list[str]:
    kinds = table.kinds or {"rookie"}
    needed = [name for name, column in COLUMNS.items() if kinds & {*column.required}]
    all_titled = all(row["kind"] for row in table.rows.values())
    given = {*table.positions, "id", *(["kind"] if all_titled else [])}
    return [name for name in needed if name not in given] if table.rows else []


def _quoted(heading: object) -> Text:
    return Text("“{words}”", words=excerpt(heading))


def _header_problem(table: Table, missing: Sequence[str]) -> Problem:
    names = (
        Text("“{english}” ({hungarian})", english=name, hungarian=COLUMNS[name].hungarian)
        for name in missing
    )
    parts = [Text("the header has no column for {columns}", columns=Joined(names))]
    if unknown := [_quoted(h) for n, h in sorted(table.header.items()) if n not in table.columns]:
        parts.append(Text("not recognised: {headings}", headings=listed(unknown)))
    if "kind" in missing:
        parts.append(Text("in place of a kind column, a title such as “Rookies” will do"))
    place = table.sheet.within(row_list([(table.header_row or 0) + 1]))
    return Problem(Joined(parts, "; "), column=missing[0], cell=place)


def _doubled_columns(table: Table) -> Iterator[Problem]:
    for n, name in table.columns.items():
        first = table.positions[name]
        rows = (table.sheet.rows[row] for row in table.rows)
        if table.header_row is not None and any(cells.get(n) != cells.get(first) for cells in rows):
            address = xl_rowcol_to_cell(table.header_row, first)
            cause = Text("{cell} has the same heading, but other values", cell=address)
            yield Problem(cause, column=name, cell=_place(table, [table.header_row], n))


def _place(table: Table, rows: Sequence[int], position: int | None) -> Text:
    numbers = row_list([row + 1 for row in rows])
    if position is None:
        return table.sheet.within(numbers)
    heading = f"({excerpt(table.header[position])})"
    if len(rows) == 1:
        return Joined([table.sheet.place(rows[0], position), heading], " ")
    column = Joined([Text("column {column}", column=xl_col_to_name(position)), heading], " ")
    return table.sheet.within(Joined([column, numbers]))


def _placed(problems: Sequence[Problem], origins: Sequence[tuple[Table, int]]) -> list[Problem]:
    def place(numbers: Sequence[int], column: str | None) -> Text:
        table = origins[numbers[0] - 1][0]
        return _place(
            table, [origins[n - 1][1] for n in numbers], table.positions.get(column or "")
        )

    def with_first_cell(problem: Problem) -> Problem:
        if problem.first_row is None:
            return problem
        values = problem.cause.values | {"first": place([problem.first_row], problem.column)}
        return replace(problem, cause=Text(problem.cause.message, **values))

    return told_once([*map(with_first_cell, problems)], place, lambda n: origins[n - 1][0])


def _values(table: Table) -> dict[int, list[object]]:
    """The values under each position of the header, and beside it."""
    found: dict[int, list[object]] = {}
    for row in table.filled:
        for n, value in table.sheet.rows[row].items():
            found.setdefault(n, []).append(value)
    return dict(sorted(found.items()))


def _headings(tables: Sequence[Table]) -> list[Heading]:
    found: dict[str, Heading] = {}
    for table in tables:
        for n, values in _values(table).items():
            if n in table.header and not isinstance(table.header[n], BadCell):
                shown = dict.fromkeys(excerpt(v) for v in values if not isinstance(v, BadCell))
                heading = Heading(
                    excerpt(table.header[n]), table.columns.get(n), (*shown,)[:_SAMPLES]
                )
                found.setdefault(heading_key(heading.text), heading)
    return [*found.values()][:_MOST_HEADINGS]


def _table_notes(tables: Sequence[Table]) -> Iterator[Problem]:
    for sheet in {id(table.sheet): table.sheet for table in tables}.values():
        own = [table for table in tables if table.sheet is sheet]
        ignored = dict.fromkeys(
            _column_name(table, n)
            for table in own
            for n in _values(table)
            if n not in table.columns
        )
        cell = Text("sheet “{sheet}”", sheet=excerpt(sheet.name)) if sheet.name else None
        if ignored:
            cause = Text(
                "These columns hold values, but are ignored: {columns}.",
                columns=listed(ignored, _MOST_HEADINGS),
            )
            yield Problem(cause, cell=cell)
        remarks = [
            row + 1
            for table in own
            for row in table.filled
            if row not in table.rows and sheet.rows[row].keys() & table.columns
        ]
        if remarks:
            cause = Text("Rows with no card in them are ignored: {rows}.", rows=row_list(remarks))
            yield Problem(cause, cell=cell)
        hidden = [row + 1 for table in own for row in table.rows if sheet.is_hidden(row)]
        if hidden:
            cause = Text("Hidden rows count too: {rows}.", rows=row_list(hidden))
            yield Problem(cause, cell=cell)


def _column_name(table: Table, position: int) -> Text:
    heading = table.header.get(position)
    named = [] if heading is None or isinstance(heading, BadCell) else [f"({excerpt(heading)})"]
    return Joined([xl_col_to_name(position), *named], " ")


def _unread(
    sheets: Sequence[Sheet], tables: Sequence[Table], left_out: Sequence[Table]
) -> Iterator[Text]:
    guides, read = (
        {GUIDE_SHEET.render(language) for language in LANGUAGES},
        {id(t.sheet) for t in tables},
    )
    if names := [
        _quoted(s.name) for s in sheets if s.rows and id(s) not in read and s.name not in guides
    ]:
        yield Text("These sheets are not read: {sheets}.", sheets=listed(names))
    places = [
        _place(table, list(table.rows), None) for table in left_out if id(table.sheet) in read
    ]
    if places:
        yield Text(
            "These rows stand under another header, and are not read: {rows}.", rows=listed(places)
        )
