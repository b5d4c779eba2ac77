"""What is sent about a table. The cards in it come from views and events, never from the game."""

from collections.abc import Sequence
from functools import lru_cache

from draft_fusion.cards import Deck
from draft_fusion.game.boxscore import box_score
from draft_fusion.game.events import Event
from draft_fusion.game.moves import SIDES, Side
from draft_fusion.game.narration import tell
from draft_fusion.game.rules import Rules
from draft_fusion.game.view import View
from draft_fusion.locales import Text
from draft_fusion.table.metadata import Sheet, Standing
from draft_fusion.table.protocol.messages import Json, encoded
from draft_fusion.table.protocol.views import view_json
from draft_fusion.table.table import Listener, Table


def seating(
    sheet: Sheet, listeners: Sequence[Listener], visitor: str | None, language: str
) -> Json:
    """The part of the protocol's TABLE that no move changes."""
    present, yours = [listener.visitor for listener in listeners], sheet.sides_of(visitor)
    seats = {}
    for side, name in zip(SIDES, sheet.names(language), strict=True):
        seat = sheet.seats[side]
        seats[side] = {
            "name": name,
            "named": seat.named,
            "level": seat.level,
            "taken": seat.taken,
            "left": seat.left,
            "connected": bool(seat.level or (seat.holder and seat.holder in present)),
            "sums": seat.sums,
            "hints": seat.hints,
        }
    possible = not any(seat.left for seat in sheet.seats.values())
    key = sheet.rematch_watch_key
    rematch = {
        "offered": [side for side in SIDES if possible and sheet.seats[side].wants_rematch],
        "id": sheet.rematch if yours else None,
        "watch": {"id": sheet.rematch, "key": key} if sheet.rematch and key else None,
    }
    return {
        "kind": sheet.kind,
        "hints": sheet.hints,
        "rules": encoded(sheet.rules),
        "seats": encoded(seats),
        "yours": yours,
        "resigned": sheet.resigned,
        "spectators": present.count(None),
        "rematch": encoded(rematch),
    }


def progress(table_id: str, deck: str, sheet: Sheet, standing: Standing, updated: float) -> Json:
    """The rest of TABLE. Neither part needs the game, so that a list replays nothing."""
    status = sheet.status(standing)
    return {
        "id": table_id,
        "deck": deck,
        "status": status,
        "n": standing.n,
        "to_move": standing.to_move if status == "playing" else (),
        "points": standing.points,
        "result": sheet.resigned.other if sheet.resigned else standing.result,
        "updated": int(updated),
    }


def table_json(table: Table, visitor: str | None, language: str) -> Json:
    reader = (language, *table.sheet.sides_of(visitor))
    if reader not in table.seatings:
        table.seatings[reader] = seating(table.sheet, table.listeners, visitor, language)
    facts = table.id, table.deck_key, table.sheet, table.standing, table.updated
    return progress(*facts) | table.seatings[reader]


def state(
    table: Table, n: int, view: View, public: View, visitor: str | None, language: str
) -> Json:
    """The state after `n` moves, from two views of it, with no events and no moves."""
    summary = table_json(table, visitor, language)
    ended = summary["status"] == "over" and n == table.standing.n
    return {
        "type": "state",
        "n": n,
        "table": summary,
        **view_json(view, public),
        "reset": False,
        "events": [],
        "actor": None,
        "handover": None,
        "moves": [],
        "refusals": {},
        "solved": {side: seat.solved for side, seat in table.sheet.seats.items()},
        "box": box_score(table.game.events(None)) if ended else None,
    }


def story(table: Table, numbers: range, side: Side | None, language: str) -> list[Json]:
    """The events of these moves, as that side may see them, each with its sentence."""
    game, names = table.game, table.sheet.names(language)
    return [
        _line(event, game.deck, game.rules, names, language) | {"n": n}
        for n in numbers
        for event in game.events_of(n, side)
    ]


def resignation(table: Table, language: str) -> list[Json]:
    """The event that the rules do not know, if it has happened."""
    if not (side := table.sheet.resigned):
        return []
    name = table.sheet.names(language)[SIDES.index(side)]
    text = Text("{name} resigns.", name=name).render(language)
    return [{"kind": "resigned", "side": side, "n": table.standing.n, "text": text}]


@lru_cache(maxsize=32)  # Most events read the same to everybody at the table.
def _line(event: Event, deck: Deck, rules: Rules, names: tuple[str, str], language: str) -> Json:
    return event.to_json() | {"text": tell(event, deck, rules, names).render(language)}
