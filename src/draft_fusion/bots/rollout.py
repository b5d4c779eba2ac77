"""Plays a sampled world to its end, to learn how it goes for one side."""

from enum import IntEnum

from draft_fusion.bots.deck_stats import DeckStats, scoring, stopping
from draft_fusion.bots.gentle import easy_move, goes_easy
from draft_fusion.bots.playbook import lead_index, playbook_move
from draft_fusion.bots.rookie import random_move, rookie_move
from draft_fusion.engine.court import basket_points, can_defend, defence_against, is_wing, stops
from draft_fusion.engine.legal import mover
from draft_fusion.engine.moves import Action, action_of
from draft_fusion.engine.numbers import CENTRE, DRAW, LEFT_WING, NOBODY
from draft_fusion.engine.rng import Rng, supply
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.sight import Sight
from draft_fusion.engine.state import Config, PrivateState, PublicState, Stage, State
from draft_fusion.engine.steps import play


class Method(IntEnum):
    """A way to move with no search."""

    RANDOM = 0
    ROOKIE = 1
    PLAYBOOK = 2
    GENTLE = 3


@inlined
def rollout_move(
    method: int,
    public: PublicState,
    seat: PrivateState,
    config: Config,
    stats: DeckStats,
    side: int,
    rng: Rng,
) -> int:
    if method == Method.RANDOM:
        return random_move(public, seat, config, side, rng)
    if method == Method.ROOKIE:
        return rookie_move(public, seat, config, stats, side, rng)
    if method == Method.GENTLE and goes_easy(public, side):
        return easy_move(public, seat, config, stats, side, rng)
    return playbook_move(public, seat, config, stats, side, rng)


@compiled
def play_out(
    world: State,
    sight: Sight,
    config: Config,
    stats: DeckStats,
    method: int,
    side: int,
    first: int,
    rng: Rng,
) -> float:
    """The side's score, 1 for a win, after `first` (or NOBODY for no move) and then by `method`.

    With the playbook, the luck of later flips is taken out. One score may then lie outside 0 to 1,
    and their mean settles far sooner.
    """
    public = world.public
    if public.stage == Stage.LINEUP and side == sight.side:
        public.teams[1 - side].owes_lineup = True  # a hidden line-up was chosen, not dealt
    actor, move, luck = side, first, 0.0
    most = max(basket_points(config, LEFT_WING), basket_points(config, CENTRE))
    while public.stage != Stage.OVER:
        if move == NOBODY:
            lead = int(public.teams[side].points) - int(public.teams[1 - side].points)
            if abs(lead) > most * (int(config.baskets) - int(public.baskets)):
                return (1.0 if lead > 0 else 0.0) - luck
            actor = mover(public)
            move = rollout_move(method, public, world.seats[actor], config, stats, actor, rng)
        # The possession in hand is left alone: there the odds come from counting cards.
        if method == Method.PLAYBOOK and public.possessions > sight.public.possessions:
            flip = _attackers_luck(world, sight, config, stats, action_of(move))
            luck += flip if public.turn == side else -flip
        play(world, config, actor, move)
        supply(world, config, rng)
        move = NOBODY
    return (0.5 if public.result == DRAW else 1.0 if public.result == side else 0.0) - luck


@inlined
def _attackers_luck(
    world: State, sight: Sight, config: Config, stats: DeckStats, action: int
) -> float:
    """The winning chance that the card about to be flipped brings, beyond a usual card's."""
    public = world.public
    if action != Action.SHOOT and action != Action.DEFEND:
        return 0.0
    if public.reshuffles == 0 and sight.pile[public.top - 1] != NOBODY:
        return 0.0  # a card that the seat knows is not luck
    slot, roll = public.ball, int(config.roll[world.pile[public.top - 1]])
    defence, left = defence_against(public, slot), config.baskets - public.baskets
    swing: float = stats.swing[left, lead_index(public), int(is_wing(slot))]
    if action == Action.DEFEND:
        stopped = 1.0 if stops(roll + defence, public.attack) else 0.0
        return swing * (stopping(stats, public.attack, defence) - stopped)
    if not can_defend(config, public.teams[1 - public.turn].tactics):
        return 0.0
    shot = public.teams[public.turn].icons[slot].shot
    return swing * (1 - stopping(stats, roll + int(shot), defence) - scoring(stats, shot, defence))
