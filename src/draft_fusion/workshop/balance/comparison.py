"""Two decks or sets of rules on the same deals: what differs, and what of it is beyond chance."""

from typing import NamedTuple

from draft_fusion.locales import Text
from draft_fusion.workshop.balance.estimates import Estimate, real
from draft_fusion.workshop.balance.readings import Reading, Readings
from draft_fusion.workshop.balance.wording import Unit

# Their averages are compared. Bar by bar, they would only make every other test stricter.
_SPREADS = ("lengths", "margins")


class Difference(NamedTuple):
    """`change` is the first variant's figure less the other's."""

    topic: str
    key: str
    first: Reading
    second: Reading
    change: Estimate
    real: bool

    @property
    def unit(self) -> Unit:
        return Unit.COUNT if self.first.unit == Unit.COUNT else Unit.IN_100


def compare(first: Readings, second: Readings) -> tuple[Difference, ...]:
    """Every figure that both have, Rookies by id. All are one family of tests."""
    # Of home's scores only the ordinary one: the others are under rules of their own.
    first = first | {"home": {"score": first["home"]["score"]._replace(label=Text("all games"))}}
    changes = {
        (topic, key): reading.estimate - second[topic][key].estimate
        for topic, readings in first.items()
        for key, reading in readings.items()
        if topic not in _SPREADS and key in second[topic]
    }
    found = real(changes, 0)
    return tuple(
        Difference(topic, key, first[topic][key], second[topic][key], change, (topic, key) in found)
        for (topic, key), change in changes.items()
    )
