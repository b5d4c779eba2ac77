"""The server is killed at random moments of play. No acknowledged move is lost or doubled."""

import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import WebSocketException

from tests.web.servers import PATIENCE, free_port, health, wait_for
from tests.web.visitors import over

KILLS = 50


class Player:
    """Plays game after game as fast as it can, and resends a move that got no answer."""

    def __init__(self, visitor, kind, seed):
        self.visitor, self.kind, self.rng = visitor, kind, random.Random(seed)
        self.acknowledged, self.table, self.unanswered = {}, None, None
        self.furthest = self.resent = 0

    def play_until_cut_off(self, playing):
        with suppress(WebSocketException, httpx.TransportError, ConnectionError):
            while True:
                self.play_out(playing)

    def play_out(self, playing):
        if self.table is None:
            self.table, self.furthest = self.visitor.new(self.kind), 0
            self.acknowledged[self.table] = []
        socket = self.visitor.sit(self.table)
        assert socket.state["n"] >= self.furthest, "a move was shown, then lost"
        if self.unanswered:
            self.resent += 1
            self.send(socket)
            socket.settle()
        while not over(socket.until(lambda s: s["moves"] or s["handover"] or over(s))):
            self.furthest = socket.state["n"]
            if socket.state["handover"]:
                socket.send("look", side=socket.state["handover"])
                socket.until(lambda state: state["moves"])
            self.unanswered = self.rng.choice(socket.state["moves"])["move"], socket.state["n"]
            self.send(socket)
            playing.set()
            socket.next("state")
        socket.close()
        self.table = None

    def send(self, socket):
        answer = socket.offer(*self.unanswered)
        assert answer["type"] == "ack", answer
        self.acknowledged[self.table].append(self.unanswered[0])
        self.unanswered = None

    def check(self):
        self.play_out(threading.Event())
        own = ("home", "away") if self.kind == "shared" else "home"
        for table, acknowledged in self.acknowledged.items():
            stored = self.visitor.get(f"api/tables/{table}/record").json()["moves"]
            assert [move for move in stored if move.startswith(own)] == acknowledged


@pytest.mark.skipif(sys.platform != "linux", reason="forks a process that has compiled code")
@pytest.mark.slow
def test_fifty_kills_lose_and_double_nothing(tmp_path, visit, rng):
    port = free_port()
    server = SimpleNamespace(url=f"http://127.0.0.1:{port}/")
    rates = ("messages_per_second", "messages_per_address", "tables_per_hour")
    limits = [f"{name}=100000" for name in rates]
    command = [sys.executable, Path(__file__).with_name("respawner.py"), str(port), tmp_path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

    with ThreadPoolExecutor(4) as pool, subprocess.Popen(command + limits, **pipes) as respawner:

        def start():
            print(file=respawner.stdin, flush=True)
            process = int(respawner.stdout.readline())
            wait_for(lambda: health(server.url).get("ready"), PATIENCE)
            return process

        process = start()
        kinds = ("shared", "shared", "computer", "computer")
        players = [Player(visit(server), kind, seed) for seed, kind in enumerate(kinds)]
        for _ in range(KILLS):
            playing = threading.Event()
            games = [pool.submit(player.play_until_cut_off, playing) for player in players]
            in_play = playing.wait(60)
            time.sleep(rng.uniform(0, 0.15))
            os.kill(process, signal.SIGKILL)
            for game in games:
                game.result()
            assert in_play
            process = start()

        for player in players:
            player.check()
    assert sum(player.resent for player in players) >= KILLS // 2
