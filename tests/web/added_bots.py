"""Bots for `serve --bot`, which the bot's own process imports."""

import json
import os
import time
from pathlib import Path


class Moody:
    """Plays its last legal move. The game's length tells it how to go wrong, if at all."""

    def __init__(self):
        self.heard = []

    def on_event(self, event):
        self.heard.append(event.kind)

    def choose(self, view):
        if view.rules.baskets == 2:
            return 1 / 0
        if view.rules.baskets == 3:
            time.sleep(600)
        if view.rules.baskets == 4:
            os._exit(1)
        return view.legal_moves[-1]

    def on_end(self, result, view):
        with Path(os.environ["MOODY_DIARY"]).open("a") as diary:
            print(json.dumps([result, view.side, self.heard]), file=diary)
