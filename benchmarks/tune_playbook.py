"""Fits the playbook's weights by self-play, and prints them for `bots/deck_analysis.py`.

Each step nudges every weight at random, plays the nudged playbook against its mirror image, and
moves towards the winner. It plays on several decks, so that the weights suit none in particular.
"""

import argparse
from pathlib import Path

import numpy as np

from draft_fusion import Deck, Rules
from draft_fusion.bots.deck_analysis import Weights, analyse_deck
from draft_fusion.bots.playbook import playbook_move
from draft_fusion.engine.legal import mover
from draft_fusion.engine.numbers import DRAW
from draft_fusion.engine.rng import RNG, as_seed, branch, supply
from draft_fusion.engine.runtime.compiler import long_entry
from draft_fusion.engine.runtime.layout import blank
from draft_fusion.engine.setup import set_up
from draft_fusion.engine.state import STATE, Stage
from draft_fusion.engine.steps import play
from draft_fusion.game.codec import codec_for
from draft_fusion.workshop.files import read_deck

EXAMPLES = Path(__file__).parent.parent / "tests" / "data" / "decks"
NUDGE = 0.25


@long_entry
def duel(configs, deck_stats, seed, pairs):
    """The score of the first weights against the second."""
    config, halves = configs[0], 0
    for game in range(2 * pairs):
        state, deal, action_rng = blank(STATE), blank(RNG), blank(RNG)
        deal.counter, action_rng.counter = branch(seed, game // 2), branch(seed, pairs + game // 2)
        set_up(state, config)
        supply(state, config, deal)
        while state.public.stage != Stage.OVER:
            side = mover(state.public)
            stats = deck_stats[(side + game) % 2]
            move = playbook_move(state.public, state.seats[side], config, stats, side, action_rng)
            play(state, config, side, move)
            supply(state, config, deal)
        halves += 1 if state.public.result == DRAW else 2 * (state.public.result == game % 2)
    return halves / (4 * pairs)


def score(codec, first, second, seed, pairs):
    deck_stats = np.concatenate(
        [analyse_deck(codec, Weights(*weights)) for weights in (first, second)]
    )
    return duel(codec.configs, deck_stats, as_seed(seed), pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1500)
    parser.add_argument("--pairs", type=int, default=4000, help="played in each step")
    options = parser.parse_args()
    decks = [Deck.builtin(), read_deck(min(EXAMPLES.iterdir()))]
    codecs = [codec_for(deck, Rules()) for deck in decks]
    random = np.random.default_rng(1)
    weights = start = np.array(Weights())
    for step in range(options.steps):
        nudge = NUDGE * random.choice([-1, 1], len(weights)) * (np.abs(weights) + 0.1)
        codec = codecs[step % len(codecs)]
        edge = score(codec, weights + nudge, weights - nudge, step, options.pairs) - 0.5
        weights = weights + 5 * (1 - step / options.steps) * edge * nudge
    for name, weight in zip(Weights._fields, weights, strict=True):
        print(f"{name}: float = {weight:.2f}")
    for codec in codecs:
        print(
            f"# scores {score(codec, weights, start, -1, 50_000):.1%} against the present weights"
        )


if __name__ == "__main__":
    main()
