"""The sheets of an xlsx, ods or xls workbook."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from draft_fusion.cards import DeckError
from draft_fusion.locales import Text
from draft_fusion.workshop.files.cells import DATE, Sheet, spreadsheet_error
from draft_fusion.workshop.files.limits import MAX_UNPACKED, MEGABYTE, Usage, refusal
from draft_fusion.workshop.files.zipped import ods_sheets, xlsx_sheets


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except DeckError:
        raise
    except Exception as error:  # damage shows as almost any kind of error
        cause = Text("it is damaged, has a password, or is no xlsx, xls or ods workbook")
        raise refusal(cause) from error


def zipped_sheets(data: bytes) -> list[Sheet]:
    with _damage_refused(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise refusal(Text("it unpacks to more than {n} MB", n=MAX_UNPACKED // MEGABYTE))
        read = ods_sheets if "content.xml" in archive.namelist() else xlsx_sheets
        if not (sheets := list(read(archive))):
            raise zipfile.BadZipFile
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
        sheets, usage = [], Usage()
        for page in workbook:
            sheet = Sheet(page.name, bool(page.visibility), usage)
            for row in range(page.nrows):
                for column, kind in enumerate(page.row_types(row)):
                    value = page.cell_value(row, column)
                    if kind == xlrd.XL_CELL_ERROR:
                        value = spreadsheet_error(xlrd.error_text_from_code[value])
                    elif kind == xlrd.XL_CELL_DATE:
                        value = DATE
                    elif kind == xlrd.XL_CELL_BOOLEAN:
                        value = bool(value)
                    sheet.put(row, column, value)
                if row in page.rowinfo_map and page.rowinfo_map[row].hidden:
                    sheet.hide(range(row, row + 1))
            for top, below, column, _ in page.merged_cells:
                sheet.merge_down(top, below - 1, column)
            sheets.append(sheet)
            workbook.unload_sheet(page.name)
        return sheets
