"""What differs between two versions of a deck, which have the same cards by id."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from draft_fusion.art.bonus_words import sentence
from draft_fusion.art.pictures import KINDS
from draft_fusion.art.plates import VALUE_NAMES
from draft_fusion.cards import Bonus, Card, Coach, Colour, Deck
from draft_fusion.cards.checks import COLOUR_NAMES
from draft_fusion.cards.pictures import Slot
from draft_fusion.errors import excerpt
from draft_fusion.locales import Joined, Text

COLUMN_NAMES = {
    "name": Text("Name"),
    "colour": Text("Colour"),
    **VALUE_NAMES,
    "text": Text("Your own text"),
}
_ROLE_NAMES = {"picture": Text("Illustration"), "face": Text("Finished card")}
_BACK_NAMES = {
    "rookie": Text("The Rookies' back"),
    "star": Text("The Stars' back"),
    "coach": Text("The Coaches' back"),
}


class Difference(NamedTuple):
    """All that differs on one card, or with no `card` on the backs."""

    card: str | None
    title: Text
    lines: list[Text]

    def to_json(self, language: str) -> dict[str, object]:
        lines = [line.render(language) for line in self.lines]
        return {"card": self.card, "title": self.title.render(language), "lines": lines}


def differences(before: Deck, after: Deck) -> list[Difference]:
    rows = {row.get("id"): row for row in before.rows()}
    found = []
    for row in after.rows():
        if "id" not in row:
            continue
        card, old = after[str(row["id"])], rows[row["id"]]
        lines = [
            _changed(name, _shown(column, old.get(column)), _shown(column, row.get(column)))
            for column, name in COLUMN_NAMES.items()
            if old.get(column) != row.get(column)
        ]
        lines += _bonus_lines(_bonuses(before[card.id]), _bonuses(card))
        for role, name in _ROLE_NAMES.items():
            lines += _picture_lines(before, after, Slot(role, card.id), name)
        found.append(Difference(card.id, Joined([card.name, f"({card.id})"], " "), lines))
    backs = [
        line
        for kind in KINDS
        for line in _picture_lines(before, after, Slot("back", kind), _BACK_NAMES[kind])
    ]
    return [each for each in [*found, Difference(None, Text("Card backs"), backs)] if each.lines]


def plays_differently(before: Deck, after: Deck) -> bool:
    """Names, texts and pictures change no game."""

    def played(card: Card) -> object:
        return card.bonuses if isinstance(card, Coach) else replace(card, name="")

    return any(played(card) != played(before[card.id]) for card in after)


def untrue_warnings(before: Deck, after: Deck) -> Iterator[Text]:
    """Of the designer's own words and pictures, which we cannot change to fit."""
    outdated = [
        excerpt(coach.name)
        for colour, coach in after.coaches.items()
        if coach.text
        and coach.text == before.coaches[colour].text
        and coach.bonuses != before.coaches[colour].bonuses
    ]
    if outdated:
        yield Text(
            "These Coaches have other bonuses now, but still show your own text: {names}. "
            "Rewrite it, or empty it to show our wording.",
            names=Joined(outdated),
        )
    lost = before.pictures.keys() - after.pictures.keys()
    if bare := [c.id for c in after if Slot("face", c.id) in lost and c != before[c.id]]:
        yield Text(
            "These cards are drawn in our frame now, since their finished pictures show them as "
            "they were: {ids}.",
            ids=Joined(bare),
        )


def _changed(what: Text, old: Text | str, new: Text | str) -> Text:
    return Joined([what, Joined([old, new], " → ")], ": ")


def _shown(column: str, value: str | int | None) -> Text | str:
    if column == "colour":
        return COLOUR_NAMES[Colour(str(value))]
    return "–" if value is None else str(value)


def _bonuses(card: Card) -> tuple[Bonus, ...]:
    return card.bonuses if isinstance(card, Coach) else ()


def bonus_in_words(bonus: Bonus) -> Text:
    return sentence(bonus) if any(bonus.icons) else Text("No effect")


def _bonus_lines(before: tuple[Bonus, ...], after: tuple[Bonus, ...]) -> Iterator[Text]:
    for _, start, stop, new_start, new_stop in SequenceMatcher(None, before, after).get_opcodes():
        for old, new in zip_longest(before[start:stop], after[new_start:new_stop]):
            if old is None:
                yield Text("New bonus: {bonus}", bonus=bonus_in_words(new))
            elif new is None:
                yield Text("Bonus removed: {bonus}", bonus=bonus_in_words(old))
            elif old != new:
                yield Joined([bonus_in_words(old), bonus_in_words(new)], " → ")


def _picture_lines(before: Deck, after: Deck, slot: Slot, name: Text) -> Iterator[Text]:
    old, new = before.pictures.get(slot), after.pictures.get(slot)
    if old != new:
        yield Joined([name, Text("a new picture") if new else Text("removed")], ": ")
