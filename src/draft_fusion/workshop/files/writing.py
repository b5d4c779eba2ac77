"""A deck as a file's bytes."""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from functools import partial
from html import escape
from itertools import groupby

from draft_fusion.cards import Deck
from draft_fusion.cards.columns import COLUMNS
from draft_fusion.cards.pictures import Slot
from draft_fusion.cards.rows import Row
from draft_fusion.errors import DraftFusionError, excerpt, printable
from draft_fusion.game.arguments import expect
from draft_fusion.locales import Text
from draft_fusion.workshop.files.archives import write_archive
from draft_fusion.workshop.files.delimited import write_delimited
from draft_fusion.workshop.files.template import CARDS_SHEET, Table, write_xlsx

FORMATS = ("xlsx", "csv", "tsv", "ods", "xls", "json", "zip")
_ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def export_deck(
    deck: Deck, name: str, language: str = "en", *, originals: Mapping[str, str] | None = None
) -> bytes:
    """The deck in the format that the name ends with. Only a ZIP holds its pictures.

    JSON is always in English, as in a record. With the `originals` of the deck that was read, a
    spreadsheet has a Rookie's copies in one row again.
    """
    expect("deck", deck, Deck)
    table_with = partial(_table, deck, language, originals or {})
    table, sheet = table_with(deck.named_files), CARDS_SHEET.render(language)
    match name.rpartition(".")[2].lower():
        case "xlsx":
            return write_xlsx(table, language)
        case "csv":
            # A Hungarian Excel splits columns only at semicolons.
            return write_delimited(table, ";" if language == "hu" else ",")
        case "tsv":
            return write_delimited(table, "\t")
        case "ods":
            return _ods(table, sheet)
        case "xls":
            return _xls(table, sheet)
        case "zip":
            return write_archive(deck, lambda files: write_xlsx(table_with(files), language))
        case "json":
            lines = ",\n".join("  " + json.dumps(row, ensure_ascii=False) for row in deck.rows())
            return f"[\n{lines}\n]\n".encode()
    raise DraftFusionError(
        Text(
            "{file}: the name must end in one of {endings}",
            file=excerpt(name, 200),
            endings=", ".join(f".{ending}" for ending in FORMATS),
        )
    )


def _table(
    deck: Deck, language: str, originals: Mapping[str, str], files: Mapping[Slot, str]
) -> Table:
    table: Table = [[column.heading(name, language) for name, column in COLUMNS.items()]]
    for row in _folded(deck, originals, files):
        for name, value in row.items():
            if language == "hu" and (vocabulary := COLUMNS[name].vocabulary):
                parts = [str(value)] if value in vocabulary else re.split("([ +])", str(value))
                row[name] = "".join(vocabulary.get(part, part) for part in parts)
        table.append([row.get(name, "") for name in COLUMNS])
    return table


def _folded(deck: Deck, originals: Mapping[str, str], files: Mapping[Slot, str]) -> Iterator[Row]:
    """The rows with their pictures' files. Copies share one, unless they have come to differ."""
    rows = [
        row
        | {
            name: files[slot]
            for name in COLUMNS
            if (slot := Slot(name, str(row.get("id")))) in files
        }
        for row in deck.rows()
    ]
    for first, group in groupby(rows, lambda row: originals.get(str(row.get("id")))):
        row, *copies = group
        if first and copies and all(copy | {"id": first} == row for copy in copies):
            yield row | {"copies": 1 + len(copies)}
        else:
            yield from (row, *copies)


def _xls(table: Table, name: str) -> bytes:
    import xlwt

    workbook = xlwt.Workbook(encoding="utf-8")
    sheet = workbook.add_sheet(name)
    sheet.panes_frozen, sheet.horz_split_pos = True, 1
    sheet.col(list(COLUMNS).index("name")).width = 28 * 256
    styles = xlwt.easyxf("font: bold on"), xlwt.easyxf()
    for row, cells in enumerate(table):
        for column, value in enumerate(cells):
            if value != "":
                sheet.write(row, column, value, styles[row > 0])
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def _ods(table: Table, name: str) -> bytes:
    rows = "".join(
        f"<table:table-row>{''.join(map(_ods_cell, r))}</table:table-row>" for r in table
    )
    spaces = " ".join(f'xmlns:{n}="{_ODF}:{n}:1.0"' for n in ("office", "table", "text"))
    parts = {
        "mimetype": _ODS_TYPE,  # the standard wants it first, and not compressed
        "META-INF/manifest.xml": (
            f'<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0" manifest:version="1.2">'
            f'<manifest:file-entry manifest:full-path="/" manifest:media-type="{_ODS_TYPE}"/>'
            '<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/>'
            "</manifest:manifest>"
        ),
        "content.xml": (
            f'<office:document-content {spaces} office:version="1.2"><office:body>'
            f'<office:spreadsheet><table:table table:name="{name}">'
            f'<table:table-column table:number-columns-repeated="{len(table[0])}"/>{rows}'
            "</table:table></office:spreadsheet></office:body></office:document-content>"
        ),
    }
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for part, content in parts.items():
            prolog = '<?xml version="1.0" encoding="UTF-8"?>' if part.endswith(".xml") else ""
            archive.writestr(zipfile.ZipInfo(part), prolog + content)
    return out.getvalue()


def _ods_cell(value: str | int) -> str:
    if value == "":
        return "<table:table-cell/>"
    kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
    # XML cannot hold a control character at all.
    shown = "".join(c if " " <= c < "\ufffe" or c > "\uffff" else printable(c) for c in str(value))
    return (
        f"<table:table-cell office:value-type={kind}>"
        f"<text:p>{escape(shown)}</text:p></table:table-cell>"
    )
