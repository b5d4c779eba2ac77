"""The exact odds of a shot, counted from the cards that a seat has not seen."""

import numpy as np

from draft_fusion.engine.compiler import plain
from draft_fusion.engine.court import facing
from draft_fusion.engine.layout import Array
from draft_fusion.engine.possession import stops
from draft_fusion.engine.state import NOBODY
from draft_fusion.game.moves import Move, Verb
from draft_fusion.game.view import Phase, Player, View


def scoring_chance(view: View, move: Move) -> float:
    """For a shot, a dribble, or a pass and a shot, if the other side defends when it can."""
    if view.phase is not Phase.ATTACK or move.verb not in (Verb.SHOOT, Verb.DRIBBLE, Verb.PASS):
        raise ValueError(f"{move} is not an attack that can be made now")
    shooter, defender = _duel(view, move.position or view.ball)
    can_defend = view.rules.simple or view.tactics[view.attacker.other] > 0
    if move.card:
        shots, answers = np.array([view._kit.number(move.card)]), _next_cards(view, 0)
        possible = np.ones((1, len(answers)), bool)
    elif view.draw_pile > 1:
        shots, answers = _next_cards(view, 0), _next_cards(view, 1)
        possible = shots[:, None] != answers
    else:
        # The shot empties the pile, so it is shuffled in with the discards to answer itself.
        shots, discards = _next_cards(view, 0), [view._kit.number(c) for c in view.discards]
        answers = np.concatenate([shots, np.array(discards, int)])
        possible = np.hstack([np.eye(len(shots)), np.ones((len(shots), len(discards)))]) > 0
        can_defend = can_defend or view.reshuffles == 0
    if not can_defend:
        return 1.0
    attacks = _rolls(view, shots)[:, None] + shooter.icons.shot
    stopped = plain(stops)(_rolls(view, answers) + defender.icons.defence, attacks)
    return 1 - float(np.mean(stopped, where=possible))


def stopping_chance(view: View) -> float:
    """For defending against the attack on the table."""
    if view.attack is None:
        raise ValueError("there is no attack to answer")
    defences = _rolls(view, _next_cards(view, 0)) + _duel(view, view.ball)[1].icons.defence
    return float(np.mean(plain(stops)(defences, view.attack.total)))


def _duel(view: View, position: int | None) -> tuple[Player, Player]:
    attackers, defenders = view.court[view.attacker], view.court[view.attacker.other]
    assert position and attackers and defenders
    return attackers[position - 1], defenders[plain(facing)(position - 1)]


def _next_cards(view: View, depth: int) -> Array:
    """The cards that may lie so deep in the draw pile, each as likely as the rest."""
    sight = view._sight[0]
    known = sight["pile"][sight["table"]["top"] - 1 - depth]
    return sight["unseen"]["cards"][: sight["fresh"]] if known == NOBODY else np.array([known])


def _rolls(view: View, cards: Array) -> Array:
    return view._kit.box["roll"][0][cards].astype(int)
