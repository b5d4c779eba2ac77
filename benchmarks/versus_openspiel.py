"""`veteran` against OpenSpiel's Python ISMCTS: `python benchmarks/versus_openspiel.py`.

A pair is two games on one deal, with the seats exchanged. The search is OpenSpiel's own, with one
random rollout a simulation. Those rollouts are compiled unless you ask for `--slow-rollouts`:
they are the same in distribution, and the match takes a fraction of the time.
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from draft_fusion.adapters import action_for
from draft_fusion.adapters.openspiel import NAME
from draft_fusion.bots import make_bot
from draft_fusion.bots.arena import PAIR_SCORES
from draft_fusion.bots.match import _interval
from draft_fusion.bots.rookie import random_move
from draft_fusion.engine.legal import mover
from draft_fusion.engine.rng import RNG, supply
from draft_fusion.engine.runtime.compiler import entry
from draft_fusion.engine.runtime.layout import blank
from draft_fusion.engine.state import Stage
from draft_fusion.engine.steps import play

RETURNS = np.array([[1.0, -1.0], [-1.0, 1.0], [0.0, 0.0]])


@entry
def roll_out(states, configs, seed):
    state, config, rng = states[0], configs[0], blank(RNG)
    rng.counter = seed
    while state.public.stage != Stage.OVER:
        side = mover(state.public)
        play(state, config, side, random_move(state.public, state.seats[side], config, side, rng))
        supply(state, config, rng)
    return state.public.result


class CompiledRollouts(RandomRolloutEvaluator):
    def evaluate(self, state):
        history, seed = state._history, self._random_state.randint(2**63, dtype=np.uint64)
        return RETURNS[roll_out(history.state(), history.codec.configs, seed)]


def ismcts(game, options, seed):
    rng = np.random.RandomState(seed)
    evaluator = (RandomRolloutEvaluator if options.slow_rollouts else CompiledRollouts)(1, rng)
    bot = ISMCTSBot(game, evaluator, options.uct, options.simulations, random_state=rng)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
    return bot


def play_pair(options, pair):
    """Our bot's half-points, 0 to 4."""
    game, seeds, halves = pyspiel.load_game(NAME), random.Random(f"{options.seed} {pair}"), 0
    deal = seeds.getrandbits(32)
    for seat in range(2):
        ours = make_bot(options.bot, seeds.getrandbits(32))
        theirs = ismcts(game, options, seeds.getrandbits(32))
        state, chance = game.new_initial_state(), random.Random(deal)
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(chance.choice(state.legal_actions()))
            elif state.current_player() == seat:
                view = state.view(seat)
                state.apply_action(action_for(view, ours.choose(view)))
            else:
                state.apply_action(theirs.step(state))
        halves += round(state.returns()[seat]) + 1
    return halves


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="veteran")
    parser.add_argument("--pairs", type=int, default=50)
    parser.add_argument("--simulations", type=int, default=1000, help="of ISMCTS, for each move")
    parser.add_argument("--uct", type=float, default=2.0, help="its exploration constant")
    parser.add_argument("--slow-rollouts", action="store_true", help="use OpenSpiel's evaluator")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int, help="by default, one for each core")
    options = parser.parse_args()
    tally = np.zeros(PAIR_SCORES, np.int64)
    with ProcessPoolExecutor(options.processes) as pool:
        for halves in pool.map(partial(play_pair, options), range(options.pairs)):
            tally[halves] += 1
            score, low, high = _interval(tally)
            print(
                f"{2 * tally.sum()} games: {options.bot} scores {score:.1%} "
                f"(95% interval: {low:.1%} to {high:.1%})",
                flush=True,
            )


if __name__ == "__main__":
    main()
