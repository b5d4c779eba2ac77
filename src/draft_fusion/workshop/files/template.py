"""The xlsx workbook: a deck to type over, with drop-downs and a sheet of explanations."""

import io
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from draft_fusion.cards import card, words
from draft_fusion.cards.rows import BONUS_RANGE, RANGES
from draft_fusion.locales import Joined, Text

Table = list[list[str | int]]

CARDS_SHEET = Text("Cards")
_LAST_ROW = 300
_WIDTHS = {"name": 30, "applies_to": 24}
_TINTS = {"red": "#FFD9C2", "blue": "#CFE9FD", "green": "#D7F2C4", "grey": "#E4E7EE"}
_HEADING = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#16203A", "valign": "vcenter"}
_MEANINGS = {
    "kind": Text("What the row is. A bonus is a row of its own."),
    "id": Text("A short code that no other card has. Leave it empty on a bonus."),
    "name": Text("The name on the card. Leave it empty on a bonus."),
    "colour": Text("Only a Rookie can be grey. On a bonus, its Coach's colour."),
    "ball": Text("Rookies only. Top left: who gets the ball, or tactic points when discarded."),
    "roll": Text("Rookies only. Top right: added to a shot or a defence."),
    "shot": Text("Upper left icon: added to an attack."),
    "defence": Text("Lower left icon: added to a defence."),
    "dribble": Text("Upper right icon: what a dribble costs."),
    "pass": Text("Lower right icon: what a pass costs."),
    "applies_to": Text("Bonuses only. Who gets it: one or more words, with spaces between."),
}
_NOTES = (
    Text(
        "A deck has {low} to {high} Rookies, and a Star and a Coach in red, blue and green. "
        "A Coach has up to {bonuses} bonuses.",
        low=card.MIN_ROOKIES,
        high=card.MAX_ROOKIES,
        bonuses=card.MAX_BONUSES,
    ),
    Text("A bonus changes each player who matches any of its words, once. Wings are 1 and 5."),
    Text("You may add your own columns, reorder the columns, and use formulas."),
    Text("The built-in deck is our own: the rulebook lists no cards. Type yours over it."),
)


def spelt(
    vocabulary: dict[str, str], language: str, english: Iterable[str] | None = None
) -> list[str]:
    """These words of the vocabulary, or all of them, in the language."""
    return [vocabulary[word] if language == "hu" else word for word in english or vocabulary]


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
    for n, column in enumerate(words.COLUMNS):
        sheet.set_column(n, n, _WIDTHS.get(column, 13), number if column in RANGES else text)
        heading = _HEADING | {"align": "center" if column in RANGES else "left"}
        sheet.write_string(0, n, table[0][n], workbook.add_format(heading))
        sheet.data_validation(1, n, _LAST_ROW, n, _validation(column, language))
    for row, cells in enumerate(table[1:], 1):
        for n, value in enumerate(cells):
            if isinstance(value, int):
                sheet.write_number(row, n, value)
            elif value:
                sheet.write_string(row, n, value)
    colours = list(words.COLUMNS).index("colour")
    for word, tint in zip(spelt(words.COLOURS, language), _TINTS.values(), strict=True):
        rule = {"type": "cell", "criteria": "==", "value": f'"{word}"'}
        tinted = workbook.add_format({"bg_color": tint})
        sheet.conditional_format(1, colours, _LAST_ROW, colours, rule | {"format": tinted})
    sheet.set_row(0, 24)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table) - 1, len(words.COLUMNS) - 1)


def _validation(column: str, language: str) -> dict[str, object]:
    allowed = _allowed(column, language).render(language)
    rule: dict[str, object] = {"error_message": allowed}
    if column in RANGES:
        low, high = RANGES[column]
        low = BONUS_RANGE[0] if column in card.ICONS else low
        return rule | {
            "validate": "integer",
            "criteria": "between",
            "minimum": low,
            "maximum": high,
        }
    if column in ("id", "name"):
        most = card.MAX_NAME if column == "name" else card.MAX_ID
        return rule | {"validate": "length", "criteria": "<=", "value": most}
    # Several selectors may share a cell, so their list only suggests.
    strict = column != "applies_to"
    return rule | {"validate": "list", "source": _choices(column, language), "show_error": strict}


def _choices(column: str, language: str) -> list[str]:
    vocabulary = {"kind": words.KINDS, "colour": words.COLOURS}.get(column, words.SELECTORS)
    return spelt(vocabulary, language)


def _allowed(column: str, language: str) -> Text:
    if column in card.ICONS:
        return Text(
            "{low} to {high}; on a bonus {least} to {most}, or empty",
            low=RANGES[column][0],
            high=RANGES[column][1],
            least=BONUS_RANGE[0],
            most=BONUS_RANGE[1],
        )
    if column in RANGES:
        return Joined(RANGES[column], "–")
    if column == "id":
        return Text("1 to {n} unaccented letters, digits, - or _", n=card.MAX_ID)
    if column == "name":
        return Text("up to {n} characters", n=card.MAX_NAME)
    return Joined(_choices(column, language))


def _guide(workbook: Any, language: str) -> None:
    sheet = workbook.add_worksheet(Text("How to fill it in").render(language))
    wrapped = workbook.add_format({"text_wrap": True, "valign": "top"})
    sheet.set_column(0, 0, 14, workbook.add_format({"bold": True, "valign": "top"}))
    sheet.set_column(1, 2, 62, wrapped)
    headings = (Text("Column"), Text("What it means"), Text("What to write"))
    sheet.write_row(0, 0, [h.render(language) for h in headings], workbook.add_format(_HEADING))
    for row, (column, meaning) in enumerate(_MEANINGS.items(), 1):
        texts = (meaning.render(language), _allowed(column, language).render(language))
        sheet.write_row(row, 0, [*spelt(words.COLUMNS, language, [column]), *texts])
    for row, note in enumerate(_NOTES, len(_MEANINGS) + 2):
        sheet.merge_range(row, 0, row, 2, note.render(language), wrapped)
