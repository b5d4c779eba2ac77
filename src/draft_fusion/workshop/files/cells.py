"""A sheet of cells, whichever format it was read from."""

import unicodedata
from dataclasses import dataclass, field

from xlsxwriter.utility import xl_rowcol_to_cell

from draft_fusion.cards.deck import MAX_ROWS
from draft_fusion.cards.problems import BadCell
from draft_fusion.errors import excerpt
from draft_fusion.locales import Text
from draft_fusion.workshop.files.limits import Usage

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))
DATE = BadCell(
    Text("the spreadsheet has made this a date or a time: format it as text or a number")
)


def spreadsheet_error(shown: str) -> BadCell:
    return BadCell(Text("the cell shows the error {error}", error=excerpt(shown)))


def cleaned(value: object) -> object:
    """The value without what nobody can see in a cell; None for an empty one."""
    if isinstance(value, str):
        return " ".join(unicodedata.normalize("NFC", value).translate(_INVISIBLE).split()) or None
    # A spreadsheet shows 15 digits, so a formula's 6.999999999999999 is 7 to its author.
    if isinstance(value, float) and (shown := float(f"{value:.15g}")).is_integer():
        return int(shown)
    return value


@dataclass
class Sheet:
    """Filled cells by row and column, both counted from 0. A text file's sheet has no name."""

    name: str | None = None
    hidden: bool = False
    usage: Usage = field(default_factory=Usage)
    rows: dict[int, dict[int, object]] = field(default_factory=dict)

    def put(self, row: int, column: int, value: object) -> None:
        kept = cleaned(value)
        self.usage.add(kept is not None, len(value) if isinstance(value, str) else 0)
        if kept is not None:
            self.rows.setdefault(row, {})[column] = kept

    def merge_down(self, top: int, bottom: int, column: int) -> None:
        """A cell merged over several rows belongs to each of them that has anything else."""
        if (value := self.rows.get(top, {}).get(column)) is not None:
            for row in range(top + 1, min(bottom, top + MAX_ROWS) + 1):
                if row in self.rows:
                    self.put(row, column, value)

    def place(self, row: int, column: int) -> Text:
        cell = xl_rowcol_to_cell(row, column)
        if self.name is None:
            return Text("cell {cell}", cell=cell)
        return Text("sheet “{sheet}”, cell {cell}", sheet=excerpt(self.name), cell=cell)
