"""The cells that the tuner may change, the values that each may take, and what a change costs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from draft_fusion.cards import Card, Coach, Deck
from draft_fusion.cards.card import ICONS
from draft_fusion.cards.columns import BONUS_RANGE
from draft_fusion.cards.rows import RANGES, Row
from draft_fusion.game.rules import Rules
from draft_fusion.workshop.tuning.changes import Change, has_face, owner_of
from draft_fusion.workshop.tuning.locks import Locks

_RANGES = RANGES | {"pass": (1, 3)}
_SIMPLE_ICONS = ("shot", "defence")
# A changed cell costs 1, and so much more for each of these.
_A_POINT = 0.15
_AN_UNUSUAL_POINT = 0.5
_A_LOST_EFFECT = 1.0
_A_LOST_FACE = 0.5
_A_LOST_TEXT = 6.0


@dataclass(frozen=True, eq=False)
class Cell:
    """`card` is a bonus's Coach. `costs` has each value that it may take, its own at 0."""

    rows: tuple[int, ...]
    column: str
    value: int
    card: Card
    bonus: int | None
    costs: Mapping[int, float]


# The new value of each changed cell.
Plan = dict[Cell, int]


def cost_of(plan: Plan) -> float:
    return sum(cell.costs[value] for cell, value in plan.items())


def changes_of(plan: Plan) -> list[Change]:
    """In the deck's order."""
    cells = sorted(plan, key=lambda cell: (cell.rows, ICONS.index(cell.column)))
    return [Change(cell.rows, cell.column, cell.value, plan[cell]) for cell in cells]


def originals_of(deck: Deck) -> dict[str, str]:
    """For each Rookie, the one that it is a copy of, or itself. A stored deck does not say."""
    rows = {str(row["id"]): row for row in deck.rows() if row["kind"] == "rookie"}
    firsts = {card_id: re.sub(r"-\d+$", "", card_id) for card_id in rows}
    return {
        card_id: first if rows.get(first) == rows[card_id] | {"id": first} else card_id
        for card_id, first in firsts.items()
    }


def cells_of(deck: Deck, rules: Rules, locks: Locks) -> Iterator[Cell]:
    """Ball and Roll are left out: they are the game's dice, and favour nobody."""
    rows, originals = deck.rows(), originals_of(deck)
    alike: dict[object, list[int]] = {}
    for index, row in enumerate(rows):
        if row["kind"] != "bonus" or (rules.coach_bonuses and not rules.simple):
            alike.setdefault(originals.get(str(row.get("id", "")), index), []).append(index)
    for indexes in alike.values():
        row, (card, bonus) = rows[indexes[0]], owner_of(deck, indexes[0])
        ids = [str(rows[index].get("id", card.id)) for index in indexes]
        extra = _A_LOST_FACE * has_face(deck, card)
        extra += _A_LOST_TEXT * (isinstance(card, Coach) and bool(card.text))
        for column in _SIMPLE_ICONS if rules.simple else ICONS:
            if column not in row or any(locks.hold(card_id, column) for card_id in ids):
                continue
            own = int(row[column])
            others = _bonus_values(row, column) if bonus else _player_values(rows, column)
            costs = {v: 1 + extra + _A_POINT * abs(v - own) + more for v, more in others.items()}
            if costs.keys() - {own}:
                yield Cell(tuple(indexes), column, own, card, bonus, costs | {own: 0.0})


def _player_values(rows: list[Row], column: str) -> dict[int, float]:
    """Those that no player of the deck reaches cost more."""
    used = [int(row[column]) for row in rows if row["kind"] in ("rookie", "star")]
    least, most = _RANGES[column]
    return {
        value: _AN_UNUSUAL_POINT * max(0, min(used) - value, value - max(used))
        for value in range(least, most + 1)
    }


def _bonus_values(row: Row, column: str) -> dict[int, float]:
    """A bonus keeps its kind: no value is added or reversed, and its first is never lost."""
    own = int(row[column])
    if not own:
        return {}
    least, most = BONUS_RANGE
    values = dict.fromkeys(range(1, most + 1) if own > 0 else range(least, 0), 0.0)
    first = next(icon for icon in ICONS if row.get(icon))
    return values if column == first else values | {0: _A_LOST_EFFECT}
