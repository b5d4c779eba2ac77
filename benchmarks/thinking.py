"""How long each searching level thinks, on one core: `python benchmarks/thinking.py`."""

import time
from statistics import median

from draft_fusion import Game
from draft_fusion.bots import make_bot

GAMES = 20


def seconds_a_move(name, seed):
    game, bot = Game(seed=seed), make_bot(name, seed)
    while game.to_move:
        view, start = game.view(game.to_move[0]), time.perf_counter()
        move = bot.choose(view)
        if len(view.legal_moves) > 1:
            yield time.perf_counter() - start
        game.play(move)


def main():
    for name in ("pro", "veteran", "legend"):
        list(seconds_a_move(name, GAMES))  # loads the compiled code
        times = [1000 * each for seed in range(GAMES) for each in seconds_a_move(name, seed)]
        print(f"{name}: median {median(times):.1f} ms, slowest {max(times):.1f} ms of {len(times)}")


if __name__ == "__main__":
    main()
