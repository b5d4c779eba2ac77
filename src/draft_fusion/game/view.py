"""What one seat, or a spectator, may know of a position."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any

from draft_fusion.cards import TEAM_COLOURS, Colour, Deck, Icons, Rookie, Star
from draft_fusion.engine.entries import judge
from draft_fusion.engine.legal import Refusal
from draft_fusion.engine.moves import ORDERS
from draft_fusion.engine.runtime.layout import Array, reader
from draft_fusion.engine.sight import SIGHT
from draft_fusion.engine.state import NOBODY, OFFER, SLOTS, Stage
from draft_fusion.game.codec import Kit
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
_read = reader(SIGHT)
_HOME, _AWAY = SIDES


@dataclass(frozen=True, slots=True)
class Player:
    """A card at a position. `icons` include the Coach's `bonus`."""

    card: Rookie | Star
    position: int
    icons: Icons
    bonus: Icons

    def __hash__(self) -> int:
        return hash((self.card.id, self.position, self.icons))

    def to_json(self) -> dict[str, Any]:
        return {
            "card": self.card.id,
            "position": self.position,
            "icons": self.icons.to_json(),
            "bonus": self.bonus.to_json(),
        }


@lru_cache(maxsize=4096)
def _player_of(kit: Kit, coach: int, number: int, slot: int) -> Player:
    card = kit.cards[number]
    icons = card.icons if coach == NOBODY else kit.icons(coach, number, slot)
    bonus = Icons(*(now - printed for now, printed in zip(icons, card.icons, strict=True)))
    return Player(card, slot + 1, icons, bonus)


@lru_cache(maxsize=4096)  # A line-up lasts for many moves.
def _five_of(kit: Kit, coach: int, *court: int) -> tuple[Player, ...] | None:
    if court[0] == NOBODY:
        return None
    return tuple(_player_of(kit, coach, card, slot) for slot, card in enumerate(court))


class View:
    """A snapshot from `Game.view`. It is built from the seat's knowledge, and holds no more.

    Cards are ids. Positions count from their own side's seat. docs/python.md lists the fields.
    """

    def __init__(self, kit: Kit, sight: Array, legal_moves: tuple[Move, ...]) -> None:
        self._kit, self._sight = kit, sight
        self._seen = seen = _read(sight.tobytes())
        self._table = table = seen.table
        self._teams = teams = table.teams[:]
        self._team = None if seen.side == NOBODY else teams[seen.side]
        self.side: Side | None = None if seen.side == NOBODY else SIDES[seen.side]
        self.legal_moves = legal_moves

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return View, (self._kit, self._sight, self.legal_moves)

    @property
    def deck(self) -> Deck:
        return self._kit.deck

    @property
    def rules(self) -> Rules:
        return self._kit.rules

    @property
    def phase(self) -> Phase:
        return _PHASES[self._table.stage]

    @property
    def attacker(self) -> Side:
        """Whose turn it is to choose a Coach, to pick or to attack."""
        return SIDES[self._table.turn]

    @property
    def to_move(self) -> tuple[Side, ...]:
        match self.phase:
            case Phase.LINEUP:
                return tuple(side for side, owes in self._each("owes_lineup").items() if owes)
            case Phase.DEFEND:
                return (self.attacker.other,)
            case Phase.OVER:
                return ()
        return (self.attacker,)

    @property
    def result(self) -> Result | None:
        return RESULTS[self._table.result] if self.phase is Phase.OVER else None

    @property
    def coaches(self) -> dict[Side, Colour | None]:
        home, away = self._teams
        return {_HOME: _COACHES[home.coach], _AWAY: _COACHES[away.coach]}

    @property
    def court(self) -> dict[Side, tuple[Player, ...] | None]:
        """Each side's five as last shown, or None until the first line-ups are."""
        kit, (home, away) = self._kit, self._teams
        return {
            _HOME: _five_of(kit, home.coach, *home.court[:]),
            _AWAY: _five_of(kit, away.coach, *away.court[:]),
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
        return self._table.baskets

    @property
    def possessions(self) -> int:
        """How many are over."""
        return self._table.possessions

    @property
    def reshuffles(self) -> int:
        return self._table.reshuffles

    @property
    def draw_pile(self) -> int:
        return self._table.top - self._table.floor

    @property
    def reject_pile(self) -> int:
        return self._table.rejects

    @property
    def discards(self) -> tuple[str, ...]:
        """Oldest first."""
        return tuple(map(self._kit.ids.__getitem__, self._table.discards[: self._table.discarded]))

    @property
    def ball(self) -> int | None:
        """The attacker's position that holds it."""
        return None if self._table.ball == NOBODY else self._table.ball + 1

    @property
    def attack(self) -> Sum | None:
        """The attack that awaits an answer."""
        if self.phase is not Phase.DEFEND:
            return None
        table = self._table
        shooter = self._teams[table.turn].court[table.ball]
        return sum_of(self._kit, table.attack_card, shooter, table.attack, attack=True)

    @property
    def hand(self) -> tuple[str, ...]:
        if self._team is None:
            return ()
        return self._kit.sorted_ids(self._seen.seat.hand[: self._team.hand_size])

    @property
    def offer(self) -> tuple[str, ...]:
        if self.phase is not Phase.DRAFT or not self.legal_moves:
            return ()
        return self._kit.sorted_ids(self._seen.seat.offer)

    @property
    def picks(self) -> tuple[str, ...]:
        """The Rookies that this side has yet to show in a line-up."""
        if self._team is None or self.phase not in (Phase.DRAFT, Phase.LINEUP):
            return ()
        return self._kit.sorted_ids(self._seen.seat.rookies[: self._team.picks])

    @property
    def rejects(self) -> tuple[str, ...]:
        if self._team is None or not self.rules.draft:
            return ()
        return self._kit.sorted_ids(self._seen.seat.rejects[: self._team.picks * (OFFER - 1)])

    @property
    def lineup(self) -> tuple[str, ...] | None:
        """This side's line-up, left to right, while it waits for the other's."""
        if self.side is None or self.phase is not Phase.LINEUP or self.legal_moves:
            return None
        seat = self._seen.seat
        return tuple(self._kit.ids[seat.rookies[rank]] for rank in ORDERS[seat.order])

    @property
    def known_hand(self) -> dict[Side, tuple[str, ...]]:
        """What this seat can tell is in each hand: benched players, and its own rejects."""
        ids, (home, away) = self._kit.sorted_ids, self._seen.hands[:]
        return {_HOME: ids(home.cards[: home.known]), _AWAY: ids(away.cards[: away.known])}

    def player(self, card_id: str, position: int, side: Side | str | None = None) -> Player:
        """What a Rookie or Star would be at a position, under that side's Coach or this one's."""
        side, card = side or self.side, self._kit.number(card_id)
        if side is None or card not in self._kit.cards or not 1 <= position <= SLOTS:
            raise ValueError(f"no player {card_id!r} at position {position} of side {side}")
        return _player_of(self._kit, self._each("coach")[Side(side)], card, position - 1)

    def cost(self, move: Move | str) -> int:
        """What a move of this seat would cost, legal or not."""
        return self._judge(Move.checked(move))[1]

    def refusal(self, move: Move | str) -> Text | None:
        """Why this seat may not make a move, or None if it may."""
        move = Move.checked(move)
        refusal, cost = self._judge(move)
        return explain(Refusal(refusal), move, cost, self) if refusal else None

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
            and self._sight.tobytes() == other._sight.tobytes()
        )

    def __hash__(self) -> int:
        return hash(self._sight.tobytes())

    def __repr__(self) -> str:
        return f"<View of {self.side or 'a spectator'}: {self.phase}>"

    def _each(self, field: str) -> dict[Side, Any]:
        home, away = self._teams
        return {_HOME: getattr(home, field), _AWAY: getattr(away, field)}

    def _top_cards(self, count: int) -> list[int]:
        """The draw pile's next cards, top first, with NOBODY for one this seat cannot place."""
        table = self._table
        return self._seen.pile[max(table.floor, table.top - count) : table.top][::-1]

    def _code(self, move: Move) -> int:
        return self._kit.encode(move, self._seen.seat.rookies)

    def _move(self, code: int) -> Move:
        """The legal move with this code."""
        return next(move for move in self.legal_moves if self._code(move) == code)

    def _judge(self, move: Move) -> tuple[int, int]:
        if move.side != self.side:
            raise ValueError(f"{self!r} cannot judge a move of {move.side}")
        return judge(self._sight, self._kit.box, self._code(move))


_PLAIN_FIELDS = (
    *("side", "phase", "to_move", "attacker", "result", "coaches", "star_positions", "tactics"),
    *("points", "hand_sizes", "pick_counts", "baskets", "possessions", "reshuffles", "draw_pile"),
    *("reject_pile", "discards", "ball", "hand", "offer", "picks", "rejects", "lineup"),
    "known_hand",
)
