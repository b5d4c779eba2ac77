"""`deck check` and `deck export`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from draft_fusion.cli.console import complain, speak, words
from draft_fusion.cli.options import (
    DeckOption,
    LanguageOption,
    SumsToOption,
    chosen_deck,
    save,
    scaled,
)
from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.locales import Text

app = typer.Typer(name="deck", help="Check a deck's file, or write one to start from.")

ColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="HEADING=COLUMN",
        help="Which column one of your own headings is, such as Power=shot. Repeat it for more.",
    ),
]


def _matches(options: list[str] | None) -> dict[str, str]:
    if wrong := [option for option in options or () if "=" not in option]:
        raise DraftFusionError(
            Text("--column takes HEADING=COLUMN, not “{value}”.", value=excerpt(wrong[0]))
        )
    return dict(option.rsplit("=", 1) for option in options or ())


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, xlsx, xls, ods, JSON or ZIP.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the deck's rows.")] = False,
    column: ColumnOption = None,
    lang: LanguageOption = None,
) -> None:
    """Read a deck, and list every problem in it with its cell."""
    speak(lang)
    deck = chosen_deck(file, _matches(column))
    if as_json:
        print(json.dumps(deck.rows()))
        return
    summary = Text(
        "{file} is ready to play. Rookies: {rookies}, Stars: 3, Coaches: 3, bonuses: {bonuses}.",
        file=file,
        rookies=len(deck.rookies),
        bonuses=sum(len(coach.bonuses) for coach in deck.coaches.values()),
    )
    print(words(summary))
    # The first release ignored these columns, so a deck made for it may use them unawares.
    counts = {name: sum(name in row for row in deck.rows()) for name in ("when", "whose", "text")}
    if any(counts.values()):
        text = Text(
            "Bonuses with a condition: {when}, for the opponent: {whose}. "
            "Coaches that show their own text: {text}.",
            **counts,
        )
        print(words(text))
    if deck.pictures:
        roles = [slot.role for slot in deck.pictures]
        counts = {role: roles.count(role) for role in ("picture", "face", "back")}
        text = Text("Illustrations: {picture}, finished faces: {face}, backs: {back}.", **counts)
        print(words(text))


@app.command()
def export(
    file: Annotated[
        Path, typer.Argument(help="Ends in .xlsx, .csv, .tsv, .ods, .xls, .json or .zip.")
    ],
    deck: DeckOption = None,
    sums_to: SumsToOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that exists.")] = False,
    column: ColumnOption = None,
    lang: LanguageOption = None,
) -> None:
    """Write the built-in deck, or convert another. The .xlsx is a template to type over."""
    from draft_fusion.workshop.files import export_deck

    language = speak(lang)
    cards = scaled(chosen_deck(deck, _matches(column)), sums_to)
    data = export_deck(cards, str(file), language)
    if not force and _would_lose(file, data):
        raise DraftFusionError(
            Text("{file} already exists: choose another name, or add --force", file=file)
        )
    save(file, data)
    if cards.pictures and file.suffix.lower() != ".zip":
        complain(Text("Warning: {warning}", warning=Text("Only a .zip file holds the pictures.")))
    print(words(Text("Written: {file}", file=file)))


def _would_lose(file: Path, data: bytes) -> bool:
    """The file may be an earlier export with an evening's work in it."""
    try:
        with file.open("rb") as old:
            return old.read(len(data) + 1) not in (b"", data)
    except OSError:
        return file.is_file()
