"""A view in the engine's own numbers: the one way from a `View` to the engine. Not public."""

from functools import cached_property

from draft_fusion.engine.numbers import NOBODY
from draft_fusion.engine.runtime.layout import Array, allocate, reader
from draft_fusion.engine.sight import SIGHT
from draft_fusion.engine.state import STATE, State
from draft_fusion.engine.steps import play
from draft_fusion.game.codec import Codec
from draft_fusion.game.moves import SIDES, Move

_read_sight, _read_state = reader(SIGHT), reader(STATE)


class EngineView:
    """Entries take the arrays `sight` and `codec.configs`; other rules take `seen` and `config`."""

    def __init__(self, codec: Codec, sight: Array, legal_moves: tuple[Move, ...]) -> None:
        self.codec, self.sight, self._legal_moves = codec, sight, legal_moves
        self.seen, self.config, self.facts = _read_sight(sight.tobytes()), codec.config, codec.facts

    def code(self, move: Move) -> int:
        return self.codec.encode(move, self.seen.seat.rookies)

    def move(self, code: int) -> Move:
        """The legal move with this code."""
        return next(move for move in self._legal_moves if self.code(move) == code)

    def top_cards(self, count: int) -> list[int]:
        """The draw pile's next cards, top first, with NOBODY for one this seat cannot place."""
        public = self.seen.public
        return self.seen.pile[max(public.floor, public.top - count) : public.top][::-1]

    def next_cards(self, depth: int) -> list[int]:
        """The cards that may lie so deep in the draw pile, each as likely as the rest."""
        known = self.top_cards(depth + 1)[depth]
        return self.seen.unseen.cards[: self.seen.fresh] if known == NOBODY else [known]

    def after(self, *moves: Move) -> State:
        """Try out an attacker's moves. Hands are blank, and the pile's top card is a stand-in."""
        state = _read_state(self._known_state)
        for move in moves:
            play(state, self.config, SIDES.index(move.side), self.code(move))
        return state

    @cached_property
    def _known_state(self) -> bytes:
        states = allocate(STATE)
        states["public"], states["pile"] = self.sight["public"], self.next_cards(0)[0]
        return bytes(states.tobytes())
