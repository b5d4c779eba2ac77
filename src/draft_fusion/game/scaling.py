"""A deck with smaller numbers, so that a young child can do every sum of the simple game.

Each column keeps its order. Small numbers tie more often, and a tie scores, so Shots are then
shifted against Defences until about as many shots go in as before.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from draft_fusion.cards import Deck, Rookie, Star
from draft_fusion.engine.court import stops
from draft_fusion.engine.numbers import CENTRE
from draft_fusion.engine.runtime.layout import Array

Limit = Literal[10, 20]

# A scale whose share of baskets is this near the printed deck's ends the search.
_CLOSE_ENOUGH = 0.02
_SHIFTS_PER_UNIT = 4


class _Scale(NamedTuple):
    """For each column, the new number for each printed one."""

    roll: dict[int, int]
    shot: dict[int, int]
    defence: dict[int, int]


def scaled_deck(deck: Deck, limit: Limit) -> Deck:
    """The same cards, with `limit` as the simple game's highest total. Bonuses stay as they are."""
    players = _players(deck)
    rolls = sorted({card.roll for card in deck.rookies})
    shots = sorted({card.icons.shot for card in players})
    defences = sorted({card.icons.defence for card in players})
    if rolls[-1] + max(shots[-1], defences[-1]) == limit:
        return deck

    printed = _Scale(*({n: n for n in column} for column in (rolls, shots, defences)))
    target = _scoring_share(deck, printed)
    best, least_error = printed, float("inf")
    for scale in _scales(rolls, shots, defences, limit):
        if (error := abs(_scoring_share(deck, scale) - target)) < least_error:
            best, least_error = scale, error
        if error <= _CLOSE_ENOUGH:
            break

    columns = best._asdict()
    return Deck(
        row
        if row["kind"] == "bonus"
        else row | {name: new[int(row[name])] for name, new in columns.items() if name in row}
        for row in deck.rows()
    ).with_pictures_of(deck)


def _players(deck: Deck) -> list[Rookie | Star]:
    return [*deck.rookies, *deck.stars.values()]


def _scales(
    rolls: list[int], shots: list[int], defences: list[int], limit: int
) -> Iterator[_Scale]:
    """Every scale that reaches the limit, those most like the printed deck first."""
    values = sorted({*shots, *defences})
    fair_top_roll = limit * len(rolls) / (len(rolls) + len(values))
    for top_roll in sorted(range(1, limit), key=lambda top: abs(top - fair_top_roll)):
        top_value = limit - top_roll
        new_rolls, tried = _spread(rolls, rolls, top_roll), []
        for step in range(_SHIFTS_PER_UNIT * top_value):
            shift = step / _SHIFTS_PER_UNIT
            for shot, defence in (-shift, 0), (0, shift), (shift, 0), (0, -shift):
                scale = _Scale(
                    new_rolls,
                    _spread(shots, values, top_value, shot),
                    _spread(defences, values, top_value, defence),
                )
                highest = max(scale.shot[shots[-1]], scale.defence[defences[-1]])
                if highest == top_value and scale not in tried:
                    tried.append(scale)
                    yield scale


def _spread(numbers: list[int], among: list[int], top: int, shift: float = 0) -> dict[int, int]:
    """Evenly from 1 to `top`, by rank, so that one giant does not flatten all the other cards."""
    step = (top - 1) / max(1, len(among) - 1)
    exact = {n: top - step * (len(among) - 1 - among.index(n)) + shift for n in numbers}
    return {n: min(top, max(1, int(value + 0.5))) for n, value in exact.items()}


def _scoring_share(deck: Deck, scale: _Scale) -> float:
    """An estimate for dealt teams: a Star faces a Star, and a Rookie any Rookie."""
    rolls = _shares([scale.roll[card.roll] for card in deck.rookies])

    def among(players: Sequence[Rookie | Star]) -> float:
        attack = np.convolve(rolls, _shares([scale.shot[card.icons.shot] for card in players]))
        defence = np.convolve(rolls, _shares([scale.defence[c.icons.defence] for c in players]))
        grid: Array = np.indices((len(defence), len(attack)))
        return 1 - float(defence @ stops(*grid) @ attack)

    to_star = sum(card.ball == CENTRE + 1 for card in deck.rookies) / len(deck.rookies)
    return to_star * among(list(deck.stars.values())) + (1 - to_star) * among(deck.rookies)


def _shares(numbers: list[int]) -> NDArray[np.float64]:
    return np.bincount(numbers) / len(numbers)
