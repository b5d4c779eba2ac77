"""A deck as JSON: a list of rows, an object that holds one (such as a record), or a row a line."""

import json
import re
from collections.abc import Sequence

from draft_fusion.cards import Deck, DeckError, Problem
from draft_fusion.cards.columns import column_named
from draft_fusion.cards.deck import MAX_ROWS
from draft_fusion.cards.rows import CONFLICT
from draft_fusion.errors import excerpt
from draft_fusion.locales import Joined, Text
from draft_fusion.workshop.files.cells import cleaned
from draft_fusion.workshop.files.limits import MAX_CELLS, refusal, too_many_cells
from draft_fusion.workshop.files.repeats import listed, row_list, told_once

_SPACE = re.compile(r"\s*")


def json_deck(text: str) -> Deck:
    if text.count(",") > MAX_CELLS:
        raise too_many_cells()
    try:
        documents = _documents(text)
    except json.JSONDecodeError as error:
        place = Text("line {line}, column {column}", line=error.lineno, column=error.colno)
        raise refusal(Text("the JSON is broken ({reason})", reason=error.msg), place) from None
    except (RecursionError, ValueError):
        raise refusal(Text("the JSON is nested too deeply, or has an endless number")) from None
    rows = documents if len(documents) > 1 else _rows(documents[0])
    try:
        deck = Deck(rows)  # type: ignore[arg-type]  # Deck names each row that is no object
    except DeckError as error:
        raise DeckError(told_once(error.problems, _place)) from None
    deck.notes = tuple(told_once(deck.notes, _place))
    filled = (k for row in rows if isinstance(row, dict) for k, v in row.items() if v is not None)
    if ignored := [excerpt(key) for key in dict.fromkeys(filled) if not column_named(key)]:
        cause = Text(
            "These columns hold values, but are ignored: {columns}.", columns=listed(ignored)
        )
        deck.notes = (Problem(cause), *deck.notes)
    return deck


def _place(rows: Sequence[int], column: str | None) -> Text:
    return Joined([row_list(rows), column]) if column else row_list(rows)


def _documents(text: str) -> list[object]:
    decoder = json.JSONDecoder(object_pairs_hook=_object)
    documents: list[object] = []
    at = len(text) - len(text.lstrip())
    while at < len(text) and len(documents) <= MAX_ROWS:
        document, end = decoder.raw_decode(text, at)
        if documents and not (isinstance(documents[0], dict) and isinstance(document, dict)):
            raise json.JSONDecodeError("Extra data", text, at)
        documents.append(document)
        at = space.end() if (space := _SPACE.match(text, end)) else end
    return documents


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Where a key stands twice, `json` alone would keep the last value and say nothing."""
    found: dict[str, object] = {}
    for key, given in pairs:
        value = cleaned(given)
        if column_named(key) == "applies_to" and isinstance(value, list):
            value = " ".join(map(str, value))
        found[key] = CONFLICT if key in found and found[key] != value else value
    return found


def _rows(document: object) -> list[object]:
    if isinstance(document, list):
        return document
    if isinstance(document, dict):
        lists = [
            value
            for value in document.values()
            if isinstance(value, list) and any(isinstance(row, dict) for row in value)
        ]
        if len(lists) == 1:
            return lists[0]
    raise refusal(Text("the JSON must hold one list, with an object for each card or bonus"))
