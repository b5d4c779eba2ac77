"""The exact odds of a shot, counted from the cards that a seat has not seen."""

from functools import lru_cache

import numpy as np

from draft_fusion.engine.court import facing
from draft_fusion.engine.possession import stops
from draft_fusion.engine.runtime.layout import Array
from draft_fusion.engine.state import NOBODY
from draft_fusion.game.moves import Move, Verb
from draft_fusion.game.view import Phase, Player, View


def scoring_chance(view: View, move: Move) -> float:
    """For a shot, a dribble, or a pass and a shot, if the other side defends when it can."""
    if view.phase is not Phase.ATTACK or move.verb not in (Verb.SHOOT, Verb.DRIBBLE, Verb.PASS):
        raise ValueError(f"{move} is not an attack that can be made now")
    shooter, defender = duel(view, move.position or view.ball)
    can_defend = view.rules.simple or view.tactics[view.attacker.other] > 0
    # A shot that empties the pile for the first time gives the defender its points back.
    if not (can_defend or (not move.card and view.draw_pile == 1 and view.reshuffles == 0)):
        return 1.0
    if move.card:
        shots, answers = _rolls(view, view.engine.codec.number(move.card)), _next_rolls(view)
    else:
        shots, answers = _two_flips(view)
    return 1 - _share_stopped(answers + defender.icons.defence, shots + shooter.icons.shot)


def stopping_chance(view: View) -> float:
    """For defending against the attack on the table."""
    if view.attack is None:
        raise ValueError("there is no attack to answer")
    defences = _next_rolls(view) + duel(view, view.ball)[1].icons.defence
    return _share_stopped(defences, view.attack.total)


def _share_stopped(defences: Array, attacks: Array) -> float:
    return int(np.count_nonzero(stops(defences, attacks))) / len(defences)


def duel(view: View, position: int | None) -> tuple[Player, Player]:
    """The attacker at a position, and the defender opposite."""
    attackers, defenders = view.court[view.attacker], view.court[view.attacker.other]
    assert position and attackers and defenders
    return attackers[position - 1], defenders[facing(position - 1)]


@lru_cache(maxsize=2)  # A view's moves are asked about one after another.
def _two_flips(view: View) -> tuple[Array, Array]:
    """The rolls of the shot and of the defence, for each way that the two cards can come."""
    shots = _next_cards(view, 0)
    if view.draw_pile > 1:
        answers = _next_cards(view, 1)
        possible = shots[:, None] != answers
    else:
        # The shot empties the pile, so it is shuffled in with the discards to answer itself.
        discards = np.array([view.engine.codec.number(card) for card in view.discards], int)
        answers = np.concatenate([shots, discards])
        possible = np.hstack([np.eye(len(shots)), np.ones((len(shots), len(discards)))])
    first, second = possible.nonzero()
    return _rolls(view, shots)[first], _rolls(view, answers)[second]


@lru_cache(maxsize=2)
def _next_rolls(view: View) -> Array:
    return _rolls(view, _next_cards(view, 0))


def _next_cards(view: View, depth: int) -> Array:
    """The cards that may lie so deep in the draw pile, each as likely as the rest."""
    seen, known = view.engine.seen, view.engine.top_cards(depth + 1)[depth]
    return np.array(seen.unseen.cards[: seen.fresh] if known == NOBODY else [known])


def _rolls(view: View, cards: Array) -> Array:
    return view.engine.codec.config["roll"][0][cards].astype(int)
