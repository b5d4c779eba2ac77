"""What a child is asked over many games, and what an adult can do with their names."""

import asyncio
import random
import time
from collections import Counter
from types import SimpleNamespace

import pytest

from draft_fusion import Game
from draft_fusion.game.scaling import pair
from draft_fusion.table import deals, metadata
from draft_fusion.table.children import keeping, new_games
from draft_fusion.table.children.family import Family, Work
from draft_fusion.table.children.learning import DAY, every_sum
from draft_fusion.table.protocol import outgoing as out
from draft_fusion.table.storage import SavedChildren
from tests.table.host import Host
from tests.table.test_types import check

DEALT = {"mode": "simple", "draft": False}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It starts at noon. Decks and deals are seeded."""
    rng, clock = random.Random(1), SimpleNamespace(now=20_000 * DAY + DAY // 2)
    # Not for everybody: a first compile names files at random, and would change the deals.
    seeded = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
    for module in deals, metadata:
        monkeypatch.setattr(module, "secrets", seeded)
    monkeypatch.setattr(new_games, "random", SimpleNamespace(Random=lambda: rng))

    def tick():
        clock.now += 0.01
        return clock.now

    monkeypatch.setattr(time, "time", tick)
    return clock


def begin(me, name="Panni", baskets=5, **options):
    options = {"rules": DEALT | {"baskets": baskets}, "sums_to": 10} | options
    return me.new("computer", names={"home": name}, sums={"home": True}, **options)


async def play(me, table, misses=lambda question: 0):
    """Answers whatever is asked. Gives the questions, and the last state."""
    asked = []
    async with me.socket(table) as state:
        while state["questions"] or state["table"]["status"] != "over":
            new = [q for q in state["questions"] if q["key"] not in [a["key"] for a in asked]]
            for question in new:
                asked.append(question)
                where = {"side": question["side"], "key": question["key"]}
                me.send("answered", **where, misses=misses(question), outcome="solved")
            if state["moves"] and not state["questions"]:
                me.send("move", n=state["n"], move=state["moves"][0]["move"])
                await me.next("ack")
            state = await me.next("state")
    return asked, state


def sum_in(question):
    answer = question["answer"]
    return pair(*answer["terms"]) if answer["kind"] == "addition" else None


def throws(asked):
    return [sum_in(question) for question in asked if "throw" in question["key"]]


async def children(me, **query):
    found = (await me.ask("GET children", **query))["children"]
    check(list[out.Child], found)
    return {child["name"]: child for child in found}


async def rematch(me, table):
    async with me.socket(table):
        me.send("rematch")
        return (await me.next("state"))["table"]["rematch"]["id"]


@pytest.mark.parametrize("limit", [10, 20])
def test_a_dozen_rematches_can_bring_every_sum_and_favour_no_number(limit):
    async def use(me):
        possible, met, table = set(), [], await begin(me, sums_to=limit)
        for _ in range(12):
            asked, _ = await play(me, table)
            met += filter(None, map(sum_in, asked))
            deck = Game.from_json(await me.ask(f"GET tables/{table}/record")).deck
            values = {n for card in deck.rookies for n in (card.icons.shot, card.icons.defence)}
            possible |= {pair(card.roll, value) for card in deck.rookies for value in values}
            table = await rematch(me, table)
        assert possible == {*every_sum(limit)}
        assert max(Counter(n for terms in met for n in {*terms}).values()) <= 0.4 * len(met)
        grid = (await children(me))["Panni"]["grid"]
        assert grid["known"] == sorted(map(list, {*met}))
        assert limit == 20 or grid["mastered"] == [10]

    asyncio.run(use(Host()))


def test_missed_sums_come_back_more_often_and_stop_once_learnt(clock):
    hard = {(4, 3), (5, 4), (6, 2)}

    async def days(me, count, misses):
        asked = []
        for _ in range(count):
            clock.now += DAY
            questions, end = await play(me, table := await begin(me), misses)
            assert len(throws(questions)) <= 3
            assert sum(end["view"]["points"].values()) == 10, "free throws change no score"
            asked += questions
            await me.ask(f"DELETE tables/{table}", status=204)
        return asked

    async def use(me):
        asked = await days(me, 12, lambda question: int(sum_in(question) in hard))
        met = Counter(filter(None, map(sum_in, asked)))
        rest = [met[terms] for terms in every_sum(10) if terms not in hard]
        assert min(met[terms] for terms in hard) > 2 * sum(rest) / len(rest)
        assert {*map(tuple, (await children(me))["Panni"]["grid"]["shaky"])} == hard

        assert {*throws(await days(me, 1, lambda question: 0))} == hard
        assert throws((await play(me, await begin(me)))[0]) == [], "they rest until tomorrow"
        assert len((await children(me))["Panni"]["grid"]["shaky"]) == 3
        assert {*throws(await days(me, 1, lambda question: 0))} == hard
        assert throws(await days(me, 2, lambda question: 0)) == []
        assert (await children(me))["Panni"]["grid"]["shaky"] == []

    asyncio.run(use(Host()))


def test_a_day_ends_at_the_childs_own_midnight(clock):
    async def use(me):
        async def game(misses):
            table = await begin(me, baskets=1, utc_offset=11 * 60)
            return throws((await play(me, table, misses))[0])

        await game(lambda question: int(question["key"].endswith("attacked")))
        missed = await game(lambda question: 0)
        clock.now += 2 * 3600
        assert missed[-1] in await game(lambda question: 0)

    asyncio.run(use(Host()))


def test_the_extra_questions_follow_the_match():
    async def use(me):
        assert {q["answer"]["kind"] for q in (await play(me, await begin(me)))[0]} == {
            "addition",
            "comparison",
        }
        table = await begin(me, baskets=12, extra=["need", "difference"])
        asked, end = await play(me, table)
        game = Game.from_json(await me.ask(f"GET tables/{table}/record"))
        shots = [(n, e) for n in range(end["n"] + 1) for e in game.events_of(n)]
        outcomes = {n: event for n, event in shots if event.kind in ("scored", "stopped")}
        for n, shot in outcomes.items():
            own = {q["answer"]["kind"]: q["answer"]["terms"] for q in asked if q["n"] == n}
            assert ("difference" in own) == (shot.attack != shot.defence)
            if "need" in own:
                assert [*own][:3] == ["need", "addition", "comparison"]
                (value, enough), roll = own["need"], own["addition"][0]
                assert value < enough <= 10
                assert (shot.kind == "stopped") == (value + roll >= enough)
        tally = end["tallies"]["home"]
        assert tally["needs"]["first_try"] > 0 < tally["differences"]["first_try"]

    asyncio.run(use(Host()))


def test_names_are_added_renamed_merged_and_removed_and_only_removing_loses_anything():
    async def use(me):
        async def change(path, status=204, **body):
            await me.ask(f"POST children{path}", body, status)

        async def games():
            return {name: child["games"] for name, child in (await children(me)).items()}

        for _ in range(2):
            await change("", name="Panni", level=20)
        await change("", 400, name=" \u200b")
        tables = {name: await begin(me, name, 1) for name in ("Panni", "Pani", "Bence", "")}
        for table in tables.values():
            await play(me, table)
        assert await games() == {"Panni": 1, "Pani": 1, "Bence": 1, "First player": 1}
        before = await children(me)
        assert len({child["badge"] for child in before.values()}) == 4

        await change("/rename", 400, name="Pani", to="panni")
        await change("/merge", 400, name="Pani", into="PANI")
        await change("/merge", name="Panni", into="Pani")
        await change("/remove", 404, name="Panni")
        await change("/rename", name="Pani", to="Anna")
        await play(me, await rematch(me, tables["Panni"]))
        await play(me, await begin(me, "Első játékos", 1))
        assert await games() == {"Anna": 3, "Bence": 1, "First player": 2}
        anna = (await children(me))["Anna"]
        assert (anna["badge"], anna["level"]) == (before["Pani"]["badge"], 20)

        await change("", name="Panni")
        await change("/remove", name="Bence")
        await change("", name="Bence")
        assert await games() == {"Anna": 3, "First player": 2, "Panni": 0, "Bence": 0}
        assert len((await me.ask("GET tables"))["tables"]) == 6

        own = (await keeping.read(me.lobby, "me")).family
        other = Family.model_validate_json(own.model_dump_json())
        other.remove("Anna")
        other.add("Dani", 10)
        own.join(other)
        assert [(c.name, len(c.games)) for c in own.children if c.name in ("Anna", "Dani")] == [
            ("Anna", 3),
            ("Dani", 0),
        ]

    asyncio.run(use(Host()))


def test_joining_follows_a_renamed_child_and_mixes_up_no_two_who_began_without_a_name():
    def family(name, *games):
        made = Family()
        made.add("First player", None)
        made.child("First player").games.update(dict.fromkeys(games, Work()))
        made.rename("First player", name)
        return made

    own = family("Anna", "a")
    for other in family("Bence", "b"), family("First player", "c"), family("Anni", "a", "d"):
        own.join(other)
    games = {child.name: "".join(child.games) for child in own.children}
    assert games == {"Anna": "ad", "Bence": "b", "First player": "c"}


def test_a_game_whose_answers_cannot_be_kept_is_not_deleted(monkeypatch):
    async def use(me):
        await play(me, table := await begin(me, baskets=1))
        monkeypatch.setattr(keeping, "MAX_BYTES", 10)
        refused = await me.ask(f"DELETE tables/{table}", status=429)
        assert "Remove a child" in refused["error"]["message"]
        me.lobby.storage.children["me"] = SavedChildren(0, "{")
        await play(me, await begin(me, baskets=1))
        assert len((await me.ask("GET tables"))["tables"]) == 2

    asyncio.run(use(Host()))
