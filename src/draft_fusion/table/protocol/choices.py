"""What a side may do, with costs and odds, and why it may not do the rest."""

from functools import lru_cache

from draft_fusion.cards import Deck
from draft_fusion.engine.legal import Refusal
from draft_fusion.game.codec import Codec
from draft_fusion.game.moves import Move, Side, Verb
from draft_fusion.game.narration import describe
from draft_fusion.game.needs import needs
from draft_fusion.game.odds import scoring_chance, stopping_chance
from draft_fusion.game.previews import refill_gain
from draft_fusion.game.refusals import explain
from draft_fusion.game.view import POSITIONS, Phase, View
from draft_fusion.table.protocol import outgoing as out

_WITH_ODDS = frozenset((Verb.SHOOT, Verb.DRIBBLE, Verb.PASS, Verb.DEFEND))
_INVITING = frozenset((Phase.PREPARE, Phase.ATTACK, Phase.DEFEND))


def choices(
    view: View, shown: View, language: str, *, odds: bool = True
) -> tuple[list[out.Move], dict[str, str]]:
    """A state's `moves` and `refusals`. Odds and needs come from `shown`, the view on screen.

    On one device that is the public view while the defender answers.
    """
    deck, needed, moves = view.deck, needs(shown, view.legal_moves), []
    for move in view.legal_moves:
        moves.append(entry := _described(move, move.cost, deck, language).copy())
        if move.verb is Verb.REFILL:
            entry["gain"] = refill_gain(view, move)
        if odds and move.verb in _WITH_ODDS:
            entry["chance"] = _chance(shown, move)
        if needed and (need := needed.get(move)):
            entry["need"], entry["futile"] = need.text.render(language), need.futile
    return moves, _refusals(view, {move["move"] for move in moves}, language)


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


def _refusals(view: View, legal: set[str], language: str) -> dict[str, str]:
    """For the moves that the screen invites in this phase."""
    side, phase, engine, found = view.side, view.phase, view.engine, {}
    if side and phase in _INVITING and not view.rules.simple:
        tactics = view.tactics[side]
        for card in (None, *view.hand):
            for notation, verb, code in _candidates(engine.codec, side, phase, card):
                if notation not in legal and (verdict := engine.check(code))[0]:
                    found[notation] = _refusal(*verdict, side, verb, phase, tactics, language)
    return found


@lru_cache(maxsize=1024)
def _refusal(
    refusal: int, cost: int, side: Side, verb: Verb, phase: Phase, tactics: int, language: str
) -> str:
    """A candidate's card is in hand, so no refusal names it."""
    return explain(Refusal(refusal), Move(side, verb), phase, (), cost, tactics).render(language)


@lru_cache(maxsize=1024)
def _candidates(
    codec: Codec, side: Side, phase: Phase, card: str | None
) -> list[tuple[str, Verb, int]]:
    """The notation, verb and code of those that use this hand card, or none."""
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
    return [(str(move), move.verb, codec.encode(move, ())) for move in moves]


def _chance(view: View, move: Move) -> float:
    chance = stopping_chance(view) if move.verb is Verb.DEFEND else scoring_chance(view, move)
    return round(chance, 4)
