"""This checkout beside another: `python benchmarks/against.py FOLDER`.

FOLDER needs its own .venv, as `python run.py test` makes it. Each side runs its own benchmarks, in
turns. A ratio above 1 means that this checkout is faster.
"""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).parents[1]))

from tests.web.visitors import Visitor

ROUNDS = 15
WORKS = "random games", "batch", "Game with views", "veteran", "legend"
# It times whichever work is named on its input. Turns are short, since a machine's speed drifts.
ENGINE = """
import sys, contenders, speed
from draft_fusion import Game
from draft_fusion.bots import make_bot

game, views = Game(seed=1), []
while game.to_move:
    views.append(game.view(game.to_move[0]))
    game.play(make_bot("playbook", 1).choose(views[-1]))
legend = lambda: (len([make_bot("legend", 1).choose(view) for view in views]), 1)
bouts = [
    contenders.our_match(1),
    contenders.our_batch(2),
    contenders.our_game(views=True),
    contenders.our_search(),
    legend,
]
speed.SECONDS = 0.2
for line in sys.stdin:
    print(speed.rate(bouts[int(line)])[0], flush=True)
"""


def compare_engines(sides):
    def rate(process, work):
        print(work, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    def start(side):
        command = [side / ".venv" / "bin" / "python", "-c", ENGINE]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, cwd=side / "benchmarks", **pipes)

    with start(sides[0]) as ours, start(sides[1]) as theirs:
        for work, name in enumerate(WORKS):
            _, *ratios = (rate(ours, work) / rate(theirs, work) for _ in range(1 + ROUNDS))
            low, middle, high = quantiles(ratios)
            print(f"{name}: {middle:.2f}× (quartiles {low:.2f} and {high:.2f})", flush=True)


def run(checkout, *arguments):
    command = [checkout / ".venv" / "bin" / "python", *arguments]
    return json.loads(subprocess.check_output(command, cwd=checkout / "benchmarks"))


def first_game(checkout):
    """Seconds from a first start, with nothing compiled, until the default opponent has moved."""
    with TemporaryDirectory() as folder:
        command = [checkout / ".venv" / "bin" / "python", "-m", "draft_fusion", "serve"]
        command += ["--no-browser", "--port", "0", "--data", folder]
        environment, start = os.environ | {"DRAFT_FUSION_CACHE": folder}, time.perf_counter()
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as server:
            try:
                player = Visitor(server.stdout.readline().split()[-1].decode())
                socket = player.sit(player.new("computer"))
                while not socket.state["view"]["pick_counts"]["away"]:
                    socket.step(random)
                    socket.until(lambda state: state["moves"])
                seconds = time.perf_counter() - start
                player.close()
                return seconds
            finally:
                server.kill()


def main():
    sides = Path(__file__).resolve().parents[1], Path(sys.argv[1]).resolve()
    compare_engines(sides)
    for side in (*sides, *reversed(sides)):
        print(side, f"a first game after {first_game(side):.1f} s", flush=True)
        print(side, run(side, "tables.py", "--tables", "1000", "--seconds", "20"), flush=True)


if __name__ == "__main__":
    main()
