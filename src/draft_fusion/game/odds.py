"""The exact odds of a shot, counted from the cards that a seat has not seen."""

from functools import lru_cache

import numpy as np

from draft_fusion.engine.court import can_defend, defence_against, stops
from draft_fusion.engine.runtime.layout import Array
from draft_fusion.engine.state import PublicState
from draft_fusion.game.moves import Move, Verb
from draft_fusion.game.view import Phase, View

_ADDITIONS: Array = np.arange(-256, 256)  # More than any two totals can differ by.


@lru_cache(maxsize=16)  # A table asks twice: for a move's odds, and for what it needs.
def scoring_chance(view: View, move: Move) -> float:
    """For a shot, a dribble, or a pass and then either, if the other side defends when it can."""
    if view.phase is not Phase.ATTACK or move.verb not in (Verb.SHOOT, Verb.DRIBBLE, Verb.PASS):
        raise ValueError(f"{move} is not an attack that can be made now")
    engine, config = view.engine, view.engine.config
    attack = Move(move.side, Verb.DRIBBLE if move.card else Verb.SHOOT, cards=move.cards)
    state = engine.after(move, attack) if move.verb is Verb.PASS else engine.after(attack)
    public = state.public
    if not can_defend(config, public.teams[1 - public.turn].tactics):
        return 1.0
    if move.card:
        shots, answers = config.roll[public.attack_card], _next_rolls(view)
    elif public.reshuffles == view.reshuffles:
        shots, answers = _two_flips(view)
    else:  # the new pile may hold the shot's own card, for which the engine flipped a stand-in
        flips, pile = np.array(engine.next_cards(0))[:, None], np.array(state.pile[: public.top])
        shots = _rolls(view, flips)
        answers = _rolls(view, np.where(pile == public.attack_card, flips, pile))
    shot_value = public.attack - config.roll[public.attack_card]
    return 1 - _share_stopped(answers + defence_against(public, public.ball), shots + shot_value)


def stopping_chance(view: View) -> float:
    """For defending against the attack on the table."""
    if view.attack is None:
        raise ValueError("there is no attack to answer")
    public, rolls = view.engine.seen.public, _next_rolls(view)
    return _share_stopped(rolls + defence_against(public, public.ball), public.attack)


def roll_needed(view: View) -> int:
    """The lowest Roll that stops the attack on the table."""
    return max(0, lowest_stop(view.engine.seen.public))


def lowest_stop(public: PublicState) -> int:
    """The least that a flip must add to stop the attack. It may be below any Roll."""
    defence = defence_against(public, public.ball)
    return int(_ADDITIONS[np.argmax(stops(_ADDITIONS + defence, public.attack))])


def percent(chance: float) -> str:
    """Such as `62%`. Only a certainty is 0% or 100%."""
    whole = round(100 * chance)
    return f"{min(99, max(1, whole)) if 1e-9 < chance < 1 - 1e-9 else whole}%"


def _share_stopped(defences: Array, attacks: Array) -> float:
    return int(np.count_nonzero(stops(defences, attacks))) / int(defences.size)


@lru_cache(maxsize=2)  # A view's moves are asked about one after another.
def _two_flips(view: View) -> tuple[Array, Array]:
    """The rolls of the shot and of the defence, for each way that the two cards can come."""
    shots, answers = np.array(view.engine.next_cards(0)), np.array(view.engine.next_cards(1))
    first, second = (shots[:, None] != answers).nonzero()
    return _rolls(view, shots)[first], _rolls(view, answers)[second]


@lru_cache(maxsize=2)
def _next_rolls(view: View) -> Array:
    return _rolls(view, view.engine.next_cards(0))


def _rolls(view: View, cards: Array) -> Array:
    return view.engine.codec.rolls[cards]
