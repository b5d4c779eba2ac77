"""Fits the playbook's weights by self-play, and prints them for `bots/deck_analysis.py`.

Each step nudges every weight at random, plays the nudged playbook against its mirror image, and
moves towards the winner. It plays on several decks, so that the weights suit none in particular.
"""

import argparse
from pathlib import Path

import numpy as np

from draft_fusion import Deck, Rules
from draft_fusion.bots.deck_analysis import Tastes, study
from draft_fusion.bots.playbook import playbook_move
from draft_fusion.engine.legal import mover
from draft_fusion.engine.rng import LUCK, as_seed, branch, supply
from draft_fusion.engine.runtime.compiler import long_entry
from draft_fusion.engine.runtime.layout import blank
from draft_fusion.engine.setup import set_out
from draft_fusion.engine.state import DRAW, STATE, Stage
from draft_fusion.engine.steps import play
from draft_fusion.game.codec import kit_for
from draft_fusion.workshop.files import read_deck

EXAMPLES = Path(__file__).parent.parent / "tests" / "data" / "decks"
NUDGE = 0.25


@long_entry
def duel(boxes, lores, seed, pairs):
    """The first lore's score against the second."""
    box, halves = boxes[0], 0
    for game in range(2 * pairs):
        state, deal, whim = blank(STATE), blank(LUCK), blank(LUCK)
        deal.counter, whim.counter = branch(seed, game // 2), branch(seed, pairs + game // 2)
        set_out(state, box)
        supply(state, box, deal)
        while state.table.stage != Stage.OVER:
            side = mover(state.table)
            lore = lores[(side + game) % 2]
            move = playbook_move(state.table, state.seats[side], box, lore, side, whim)
            play(state, box, side, move)
            supply(state, box, deal)
        halves += 1 if state.table.result == DRAW else 2 * (state.table.result == game % 2)
    return halves / (4 * pairs)


def score(kit, first, second, seed, pairs):
    lores = np.concatenate([study(kit, Tastes(*weights)) for weights in (first, second)])
    return duel(kit.box, lores, as_seed(seed), pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1500)
    parser.add_argument("--pairs", type=int, default=4000, help="played in each step")
    options = parser.parse_args()
    decks = [Deck.builtin(), read_deck(min(EXAMPLES.iterdir()))]
    kits = [kit_for(deck, Rules()) for deck in decks]
    random = np.random.default_rng(1)
    weights = start = np.array(Tastes())
    for step in range(options.steps):
        nudge = NUDGE * random.choice([-1, 1], len(weights)) * (np.abs(weights) + 0.1)
        kit = kits[step % len(kits)]
        edge = score(kit, weights + nudge, weights - nudge, step, options.pairs) - 0.5
        weights = weights + 5 * (1 - step / options.steps) * edge * nudge
    for name, weight in zip(Tastes._fields, weights, strict=True):
        print(f"{name}: float = {weight:.2f}")
    for kit in kits:
        print(f"# scores {score(kit, weights, start, -1, 50_000):.1%} against the present weights")


if __name__ == "__main__":
    main()
