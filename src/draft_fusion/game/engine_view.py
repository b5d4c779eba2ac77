"""A view in the engine's own numbers: the one way from a `View` to compiled code. Not public."""

from draft_fusion.engine.runtime.layout import Array, reader
from draft_fusion.engine.sight import SIGHT
from draft_fusion.game.codec import Codec
from draft_fusion.game.moves import Move

_read = reader(SIGHT)


class EngineView:
    """`sight` is the array that entries take, and `seen` the same record as Python values."""

    __slots__ = ("codec", "legal_moves", "seen", "sight")

    def __init__(self, codec: Codec, sight: Array, legal_moves: tuple[Move, ...]) -> None:
        self.codec, self.sight, self.legal_moves = codec, sight, legal_moves
        self.seen = _read(sight.tobytes())

    def code(self, move: Move) -> int:
        return self.codec.encode(move, self.seen.seat.rookies)

    def move(self, code: int) -> Move:
        """The legal move with this code."""
        return next(move for move in self.legal_moves if self.code(move) == code)

    def top_cards(self, count: int) -> list[int]:
        """The draw pile's next cards, top first, with NOBODY for one this seat cannot place."""
        public = self.seen.public
        return self.seen.pile[max(public.floor, public.top - count) : public.top][::-1]
