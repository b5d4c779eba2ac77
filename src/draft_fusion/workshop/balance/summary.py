"""The report for a terminal: its findings and its main figures, as plain text."""

import textwrap
from collections.abc import Iterator, Sequence

from draft_fusion.locales import Joined, Text
from draft_fusion.workshop.balance.findings import VERDICTS
from draft_fusion.workshop.balance.readings import TOPICS
from draft_fusion.workshop.balance.report import Report
from draft_fusion.workshop.balance.wording import reach_of, shown, value_of

_TOPICS = ("home", "coaches", "matchups", "worths", "moves", "shots", "scoring", "game", "skill")
_ENDS = 3
_WIDTH = 79


def summary(report: Report, language: str) -> str:
    return "\n".join(_lines(report, language))


def _lines(report: Report, language: str) -> Iterator[str]:
    def wrapped(text: Text, lead: str = "") -> list[str]:
        words = text.render(language)
        return textwrap.wrap(words, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead))

    def row(label: Text, *cells: Text) -> Iterator[str]:
        end = "".join(cell.render(language).rjust(8) for cell in cells)
        *before, last = textwrap.wrap(label.render(language), _WIDTH - 30) or [""]
        yield from (f"  {line}" for line in before)
        yield f"  {last.ljust(_WIDTH - 30)}{end}".rstrip()

    yield from wrapped(report.first.variant.title, "A: " if report.second else "")
    if report.second:
        yield from wrapped(report.second.variant.title, "B: ")
    yield from wrapped(report.provenance)
    yield from wrapped(Text("A score counts a draw as half a win. ± marks the 95% interval."))
    comparison = [f for f in report.findings if f.topic == "comparison"]
    for finding in comparison:
        yield from ("", *wrapped(finding.text))
    for verdict, heading in VERDICTS.items():
        if found := [f for f in report.findings if f.verdict == verdict and f not in comparison]:
            yield from ("", heading.render(language))
            for finding in found:
                yield from wrapped(finding.text, "  - ")
    for topic in _TOPICS:
        readings = list(report.first.readings[topic].values())
        if readings:
            yield from ("", TOPICS[topic].render(language))
        for number, (label, estimate, unit, _) in enumerate(readings):
            if topic != "worths" or not _ENDS <= number < len(readings) - _ENDS:
                yield from row(label, value_of(estimate, unit), reach_of(estimate, unit))
            elif number == _ENDS:
                yield "  …"
    yield from _differences(report, language)


def _differences(report: Report, language: str) -> Sequence[str]:
    lines = [
        line
        for each in report.differences
        if each.real
        for line in textwrap.wrap(
            Joined(
                [Joined([TOPICS[each.topic], each.first.label]), shown(each.change, each.unit)],
                ": ",
            ).render(language),
            _WIDTH,
            initial_indent="  ",
            subsequent_indent="    ",
        )
    ]
    return ["", Text("Real differences, A less B").render(language), *lines] if lines else []
