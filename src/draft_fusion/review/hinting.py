"""The best few moves for a seat, from its view alone."""

from dataclasses import dataclass
from typing import Any

from draft_fusion.game.arguments import checked_seconds, expect, whole
from draft_fusion.game.moves import Move
from draft_fusion.game.narration import describe
from draft_fusion.game.view import View
from draft_fusion.locales import Text
from draft_fusion.review.move_values import Comparison, finalists
from draft_fusion.review.reasons import reason

_CHOOSING_PLAYOUTS = 16_000
_MEASURING_WORLDS = 4_000
_USUAL_SECONDS = 0.15
_LEAST_SHARE = 0.05


@dataclass(frozen=True, slots=True)
class Hint:
    """`chance` is the mover's, with a draw as half. `as_good`: not clearly behind the best."""

    move: Move
    chance: float
    as_good: bool
    title: Text
    reason: Text

    @staticmethod
    def of(view: View, move: Move, chance: float, *, as_good: bool) -> "Hint":
        return Hint(move, chance, as_good, describe(move, view.deck), reason(view, move))

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {
            "move": str(self.move),
            "chance": round(self.chance, 4),
            "as_good": self.as_good,
            "title": self.title.render(language),
            "reason": self.reason.render(language),
        }


def hints(
    view: View, count: int = 3, *, seed: int = 0, seconds: float | None = None
) -> tuple[Hint, ...]:
    """Best first, and none for a view with no move to make. The same view gets the same hints.

    Few `seconds` shrink the search to about that time, for a busy server.
    """
    expect("view", view, View, "use game.view(side)")
    count, seed, seconds = whole("count", count), whole("seed", seed), checked_seconds(seconds)
    if count < 1:
        raise ValueError(f"count must be 1 or more, not {count}")
    if not view.legal_moves:
        return ()
    share = 1 if seconds is None else min(1, max(_LEAST_SHARE, seconds / _USUAL_SECONDS))
    moves = finalists(view, count, round(share * _CHOOSING_PLAYOUTS), seed)
    compared = Comparison(view, moves, round(share * _MEASURING_WORLDS), seed)
    moves.sort(key=compared.chance, reverse=True)
    return tuple(
        Hint.of(
            view, move, compared.chance(move), as_good=not compared.gap(moves[0], move).is_clear
        )
        for move in moves
    )
