"""What one seat, or a spectator, may know of a position."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from struct import iter_unpack
from typing import Any, cast

from draft_fusion.cards import TEAM_COLOURS, Colour, Deck, Icons, Rookie, Star
from draft_fusion.engine.bonuses import bonus_count, is_on
from draft_fusion.engine.legal import Refusal
from draft_fusion.engine.moves import ORDERS
from draft_fusion.engine.numbers import NOBODY, SLOTS
from draft_fusion.engine.runtime.layout import Array
from draft_fusion.engine.state import Stage, Team
from draft_fusion.game.arguments import whole
from draft_fusion.game.codec import Codec
from draft_fusion.game.engine_view import EngineView
from draft_fusion.game.events import Result, Sum
from draft_fusion.game.log_events import RESULTS, sum_of
from draft_fusion.game.moves import SIDES, Move, Side
from draft_fusion.game.refusals import explain
from draft_fusion.game.rules import Rules
from draft_fusion.locales import Text


class Phase(StrEnum):
    COACH = "coach"
    DRAFT = "draft"
    LINEUP = "lineup"
    PREPARE = "prepare"
    ATTACK = "attack"
    DEFEND = "defend"
    OVER = "over"


POSITIONS = range(1, SLOTS + 1)

_PHASES = {Stage[phase.name].value: phase for phase in Phase}
_COACHES: dict[int, Colour | None] = {NOBODY: None, **dict(enumerate(TEAM_COLOURS))}
_HOME, _AWAY = SIDES
_NO_CHANGE = Icons()


@dataclass(frozen=True, slots=True)
class Player:
    """A card at a position. `icons` include the `bonus`, which is both Coaches' doing.

    `opponent_bonus` is the part of it from the other side's Coach.
    """

    card: Rookie | Star
    position: int
    icons: Icons
    bonus: Icons
    opponent_bonus: Icons = _NO_CHANGE

    def __hash__(self) -> int:
        return hash((self.card.id, self.position, self.icons))

    def to_json(self) -> dict[str, Any]:
        return {
            "card": self.card.id,
            "position": self.position,
            "icons": self.icons.to_json(),
            "bonus": self.bonus.to_json(),
            "opponent_bonus": self.opponent_bonus.to_json(),
        }


@lru_cache(maxsize=4096)
def _player_of(
    codec: Codec, number: int, slot: int, icons: Icons, share: Icons = _NO_CHANGE
) -> Player:
    card = codec.cards[number]
    bonus = Icons(*(now - printed for now, printed in zip(icons, card.icons, strict=True)))
    return Player(card, slot + 1, icons, bonus, share)


@lru_cache(maxsize=4096)  # A line-up lasts for many moves.
def _five_of(codec: Codec, values: bytes, *court: int) -> tuple[Player, ...] | None:
    if court[0] == NOBODY:
        return None
    icons = map(Icons._make, iter_unpack("4h", values))
    return tuple(_player_of(codec, card, slot, next(icons)) for slot, card in enumerate(court))


@lru_cache(maxsize=256)
def _bonuses_on(codec: Codec, coach: int, *conditions: int) -> tuple[bool, ...]:
    config, team = codec.config, Team()
    team.coach, team.conditions = coach, [*conditions]
    return tuple(is_on(config, team, n) for n in range(bonus_count(config, team)))


class View:
    """A snapshot from `Game.view`. It is built from the seat's knowledge, and holds no more.

    Cards are ids. Positions count from their own side's seat.
    docs/reference/python.md lists the fields.
    """

    def __init__(
        self, codec: Codec, sight: Array, legal_moves: tuple[Move, ...], to_move: tuple[Side, ...]
    ) -> None:
        self.engine = EngineView(codec, sight, legal_moves)
        seen = self.engine.seen
        self._codec, self._seen, self._public = codec, seen, seen.public
        self._teams = teams = self._public.teams[:]
        self._team = None if seen.side == NOBODY else teams[seen.side]
        self.side: Side | None = None if seen.side == NOBODY else SIDES[seen.side]
        self.legal_moves, self.to_move = legal_moves, to_move

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self._codec, self.engine.sight, self.legal_moves, self.to_move)

    @property
    def deck(self) -> Deck:
        return self._codec.deck

    @property
    def rules(self) -> Rules:
        return self._codec.rules

    @property
    def phase(self) -> Phase:
        return _PHASES[self._public.stage]

    @property
    def attacker(self) -> Side:
        """Whose turn it is to choose a Coach, to pick or to attack."""
        return SIDES[self._public.turn]

    @property
    def result(self) -> Result | None:
        return RESULTS[self._public.result] if self.phase is Phase.OVER else None

    @property
    def coaches(self) -> dict[Side, Colour | None]:
        home, away = self._teams
        return {_HOME: _COACHES[home.coach], _AWAY: _COACHES[away.coach]}

    @property
    def bonuses_on(self) -> dict[Side, tuple[bool, ...]]:
        """Whether each bonus of a side's Coach holds now. Empty where bonuses are not played."""
        codec, (home, away) = self._codec, self._teams
        return {
            _HOME: _bonuses_on(codec, home.coach, *home.conditions[:]),
            _AWAY: _bonuses_on(codec, away.coach, *away.conditions[:]),
        }

    @property
    def court(self) -> dict[Side, tuple[Player, ...] | None]:
        """Each side's five as last shown, or None until the first line-ups are."""
        codec, (home, away) = self._codec, self._teams
        if not codec.config.plain_bonuses and home.court[0] != NOBODY:
            return dict(zip(SIDES, self._fives, strict=True))
        return {
            _HOME: _five_of(codec, bytes(cast(Any, home.icons)), *home.court[:]),
            _AWAY: _five_of(codec, bytes(cast(Any, away.icons)), *away.court[:]),
        }

    @property
    def star_positions(self) -> dict[Side, int]:
        home, away = self._teams
        return {_HOME: home.star + 1, _AWAY: away.star + 1}

    @property
    def tactics(self) -> dict[Side, int]:
        return self._each("tactics")

    @property
    def points(self) -> dict[Side, int]:
        return self._each("points")

    @property
    def hand_sizes(self) -> dict[Side, int]:
        return self._each("hand_size")

    @property
    def pick_counts(self) -> dict[Side, int]:
        return self._each("picks")

    @property
    def baskets(self) -> int:
        return self._public.baskets

    @property
    def possessions(self) -> int:
        """How many are over."""
        return self._public.possessions

    @property
    def reshuffles(self) -> int:
        return self._public.reshuffles

    @property
    def draw_pile(self) -> int:
        return self._public.top - self._public.floor

    @property
    def reject_pile(self) -> int:
        return self._public.rejects

    @property
    def discards(self) -> tuple[str, ...]:
        """Oldest first."""
        return tuple(
            map(self._codec.ids.__getitem__, self._public.discards[: self._public.discarded])
        )

    @property
    def ball(self) -> int | None:
        """The attacker's position that holds it."""
        return None if self._public.ball == NOBODY else self._public.ball + 1

    @property
    def attack(self) -> Sum | None:
        """The attack that awaits an answer."""
        if self.phase is not Phase.DEFEND:
            return None
        public = self._public
        shooter = self._teams[public.turn].court[public.ball]
        share = self.engine.values_at(public.turn, shooter, public.ball)[1].shot
        return sum_of(self._codec, public.attack_card, shooter, public.attack, share, attack=True)

    @property
    def hand(self) -> tuple[str, ...]:
        if self._team is None:
            return ()
        return self._codec.sorted_ids(self._seen.seat.hand[: self._team.hand_size])

    @property
    def offer(self) -> tuple[str, ...]:
        if self.phase is not Phase.DRAFT or not self.legal_moves:
            return ()
        return self._codec.sorted_ids(self._seen.seat.offer)

    @property
    def picks(self) -> tuple[str, ...]:
        """The Rookies that this side has yet to show in a line-up."""
        if self._team is None or self.phase not in (Phase.DRAFT, Phase.LINEUP):
            return ()
        return self._codec.sorted_ids(self._seen.seat.rookies[: self._team.picks])

    @property
    def rejects(self) -> tuple[str, ...]:
        if self._team is None or not self.rules.draft:
            return ()
        return self._codec.sorted_ids({*self._seen.seat.rejects[:]} - {NOBODY})

    @property
    def lineup(self) -> tuple[str, ...] | None:
        """This side's line-up, left to right, while it waits for the other's."""
        if self.side is None or self.phase is not Phase.LINEUP or self.legal_moves:
            return None
        seat = self._seen.seat
        return tuple(self._codec.ids[seat.rookies[rank]] for rank in ORDERS[seat.order])

    @property
    def known_hand(self) -> dict[Side, tuple[str, ...]]:
        """What this seat can tell is in each hand: benched players, and its own rejects."""
        ids, (home, away) = self._codec.sorted_ids, self._seen.hands[:]
        return {_HOME: ids(home.cards[: home.known]), _AWAY: ids(away.cards[: away.known])}

    @property
    def known_pile(self) -> tuple[str | None, ...]:
        """The draw pile from the top, with None wherever this seat cannot place the card."""
        return tuple(map(self._codec.ids.get, self.engine.top_cards(self.draw_pile)))

    def player(self, card_id: str, position: int, side: Side | str | None = None) -> Player:
        """What a Rookie or Star would be at a position, on that side or this one.

        For a substitute it counts any bonus that the substitution would switch on or off.
        """
        side, card = side or self.side, self._codec.number(str(card_id))
        position = whole("position", position)
        if side is None or card not in self._codec.cards or not 1 <= position <= SLOTS:
            raise ValueError(f"no player {card_id!r} at position {position} of side {side}")
        number, slot = SIDES.index(Side(side)), position - 1
        if self._teams[number].coach == NOBODY:
            return _player_of(self._codec, card, slot, self._codec.cards[card].icons)
        return _player_of(self._codec, card, slot, *self.engine.values_at(number, card, slot))

    def cost(self, move: Move | str) -> int:
        """What a move of this seat would cost, legal or not."""
        return self._check(Move.checked(move))[1]

    def refusal(self, move: Move | str) -> Text | None:
        """Why this seat may not make a move, or None if it may."""
        move = Move.checked(move)
        refusal, cost = self._check(move)
        if not refusal:
            return None
        cards, tactics = self.offer or self.picks, self.tactics[move.side]
        return explain(Refusal(refusal), move, self.phase, cards, cost, tactics)

    def to_json(self) -> dict[str, Any]:
        """Every field but the deck and the rules."""
        court = {s: five and [p.to_json() for p in five] for s, five in self.court.items()}
        attack = self.attack
        return {name: getattr(self, name) for name in _PLAIN_FIELDS} | {
            "court": court,
            "attack": attack and attack.to_json(),
            "legal_moves": [{"move": str(move), "cost": move.cost} for move in self.legal_moves],
        }

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, View)
            and (self.deck, self.rules) == (other.deck, other.rules)
            and self.engine.sight.tobytes() == other.engine.sight.tobytes()
        )

    def __hash__(self) -> int:
        return hash(self.engine.sight.tobytes())

    def __repr__(self) -> str:
        return f"<View of {self.side or 'a spectator'}: {self.phase}>"

    @cached_property
    def _fives(self) -> list[tuple[Player, ...]]:
        """The court where the other side's Coach may have a share in a value."""
        return [
            tuple(
                _player_of(self._codec, card, slot, *self.engine.values_at(side, card, slot))
                for slot, card in enumerate(team.court)
            )
            for side, team in enumerate(self._teams)
        ]

    def _each(self, field: str) -> dict[Side, Any]:
        home, away = self._teams
        return {_HOME: getattr(home, field), _AWAY: getattr(away, field)}

    def _check(self, move: Move) -> tuple[int, int]:
        if move.side != self.side:
            raise ValueError(f"{self!r} cannot judge a move of {move.side}")
        return self.engine.check(self.engine.code(move))


_PLAIN_FIELDS = (
    *("side", "phase", "to_move", "attacker", "result", "coaches", "star_positions", "tactics"),
    *("points", "hand_sizes", "pick_counts", "baskets", "possessions", "reshuffles", "draw_pile"),
    *("reject_pile", "discards", "ball", "hand", "offer", "picks", "rejects", "lineup"),
    *("known_hand", "known_pile", "bonuses_on"),
)
