"""What a side may do, with costs and odds, and why it may not do the rest."""

from collections.abc import Iterator
from functools import lru_cache

from draft_fusion.cards import Deck
from draft_fusion.game.moves import Move, Side, Verb
from draft_fusion.game.narration import describe
from draft_fusion.game.needs import needs
from draft_fusion.game.odds import scoring_chance, stopping_chance
from draft_fusion.game.previews import refill_gain
from draft_fusion.game.view import POSITIONS, Phase, View
from draft_fusion.table.protocol import outgoing as out

_ATTACKS = frozenset((Verb.SHOOT, Verb.DRIBBLE, Verb.PASS))


def choices(
    view: View, shown: View, language: str, *, odds: bool = True
) -> tuple[list[out.Move], dict[str, str]]:
    """A state's `moves` and `refusals`. Odds and needs come from `shown`, the view on screen.

    On one device that is the public view while the defender answers.
    """
    deck, needed = view.deck, needs(shown, view.legal_moves)
    moves: list[out.Move] = [
        {
            **_described(move, move.cost, deck, language),
            "chance": _chance(shown, move) if odds else None,
            "gain": refill_gain(view, move) if move.verb is Verb.REFILL else None,
            "need": needed[move].text.render(language) if move in needed else None,
            "futile": move in needed and needed[move].futile,
        }
        for move in view.legal_moves
    ]
    legal = {move["move"] for move in moves}
    return moves, {
        notation: why.render(language)
        for notation, move in _candidates(view)
        if notation not in legal and (why := view.refusal(move))
    }


def needs_no_secret(view: View) -> bool:
    """Whether the side to move can choose on the public view."""
    if view.rules.simple:
        return view.phase not in (Phase.DRAFT, Phase.LINEUP)
    return view.phase in (Phase.COACH, Phase.DEFEND)


@lru_cache(maxsize=4096)
def _described(move: Move, cost: int, deck: Deck, language: str) -> out.Move:
    return {
        "move": str(move),
        "verb": move.verb,
        "position": move.position,
        "cards": move.cards,
        "colour": move.colour,
        "cost": cost,
        "label": describe(move, deck).render(language),
        "chance": None,
        "gain": None,
        "need": None,
        "futile": False,
    }


def _candidates(view: View) -> Iterator[tuple[str, Move]]:
    """The moves that the screen invites in this phase, legal or not."""
    if view.side and not view.rules.simple:
        for card in (None, *view.hand):
            yield from _candidates_with(view.side, view.phase, card).items()


@lru_cache(maxsize=1024)
def _candidates_with(side: Side, phase: Phase, card: str | None) -> dict[str, Move]:
    """Those that use this hand card, or none."""
    moves = []
    if phase is Phase.PREPARE and card:
        moves = [Move(side, Verb.SUB, position, (card,)) for position in POSITIONS]
        moves.append(Move(side, Verb.REFILL, cards=(card,)))
    elif phase is Phase.ATTACK and card:
        moves = [Move(side, Verb.DRIBBLE, cards=(card,))]
    elif phase in (Phase.PREPARE, Phase.ATTACK):
        verb = Verb.SWAP if phase is Phase.PREPARE else Verb.PASS
        moves = [Move(side, verb, position) for position in POSITIONS]
    elif phase is Phase.DEFEND and not card:
        moves = [Move(side, Verb.DEFEND)]
    return {str(move): move for move in moves}


def _chance(view: View, move: Move) -> float | None:
    if move.verb in _ATTACKS:
        return round(scoring_chance(view, move), 4)
    return round(stopping_chance(view), 4) if move.verb is Verb.DEFEND else None
