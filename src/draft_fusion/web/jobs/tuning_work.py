"""The tuner's jobs. Each answers in every language, so that a reader can change theirs."""

from collections.abc import Collection, Iterator

from draft_fusion.cards import Coach, Deck
from draft_fusion.game.rules import Rules
from draft_fusion.locales import LANGUAGES
from draft_fusion.table.protocol.messages import Json
from draft_fusion.web.jobs.worker import Report
from draft_fusion.web.jobs.workshop_work import DeckWithRules, counting, spare_cores
from draft_fusion.workshop import tuning
from draft_fusion.workshop.tuning import summary
from draft_fusion.workshop.tuning.changes import owner_of

# About a second of one core.
_ESTIMATE_GAMES = 50_000


def estimate(before: Deck, after: Deck, rules: Rules, report: Report) -> dict[str, Json]:
    """Always on the same deals, so that only an edit moves a figure."""
    found = tuning.estimate(
        before, after, rules, seed=0, games=_ESTIMATE_GAMES, workers=spare_cores()
    )
    return {language: found.to_json(language) for language in LANGUAGES}


def tune(
    subject: DeckWithRules,
    locks: Collection[str],
    games: int | None,
    seed: int | None,
    report: Report,
) -> dict[str, Json]:
    found = tuning.tune(
        subject.deck,
        subject.rules,
        locks=locks,
        games=games,
        seed=seed,
        workers=spare_cores(),
        progress=counting(report, tuning.STEPS),
    )
    return {language: _proposal(found, language) for language in LANGUAGES}


def _proposal(found: tuning.Tuning, language: str) -> Json:
    content = found.to_json(language)
    for listed, change in zip(content["changes"], found.changes, strict=True):
        listed["line"] = summary.change_line(found, listed["number"]).render(language)
        listed["edits"] = list(_edits(found.original, change))
    return content | {
        "scores": [score.render(language) for score in summary.coach_lines(found)],
        "provenance": summary.provenance(found).render(language),
    }


def _edits(deck: Deck, change: tuning.Change) -> Iterator[Json]:
    """What a page sends to accept the change."""
    for row in change.rows:
        card, bonus = owner_of(deck, row)
        cell = {"card": card.id, "column": change.column, "old": change.old, "new": change.new}
        yield cell | {"bonus": bonus - 1} if bonus else cell
        if isinstance(card, Coach) and card.text:
            yield {"card": card.id, "column": "text", "old": card.text, "new": ""}
