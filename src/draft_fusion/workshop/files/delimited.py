"""CSV and TSV, in and out."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from draft_fusion.cards import DeckError
from draft_fusion.locales import Text
from draft_fusion.workshop.files.cells import Sheet, spreadsheet_error
from draft_fusion.workshop.files.limits import refusal
from draft_fusion.workshop.files.tables import header_score

_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=([^\r\n"])', re.IGNORECASE)
_SAMPLE = 50_000
_EMPTY = _DELIMITERS + " \r\n"
_END = "\x01"  # marks the last line; a text file with this character is refused earlier
# A spreadsheet would run or misread text that starts so. An apostrophe in front keeps it text.
_FORMULA_START = re.compile(r"'*[=+\-@#\t\r]")
_QUOTED_FORMULA = re.compile(r'="([^"]*)"')
_ERROR = re.compile(r"#(N/A|HIÁNYZIK|[A-ZÁÉÓ/0]{3,12}[!?])")


def delimited_sheet(text: str) -> Sheet:
    declared = _SEP_LINE.match(text)
    choices = (declared[1] if declared else "") + _DELIMITERS
    return _sheet(text, max(choices, key=lambda delimiter: _score(text, delimiter)))


def _score(text: str, delimiter: str) -> tuple[int, int]:
    sheet = Sheet()
    with suppress(DeckError):  # a wrong delimiter, or the sample's end, may leave a quote open
        _fill(sheet, text.lstrip(_EMPTY)[:_SAMPLE], delimiter)
    return header_score(sheet)


def _sheet(text: str, delimiter: str) -> Sheet:
    sheet = Sheet()
    _fill(sheet, text, delimiter)
    return sheet


def _fill(sheet: Sheet, text: str, delimiter: str) -> None:
    lines = io.StringIO(f"{text}\n{_END}", newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    row, start = -1, 0
    try:
        for row, cells in enumerate(reader):
            if cells == [_END]:
                return
            source, start = lines[start : reader.line_num], reader.line_num
            if len(source) > 1 and _has_swallowed_rows(source, cells, delimiter):
                column = next(n for n, cell in enumerate(cells) if re.search("[\r\n]", cell))
                raise refusal(Text("a quotation mark is not closed"), sheet.place(row, column))
            for column, cell in enumerate(cells):
                if cell:
                    sheet.put(row, column, _value(cell))
    except csv.Error:
        cause = Text("a cell is far too long, or a quotation mark is not closed")
        raise refusal(cause, Text("row {row}", row=row + 2)) from None


def _has_swallowed_rows(source: list[str], cells: list[str], delimiter: str) -> bool:
    """An open quote runs on to the next one, and in an ignored column would hide whole cards."""
    trimmed = (re.sub('" +', '"', line) for line in source)
    try:
        list(csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return any(line.count(delimiter) >= 9 for cell in cells for line in cell.splitlines()[1:])


def _value(cell: str) -> object:
    cell = cell.strip()
    if cell.startswith("'") and _FORMULA_START.match(cell):
        return cell[1:]
    if quoted := _QUOTED_FORMULA.fullmatch(cell):
        return quoted[1]
    return spreadsheet_error(cell) if _ERROR.fullmatch(cell) else cell


def write_delimited(table: Iterable[Sequence[str | int]], delimiter: str) -> bytes:
    """UTF-8 with the byte-order mark, without which Excel garbles accents."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and _FORMULA_START.match(cell) else cell
            for cell in row
        ]
        for row in table
    )
    return out.getvalue().encode("utf-8-sig")
