"""The sheets of an xlsx, ods or xls workbook."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from draft_fusion.cards import DeckError
from draft_fusion.locales import Text
from draft_fusion.workshop.files.decoding import DATE
from draft_fusion.workshop.files.limits import (
    MAX_CELLS,
    MAX_UNPACKED,
    refusal,
    too_many_cells,
    unpacks_too_far,
)
from draft_fusion.workshop.files.prescan import survey
from draft_fusion.workshop.files.sheets import Sheet, spreadsheet_error


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except (DeckError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # the parsers raise all sorts, and a Rust panic is no Exception
        cause = Text("it is damaged, has a password, or is no xlsx, xls or ods workbook")
        raise refusal(cause) from error


def zipped_sheets(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with _damage_refused(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise unpacks_too_far()
        if archive.testzip():  # also catches a part that is larger than it claims
            raise zipfile.BadZipFile
        surveyed = survey(archive)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = []
        for about in workbook.sheets_metadata:
            if (notes := surveyed.get(about.name)) is None:
                continue
            sheet = Sheet(about.name, hidden=about.visible != SheetVisibleEnum.Visible)
            rows = workbook.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
            for row, cells in enumerate(rows):
                for column, value in enumerate(cells):
                    if value != "":
                        sheet.put(row, column, value)
            for (row, column), bad in notes.bad_cells.items():
                sheet.put(row, column, bad)
            for merge in notes.merges:
                sheet.merge_down(*merge)
            sheets.append(sheet)
        return sheets


def xls_sheets(data: bytes) -> list[Sheet]:
    """Read by xlrd, which tells an error from an empty cell and keeps no empty area."""
    import xlrd

    with _damage_refused():
        workbook = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,
            ragged_rows=True,
            on_demand=True,
        )
        sheets: list[Sheet] = []
        for page in workbook:
            sheet = Sheet(page.name, hidden=bool(page.visibility))
            for row in range(page.nrows):
                for column, kind in enumerate(page.row_types(row)):
                    value = page.cell_value(row, column)
                    if kind == xlrd.XL_CELL_ERROR:
                        value = spreadsheet_error(xlrd.error_text_from_code[value])
                    elif kind == xlrd.XL_CELL_DATE:
                        value = DATE
                    elif kind == xlrd.XL_CELL_BOOLEAN:
                        value = bool(value)
                    if value != "":
                        sheet.put(row, column, value)
            for top, below, column, _ in page.merged_cells:
                sheet.merge_down(top, below - 1, column)
            sheets.append(sheet)
            workbook.unload_sheet(page.name)
            if sum(sheet.size for sheet in sheets) > MAX_CELLS:
                raise too_many_cells()
        return sheets
