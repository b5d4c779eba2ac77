"""What a deck must hold as a whole, and what its designer should be warned of."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from draft_fusion.cards.card import (
    MAX_BONUSES,
    MAX_ROOKIES,
    MIN_ROOKIES,
    TEAM_COLOURS,
    Bonus,
    Coach,
    Colour,
    Rookie,
    Star,
)
from draft_fusion.cards.problems import Problem
from draft_fusion.cards.rows import Row
from draft_fusion.errors import excerpt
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


def deck_problems(rows: Sequence[tuple[int, Row]]) -> Iterator[Problem]:
    """Each row comes with its number, which the copies of a card share."""
    ids: dict[str, int] = {}
    counts: Counter[tuple[object, object]] = Counter()
    for number, row in rows:
        if "id" in row and (first := ids.setdefault(str(row["id"]).lower(), number)) != number:
            place = Text("row {row}", row=first)
            cause = Text("the id {id} is used twice: also in {first}", id=row["id"], first=place)
            yield Problem(cause, number, "id", first_row=first)
        kind, colour = row.get("kind"), row.get("colour")
        counts[kind, colour] += 1
        if colour and kind in ("star", "coach") and counts[kind, colour] > 1:
            yield Problem(Text("a colour has only one Star and one Coach"), number, "colour")
        if colour and kind == "bonus" and counts[kind, colour] == MAX_BONUSES + 1:
            yield Problem(Text("a Coach has at most {n} bonuses", n=MAX_BONUSES), number, "kind")

    # A row that could not be read may be the very card that seems to be missing.
    unread = counts[None, None]
    rookies = sum(row.get("kind") == "rookie" for _, row in rows)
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


def box_warnings(rookies: Sequence[Rookie], stars: Sequence[Star]) -> Iterator[Text]:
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


def bonus_warnings(coaches: Sequence[Coach], rookies: Sequence[Rookie]) -> Iterator[Text]:
    def names(test: Callable[[Bonus], bool]) -> list[str]:
        return [excerpt(coach.name) for coach in coaches if any(map(test, coach.bonuses))]

    if found := names(lambda bonus: not any(bonus.icons)):
        yield Text(
            "A bonus with no Shot, Defence, Dribble or Pass value changes nothing. "
            "These Coaches have one: {names}.",
            names=Joined(found),
        )
    has_grey = any(rookie.colour == Colour.GREY for rookie in rookies)
    if not has_grey and (found := names(lambda bonus: set(bonus.applies_to) == {"grey"})):
        yield Text(
            "A bonus for grey players changes nothing, since the deck has none. "
            "These Coaches have one: {names}.",
            names=Joined(found),
        )
    if found := [excerpt(coach.name) for coach in coaches if coach.has_unplayed_text]:
        yield Text(
            "The text of these Coaches is shown but not played, since no bonus rows stand behind "
            "it: {names}. Add a bonus row for each change, as in the template.",
            names=Joined(found),
        )
    if not any(coach.bonuses for coach in coaches):
        yield Text("The deck has no bonuses, so its Coaches change nothing in a game.")
