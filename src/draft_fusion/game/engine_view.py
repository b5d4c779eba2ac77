"""A view in the engine's own numbers: the one way from a `View` to the engine. Not public."""

import numpy as np

from draft_fusion.cards import Icons
from draft_fusion.engine.bonuses import icons_at, note_sub, opponents_share, sub_switches
from draft_fusion.engine.entries import check_move, try_out
from draft_fusion.engine.numbers import FIRST_STAR, NOBODY
from draft_fusion.engine.runtime.layout import Array, allocate, reader
from draft_fusion.engine.sight import SIGHT
from draft_fusion.engine.state import PUBLIC_STATE, STATE, State
from draft_fusion.game.codec import Codec
from draft_fusion.game.moves import SIDES, Move

_read_sight, _read_state, _read_public = reader(SIGHT), reader(STATE), reader(PUBLIC_STATE)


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
        steps = np.array([(SIDES.index(move.side), self.code(move)) for move in moves], np.int64)
        states = allocate(STATE)
        try_out(self.sight, self.codec.configs, self.next_cards(0)[0], steps, states)
        return _read_state(states.tobytes())

    def check(self, code: int) -> tuple[int, int]:
        """A move's `Refusal` and its cost."""
        return check_move(self.sight, self.codec.configs, code)

    def values_at(self, side: int, card: int, slot: int) -> tuple[Icons, Icons]:
        """A card's values there, and the other Coach's share in them.

        A Rookie from off court is tried out as a substitute.
        """
        public, config, team = self.seen.public, self.config, self.seen.public.teams[side]
        may_switch = not config.plain_bonuses and team.court[0] != NOBODY
        is_sub = may_switch and card < FIRST_STAR and card not in team.court and slot != team.star
        if is_sub and sub_switches(public, config, side, slot, card):
            public = _read_public(self.sight["public"].tobytes())
            note_sub(public, config, side, slot, card)
        icons = Icons(*map(int, icons_at(public, config, side, card, slot)))
        if config.plain_bonuses:
            return icons, Icons()
        return icons, Icons(*opponents_share(public, config, side, card, slot))

    def values_key(self, side: int) -> object:
        """All that `values_at` depends on for a side, so that its answers can be kept."""
        teams = self.seen.public.teams
        if self.config.plain_bonuses:
            return teams[side].coach
        return *teams[side].court, *(
            (t.coach, *t.conditions) for t in (teams[side], teams[1 - side])
        )
