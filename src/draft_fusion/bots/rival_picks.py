"""Makes a sampled world's hidden picks as good as a real rival's."""

from draft_fusion.bots.deck_stats import DeckStats
from draft_fusion.bots.playbook import playbook_move
from draft_fusion.engine.moves import card_of
from draft_fusion.engine.numbers import NOBODY, OFFER
from draft_fusion.engine.piles import add_sorted
from draft_fusion.engine.rng import Rng
from draft_fusion.engine.runtime.compiler import compiled
from draft_fusion.engine.runtime.layout import blank, overwrite
from draft_fusion.engine.setup import first_reject
from draft_fusion.engine.state import STATE, Config, Stage, State


@compiled
def draft_for_rival(world: State, config: Config, stats: DeckStats, rival: int, rng: Rng) -> None:
    """Make each hidden pick the best of itself and the two cards rejected for it.

    A rival who kept any cards at all would flatter every chance given before the line-ups.
    """
    if not config.draft or world.public.teams[rival].court[0] != NOBODY:
        return
    draft, seat = blank(STATE), world.seats[rival]
    overwrite(draft.public, world.public)
    draft.public.stage = Stage.DRAFT
    offer = draft.seats[rival].offer
    for pick in range(world.public.teams[rival].picks):
        place = first_reject(rival, pick)
        offer[0], offer[1], offer[2] = (
            seat.rookies[pick],
            world.pile[place],
            world.pile[place + 1],
        )
        move = playbook_move(draft.public, draft.seats[rival], config, stats, rival, rng)
        for index in range(1, OFFER):
            if offer[index] == card_of(move):
                world.pile[place + index - 1] = offer[0]
        add_sorted(seat.rookies, pick, card_of(move))
