"""What a side may do, with costs and odds, and why it may not do the rest."""

from collections.abc import Iterator
from functools import lru_cache

from draft_fusion.cards import Deck
from draft_fusion.game.moves import Move, Verb
from draft_fusion.game.odds import scoring_chance, stopping_chance
from draft_fusion.game.story import describe
from draft_fusion.game.view import Phase, View
from draft_fusion.web.messages import Json
from draft_fusion.web.views import POSITIONS

_ATTACKS = frozenset((Verb.SHOOT, Verb.DRIBBLE, Verb.PASS))


def choices(view: View, odds_from: View | None, language: str) -> Json:
    """A state's `actor`, `moves` and `refusals`. On one device the odds are the public view's."""
    deck, legal = view.deck, set(view.legal_moves)
    moves = [
        _described(move, deck, language)
        | {"cost": move.cost, "chance": _chance(odds_from, move) if odds_from else None}
        for move in view.legal_moves
    ]
    refusals = {
        str(move): why.render(language)
        for move in _tempting(view)
        if move not in legal and (why := view.refusal(move))
    }
    return {"actor": view.side, "moves": moves, "refusals": refusals}


def needs_no_secret(view: View) -> bool:
    """Whether the side to move can choose on the public view."""
    if view.rules.simple:
        return view.phase not in (Phase.DRAFT, Phase.LINEUP)
    return view.phase in (Phase.COACH, Phase.DEFEND)


@lru_cache(maxsize=4096)
def _described(move: Move, deck: Deck, language: str) -> Json:
    return {
        "move": str(move),
        "verb": move.verb,
        "position": move.position,
        "cards": move.cards,
        "colour": move.colour,
        "label": describe(move, deck).render(language),
    }


def _tempting(view: View) -> Iterator[Move]:
    """The moves that the screen invites in this phase, legal or not."""
    side, phase = view.side, view.phase
    if side is None or view.rules.simple:
        return
    if phase is Phase.PREPARE:
        hand = view.hand
        yield from (Move(side, Verb.REFILL, cards=(card,)) for card in hand)
        for position in POSITIONS:
            yield Move(side, Verb.SWAP, position)
            yield from (Move(side, Verb.SUB, position, (card,)) for card in hand)
    elif phase is Phase.ATTACK:
        yield from (Move(side, Verb.PASS, position) for position in POSITIONS)
        yield from (Move(side, Verb.DRIBBLE, cards=(card,)) for card in view.hand)
    elif phase is Phase.DEFEND:
        yield Move(side, Verb.DEFEND)


def _chance(view: View, move: Move) -> float | None:
    if move.verb in _ATTACKS:
        return round(scoring_chance(view, move), 4)
    return round(stopping_chance(view), 4) if move.verb is Verb.DEFEND else None
