"""One thing that a report has to say."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self

from draft_fusion.locales import Joined, Text

_MOST_NAMED = 4

Verdict = Literal["problem", "note", "good"]
VERDICTS: dict[Verdict, Text] = {
    "problem": Text("Needs work"),
    "note": Text("Worth knowing"),
    "good": Text("Looks good"),
}


class _Statement(NamedTuple):
    topic: str
    verdict: Verdict
    text: Text


class Finding(_Statement):
    """Unpacks as topic, verdict and text. The rest are attributes only, so that it stays three."""

    # The ids of those that it is about, the worst first.
    cards: tuple[str, ...] = ()
    # How far from fair, as a share of the games. It orders findings of one verdict.
    size: float = 0
    # In a comparison, the one that it is about: A or B.
    variant: str | None = None

    def __new__(
        cls, topic: str, verdict: Verdict, text: Text, cards: Iterable[str] = (), size: float = 0
    ) -> Self:
        finding = super().__new__(cls, topic, verdict, text)
        finding.cards, finding.size = tuple(cards), size
        return finding

    def of(self, variant: str, label: Text) -> "Finding":
        text = Joined([label, self.text], ": ")
        finding = Finding(self.topic, self.verdict, text, self.cards, self.size)
        finding.variant = variant
        return finding

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {
            "topic": self.topic,
            "verdict": self.verdict,
            "text": self.text.render(language),
            "cards": list(self.cards),
            "variant": self.variant,
        }


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda each: (list(VERDICTS).index(each.verdict), -each.size))


def graded(gross: bool) -> Verdict:
    return "problem" if gross else "note"


def listed(parts: Iterable[Text]) -> Text:
    named = list(parts)
    rest = len(named) - _MOST_NAMED
    more = [Text("and {n} more", n=rest)] if rest > 0 else []
    return Joined([*named[:_MOST_NAMED], *more], "; ")
