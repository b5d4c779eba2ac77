"""Tells a fault that repeats once, with its rows."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from draft_fusion.cards import Problem
from draft_fusion.locales import Joined, Text

_MOST_LISTED = 12
_MOST_VALUES = 4


def listed(items: Iterable[object], most: int = _MOST_LISTED) -> Text:
    every = list(items)
    return Joined(every if len(every) <= most else [*every[:most], "…"])


def row_list(rows: Sequence[int]) -> Text:
    """“rows 2–9, 12”, from rows that count from 1."""
    runs = ([row for _, row in run] for _, run in groupby(enumerate(rows), lambda r: r[1] - r[0]))
    spans = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    if len(rows) == 1:
        return Text("row {row}", row=rows[0])
    return Text("rows {rows}", rows=Joined(spans))


def told_once(
    problems: Sequence[Problem],
    place: Callable[[Sequence[int], str | None], Text],
    part: Callable[[int], Hashable] = lambda row: None,
) -> list[Problem]:
    """One problem for those that differ only in their row and their value.

    `place` words some rows of one column, all in the same `part` of the file.
    """
    groups: dict[Hashable, list[Problem]] = {}
    for n, problem in enumerate(problems):
        rest = tuple(str(value) for name, value in problem.cause.values.items() if name != "value")
        key = (part(problem.row), problem.column, problem.cause.message, rest) if problem.row else n
        groups.setdefault(key, []).append(problem)
    merged = []
    for first, *others in groups.values():
        rows = sorted({problem.row for problem in (first, *others) if problem.row})
        _, *values = dict.fromkeys(
            problem.cause.values.get("value") for problem in (first, *others)
        )
        cause = first.cause
        if values:
            cause = Text(
                "{cause} (likewise: {values})", cause=cause, values=listed(values, _MOST_VALUES)
            )
        merged.append(
            replace(first, cause=cause, cell=place(rows, first.column)) if rows else first
        )
    return merged
