"""The tuner's result in lines, for a terminal or the Workshop."""

from collections.abc import Iterator

from draft_fusion.locales import Joined, Text
from draft_fusion.workshop.balance.wording import Number
from draft_fusion.workshop.tuning.changes import label_of, losses_of, owner_of
from draft_fusion.workshop.tuning.result import Tuning


def summary(tuning: Tuning) -> Text:
    return Joined(_lines(tuning), "\n")


def change_line(tuning: Tuning, number: int) -> Text:
    deck, change = tuning.original, tuning.changes[number - 1]
    signed = bool(owner_of(deck, change.rows[0])[1])
    values = Joined((Number(value, signed=signed) for value in (change.old, change.new)), " → ")
    return Joined([f"{number}. ", label_of(deck, change), ": ", values], "")


def coach_lines(tuning: Tuning) -> Iterator[Text]:
    return (effect.text(tuning.original) for effect in tuning.scores)


def provenance(tuning: Tuning) -> Text:
    return Text(
        "Bot on both sides: {bot}. Games: {games}. Seed: {seed}.",
        bot=tuning.bot,
        games=Number(tuning.total_games),
        seed=tuning.seed,
    )


def _lines(tuning: Tuning) -> Iterator[Text | str]:
    deck = tuning.original
    yield from (tuning.summary, "")
    yield from (_indented(2, line) for line in coach_lines(tuning))
    if tuning.changes:
        yield from ("", Text("The changes, each with the figure without it and with it:"))
    for number, (change, effect) in enumerate(zip(tuning.changes, tuning.effects, strict=True), 1):
        yield _indented(3 - len(str(number)), change_line(tuning, number))
        yield from (_indented(7, text) for text in (effect.text(deck), *losses_of(deck, change)))
    yield ""
    yield from (*tuning.notes, provenance(tuning))


def _indented(spaces: int, text: Text) -> Text:
    return Joined([" " * spaces, text], "")
