"""The parts of the page, each with a few words on how to read it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from draft_fusion.art import Look, card_svg
from draft_fusion.cards import Card, Colour
from draft_fusion.locales import Text
from draft_fusion.workshop.balance.comparison import Difference
from draft_fusion.workshop.balance.findings import FAIR, FAIR_MATCHUP, FAIR_WORTH, VERDICTS
from draft_fusion.workshop.balance.page.charts import (
    Scale,
    around,
    bars,
    figure,
    from_zero,
    histogram,
)
from draft_fusion.workshop.balance.page.markup import Element, Markup
from draft_fusion.workshop.balance.readings import TOPICS, Reading
from draft_fusion.workshop.balance.report import Report

_SHOWN_ENDS = 3
_SECTION_OF = {"matchups": "coaches", "worths": "rookies", "picks": "rookies"}


class Sections:
    """Iterates as each section's id, its title and its content."""

    def __init__(self, report: Report, language: str) -> None:
        self._report, self._readings = report, report.first.readings
        self._deck = report.first.variant.deck
        self._look = Look(language=language, simple=report.first.variant.rules.simple)

    def __iter__(self) -> Iterator[tuple[str, Text, list[object]]]:
        for key, title, content in (
            ("findings", Text("What the games show"), self._findings()),
            ("comparison", Text("A compared with B"), self._comparison()),
            ("home", Text("Who starts"), self._home()),
            ("coaches", Text("The Coaches"), self._coaches()),
            ("rookies", Text("The Rookies"), self._rookies()),
            ("moves", Text("The moves"), self._moves()),
            ("positions", Text("The positions"), self._positions()),
            ("game", Text("How a game goes"), self._game()),
            ("skill", Text("Skill and luck"), self._skill()),
            ("reading", Text("How to read this"), self._reading()),
        ):
            if parts := list(content):
                yield key, title, parts

    def _lead(self, text: Text) -> Element:
        bot = Element("span", Text("Bot: {bot}", bot=self._report.bot), class_="bot")
        return Element("p", text, " ", bot, class_="lead")

    def _scores(self, topic: str, fair: tuple[float, float]) -> Element | None:
        readings = self._readings[topic].values()
        return bars(TOPICS[topic], readings, around(fair, readings))

    def _amounts(self, topic: str) -> Element | None:
        readings = self._readings[topic].values()
        return bars(TOPICS[topic], readings, from_zero(readings))

    def _cards(self, cards: Sequence[tuple[Card, Reading]]) -> Element:
        drawn = (
            Element(
                "figure",
                Markup(card_svg(card, self._look)),
                Element("figcaption", figure(reading.estimate, reading.unit)),
            )
            for card, reading in cards
        )
        return Element("div", drawn, class_="cards")

    def _findings(self) -> Iterator[object]:
        items = (
            Element(
                "li",
                Element("a", VERDICTS[verdict], href=f"#{_SECTION_OF.get(topic, topic)}"),
                Element("span", text),
                class_=verdict,
            )
            for topic, verdict, text in self._report.findings
        )
        yield Element("ul", items, class_="findings")

    def _comparison(self) -> Iterator[object]:
        if not self._report.second:
            return
        yield self._lead(
            Text(
                "A and B were played on the same deals. A difference is marked as real only if "
                "chance cannot explain it, even with so many figures compared. Rookies are listed "
                "only where they really differ. The rest of the report is about A."
            )
        )
        listed = [
            d for d in self._report.differences if d.real or d.topic not in ("worths", "picks")
        ]
        for topic, group in groupby(listed, lambda difference: difference.topic):
            headings = (TOPICS[topic], "A", "B", "A − B")
            head = Element("tr", (Element("th", words, scope="col") for words in headings))
            body = Element("tbody", map(_difference, group))
            yield Element("table", Element("thead", head), body, class_="compared")

    def _home(self) -> Iterator[object]:
        yield self._lead(
            Text(
                "Home is the side that attacks first. Between equal players a fair game gives it "
                "50%. Any other rows replay the same deals with one house rule changed."
            )
        )
        yield self._scores("home", FAIR)

    def _coaches(self) -> Iterator[object]:
        yield self._lead(
            Text(
                "How each Coach does, together with the Star of the same colour. Games at home "
                "and away count equally. The shaded band is fair."
            )
        )
        scores = self._readings["coaches"]
        cards = self._cards([(self._deck.coaches[Colour(c)], r) for c, r in scores.items()])
        charts = Element(
            "div", self._scores("coaches", FAIR), self._scores("matchups", FAIR_MATCHUP)
        )
        yield Element("div", cards, charts, class_="pair")

    def _rookies(self) -> Iterator[object]:
        worths, picks = self._readings["worths"], self._readings["picks"]
        if not worths:
            if picks:
                yield self._lead(Text("How often a Rookie is picked shows only the bot's taste."))
                yield self._amounts("picks")
            return
        yield self._lead(
            Text(
                "Each Rookie was handed to a team as its first player, wanted or not. Its worth is "
                "how many more games in 100 that team won than a team handed an average Rookie. "
                "Where two black lines overlap, the order of the two may be chance."
            )
        )
        ranked = [(self._deck[card_id], reading) for card_id, reading in worths.items()]
        ends = (
            (Text("Worth the most"), ranked[:_SHOWN_ENDS]),
            (Text("Worth the least"), ranked[-_SHOWN_ENDS:]),
        )
        halves = (Element("div", Element("h3", title), self._cards(end)) for title, end in ends)
        yield Element("div", halves, class_="pair")
        beside = (TOPICS["picks"], [picks[card_id] for card_id in worths]) if picks else None
        yield bars(TOPICS["worths"], worths.values(), around(FAIR_WORTH, worths.values()), beside)

    def _moves(self) -> Iterator[object]:
        if self._readings["moves"]:
            yield self._lead(
                Text(
                    "How often each move is made, by both sides together. A move that is hardly "
                    "used costs too much or brings too little."
                )
            )
            yield self._amounts("moves")

    def _positions(self) -> Iterator[object]:
        yield self._lead(
            Text("Where the shots come from, and how many go in. Positions 1 and 5 are the wings.")
        )
        scoring = bars(TOPICS["scoring"], self._readings["scoring"].values(), Scale(0, 1, 0))
        yield Element("div", self._amounts("shots"), scoring, class_="pair")

    def _game(self) -> Iterator[object]:
        yield self._lead(Text("The average game. A possession is one attack by one side."))
        tiles = (
            Element("div", Element("dt", label), Element("dd", figure(estimate, unit)))
            for label, estimate, unit, _ in self._readings["game"].values()
        )
        yield Element("dl", tiles, class_="tiles")
        charts = (histogram(TOPICS[t], self._readings[t]) for t in ("lengths", "margins"))
        yield Element("div", charts, class_="pair")

    def _skill(self) -> Iterator[object]:
        if readings := self._readings["skill"]:
            words = Text(
                "Unequal bots meet on the same deals, once from each seat. Pure luck would give "
                "50%, pure skill 100%. The bot called random plays any legal move; rookie knows "
                "a few rules of thumb."
            )
            yield Element("p", words, class_="lead")
            yield bars(TOPICS["skill"], readings.values(), Scale(0, 1, 0.5))

    def _reading(self) -> Iterator[object]:
        notes = (
            Text("A score counts a draw as half a win. ± marks the 95% interval."),
            Text(
                "The interval is the black line on a bar. Of twenty such lines, about nineteen "
                "cover the true figure. Four times the games make it half as long."
            ),
            Text(
                "Among many figures, a few look odd by luck. The findings allow for that, and "
                "name a fault only when it is beyond chance."
            ),
            Text(
                "Bots are not people. A card may do better or worse in other hands, so try any "
                "change at the table too."
            ),
        )
        yield Element("ul", (Element("li", note) for note in notes), class_="notes")


def _difference(difference: Difference) -> Element:
    first, second = difference.first, difference.second
    mark = Element("mark", Text("real")) if difference.real else None
    return Element(
        "tr",
        Element("th", first.label, " ", mark, scope="row"),
        Element("td", figure(first.estimate, first.unit)),
        Element("td", figure(second.estimate, second.unit)),
        Element("td", figure(difference.change, difference.unit)),
        class_="real" if difference.real else "chance",
    )
