"""The Workshop's jobs. The worker imports this, so it imports no routes."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from draft_fusion.cards import Deck
from draft_fusion.cards.pictures import Picture, Slot
from draft_fusion.locales import LANGUAGES
from draft_fusion.web.jobs.worker import Report

if TYPE_CHECKING:
    from draft_fusion.bots.workers import Workers
    from draft_fusion.game.rules import Rules
    from draft_fusion.workshop import balance as balancing
    from draft_fusion.workshop.printing import PrintOptions


# A deck is pickled without its pictures, so they travel beside it.
Files = Mapping[str, Picture]


def read(
    path: Path,
    language: str,
    name: str,
    columns: dict[str, str],
    onto: Deck | None,
    known: set[str],
    report: Report,
) -> tuple[Deck | None, Files, dict[str, object]]:
    """The deck, if the file holds one, its new pictures, and what the check has to say."""
    from draft_fusion.workshop.files.reading import examine

    with path.open("rb") as file:
        reading = examine(file, name, columns, onto=onto, known=known)
    return (
        reading.deck,
        reading.deck.picture_files if reading.deck else {},
        reading.to_json(language),
    )


def put_picture(
    path: Path, name: str, deck: Deck, slot: Slot, report: Report
) -> tuple[Deck, Files, dict[str, list[str]]]:
    """The changed deck, the picture, and the warnings in each language."""
    from draft_fusion.workshop.pictures.attaching import attach_one

    changed = attach_one(deck, slot, name, path.read_bytes())
    warnings = {tag: [note.text.render(tag) for note in changed.notes] for tag in LANGUAGES}
    return changed, changed.picture_files, warnings


def export(deck: Deck, files: Files, ending: str, language: str, report: Report) -> bytes:
    from draft_fusion.workshop.files import export_deck

    return export_deck(deck.with_pictures(deck.pictures, files), f"deck.{ending}", language)


def print_deck(
    deck: Deck, files: Files, form: str, options: "PrintOptions", report: Report
) -> bytes:
    from draft_fusion.workshop.printing import deck_pdf, png_zip, tabletop_files
    from draft_fusion.workshop.printing.typeset import zipped

    deck = deck.with_pictures(deck.pictures, files)
    if form == "tabletop":
        return zipped(tabletop_files(deck, options, report))
    return deck_pdf(deck, options) if form == "pdf" else png_zip(deck, options, report)


class DeckWithRules(NamedTuple):
    """A deck under some house rules. The built-in deck has no name."""

    deck: Deck
    rules: "Rules"
    name: str | None


@dataclass(frozen=True)
class LocalReport:
    """A balance report in one language."""

    summary: dict[str, object]
    page: bytes
    figures: bytes


def spare_cores() -> "Workers":
    """One core is left to the live tables."""
    from draft_fusion.bots.workers import Threads, cores

    return Threads(max(1, cores() - 1))


def counting(report: Report, total: int) -> Callable[[int], None]:
    """Turns “so many more are done” into a share of the total."""
    done = 0

    def advance(more: int) -> None:
        nonlocal done
        done += more
        report(done / total)

    return advance


def balance(
    subject: DeckWithRules, against: DeckWithRules | None, games: int | None, report: Report
) -> dict[str, LocalReport]:
    """Every language at once, so that the reader can change theirs without more games."""
    from draft_fusion.workshop.balance import Trial, Variant, report_html

    trial = Trial(Variant(*subject), against=Variant(*against) if against else None, games=games)
    found = trial.run(workers=spare_cores(), progress=counting(report, trial.total_games))
    return {
        language: LocalReport(
            _summary(found, language),
            report_html(found, language).encode(),
            json.dumps(found.to_json(language), indent=1).encode(),
        )
        for language in LANGUAGES
    }


def _summary(found: "balancing.Report", language: str) -> dict[str, object]:
    outcomes = filter(None, (found.first, found.second))
    return {
        "tested": [outcome.variant.title.render(language) for outcome in outcomes],
        "findings": [finding.to_json(language) for finding in found.findings],
        "provenance": found.provenance.render(language),
    }
