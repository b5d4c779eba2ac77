"""What is sent about a table. The cards in it come from views and events, never from the game."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from draft_fusion.cards import Deck
from draft_fusion.game.game import Game
from draft_fusion.game.moves import SIDES, Side
from draft_fusion.game.narration import tell
from draft_fusion.game.second_person import tell_to
from draft_fusion.game.view import View
from draft_fusion.locales import Text
from draft_fusion.table import sums
from draft_fusion.table.children.questions import open_questions
from draft_fusion.table.metadata import COMMENT_LENGTH, DeckLabel, Metadata, Summary
from draft_fusion.table.protocol import outgoing as out
from draft_fusion.table.protocol.views import view_json
from draft_fusion.table.storage import deck_key
from draft_fusion.table.table import Listener, Table

_YOU = Text("You")


def seating(
    metadata: Metadata, listeners: Sequence[Listener], visitor: str | None, language: str
) -> out.Seating:
    present, yours = [listener.visitor for listener in listeners], metadata.sides_of(visitor)
    seats: dict[Side, out.Seat] = {}
    for side, name in zip(SIDES, metadata.names(language), strict=True):
        seat = metadata.seats[side]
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
    possible = not any(seat.left for seat in metadata.seats.values())
    rematch, key = metadata.rematch, metadata.rematch_watch_key
    return {
        "kind": metadata.kind,
        "purpose": metadata.purpose,
        "deal_code": metadata.deal_code if yours else None,  # It tells every card.
        "hints": metadata.hints,
        "rules": cast(out.Rules, metadata.rules),
        "fair_start": metadata.fair_start,
        "retry": metadata.retry,
        "from_file": metadata.from_file,
        "seats": seats,
        "yours": yours,
        "resigned": metadata.resigned,
        "spectators": present.count(None),
        "rematch": {
            "offered": [side for side in SIDES if possible and metadata.seats[side].wants_rematch],
            "id": rematch if yours else None,
            "watch": {"id": rematch, "key": key} if rematch and key else None,
        },
        "group": _group(metadata, yours),
    }


def _group(metadata: Metadata, yours: list[Side]) -> out.TableGroup | None:
    """Its id lets anybody join, so a spectator is not told."""
    if not (group := metadata.group) or not yours:
        return None
    return {
        "id": group.id,
        "title": group.title,
        "dots": group.dots,
        "voice": group.voice,
        "players": {side: metadata.seats[side].player for side in yours},
        "comments": {side: metadata.seats[side].comment for side in yours},
        "comment_length": COMMENT_LENGTH,
    }


def listing(
    table_id: str,
    deck: str,
    metadata: Metadata,
    summary: Summary,
    updated: float,
    rest: out.Seating,
) -> out.Table:
    """It does not need the game, so that a list replays nothing."""
    status, result = metadata.status(summary), metadata.result(summary)
    return {
        "id": table_id,
        "deck": deck,
        "deck_label": _deck_label(deck, metadata),
        "status": status,
        "n": summary.n,
        "to_move": summary.to_move if status == "playing" else (),
        "points": summary.points,
        "result": result,
        "asking": metadata.asks_on(summary, rest["yours"]),
        "series": metadata.series(result) if metadata.follows else None,
        "updated": int(updated),
        **rest,
    }


def _deck_label(key: str, metadata: Metadata) -> out.DeckLabel | None:
    """Earlier releases stored none, but the built-in deck is known by its key."""
    if metadata.deck_label:
        return metadata.deck_label.to_json()
    return DeckLabel(built_in=True).to_json() if key == deck_key(Deck.builtin()) else None


def table_json(table: Table, visitor: str | None, language: str) -> out.Table:
    reader = (language, *table.metadata.sides_of(visitor))
    if reader not in table.seatings:
        table.seatings[reader] = seating(table.metadata, table.listeners, visitor, language)
    facts = table.id, table.deck_key, table.metadata, table.summary, table.updated
    return listing(*facts, table.seatings[reader])


def state(
    table: Table, n: int, view: View, public: View, visitor: str | None, language: str
) -> out.State:
    """The state after `n` moves, from two views of it, with no events and no moves."""
    seen, worth = view_json(view, public)
    seats = table.metadata.seats
    children = table.metadata.sides_of(visitor) if table.game.rules.simple else []
    ended = table.status == "over" and n == table.summary.n
    return {
        "type": "state",
        "n": n,
        "table": table_json(table, visitor, language),
        "view": seen,
        "worth": worth,
        "reset": False,
        "events": [],
        "actor": None,
        "handover": None,
        "moves": [],
        "refusals": {},
        "answers": {side: seats[side].answers for side in children},
        "questions": open_questions(table.metadata, table.game, children),
        "tallies": {side: sums.seat_tally(seats[side]) for side in children if ended},
        "box": table.box if ended else None,
    }


def story(
    table: Table, numbers: range, side: Side | None, language: str, visitor: str | None
) -> list[out.GameEvent]:
    """The events of these moves, as that side may see them, each with its sentence."""
    game, names, you = table.game, table.metadata.names(language), _only_side(table, visitor)
    return _story(game, numbers, side, names, you, language).copy()


def resignation(table: Table, language: str, visitor: str | None) -> list[out.GameEvent]:
    """The event that the rules do not know, if it has happened."""
    if not (side := table.metadata.resigned):
        return []
    name = table.metadata.names(language)[SIDES.index(side)]
    own = side is _only_side(table, visitor)
    text = (Text("You resign.") if own else Text("{name} resigns.", name=name)).render(language)
    return [out.GameEvent({"kind": "resigned", "side": side, "n": table.summary.n, "text": text})]


def _only_side(table: Table, visitor: str | None) -> Side | None:
    """Who is "you". Two people at one device keep their names, as they do for a spectator."""
    sides = table.metadata.sides_of(visitor)
    return sides[0] if len(sides) == 1 else None


@lru_cache(maxsize=4)  # All spectators read the same. A table replaces its game at every move.
def _story(
    game: Game,
    numbers: range,
    side: Side | None,
    names: tuple[str, str],
    you: Side | None,
    language: str,
) -> list[out.GameEvent]:
    if you:  # For the lines that only list a player, such as a roll-off.
        label = _YOU.render(language)
        names = (label, names[1]) if you is Side.HOME else (names[0], label)
    deck, rules, lines = game.deck, game.rules, []
    for n in numbers:
        for event in game.events_of(n, side):
            text = (you and tell_to(you, event, deck, rules)) or tell(event, deck, rules, names)
            lines.append(out.GameEvent(event.to_json() | {"text": text.render(language), "n": n}))
    return lines
