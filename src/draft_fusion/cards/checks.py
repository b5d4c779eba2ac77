"""What a deck must hold as a whole, and where it departs from the box."""

from collections import Counter
from collections.abc import Iterator, Sequence

from draft_fusion.cards.card import (
    MAX_BONUSES,
    MAX_ROOKIES,
    MIN_ROOKIES,
    TEAM_COLOURS,
    Colour,
    Rookie,
    Star,
)
from draft_fusion.cards.problems import Problem
from draft_fusion.cards.rows import Row
from draft_fusion.locales import Joined, Text

COLOUR_NAMES = {
    Colour.RED: Text("red"),
    Colour.BLUE: Text("blue"),
    Colour.GREEN: Text("green"),
    Colour.GREY: Text("grey"),
}
_BOX_COLOURS = {Colour.RED: 15, Colour.BLUE: 15, Colour.GREEN: 15, Colour.GREY: 3}
BOX_BASKETS = 9


def baskets_that_fit(rookies: int, *, simple: bool = False) -> int:
    """The longest game in which the piles can never run dry."""
    return (rookies - 12) // 2 if simple else (rookies - 19) // 3


def deck_problems(rows: Sequence[Row]) -> Iterator[Problem]:
    ids: set[str] = set()
    counts: Counter[tuple[object, object]] = Counter()
    for number, row in enumerate(rows, 1):
        if "id" in row:
            if str(row["id"]).lower() in ids:
                yield Problem(Text("the id {id} is used twice", id=row["id"]), number, "id")
            ids.add(str(row["id"]).lower())
        kind, colour = row.get("kind"), row.get("colour")
        counts[kind, colour] += 1
        if colour and kind in ("star", "coach") and counts[kind, colour] > 1:
            yield Problem(Text("a colour has only one Star and one Coach"), number, "colour")
        if colour and kind == "bonus" and counts[kind, colour] == MAX_BONUSES + 1:
            yield Problem(Text("a Coach has at most {n} bonuses", n=MAX_BONUSES), number, "kind")

    # A row that could not be read may be the very card that seems to be missing.
    unread = counts[None, None]
    rookies = sum(row.get("kind") == "rookie" for row in rows)
    if rookies + unread < MIN_ROOKIES or rookies > MAX_ROOKIES:
        yield Problem(
            Text(
                "a deck needs {low} to {high} Rookies; this one has {n}",
                low=MIN_ROOKIES,
                high=MAX_ROOKIES,
                n=rookies,
            )
        )
    for team in TEAM_COLOURS:
        if not (counts["star", team] or counts["star", None] or unread):
            yield Problem(Text("the {colour} Star is missing", colour=COLOUR_NAMES[team]))
        if not (counts["coach", team] or counts["coach", None] or unread):
            yield Problem(Text("the {colour} Coach is missing", colour=COLOUR_NAMES[team]))


def departures(rookies: Sequence[Rookie], stars: Sequence[Star]) -> Iterator[Text]:
    colours = Counter(rookie.colour for rookie in rookies)
    if colours != _BOX_COLOURS:
        yield Text(
            "The box has 48 Rookies as 15/15/15/3 (red, blue, green, grey); "
            "this deck has {n} as {split}.",
            n=len(rookies),
            split="/".join(str(colours[colour]) for colour in Colour),
        )
    if (fit := baskets_that_fit(len(rookies))) < BOX_BASKETS:
        yield Text("Only {n} baskets fit a standard game with this deck, not 9.", n=fit)
    if odd := [rookie.id for rookie in rookies if not 4 <= rookie.roll <= 16]:
        yield Text("The box has rolls from 4 to 16; these differ: {ids}.", ids=Joined(odd))
    players: list[Rookie | Star] = [*rookies, *stars]
    if odd := [player.id for player in players if not 1 <= player.icons.pass_ <= 3]:
        yield Text("The box has passes from 1 to 3; these differ: {ids}.", ids=Joined(odd))
