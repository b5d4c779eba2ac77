"""A view as the protocol has it: the public part, made once for all readers, and a seat's own."""

from functools import lru_cache

from orjson import Fragment

from draft_fusion.cards import Colour, Deck
from draft_fusion.game.rules import Rules
from draft_fusion.game.view import Player, View
from draft_fusion.web.messages import Json, encode

POSITIONS = range(1, 6)

_PUBLIC = (
    *("phase", "to_move", "attacker", "coaches", "star_positions", "hand_sizes", "pick_counts"),
    *("tactics", "points", "baskets", "possessions", "draw_pile", "reject_pile", "discards"),
    *("reshuffles", "ball", "attack", "result"),
)
_OWN = ("side", "hand", "offer", "picks", "rejects", "lineup", "known_hand")


def view_json(view: View, public: View) -> Json:
    """A state's `view` and `worth`. `public` is a spectator's view of the same position."""
    fields = _public_json(public) | {name: getattr(view, name) for name in _OWN}
    side = view.side
    if side is None or (colour := fields["coaches"][side]) is None:
        return {"view": fields, "worth": {}}

    on_court = (player.card.id for player in public.court[side] or ())
    star = view.deck.stars[colour].id
    cards = {*fields["hand"], *fields["offer"], *fields["picks"], *on_court, star}
    known = _known_worth(view.deck, view.rules, colour)
    for card in cards.difference(known):
        icons = [tuple(view.player(card, position).icons) for position in POSITIONS]
        known[card] = Fragment(encode(icons))
    return {"view": fields, "worth": {card: known[card] for card in sorted(cards)}}


@lru_cache(maxsize=4)  # A table's readers are told one after another.
def _public_json(public: View) -> Json:
    court = {
        side: players and [*map(_player_json, players)] for side, players in public.court.items()
    }
    return {name: getattr(public, name) for name in _PUBLIC} | {"court": court}


@lru_cache(maxsize=4096)
def _player_json(player: Player) -> Fragment:
    return Fragment(encode(player.to_json()))


@lru_cache(maxsize=256)
def _known_worth(deck: Deck, rules: Rules, coach: Colour) -> Json:
    """Filled as cards come up: asking the view for fifty values would double a state's cost."""
    return {}
