"""Figures that know their own error.

Each keeps what every group of deals added to its error. Two figures from the same deals then
subtract group by group, so that the luck they share cancels.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import TypeVar

import numpy as np

from draft_fusion.engine.runtime.layout import Array

K = TypeVar("K")

# The chance that an interval misses, and that a family of tests calls any accident real.
RISK = 0.05
# What has not come up in n tries may yet have a chance of about 4 in n: two errors of 2 in n.
_UNSEEN = 2.0


@dataclass(frozen=True, eq=False)
class Estimate:
    """`value` is NaN where nothing was seen. It cannot lie outside `least` to `most`."""

    value: float
    residues: Array
    # Variance allowed for the unseen, so that few or unanimous games never look certain.
    doubt: float
    least: float
    most: float

    @property
    def known(self) -> bool:
        return not math.isnan(self.value)

    @property
    def error(self) -> float:
        groups = len(self.residues)
        return math.sqrt(math.fsum(self.residues**2) * groups / (groups - 1) + self.doubt)

    @property
    def low(self) -> float:
        return max(self.least, self.value - self.reach(RISK))

    @property
    def high(self) -> float:
        return min(self.most, self.value + self.reach(RISK))

    def reach(self, risk: float) -> float:
        """How far the truth may be from `value`, at this risk of its being further."""
        return _student(risk, len(self.residues) - 1) * self.error

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(
            self.value - other.value,
            self.residues - other.residues,
            self.doubt + other.doubt,
            self.least - other.most,
            self.most - other.least,
        )

    def opposite(self) -> "Estimate":
        """The other side's share."""
        return replace(self, value=1 - self.value, residues=-self.residues)

    def to_json(self) -> dict[str, float] | None:
        return {"value": self.value, "low": self.low, "high": self.high} if self.known else None


def rate(amounts: Array, tries: Array, *, most: float = math.inf) -> Estimate:
    """So much a try, from both counts in each group."""
    count = int(tries.sum())
    if count == 0:
        return Estimate(math.nan, np.zeros(len(tries)), math.inf, 0.0, most)
    value = float(amounts.sum()) / count
    doubt = (_UNSEEN * max(1.0, value) / count) ** 2
    return Estimate(value, (amounts - value * tries) / count, doubt, 0.0, most)


def share(hits: Array, tries: Array) -> Estimate:
    return rate(hits, tries, most=1.0)


def mean(parts: Sequence[Estimate]) -> Estimate:
    """Of figures of one kind, each counting the same."""
    return replace(
        parts[0],
        value=math.fsum(part.value for part in parts) / len(parts),
        residues=sum(part.residues for part in parts) / len(parts),
        doubt=sum(part.doubt for part in parts) / len(parts) ** 2,
    )


def real(family: Mapping[K, Estimate], low: float, high: float | None = None) -> set[K]:
    """Those that lie beyond chance from `low`, or outside `low` to `high`, by Holm's method."""
    top = low if high is None else high
    gaps = {key: max(low - e.value, e.value - top) for key, e in family.items() if e.known}
    found: set[K] = set()
    for key in sorted(gaps, key=lambda key: -gaps[key] / family[key].error):
        if gaps[key] <= family[key].reach(RISK / (len(gaps) - len(found))):
            break
        found.add(key)
    return found


def beyond(estimate: Estimate, low: float, high: float | None = None) -> bool:
    """`real`, for a figure that is tested alone."""
    return bool(real({None: estimate}, low, high))


def within(estimates: Iterable[Estimate], low: float, high: float) -> bool:
    return all(e.known and low <= e.low and e.high <= high for e in estimates)


def _student(risk: float, freedom: int) -> float:
    """Student's two-sided critical value, by Fisher's series: good from some tens of degrees."""
    z = NormalDist().inv_cdf(1 - risk / 2)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
