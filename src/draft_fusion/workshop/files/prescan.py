"""A look through a zipped workbook before calamine reads it.

Calamine gives an error, or a formula that was never worked out, as an empty cell: on a bonus
that would pass for 0. It also fills in a sheet up to its farthest cell, however far that is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from draft_fusion.cards.problems import BadCell
from draft_fusion.locales import Text
from draft_fusion.workshop.files import limits
from draft_fusion.workshop.files.sheets import Sheet, spreadsheet_error

_NO_RESULT = BadCell(
    Text("the formula has no stored result: open the file in a spreadsheet and save it")
)
_ADDRESS = re.compile(r"([A-Z]+)([0-9]+)")
_MAX_ELEMENTS = 6 * limits.MAX_CELLS


@dataclass
class Notes:
    """What calamine will not tell of a sheet. A merge is its top row, bottom row and column."""

    name: str
    bad_cells: dict[tuple[int, int], BadCell] = field(default_factory=dict)
    merges: list[tuple[int, int, int]] = field(default_factory=list)
    height: int = 0
    width: int = 0


def survey(archive: ZipFile) -> dict[str, Notes]:
    """Notes by sheet name. Refuses a workbook that would be too large to read."""
    surveyor = _Surveyor(archive)
    sheets = surveyor.ods() if "content.xml" in archive.namelist() else surveyor.xlsx()
    return {notes.name: notes for notes in sheets}


class _Surveyor:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        self.elements = self.cells = self.letters = self.area = 0

    def _read(self, part: str, *tags: str) -> Iterator[Element]:
        """The part's elements of these names, with all namespaces left off."""
        with self.archive.open(self.parts[part.lower()]) as file:
            for _, element in iterparse(file):
                self.elements += 1
                if self.elements > _MAX_ELEMENTS:
                    raise limits.too_many_cells()
                element.tag = element.tag.rpartition("}")[2]
                element.attrib = {key.rpartition("}")[2]: v for key, v in element.items()}
                if element.tag in tags:
                    yield element
                    element.clear()

    def _count(self, notes: Notes, row: int, column: int, cells: int, letters: int) -> None:
        self.area -= notes.height * notes.width
        notes.height, notes.width = max(notes.height, row + 1), max(notes.width, column + 1)
        self.area += notes.height * notes.width
        self.cells += cells
        self.letters += cells * letters
        if self.cells > limits.MAX_CELLS:
            raise limits.too_many_cells()
        if self.letters > limits.MAX_UNPACKED:
            raise limits.unpacks_too_far()
        if self.area > limits.MAX_AREA:
            cause = Text("this cell is too far from the others: delete it")
            raise limits.refusal(cause, Sheet(notes.name).place(row, column))

    def xlsx(self) -> Iterator[Notes]:
        links = self._read("xl/_rels/workbook.xml.rels", "Relationship")
        targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
        shared = "xl/sharedstrings.xml"
        lengths = [_length(s) for s in self._read(shared, "si")] if shared in self.parts else []
        for sheet in self._read("xl/workbook.xml", "sheet"):
            part = "xl/" + targets[sheet.attrib["id"]].removeprefix("/").removeprefix("xl/")
            if "chartsheets/" not in part:
                yield self._xlsx_sheet(Notes(sheet.attrib["name"]), part, lengths)

    def _xlsx_sheet(self, notes: Notes, part: str, lengths: list[int]) -> Notes:
        row = -1
        for element in self._read(part, "row", "mergeCell"):
            if element.tag == "mergeCell":
                first, _, last = element.attrib["ref"].partition(":")
                top, left = _position(first)
                notes.merges.append((top, _position(last or first)[0], left))
                continue
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element.iter("c"):
                row, column = _position(cell.attrib["r"]) if cell.get("r") else (row, column + 1)
                if not len(cell):
                    continue
                stored, kind = cell.findtext("v"), cell.get("t")
                length = lengths[int(stored)] if kind == "s" and stored else 0
                self._count(notes, row, column, 1, length)
                if kind == "e":
                    notes.bad_cells[row, column] = spreadsheet_error(stored or "#")
                elif cell.find("f") is not None and not stored and kind != "str":
                    notes.bad_cells[row, column] = _NO_RESULT
        return notes

    def ods(self) -> Iterator[Notes]:
        for table in self._read("content.xml", "table"):
            notes, row = Notes(table.attrib["name"]), 0
            for cells in table.iter("table-row"):
                rows, column = _repeats(cells, "number-rows-repeated"), 0
                for cell in cells:
                    columns = _repeats(cell, "number-columns-repeated")
                    if len(cell) or {"value-type", "value", "formula"} & cell.attrib.keys():
                        self._ods_cell(
                            notes, cell, range(row, row + rows), range(column, column + columns)
                        )
                    column += columns
                row += rows
            yield notes

    def _ods_cell(self, notes: Notes, cell: Element, rows: range, columns: range) -> None:
        spaces = sum(_repeats(space, "c") for space in cell.iter("s"))
        self._count(notes, rows[-1], columns[-1], len(rows) * len(columns), _length(cell) + spaces)
        if (spanned := _repeats(cell, "number-rows-spanned")) > 1:
            notes.merges.append((rows[0], rows[0] + spanned - 1, columns[0]))
        # LibreOffice gives an error's type after the standard one, so it is the one that is left.
        if cell.get("value-type") == "error":
            bad = spreadsheet_error("".join(cell.itertext()))
        elif "formula" in cell.attrib and "value-type" not in cell.attrib and not len(cell):
            bad = _NO_RESULT
        else:
            return
        notes.bad_cells |= {(row, column): bad for row in rows for column in columns}


def _length(element: Element) -> int:
    return sum(map(len, element.itertext()))


def _repeats(element: Element, attribute: str) -> int:
    return max(1, int(element.get(attribute, 1)))


def _position(address: str) -> tuple[int, int]:
    if not (match := _ADDRESS.fullmatch(address.upper())):
        raise ValueError(address)
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1
