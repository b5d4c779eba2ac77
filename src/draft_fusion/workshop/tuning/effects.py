"""What a change to a deck does to one figure."""

from typing import NamedTuple

from draft_fusion.cards import Colour, Deck
from draft_fusion.game.rules import Rules
from draft_fusion.locales import Joined, Text
from draft_fusion.workshop.balance.bands import FAIR, FAIR_WORTH
from draft_fusion.workshop.balance.blame import coaches_play
from draft_fusion.workshop.balance.estimates import Estimate
from draft_fusion.workshop.balance.wording import Unit, card_name, coach_name, shown, star_name


class Effect(NamedTuple):
    """`topic` and `key` are as in a balance report. A new Rookie has no `before` or `change`.

    Where the rules play no bonuses, a colour's score is told as its Star's.
    """

    topic: str
    key: str
    before: Estimate | None
    after: Estimate
    change: Estimate | None
    rules: Rules

    @property
    def fair(self) -> bool:
        low, high = FAIR_WORTH if self.topic == "worths" else FAIR
        return low <= self.after.value <= high

    def label(self, deck: Deck) -> Text:
        if self.topic == "worths":
            return Text("{rookie}, extra wins in 100 games", rookie=card_name(deck[self.key]))
        if self.topic == "coaches" and not coaches_play(self.rules):
            return Text("Score of Star {star}", star=star_name(deck, Colour(self.key)))
        if self.topic == "coaches":
            return Text("Score of Coach {coach}", coach=coach_name(deck, Colour(self.key)))
        return Text("Score of home, who starts")

    def text(self, deck: Deck) -> Text:
        unit = Unit.IN_100 if self.topic == "worths" else Unit.SHARE
        figures = [shown(each, unit) for each in (self.before, self.after) if each]
        return Joined([self.label(deck), Joined(figures, " → ")], ": ")
