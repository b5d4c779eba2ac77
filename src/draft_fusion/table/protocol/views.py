"""A view as the protocol has it: the public part, made once for all readers, and a seat's own."""

from functools import lru_cache
from operator import attrgetter

from orjson import Fragment

from draft_fusion.cards import Colour, Deck
from draft_fusion.game.rules import Rules
from draft_fusion.game.view import POSITIONS, Player, View
from draft_fusion.table.protocol.messages import Json, encoded

_PUBLIC = (
    *("phase", "to_move", "attacker", "coaches", "star_positions", "hand_sizes", "pick_counts"),
    *("tactics", "points", "baskets", "possessions", "draw_pile", "reject_pile", "discards"),
    *("reshuffles", "ball", "attack", "result"),
)
_OWN = ("side", "hand", "offer", "picks", "rejects", "lineup", "known_hand")
_public_fields, _own_fields = attrgetter(*_PUBLIC), attrgetter(*_OWN)


def view_json(view: View, public: View) -> Json:
    """A state's `view` and `worth`. `public` is a spectator's view of the same position."""
    shared, on_court = _public_json(public)
    fields = shared.copy()
    fields.update(zip(_OWN, _own_fields(view), strict=True))
    side = view.side
    if side is None or (colour := fields["coaches"][side]) is None:
        return {"view": fields, "worth": {}}

    deck = view.deck
    cards = {*fields["hand"], *fields["offer"], *fields["picks"], *on_court[side]}
    cards.add(deck.stars[colour].id)
    known = _known_worth(deck, view.rules, colour)
    for card in cards.difference(known):
        known[card] = encoded([tuple(view.player(card, position).icons) for position in POSITIONS])
    return {"view": fields, "worth": {card: known[card] for card in sorted(cards)}}


@lru_cache(maxsize=4)  # A table's readers are told one after another.
def _public_json(public: View) -> tuple[Json, dict[str, tuple[str, ...]]]:
    """The fields, and the cards on each side's court."""
    fields: Json = dict(zip(_PUBLIC, _public_fields(public), strict=True), court={})
    on_court: dict[str, tuple[str, ...]] = {}
    for side, players in public.court.items():
        fields["court"][side], on_court[side] = _five_json(players) if players else (None, ())
    return fields, on_court


@lru_cache(maxsize=4096)
def _five_json(players: tuple[Player, ...]) -> tuple[Fragment, tuple[str, ...]]:
    cards = tuple(player.card.id for player in players)
    return encoded([*map(_player_json, players)]), cards


@lru_cache(maxsize=4096)
def _player_json(player: Player) -> Fragment:
    return encoded(player.to_json())


@lru_cache(maxsize=256)
def _known_worth(deck: Deck, rules: Rules, coach: Colour) -> Json:
    """Filled as cards come up: asking the view for fifty values would double a state's cost."""
    return {}
