"""The training command: rounds of self-play on new decks, each followed by fitting."""

import argparse
import io
import math
import sys
import time
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.bots.network.layers import INPUTS
from draft_fusion.bots.network.weights import networks_of, read_weights, write_weights
from draft_fusion.bots.training.decks import training_codec
from draft_fusion.bots.training.fitting import Fitter, fresh_weights
from draft_fusion.bots.training.returns import balance
from draft_fusion.bots.training.self_play import ROWS_PER_GAME, play_games
from draft_fusion.bots.workers import Threads
from draft_fusion.cards import Deck
from draft_fusion.engine.rng import as_seed
from draft_fusion.engine.runtime.layout import Array
from draft_fusion.errors import DraftFusionError
from draft_fusion.game.codec import codec_for
from draft_fusion.game.rules import Rules
from draft_fusion.outputs import Outputs, user_ledger
from draft_fusion.saving import write_whole

_DECKS_PER_ROUND, _GAMES_PER_DECK = 48, 48
_GAMES_PER_ROUND = _DECKS_PER_ROUND * _GAMES_PER_DECK
# The latest positions are kept, and each is fitted to about twice.
_REPLAY_SIZE, _BATCH, _EPOCHS = 1_000_000, 2048, 2
_ROUNDS_PER_CHECKPOINT = 5
# The input that marks a position which only the seat to flip for the ball has noted.
_READY = 2


def train(options: argparse.Namespace) -> None:
    folder: Path = options.folder
    read = [file for file in (options.start, options.against) if file]
    outputs = Outputs(read, ledger=user_ledger())
    outputs.check(folder / "weights.npz")
    folder.mkdir(parents=True, exist_ok=True)
    rival = [read_weights(options.against)] if options.against else []
    fresh = fresh_weights(np.random.default_rng(options.seed))
    fitter = Fitter(read_weights(read[0]) if read else fresh)
    first, rounds = _resume(folder, fitter), math.ceil(options.games / _GAMES_PER_ROUND)
    inputs, targets = (
        np.empty((_REPLAY_SIZE, INPUTS), np.float32),
        np.empty(_REPLAY_SIZE, np.float32),
    )
    noted = 0
    for number in range(first, rounds):
        done, chance = number / rounds, np.random.default_rng([options.seed, number])
        networks = networks_of(fitter.parts["mean"], *rival)
        play = partial(_play_deck, networks, f"{options.seed} {number}", 0.7 - 0.2 * done)
        before = noted
        for _, (rows, values) in Threads(options.threads).map(play, _DECKS_PER_ROUND, 1):
            places = np.arange(noted, noted := noted + len(rows)) % _REPLAY_SIZE
            inputs[places], targets[places] = rows, values
        rate = options.rate * (0.02 + 0.98 * (1 - done) ** 1.5)
        # After a resume the few rows at hand would be overfitted.
        steps = (
            _EPOCHS * (noted - before) // _BATCH if not first or noted > _REPLAY_SIZE // 2 else 0
        )
        batches = chance.integers(min(noted, _REPLAY_SIZE), size=(steps, _BATCH))
        errors = [fitter.step(inputs[at], targets[at], rate) for at in batches]
        if (number + 1) % _ROUNDS_PER_CHECKPOINT == 0 or number + 1 == rounds:
            _save(folder, fitter, number + 1, outputs)
            error = math.sqrt(sum(errors) / max(1, len(errors)))
            games, minutes = (number + 1) * _GAMES_PER_ROUND, time.process_time() / 60
            print(f"{games:,} games, error {error:.4f}, {minutes:.1f} CPU minutes", file=sys.stderr)


def _play_deck(networks: Array, seed: str, decay: float, numbers: range) -> tuple[Array, Array]:
    chance = Random(f"{seed} {numbers.start}")
    # A challenger has only one deck to beat its rival on.
    codec = codec_for(Deck.builtin(), Rules()) if len(networks) > 1 else training_codec(chance)
    room = 100 * _GAMES_PER_DECK + ROWS_PER_GAME
    inputs, targets = np.empty((room, INPUTS), np.float32), np.empty(room, np.float32)
    known = networks, codec.configs, analyse_deck(codec), as_seed(chance.getrandbits(64))
    rows, _ = play_games(*known, _GAMES_PER_DECK, decay, inputs, targets)
    inputs, targets = inputs[:rows], targets[:rows]
    if len(networks) == 1:
        balance(targets, inputs[:, _READY] == 0)
    return inputs, targets


def _save(folder: Path, fitter: Fitter, rounds: int, outputs: Outputs) -> None:
    arrays = {
        f"{p} {name}": each for p, part in fitter.parts.items() for name, each in part.items()
    }
    file = io.BytesIO()
    np.savez(file, rounds=rounds, **arrays)
    write_whole(folder / "checkpoint.npz", file.getvalue())
    outputs.check(weights := folder / "weights.npz")
    write_weights(weights, fitter.parts["mean"])
    outputs.claim(weights)


def _resume(folder: Path, fitter: Fitter) -> int:
    """Load the folder's checkpoint, if it has one, and say how many rounds are done."""
    if not (folder / "checkpoint.npz").exists():
        return 0
    with np.load(folder / "checkpoint.npz") as file:
        for title, part in fitter.parts.items():
            part.update({name: file[f"{title} {name}"] for name in part})
        return int(file["rounds"])


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m draft_fusion.bots.training",
        description="Train the value network. Run the same command again to resume.",
    )
    parser.add_argument("folder", type=Path, help="gets weights.npz and checkpoint.npz")
    parser.add_argument("--games", type=int, default=750_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rate", type=float, default=0.001, help="the learning rate at the start")
    parser.add_argument("--threads", type=int, help="one a core by default")
    parser.add_argument("--start", type=Path, help="weights to train further")
    parser.add_argument(
        "--against", type=Path, help="weights to start from, and to learn only how to beat"
    )
    try:
        train(parser.parse_args())
    except DraftFusionError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
