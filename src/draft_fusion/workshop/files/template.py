"""The xlsx workbook: a deck to type over, with drop-downs and a sheet of explanations."""

import io
from datetime import datetime
from typing import Any

from draft_fusion.cards import card, words
from draft_fusion.cards.columns import BONUS_RANGE, COLUMNS, Column
from draft_fusion.locales import Joined, Text

Table = list[list[str | int]]

CARDS_SHEET = Text("Cards")
GUIDE_SHEET = Text("How to fill it in")
_LAST_ROW = 300
_WIDTHS = {"name": 30, "applies_to": 24, "text": 40}
_TINTS = {"red": "#FFD9C2", "blue": "#CFE9FD", "green": "#D7F2C4", "grey": "#E4E7EE"}
_HEADING = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#16203A", "valign": "vcenter"}
_NOTES = (
    Text(
        "A deck has {low} to {high} Rookies, and a Star and a Coach in red, blue and green. "
        "A Coach has up to {bonuses} bonuses.",
        low=card.MIN_ROOKIES,
        high=card.MAX_ROOKIES,
        bonuses=card.MAX_BONUSES,
    ),
    Text("A bonus changes each player who fits it once. Wings are 1 and 5, inside is 2 to 4."),
    Text("Both Coaches' bonuses are added to a card's own value. A total below 0 counts as 0."),
    Text("You may add your own columns, reorder the columns, and use formulas."),
    Text("The built-in deck is our own: the rulebook lists no cards. Type yours over it."),
)


def spelt(vocabulary: dict[str, str], language: str) -> list[str]:
    return list(vocabulary.values() if language == "hu" else vocabulary)


def write_xlsx(table: Table, language: str) -> bytes:
    import xlsxwriter

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as workbook:
        # A fixed date, so that one deck always gives the same bytes.
        workbook.set_properties({"title": "Draft Fusion", "created": datetime(2000, 1, 1)})
        _cards(workbook, table, language)
        _guide(workbook, language)
    return out.getvalue()


def _cards(workbook: Any, table: Table, language: str) -> None:
    sheet = workbook.add_worksheet(CARDS_SHEET.render(language))
    # Typed into a text cell, 007 and =1+1 stay as they are.
    text, number = (
        workbook.add_format({"num_format": "@"}),
        workbook.add_format({"align": "center"}),
    )
    for n, (name, column) in enumerate(COLUMNS.items()):
        sheet.set_column(n, n, _WIDTHS.get(name, 13), number if column.numbers else text)
        heading = _HEADING | {"align": "center" if column.numbers else "left"}
        sheet.write_string(0, n, table[0][n], workbook.add_format(heading))
        sheet.data_validation(1, n, _LAST_ROW, n, _validation(column, language))
    for row, cells in enumerate(table[1:], 1):
        for n, value in enumerate(cells):
            if isinstance(value, int):
                sheet.write_number(row, n, value)
            elif value:
                sheet.write_string(row, n, value)
    colours = list(COLUMNS).index("colour")
    for word, tint in zip(spelt(words.COLOURS, language), _TINTS.values(), strict=True):
        rule = {"type": "cell", "criteria": "==", "value": f'"{word}"'}
        tinted = workbook.add_format({"bg_color": tint})
        sheet.conditional_format(1, colours, _LAST_ROW, colours, rule | {"format": tinted})
    sheet.set_row(0, 24)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table) - 1, len(COLUMNS) - 1)


def _validation(column: Column, language: str) -> dict[str, object]:
    rule: dict[str, object] = {"error_message": _allowed(column, language).render(language)}
    if column.numbers:
        low, high = column.numbers
        low = BONUS_RANGE[0] if "bonus" in column.optional else low
        return rule | {
            "validate": "integer",
            "criteria": "between",
            "minimum": low,
            "maximum": high,
        }
    if not column.vocabulary:
        return rule | {"validate": "length", "criteria": "<=", "value": column.longest}
    # Several selectors may share a cell, so their list only suggests.
    strict = column.vocabulary is not words.SELECTORS
    choices = spelt(column.vocabulary, language)
    return rule | {"validate": "list", "source": choices, "show_error": strict}


def _allowed(column: Column, language: str) -> Text:
    if column.numbers and "bonus" in column.optional:
        return Text(
            "{low} to {high}; on a bonus {least} to {most}, or empty",
            low=column.numbers[0],
            high=column.numbers[1],
            least=BONUS_RANGE[0],
            most=BONUS_RANGE[1],
        )
    if column.numbers:
        return Joined(column.numbers, "–")
    if column.vocabulary is words.CONDITIONS:
        return Text("ahead, behind, after-pass, or 1 to 5 and a colour, such as 3 red")
    if column.vocabulary:
        return Joined(spelt(column.vocabulary, language))
    if column is COLUMNS["id"]:
        return Text("1 to {n} unaccented letters, digits, - or _", n=column.longest)
    return Text("up to {n} characters", n=column.longest)


def _guide(workbook: Any, language: str) -> None:
    sheet = workbook.add_worksheet(GUIDE_SHEET.render(language))
    wrapped = workbook.add_format({"text_wrap": True, "valign": "top"})
    sheet.set_column(0, 0, 14, workbook.add_format({"bold": True, "valign": "top"}))
    sheet.set_column(1, 2, 62, wrapped)
    headings = (Text("Column"), Text("What it means"), Text("What to write"))
    sheet.write_row(0, 0, [h.render(language) for h in headings], workbook.add_format(_HEADING))
    for row, (name, column) in enumerate(COLUMNS.items(), 1):
        texts = (column.meaning.render(language), _allowed(column, language).render(language))
        sheet.write_row(row, 0, [column.heading(name, language), *texts])
    for row, note in enumerate(_NOTES, len(COLUMNS) + 2):
        sheet.merge_range(row, 0, row, 2, note.render(language), wrapped)
