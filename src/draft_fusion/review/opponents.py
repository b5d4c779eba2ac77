"""Turns a chance between strong equals into one between a person and a level of the computer.

A player's *weakness* is how fast their choices give away log odds. A chance moves by the difference
between what the two will still give away. benchmarks/calibration.py checks the result.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp, log, sqrt

from draft_fusion.bots.network.weights import network_for
from draft_fusion.game.moves import Move, Side
from draft_fusion.game.view import View
from draft_fusion.review.flips import Flip
from draft_fusion.review.lines import uncertain
from draft_fusion.review.plans import LEAST_BUDGET, is_counted, rated_plans

# Fitted to the results of `network` against each level, on the built-in deck.
_WEAKNESSES = {
    "random": 1.5,
    "gentle": 0.86,
    "rookie": 0.5,
    "pro": 0.23,
    "veteran": 0.14,
    "legend": -0.03,
}
# Weak players also make less of a lead. This is how much, by their weakness and the time left.
_BLUR = 0.17
# Quick ratings find this much fault even with strong play, and only this share of the rest.
_FALSE_ALARMS, _SHARE_FOUND = 0.1, 0.77
# Nearer to a certainty than this, a difference of log odds is mostly the network's error.
_NEARLY_SURE = 0.03


@dataclass(frozen=True)
class Matchup:
    """A side that is left out plays as well as the network."""

    weaknesses: Mapping[Side, float]

    @staticmethod
    def against(side: Side, level: str | None) -> "Matchup":
        """With this level on that side. A bot that is no level counts as an equal."""
        return Matchup({side: _WEAKNESSES[level]} if level in _WEAKNESSES else {})

    @staticmethod
    def of_game(computer: tuple[Side, str] | None, moves: Iterable[tuple[View, Move]]) -> "Matchup":
        """The computer plays at its level, and the person as well as their `moves` show."""
        if computer is None or computer[1] not in _WEAKNESSES:
            return Matchup({})
        side, level = computer
        own = [(view, move) for view, move in moves if move.side != side]
        # One game is a rough guide, so it makes nobody much weaker than whom they chose to play.
        most = max(_WEAKNESSES[level], _WEAKNESSES["rookie"])
        return Matchup({side: _WEAKNESSES[level], side.other: min(most, weakness_shown(own))})

    def chance(self, view: View, side: Side, chance: float) -> float:
        """For `side`, in the position of this view, which may be either seat's."""
        if not self.weaknesses or chance in (0, 1) or network_for(view.engine.codec) is None:
            return chance
        own, other = (
            self.weaknesses.get(each, 0) * _time_left(view) for each in (side, side.other)
        )
        odds = _log_odds(uncertain(chance)) / (1 + _BLUR * max(0, own + other)) + other - own
        return uncertain(1 / (1 + exp(-odds)))

    def graph(
        self, views: Sequence[View], chances: Sequence[float], flips: Sequence[Flip]
    ) -> tuple[list[float], list[Flip]]:
        """Home's chances and flips. `views` run from before the first move onwards."""

        def at(number: int, chance: float) -> float:
            return self.chance(views[number], Side.HOME, chance)

        return [at(*each) for each in enumerate(chances)], [
            replace(f, expected=at(f.number, f.expected), actual=at(f.number, f.actual))
            for f in flips
        ]


def weakness_shown(moves: Iterable[tuple[View, Move]]) -> float:
    """By one player's moves in a game, each with the view in which it was made."""
    found = 0.0
    for view, move in moves:
        if len(view.legal_moves) > 1 and is_counted(view):
            values = rated_plans(view, view.legal_moves, LEAST_BUDGET)["value"]
            values = values.clip(_NEARLY_SURE, 1 - _NEARLY_SURE)
            fall = _log_odds(values.max()) - _log_odds(values[view.legal_moves.index(move)])
            found += fall * _time_left(view) / view.rules.baskets
    return max(0.0, found - _FALSE_ALARMS) / _SHARE_FOUND


def _time_left(view: View) -> float:
    """Slips add up with the baskets left, and the luck that can undo them only with its root."""
    return sqrt(view.rules.baskets - view.baskets)


def _log_odds(chance: float) -> float:
    return log(chance / (1 - chance))
