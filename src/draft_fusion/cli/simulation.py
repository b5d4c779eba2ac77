"""Options for commands that start games: the house rules, and where the games are played."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

import typer

from draft_fusion.bots.workers import Threads, Workers
from draft_fusion.errors import excerpt
from draft_fusion.game.rules import DEFAULTS, HOUSE_RULES, Rules, RulesError
from draft_fusion.locales import Text

MAX_THREADS = 1024


def _usage(name: str) -> str:
    other = HOUSE_RULES[name].other
    number = "HOME,AWAY" if isinstance(DEFAULTS[name], tuple) else "N"
    return f"{name}={number if other is None else str(other).lower()}"


SimpleOption = Annotated[bool, typer.Option("--simple", help="The simple game, for children.")]
RuleOption = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME=VALUE",
        help=f"A house rule, as often as needed: {', '.join(map(_usage, HOUSE_RULES))}.",
    ),
]
SeedOption = Annotated[
    int | None, typer.Option("--seed", help="The same seed gives the same games.")
]
ThreadsOption = Annotated[
    int | None,
    typer.Option("--threads", min=1, max=MAX_THREADS, help="By default, one for each core."),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option(
        "--scheduler", metavar="ADDRESS", help="Play on the Dask cluster with this scheduler."
    ),
]


def chosen_rules(settings: list[str] | None, *, simple: bool = False) -> Rules:
    given: dict[str, object] = {"mode": "simple"} if simple else {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        if not equals:
            raise RulesError(
                Text("Write a house rule as NAME=VALUE, not “{text}”.", text=excerpt(setting))
            )
        given[name.strip().lower().replace("-", "_")] = _value(value.strip().lower())
    return Rules.from_json(given)


def _value(text: str) -> object:
    """A number, a truth value, a pair such as `0,1`, or else a word."""
    with suppress(ValueError, RecursionError):
        values = json.loads(f"[{text}]")
        if values and None not in values:
            return values[0] if len(values) == 1 else tuple(values)
    return text


@contextmanager
def chosen_workers(threads: int | None, scheduler: str | None) -> Iterator[Workers]:
    if scheduler is None:
        yield Threads(threads)
    else:
        from draft_fusion.bots.cluster import Cluster

        with Cluster(scheduler) as cluster:
            yield cluster
