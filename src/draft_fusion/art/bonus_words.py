"""A Coach's bonuses in words: for the card, screen readers, the table and the terminal."""

from collections.abc import Iterator
from typing import NamedTuple

from draft_fusion.art.lettering import tidy
from draft_fusion.art.plates import VALUE_NAMES
from draft_fusion.cards import Bonus, Coach
from draft_fusion.cards.card import ICONS
from draft_fusion.cards.checks import COLOUR_NAMES
from draft_fusion.locales import Joined, Text

_SELECTORS = {colour.value: name for colour, name in COLOUR_NAMES.items()} | {
    "star": Text("Star"),
    "rookies": Text("Rookie"),
    "wings": Text("wings (1, 5)"),
    "inside": Text("inside (2–4)"),
    "all": Text("everyone"),
}
_IN_A_GROUP = _SELECTORS | {"wings": Text("on a wing"), "inside": Text("inside")}
_CONDITIONS = {
    "ahead": Text("While ahead"),
    "behind": Text("While behind"),
    "after-pass": Text("After a pass"),
}
NOT_PLAYED = Text("This text is not played: the deck has no bonus rows for this Coach.")


class Word(NamedTuple):
    """A selector's name, or with no selector an “and” or an “or”."""

    selector: str
    text: Text


def effective(coach: Coach) -> dict[int, Bonus]:
    """The bonuses that have a value, by their place among the Coach's."""
    return {n: bonus for n, bonus in enumerate(coach.bonuses) if any(bonus.icons)}


def changes(bonus: Bonus) -> list[tuple[str, str]]:
    named = zip(ICONS, bonus.icons, strict=True)
    return [(name, f"{change:+}".replace("-", "−")) for name, change in named if change]


def condition(bonus: Bonus) -> Text | None:
    if needed := bonus.needed:
        return Text("While fielding {n}+ {colour}", n=needed[0], colour=COLOUR_NAMES[needed[1]])
    return _CONDITIONS.get(bonus.when)


def whom(bonus: Bonus) -> Iterator[Word]:
    """Such as `red and on a wing, or Star`. What adds nothing is left out."""
    named = (tuple(dict.fromkeys(s for s in group if s != "all")) for group in bonus.groups)
    groups = list(dict.fromkeys(named))
    if () in groups:
        groups = [("all",)]
    # The comma shows that “and” binds more closely.
    comma = "," if any(len(group) > 1 for group in groups) else ""
    for n, group in enumerate(groups):
        if n:
            yield Word("", Text("or"))
        for index, selector in enumerate(group):
            if index:
                yield Word("", Text("and"))
            name = (_IN_A_GROUP if len(group) > 1 else _SELECTORS)[selector]
            last = index == len(group) - 1 and n < len(groups) - 1
            yield Word(selector, Joined([name, comma if last else ""], ""))


def sentence(bonus: Bonus) -> Text:
    what: Text = Joined(Joined([VALUE_NAMES[name], n], " ") for name, n in changes(bonus))
    if bonus.whose == "opponent":
        what = Text("{changes} for the opponent", changes=what)
    if when := condition(bonus):
        what = Text("{condition}, {changes}", condition=when, changes=what)
    return Joined([what, Joined((word.text for word in whom(bonus)), " ")], ": ")


def in_words(coach: Coach) -> Text:
    """The designer's text, or else our wording."""
    if coach.text:
        return Joined([tidy(coach.text)])
    sentences = [*map(sentence, effective(coach).values())]
    return Joined(sentences, "; ") if sentences else Text("No bonus")
