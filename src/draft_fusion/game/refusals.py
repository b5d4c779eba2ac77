"""Why a move is not allowed, in a player's terms."""

from collections.abc import Sequence

from draft_fusion.engine.legal import Refusal
from draft_fusion.engine.numbers import FULL_TACTICS
from draft_fusion.errors import excerpt
from draft_fusion.game.moves import Move, Verb
from draft_fusion.locales import Plural, Text

_FIXED = {
    Refusal.GAME_OVER: Text("The game is over."),
    Refusal.NOT_IN_SIMPLE_GAME: Text("The simple game has no such move."),
    Refusal.LINEUP_IS_IN: Text("Your line-up is in. Wait for the other side's."),
    Refusal.NOT_YOUR_TURN: Text("It is the other side's move."),
    Refusal.NOT_HIGHEST_DIE: Text("Choose among the colours whose dice tied for highest."),
    Refusal.NO_SUCH_POSITION: Text("Positions run from 1 to 5."),
    Refusal.ALREADY_REFILLED: Text("You have already refilled this turn."),
    Refusal.TACTICS_FULL: Text("You already have {n} tactic points.", n=FULL_TACTICS),
    Refusal.TACTICS_LEFT: Text("In this game you may refill only with no tactic points left."),
    Refusal.STAR_STAYS_ON: Text("The Star cannot be substituted."),
    Refusal.STAR_IS_THERE: Text("The Star already stands there."),
    Refusal.ALREADY_PASSED: Text("You have already passed this turn."),
    Refusal.HAS_THE_BALL: Text("That player already has the ball."),
}
_TASKS = {
    "coach": Text("Not now: first choose a colour."),
    "draft": Text("Not now: first pick one of the three Rookies."),
    "lineup": Text("Not now: first place your line-up."),
    "prepare": Text("Not now: the ball has not been flipped yet."),
    "attack": Text("Not now: the ball is in play, so it is time to attack."),
    "defend": Text("Not now: first answer the attack."),
}
_PRICED = {
    Verb.SUB: Text("The substitution"),
    Verb.SWAP: Text("The Star's swap"),
    Verb.PASS: Text("The pass"),
    Verb.DRIBBLE: Text("The dribble"),
    Verb.DEFEND: Text("The defence"),
}


def explain(
    refusal: Refusal, move: Move, phase: str, cards: Sequence[str], cost: int, tactics: int
) -> Text:
    """`cards` are those to pick from, or to line up."""
    match refusal:
        case Refusal.WRONG_STAGE:
            return _TASKS[phase]
        case Refusal.NOT_ON_OFFER:
            card, offer = excerpt(move.card), ", ".join(cards)
            return Text("{card} is not on offer. Pick one of {cards}.", card=card, cards=offer)
        case Refusal.NOT_YOUR_FOUR:
            return Text("Line up these four, once each: {cards}.", cards=", ".join(cards))
        case Refusal.NOT_IN_HAND:
            return Text("{card} is not in your hand.", card=excerpt(move.card))
        case Refusal.TOO_COSTLY:
            return Plural(
                "{move} costs {n} tactic point, and you have {have}.",
                "{move} costs {n} tactic points, and you have {have}.",
                cost,
                move=_PRICED[move.verb],
                have=tactics,
            )
    return _FIXED[refusal]
