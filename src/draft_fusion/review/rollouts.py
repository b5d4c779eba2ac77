"""The compiled half of the coach: plays moves out in imagined worlds, and keeps every score."""

from enum import IntEnum

from draft_fusion.bots.deck_stats import Lore
from draft_fusion.bots.rollout import Style, instinct, play_out
from draft_fusion.engine.moves import card_of
from draft_fusion.engine.piles import add_sorted
from draft_fusion.engine.rng import LUCK, Luck, Seed, branch, next_seed, shuffle, supply
from draft_fusion.engine.runtime.compiler import compiled, long_entry
from draft_fusion.engine.runtime.layout import Array, blank, overwrite
from draft_fusion.engine.setup import set_out
from draft_fusion.engine.sight import CARDS, deal_pile, imagine
from draft_fusion.engine.state import NOBODY, OFFER, REJECTS, STATE, Box, Stage, State

# The cards that one possession can flip: for the ball, the shot and the defence.
WITHIN_REACH = 3


class Knowledge(IntEnum):
    """What the worlds must agree with."""

    # `sights[0]`, a seat's.
    ONE_SEAT = 0
    # `sights` are home's and away's pooled, then home's, then away's.
    BOTH_SEATS = 1
    # Only the deck and the rules: every world is a new game.
    NOTHING = 2


@long_entry
def run_trials(
    knowledge: int,
    sights: Array,
    boxes: Array,
    lores: Array,
    side: int,
    codes: Array,
    seed: Seed,
    start: int,
    scores: Array,
) -> None:
    """Fill `scores[world, move]` for a side. A code may be NOBODY, for its instinct's move.

    A world depends only on the seed and its number, which counts from `start`.
    """
    sight, box, lore = sights[0], boxes[0], lores[0]
    world, trial, empty, luck = blank(STATE), blank(STATE), blank(STATE), blank(LUCK)
    for number in range(scores.shape[0]):
        luck.counter = branch(seed, start + number)
        fate = next_seed(luck)
        if knowledge == Knowledge.ONE_SEAT:
            imagine(sight, luck, world)
            _draft_for_rival(world, box, lore, 1 - side, luck)
            _forget_order(world, box, WITHIN_REACH, luck)
        elif knowledge == Knowledge.BOTH_SEATS:
            deal_pile(sight, luck, world, blank(CARDS).cards)
            world.seats[0], world.seats[1] = sights[1].seat, sights[2].seat
            _forget_order(world, box, 0, luck)
        else:
            overwrite(world, empty)
            set_out(world, box)
            supply(world, box, luck)
        for index in range(scores.shape[1]):
            overwrite(trial, world)
            luck.counter = fate
            scores[number, index] = play_out(
                trial, sight, box, lore, Style.STUDIED, side, codes[index], luck
            )


@compiled
def _forget_order(world: State, box: Box, kept: int, luck: Luck) -> None:
    """Shuffle the draft's rejects among themselves, but for any in the top `kept` of the pile.

    Playouts use up cards too predictably. Left in order, a reject fifteen cards down would make
    it a mistake not to burn a card, which holds against no real opponent and teaches nothing.
    """
    table = world.table
    if box.draft and table.reshuffles == 0:
        count = table.rejects if table.floor else min(REJECTS, table.top - kept)
        shuffle(luck, world.pile, 0, count)


@compiled
def _draft_for_rival(world: State, box: Box, lore: Lore, rival: int, luck: Luck) -> None:
    """Make each hidden pick the best of itself and the two cards rejected for it.

    A rival who kept any cards at all would flatter every chance given before the line-ups.
    """
    if not box.draft or world.table.teams[rival].court[0] != NOBODY:
        return
    draft, seat = blank(STATE), world.seats[rival]
    draft.table = world.table
    draft.table.stage = Stage.DRAFT
    offer = draft.seats[rival].offer
    for pick in range(world.table.teams[rival].picks):
        place = (2 * pick + rival) * (OFFER - 1)
        offer[0], offer[1], offer[2] = seat.rookies[pick], world.pile[place], world.pile[place + 1]
        move = instinct(draft.table, draft.seats[rival], box, lore, Style.STUDIED, rival, luck)
        for index in range(1, OFFER):
            if offer[index] == card_of(move):
                world.pile[place + index - 1] = offer[0]
        add_sorted(seat.rookies, pick, card_of(move))
