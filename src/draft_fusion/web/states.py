"""What is sent about a table. The cards in it come from views and events, never from the game."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from draft_fusion.cards import Colour, Deck
from draft_fusion.game.boxscore import box_score
from draft_fusion.game.game import Game
from draft_fusion.game.moves import SIDES, Move, Side, Verb
from draft_fusion.game.odds import scoring_chance, stopping_chance
from draft_fusion.game.rules import Rules
from draft_fusion.game.story import describe, tell
from draft_fusion.game.view import Phase, View
from draft_fusion.locales import Text
from draft_fusion.web.sheet import Sheet, Standing
from draft_fusion.web.table import Listener, Table

Json = dict[str, Any]
_POSITIONS = range(1, 6)


def summary(
    table_id: str,
    deck: str,
    sheet: Sheet,
    standing: Standing,
    updated: float,
    listeners: Sequence[Listener],
    visitor: str | None,
    language: str,
) -> Json:
    """The protocol's TABLE. It needs no game, so that a list replays nothing."""
    present = [listener.visitor for listener in listeners]
    status, yours = sheet.status(standing), sheet.sides_of(visitor)
    seats = {}
    for side, name in zip(SIDES, sheet.names(language), strict=True):
        seat = sheet.seats[side]
        seats[side] = {
            "name": name,
            "level": seat.level,
            "taken": seat.taken,
            "connected": bool(seat.level or (seat.holder and seat.holder in present)),
            "sums": seat.sums,
            "hints": seat.hints,
        }
    return {
        "id": table_id,
        "kind": sheet.kind,
        "status": status,
        "n": standing.n,
        "deck": deck,
        "hints": sheet.hints,
        "rules": sheet.rules,
        "seats": seats,
        "yours": yours,
        "to_move": standing.to_move if status == "playing" else (),
        "points": standing.points,
        "result": sheet.resigned.other if sheet.resigned else standing.result,
        "resigned": sheet.resigned,
        "spectators": present.count(None),
        "rematch": {
            "offered": [side for side in SIDES if sheet.seats[side].wants_rematch],
            "id": sheet.rematch if yours else None,
        },
        "updated": int(updated),
    }


def table_json(table: Table, visitor: str | None, language: str) -> Json:
    facts = table.id, table.deck_key, table.sheet, table.standing, table.updated
    return summary(*facts, table.listeners, visitor, language)


def state(table: Table, game: Game, view: View, visitor: str | None, language: str) -> Json:
    """A state of `game`, which is the table's or an earlier one, with no events and no moves."""
    n = len(game.moves)
    ended = table.status == "over" and n == table.standing.n
    return {
        "type": "state",
        "n": n,
        "table": table_json(table, visitor, language),
        "view": view_json(view),
        "reset": False,
        "events": [],
        "actor": None,
        "handover": None,
        "moves": [],
        "refusals": {},
        "worth": _worth(view),
        "solved": {side: seat.solved for side, seat in table.sheet.seats.items()},
        "box": _box(game) if ended else None,
    }


def story(table: Table, numbers: range, side: Side | None, language: str) -> list[Json]:
    """The events of these moves, as that side may see them, each with its sentence."""
    game, names = table.game, table.sheet.names(language)
    return [
        event.to_json()
        | {"n": n, "text": tell(event, game.deck, game.rules, names).render(language)}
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


def view_json(view: View) -> Json:
    return {
        "side": view.side,
        "phase": view.phase,
        "to_move": view.to_move,
        "attacker": view.attacker,
        "coaches": view.coaches,
        "court": {
            side: [player.to_json() for player in players] if players else None
            for side, players in view.court.items()
        },
        "star_positions": view.star_positions,
        "hand": view.hand,
        "offer": view.offer,
        "picks": view.picks,
        "rejects": view.rejects,
        "lineup": view.lineup,
        "hand_sizes": view.hand_sizes,
        "pick_counts": view.pick_counts,
        "known_hand": view.known_hand,
        "tactics": view.tactics,
        "points": view.points,
        "baskets": view.baskets,
        "possessions": view.possessions,
        "draw_pile": view.draw_pile,
        "reject_pile": view.reject_pile,
        "discards": view.discards,
        "reshuffles": view.reshuffles,
        "ball": view.ball,
        "attack": view.attack,
        "result": view.result,
    }


def choices(view: View, odds_from: View | None, language: str) -> Json:
    """What the view's side may do, and why not the rest. On one device the odds are public ones."""
    legal = view.legal_moves
    moves = [
        {
            "move": str(move),
            "verb": move.verb,
            "position": move.position,
            "cards": move.cards,
            "colour": move.colour,
            "cost": move.cost,
            "label": describe(move, view.deck).render(language),
            "chance": _chance(odds_from, move) if odds_from else None,
        }
        for move in legal
    ]
    allowed = set(legal)
    refusals = {
        str(move): why.render(language)
        for move in _tempting(view)
        if move not in allowed and (why := view.refusal(move))
    }
    return {"actor": view.side, "moves": moves, "refusals": refusals}


def _tempting(view: View) -> Iterator[Move]:
    """The moves that the screen invites in this phase, legal or not."""
    side = view.side
    if side is None or view.rules.simple:
        return
    if view.phase is Phase.PREPARE:
        yield from (Move(side, Verb.REFILL, cards=(card,)) for card in view.hand)
        for position in _POSITIONS:
            yield Move(side, Verb.SWAP, position)
            yield from (Move(side, Verb.SUB, position, (card,)) for card in view.hand)
    elif view.phase is Phase.ATTACK:
        yield from (Move(side, Verb.PASS, position) for position in _POSITIONS)
        yield from (Move(side, Verb.DRIBBLE, cards=(card,)) for card in view.hand)
    elif view.phase is Phase.DEFEND:
        yield Move(side, Verb.DEFEND)


def _chance(view: View, move: Move) -> float | None:
    if move.verb in (Verb.SHOOT, Verb.DRIBBLE, Verb.PASS):
        return round(scoring_chance(view, move), 4)
    return round(stopping_chance(view), 4) if move.verb is Verb.DEFEND else None


def _worth(view: View) -> Json:
    side = view.side
    if side is None or (colour := view.coaches[side]) is None:
        return {}
    on_court = (player.card.id for player in view.court[side] or ())
    cards = {*view.hand, *view.offer, *view.picks, *on_court, view.deck.stars[colour].id}
    known = _known_worth(view.deck, view.rules, colour)
    for card in cards - known.keys():
        known[card] = [tuple(view.player(card, position).icons) for position in _POSITIONS]
    return {card: known[card] for card in sorted(cards)}


@lru_cache(maxsize=256)
def _known_worth(deck: Deck, rules: Rules, coach: Colour) -> Json:
    """Filled as cards come up: asking the view for fifty values would double a state's cost."""
    return {}


def _box(game: Game) -> Json:
    lines = box_score(game.events(None))
    return {side: [asdict(line) for line in lines[side]] for side in SIDES}
