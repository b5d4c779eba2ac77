"""What a deck must hold as a whole, and what its designer should be warned of."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from draft_fusion.cards.card import (
    MAX_BONUSES,
    MAX_ROOKIES,
    MIN_ROOKIES,
    TEAM_COLOURS,
    TEAM_SIZE,
    Bonus,
    Coach,
    Colour,
    Rookie,
    Star,
)
from draft_fusion.cards.problems import Problem
from draft_fusion.cards.rows import Row
from draft_fusion.cards.words import SELECTORS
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


def deck_problems(rows: Sequence[tuple[int, Row]], *, counted: bool) -> Iterator[Problem]:
    """Each row comes with its number, which a card's copies share. `counted`: some have copies."""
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
        cause = Text(
            "a deck needs {low} to {high} Rookies; this one has {n}",
            low=MIN_ROOKIES,
            high=MAX_ROOKIES,
            n=rookies,
        )
        yield Problem(Text("{cause}, by its copies column", cause=cause) if counted else cause)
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


def _why_idle(
    coach: Coach, bonus: Bonus, rookies: Sequence[Rookie], stars: Sequence[Star]
) -> Text | None:
    """Why a bonus with values can change nothing in any game, if it cannot."""
    own = bonus.whose == "own"
    players: list[Rookie | Star] = [*rookies]
    players += (star for star in stars if (star.colour == coach.colour) == own)
    fitting = [p for p in players if bonus.fits(p, wing=False) or bonus.fits(p, wing=True)]
    whom = excerpt(" ".join(bonus.applies_to))
    if not fitting:
        return Text("none of the players that it could change fits “{whom}”", whom=whom)
    if bonus.when == "after-pass" and not any(bonus.icons._replace(pass_=0)):
        return Text("it changes only Pass, and holds only when the one pass has been made")
    if bonus.needed:
        count, colour = bonus.needed
        count -= coach.colour == colour  # the Star
        if count > min(TEAM_SIZE - 1, sum(rookie.colour == colour for rookie in rookies)):
            return Text("no line-up of this Coach has “{when}”", when=bonus.when)
        outsiders = all(isinstance(p, Rookie) and p.colour != colour for p in fitting)
        if own and outsiders and count == TEAM_SIZE - 1:
            return Text("“{when}” leaves no room on court for “{whom}”", when=bonus.when, whom=whom)
    return None


def _reads_as_one(coach: Coach, bonus: Bonus) -> tuple[str, str] | None:
    """Two selectors that speech takes for one, such as “blue rookies”."""
    for first, second in pairwise(bonus.applies_to):
        # As “or”, the Coach's colour would already include its Star.
        own_star = (first, second, bonus.whose) == (coach.colour, "star", "own")
        if own_star or (first in COLOUR_NAMES and second == "rookies"):
            return first, second
    return None


def bonus_warnings(
    coaches: Sequence[Coach], rookies: Sequence[Rookie], stars: Sequence[Star]
) -> Iterator[Text]:
    if found := [excerpt(c.name) for c in coaches if not all(any(b.icons) for b in c.bonuses)]:
        yield Text(
            "A bonus with no Shot, Defence, Dribble or Pass value changes nothing. "
            "These Coaches have one: {names}.",
            names=Joined(found),
        )
    for coach in coaches:
        for n, bonus in enumerate(coach.bonuses, 1):
            if any(bonus.icons) and (cause := _why_idle(coach, bonus, rookies, stars)):
                yield Text(
                    "{coach}, bonus {n}, changes nothing: {cause}.",
                    coach=excerpt(coach.name),
                    n=n,
                    cause=cause,
                )
            if pair := _reads_as_one(coach, bonus):
                yield Text(
                    "{coach}, bonus {n}: a space means “or”, so either word is enough. "
                    "If both must fit, write {english} ({hungarian}).",
                    coach=excerpt(coach.name),
                    n=n,
                    english="+".join(pair),
                    hungarian="+".join(SELECTORS[word] for word in pair),
                )
    if found := [excerpt(coach.name) for coach in coaches if coach.has_unplayed_text]:
        yield Text(
            "The text of these Coaches is shown but not played, since no bonus rows stand behind "
            "it: {names}. Add a bonus row for each change, as in the template.",
            names=Joined(found),
        )
    if not any(coach.bonuses for coach in coaches):
        yield Text("The deck has no bonuses, so its Coaches change nothing in a game.")
