"""What one seat, or a spectator, may know of a position."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any

from draft_fusion.cards import TEAM_COLOURS, Colour, Deck, Icons, Rookie, Star
from draft_fusion.engine.entries import judge
from draft_fusion.engine.layout import Array
from draft_fusion.engine.legal import Refusal
from draft_fusion.engine.moves import ORDERS
from draft_fusion.engine.state import NOBODY, SLOTS, Stage, Team
from draft_fusion.game.events import Result, Sum
from draft_fusion.game.kit import Kit
from draft_fusion.game.moves import SIDES, Move, Side
from draft_fusion.game.refusals import explain
from draft_fusion.game.rules import Rules
from draft_fusion.game.telling import RESULTS, sum_of
from draft_fusion.locales import Text


class Phase(StrEnum):
    COACH = "coach"
    DRAFT = "draft"
    LINEUP = "lineup"
    PREPARE = "prepare"
    ATTACK = "attack"
    DEFEND = "defend"
    OVER = "over"


_PHASES = {Stage[phase.name].value: phase for phase in Phase}
_TEAM_FIELDS = {name: place for place, name in enumerate(Team.__annotations__)}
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


class View:
    """A snapshot from `Game.view`. It is built from the seat's knowledge, and holds no more.

    Cards are ids. Positions count from their own side's seat. docs/python.md lists the fields.
    """

    def __init__(self, kit: Kit, sight: Array, legal_moves: tuple[Move, ...]) -> None:
        self._kit, self._sight = kit, sight
        self.legal_moves = legal_moves

    @property
    def deck(self) -> Deck:
        return self._kit.deck

    @property
    def rules(self) -> Rules:
        return self._kit.rules

    @cached_property
    def side(self) -> Side | None:
        side = self._sight["side"].item()
        return None if side == NOBODY else SIDES[int(side)]

    @cached_property
    def phase(self) -> Phase:
        return _PHASES[self._table["stage"]]

    @property
    def attacker(self) -> Side:
        """Whose turn it is to choose a Coach, to pick or to attack."""
        return SIDES[int(self._table["turn"])]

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
        return RESULTS[int(self._table["result"])] if self.phase is Phase.OVER else None

    @property
    def coaches(self) -> dict[Side, Colour | None]:
        return {s: None if n == NOBODY else TEAM_COLOURS[n] for s, n in self._coaches.items()}

    @cached_property
    def court(self) -> dict[Side, tuple[Player, ...] | None]:
        """Each side's five as last shown, or None until the first line-ups are."""
        return {
            side: None
            if five[0] == NOBODY
            else tuple(self._player(card, slot, side) for slot, card in enumerate(five.tolist()))
            for side, five in self._each("court").items()
        }

    @property
    def star_positions(self) -> dict[Side, int]:
        return {side: slot + 1 for side, slot in self._each("star").items()}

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
        return int(self._table["baskets"])

    @property
    def possessions(self) -> int:
        """How many are over."""
        return int(self._table["possessions"])

    @property
    def reshuffles(self) -> int:
        return int(self._table["reshuffles"])

    @property
    def draw_pile(self) -> int:
        return int(self._table["top"] - self._table["floor"])

    @property
    def reject_pile(self) -> int:
        return int(self._table["rejects"])

    @property
    def discards(self) -> tuple[str, ...]:
        """Oldest first."""
        cards = self._table["discards"][: self._table["discarded"]]
        return tuple(map(self._kit.ids.__getitem__, cards.tolist()))

    @property
    def ball(self) -> int | None:
        """The attacker's position that holds it."""
        return None if self._table["ball"] == NOBODY else int(self._table["ball"]) + 1

    @property
    def attack(self) -> Sum | None:
        """The attack that awaits an answer."""
        if self.phase is not Phase.DEFEND:
            return None
        table, shooter = self._table, self._each("court")[self.attacker][self._table["ball"]]
        return sum_of(self._kit, table["attack_card"], shooter, table["attack"], attack=True)

    @cached_property
    def hand(self) -> tuple[str, ...]:
        return self._own("hand", self.hand_sizes[self.side] if self.side else 0)

    @property
    def offer(self) -> tuple[str, ...]:
        return self._own("offer", None if self.phase is Phase.DRAFT and self.legal_moves else 0)

    @property
    def picks(self) -> tuple[str, ...]:
        """The Rookies that this side has yet to show in a line-up."""
        waiting = self.side and self.phase in (Phase.DRAFT, Phase.LINEUP)
        return self._own("rookies", self.pick_counts[self.side] if self.side and waiting else 0)

    @property
    def rejects(self) -> tuple[str, ...]:
        return self._own("rejects", None)

    @property
    def lineup(self) -> tuple[str, ...] | None:
        """This side's line-up, left to right, while it waits for the other's."""
        if self.side is None or self.phase is not Phase.LINEUP or self.legal_moves:
            return None
        rookies = self._seat["rookies"][ORDERS[self._seat["order"]]]
        return tuple(self._kit.ids[card] for card in rookies.tolist())

    @property
    def known_hand(self) -> dict[Side, tuple[str, ...]]:
        """What this seat can tell is in each hand: benched players, and its own rejects."""
        hands = self._sight["hands"][0]
        pairs = zip(SIDES, hands["cards"].tolist(), hands["known"].tolist(), strict=True)
        return {side: self._kit.sorted_ids(cards[:known]) for side, cards, known in pairs}

    def player(self, card_id: str, position: int, side: Side | str | None = None) -> Player:
        """What a Rookie or Star would be at a position, under that side's Coach or this one's."""
        side, card = side or self.side, self._kit.number(card_id)
        if side is None or card not in self._kit.cards or not 1 <= position <= SLOTS:
            raise ValueError(f"no player {card_id!r} at position {position} of side {side}")
        return self._player(card, position - 1, Side(side))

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

    @cached_property
    def _table(self) -> dict[str, Any]:
        table = self._sight["table"]
        return dict(zip(table.dtype.names, table.item(), strict=True))

    @cached_property
    def _seat(self) -> dict[str, Any]:
        seat = self._sight["seat"]
        return dict(zip(seat.dtype.names, seat.item(), strict=True))

    @cached_property
    def _teams(self) -> list[tuple[Any, ...]]:
        teams: list[tuple[Any, ...]] = self._table["teams"].tolist()
        return teams

    @cached_property
    def _coaches(self) -> dict[Side, int]:
        return self._each("coach")

    def _each(self, field: str) -> dict[Side, Any]:
        home, away = self._teams
        place = _TEAM_FIELDS[field]
        return {_HOME: home[place], _AWAY: away[place]}

    def _own(self, field: str, count: int | None) -> tuple[str, ...]:
        if self.side is None or count == 0:
            return ()
        cards = self._seat[field][:count].tolist()
        return self._kit.sorted_ids(card for card in cards if card != NOBODY)

    def _player(self, number: int, slot: int, side: Side) -> Player:
        return _player_of(self._kit, self._coaches[side], number, slot)

    def _move(self, code: int) -> Move:
        """The legal move with this code."""
        rookies = self._seat["rookies"].tolist() if self.phase is Phase.LINEUP else ()
        return next(move for move in self.legal_moves if self._kit.encode(move, rookies) == code)

    def _judge(self, move: Move) -> tuple[int, int]:
        if move.side != self.side:
            raise ValueError(f"{self!r} cannot judge a move of {move.side}")
        code = self._kit.encode(move, self._seat["rookies"].tolist())
        return judge(self._sight, self._kit.box, code)


_PLAIN_FIELDS = (
    *("side", "phase", "to_move", "attacker", "result", "coaches", "star_positions", "tactics"),
    *("points", "hand_sizes", "pick_counts", "baskets", "possessions", "reshuffles", "draw_pile"),
    *("reject_pile", "discards", "ball", "hand", "offer", "picks", "rejects", "lineup"),
    "known_hand",
)
