"""Grades a decision by the winning chance that it gave up, on what its player knew."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from draft_fusion.game.moves import Move, Verb
from draft_fusion.game.view import View
from draft_fusion.locales import Text
from draft_fusion.review.hinting import Hint
from draft_fusion.review.move_values import Comparison, Gap, finalists


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


GRADE_NAMES = {
    Grade.BEST: Text("Best move"),
    Grade.GOOD: Text("Good move"),
    Grade.INACCURACY: Text("Inaccuracy"),
    Grade.MISTAKE: Text("Mistake"),
    Grade.BLUNDER: Text("Blunder"),
}
# The least winning chance given up, for each kind of fault.
FAULTS = {Grade.BLUNDER: 0.12, Grade.MISTAKE: 0.06, Grade.INACCURACY: 0.03}

_PLAYOUTS_A_MOVE = 600
_MEASURING_WORLDS = 3_000
# After these the same side moves again, and has learnt nothing.
_STEPS = (Verb.REFILL, Verb.SUB, Verb.SWAP, Verb.PASS)


@dataclass(frozen=True, slots=True)
class Decision:
    """A move that had an alternative. `number` counts the game's moves from 1.

    `loss` is 0 unless `better` is clearly so; `error` is the standard error of the comparison.
    """

    number: int
    grade: Grade
    loss: float
    error: float
    played: Hint
    better: Hint | None

    @property
    def is_fault(self) -> bool:
        return self.grade in FAULTS

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {
            "number": self.number,
            "side": self.played.move.side,
            "grade": self.grade,
            "loss": round(self.loss, 4),
            "error": round(self.error, 4),
            "played": self.played.to_json(language),
            "better": self.better and self.better.to_json(language),
        }


def grade_of(gap: Gap) -> Grade:
    """For a move that is so far behind the search's choice."""
    if not gap.is_clear:
        return Grade.GOOD if gap.size > gap.error else Grade.BEST
    return next((grade for grade, least in FAULTS.items() if gap.size >= least), Grade.GOOD)


def judge(view: View, move: Move, then: View, number: int, seed: int) -> Decision:
    """The views are the mover's, before and after. `then` is read only if no card was turned."""
    rival = _favourite(view, seed)
    if rival == move:
        chance = Comparison(view, [move], _MEASURING_WORLDS // 2, seed).chance(move)
        return Decision(number, Grade.BEST, 0, 0, Hint.of(view, move, chance, as_good=True), None)
    compared = Comparison(view, [rival, move], _MEASURING_WORLDS, seed)
    if move.verb in _STEPS and compared.gap(rival, move).is_clear:
        # A chance that is still open has not been missed, and must not be charged twice.
        compared.follow_up(move, then, _favourite(then, seed))
    gap = compared.gap(rival, move)
    played = Hint.of(view, move, compared.chance(move), as_good=not gap.is_clear)
    if not gap.is_clear:
        return Decision(number, grade_of(gap), 0, gap.error, played, None)
    better = Hint.of(view, rival, compared.chance(rival), as_good=True)
    return Decision(number, grade_of(gap), gap.size, gap.error, played, better)


def _favourite(view: View, seed: int) -> Move:
    return finalists(view, 1, _PLAYOUTS_A_MOVE * max(4, len(view.legal_moves)), seed)[0]
