"""How many live tables one server carries: `python benchmarks/tables.py [--tables N] ...`.

It starts `draft-fusion serve` on loopback with its default limits. Every table has two people, each
with a socket and an address of their own, and makes a random legal move every two seconds. A
finished game is followed by a rematch. A reply is the time from sending a move to the next state.
With `--workshop`, a designer meanwhile keeps both of the Workshop's queues busy.
"""

import argparse
import asyncio
import gc
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from itertools import count

import orjson
import psutil
import uvloop
from websockets.asyncio.client import connect

from draft_fusion.bots import LEVELS
from draft_fusion.web.jobs.precompile import warm_engine, warm_level

PAUSE = 2.0
PATIENCE = 30
ADDRESSES = (f"10.{n >> 16}.{n >> 8 & 255}.{n & 255}" for n in count(1))


@dataclass
class Tally:
    seated: int = 0
    all_seated: asyncio.Event = field(default_factory=asyncio.Event)
    replies: list[float] = field(default_factory=list)
    thoughts: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)


class Person:
    def __init__(self, port):
        # The address is only a header, as a proxy would give it. Every connection is to loopback.
        self.port, self.headers = port, {"X-Forwarded-For": next(ADDRESSES)}

    async def request(self, path, body=None):
        data = json.dumps(body) if body else ""
        lines = [f"{'POST' if body else 'GET'} /{path} HTTP/1.0", f"Host: 127.0.0.1:{self.port}"]
        lines += [f"{name}: {value}" for name, value in self.headers.items()]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write("\r\n".join([*lines, f"Content-Length: {len(data)}", "", data]).encode())
        head, _, answer = (await reader.read()).decode().partition("\r\n\r\n")
        writer.close()
        if "set-cookie: " in head:
            self.headers["Cookie"] = head.split("set-cookie: ")[1].split(";")[0]
        if not head.split()[1].startswith("2"):
            raise RuntimeError(answer)
        return json.loads(answer)

    async def sit(self, table, stack):
        url = f"ws://127.0.0.1:{self.port}/api/tables/{table}/socket"
        options = {"proxy": None, "compression": None, "ping_interval": None}
        opening = connect(url, additional_headers=self.headers, open_timeout=PATIENCE, **options)
        self.socket, self.state = await stack.enter_async_context(opening), None
        self.news = asyncio.Event()
        self.reading = asyncio.create_task(self.read())
        stack.callback(self.reading.cancel)
        await self.send("hello", odds=True)
        await self.until(lambda state: state)

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def read(self):
        try:
            async for text in self.socket:
                message = orjson.loads(text)
                if message["type"] == "ping":
                    await self.send("pong")
                elif message["type"] == "state":
                    self.state = message
                    self.news.set()
                elif message["type"] != "ack":
                    raise RuntimeError(message["code"])
            raise RuntimeError("the socket closed")
        finally:
            self.news.set()

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition(self.state):
                if self.reading.done():
                    self.reading.result()
                self.news.clear()
                await self.news.wait()


def over(state):
    return state["table"]["status"] == "over"


async def keep_playing(port, computer, tally, rng):
    people = [Person(port) for _ in range(1 if computer else 2)]
    host, guest = people[0], people[-1]
    for person in people:
        levels = (await person.request("api/hello"))["levels"]
    wish = {"kind": "computer", "level": levels[-1]["name"]} if computer else {"kind": "online"}
    table = (await host.request("api/tables", wish))["id"]
    if not computer:
        wanted = {"purpose": "invite", "base": f"http://127.0.0.1:{port}/"}
        await guest.request(
            "api/codes/accept", await host.request(f"api/tables/{table}/links", wanted)
        )

    # Each first game is played quickly to a random point, so that all phases are always under way.
    hurried, due = rng.randrange(55), None
    while True:
        async with AsyncExitStack() as stack:
            for person in people:
                await person.sit(table, stack)
            while not over(host.state):
                if due is None and (computer or host.state["n"] >= hurried):
                    tally.seated += 1
                    await tally.all_seated.wait()
                    due = time.perf_counter() + rng.uniform(0, PAUSE)
                if due is not None:
                    await asyncio.sleep(due - time.perf_counter())
                    due = max(due + PAUSE, time.perf_counter())
                await make_move(people, tally, rng)
            for person in people:
                await person.send("rematch")
            await host.until(lambda state: state["table"]["rematch"]["id"])
            table = host.state["table"]["rematch"]["id"]


async def make_move(people, tally, rng):
    host = people[0]
    mover = next((person for person in people if person.state["moves"]), None)
    n, started = host.state["n"], time.perf_counter()
    if mover:
        await mover.send("move", n=n, move=rng.choice(mover.state["moves"])["move"])
        await mover.until(lambda state: state["n"] > n)
    if len(people) == 2:
        tally.replies.append(time.perf_counter() - started)
        for person in people:
            await person.until(lambda state: state["n"] > n)
    elif not (host.state["moves"] or over(host.state)):
        await host.until(lambda state: state["moves"] or over(state))
        tally.thoughts.append(time.perf_counter() - started)


async def keep_designing(port, under_way):
    """Tunings and reports by turns, and one quick estimate after another."""
    designer = Person(port)
    deck = (await designer.request("api/hello"))["deck"]
    edit = {"edits": [{"card": "SB", "column": "shot", "new": 16}]}
    edited = (await designer.request(f"api/workshop/decks/{deck}/draft/edits", edit))["key"]

    async def estimate():
        await designer.request("api/workshop/estimates", {"deck": edited, "against": deck})

    async def estimates():
        while True:
            await estimate()

    async def studies():
        # An order that is repeated exactly would get the first one's result.
        for games in count(20_000):
            for kind in ("tunings", "reports"):
                order = {"deck": edited, "games": games}
                job = await designer.request(f"api/workshop/{kind}", order)
                while job["state"] != "done":
                    await asyncio.sleep(0.35)
                    job = await designer.request(f"api/jobs/{job['id']}")
                    if job["error"]:
                        raise RuntimeError(job["error"])

    await estimate()  # compiles, if need be
    under_way.set()
    await asyncio.gather(estimates(), studies())


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def measure(port, server, tables, computers, seconds, workshop):
    tally, games, under_way = Tally(), [], asyncio.Event()

    async def designer():
        try:
            await keep_designing(port, under_way)
        except Exception as error:
            tally.errors[repr(error)] += 1
            under_way.set()

    async def table(number):
        try:
            await keep_playing(port, number >= tables, tally, random.Random(number))
        except Exception as error:
            tally.errors[repr(error)] += 1

    for number in range(tables + computers):
        games.append(asyncio.create_task(table(number)))
        while number - tally.seated - tally.errors.total() >= 16:
            await asyncio.sleep(0.005)
    while tally.seated + tally.errors.total() < len(games):
        await asyncio.sleep(0.1)
    if workshop:
        games.append(asyncio.create_task(designer()))
        await under_way.wait()
    tally.all_seated.set()
    await asyncio.sleep(PAUSE)

    gc.disable()  # A pause of the generator's would count as the server's.
    tally.replies.clear()
    tally.thoughts.clear()
    generator = psutil.Process()
    server.cpu_percent(), generator.cpu_percent()
    workers_before = cpu_seconds(server.children())
    started, memory = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < seconds:
        memory = max(memory, server.memory_info().rss)
        await asyncio.sleep(0.25)
    cuts = statistics.quantiles(tally.replies, n=100)
    figures = {
        "tables": tables,
        "computers": computers,
        "moves_per_second": round(len(tally.replies) / elapsed),
        "median_ms": round(1000 * cuts[49], 1),
        "p99_ms": round(1000 * cuts[98], 1),
        "slowest_ms": round(1000 * max(tally.replies)),
        "slowest_computer_turn_ms": round(1000 * max(tally.thoughts, default=0)),
        "peak_megabytes": round(memory / 1e6),
        "server_cpu_percent": round(server.cpu_percent()),
        "generator_cpu_percent": round(generator.cpu_percent()),
        "jobs_cpu_percent": round(
            100 * (cpu_seconds(server.children()) - workers_before) / elapsed
        ),
        "errors": dict(tally.errors),
    }
    for game in games:
        game.cancel()
    await asyncio.wait(games)
    gc.enable()
    return figures


async def wait_until_ready(port):
    async with asyncio.timeout(600):
        while True:
            with suppress(ConnectionError):
                if (await Person(port).request("health"))["ready"]:
                    return
            await asyncio.sleep(0.2)


def run(tables, computers, seconds, workshop):
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "draft_fusion", "serve", "--no-browser", "--port", "0"]
        with subprocess.Popen([*command, "--data", data], stdout=subprocess.PIPE) as server:
            try:
                port = int(server.stdout.readline().rsplit(b":", 1)[1].strip(b"/\r\n"))
                asyncio.run(wait_until_ready(port))
                process = psutil.Process(server.pid)
                load = measure(port, process, tables, computers, seconds, workshop)
                return uvloop.run(asyncio.wait_for(load, seconds + 600))
            finally:
                server.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tables", type=int, help="between people; by default, the docs' three runs"
    )
    parser.add_argument(
        "--computers", type=int, default=0, help="more, against the strongest level"
    )
    parser.add_argument("--seconds", type=int, default=60, help="measured, once all are seated")
    parser.add_argument(
        "--workshop", action="store_true", help="with tunings, reports and estimates running"
    )
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000) if most > 0 else 10_000, most))
    # So that no run pays for the first compile, in time or in memory.
    warm_engine()
    for level in LEVELS:
        warm_level(level)

    runs = [(100, 0), (1000, 0), (1000, 50)]
    failed = False
    for tables, computers in [(options.tables, options.computers)] if options.tables else runs:
        figures = run(tables, computers, options.seconds, options.workshop)
        print(json.dumps(figures), flush=True)
        failed |= bool(figures["errors"])
    sys.exit(failed)


if __name__ == "__main__":
    main()
