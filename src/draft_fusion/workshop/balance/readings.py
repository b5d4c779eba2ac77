"""Every figure with its key and label, for the terminal, the page, JSON and comparisons alike."""

from collections.abc import Callable, Mapping
from itertools import combinations
from typing import NamedTuple

from draft_fusion.cards import TEAM_COLOURS, Colour, Deck
from draft_fusion.cards.checks import COLOUR_NAMES
from draft_fusion.game.rules import Rules
from draft_fusion.locales import Joined, Text
from draft_fusion.workshop.balance.blame import coaches_play
from draft_fusion.workshop.balance.estimates import Estimate
from draft_fusion.workshop.balance.figures import Figures, Standings
from draft_fusion.workshop.balance.wording import (
    Unit,
    card_name,
    coach_name,
    head_start_name,
    length_name,
    star_name,
)

Topics = Mapping[str, Text]
TOPICS = {
    "home": Text("Home's score"),
    "coaches": Text("Each Coach's score, with its Star"),
    "matchups": Text("Coach against Coach"),
    "stars": Text("Each Star's score, with all bonuses off"),
    "bonuses": Text("Each Coach's score, with all Stars alike"),
    "worths": Text("Extra wins in 100 games"),
    "picks": Text("Picked when offered"),
    "moves": Text("Uses in a game"),
    "shots": Text("Share of all shots"),
    "scoring": Text("Shots that score"),
    "game": Text("The average game"),
    "lengths": Text("Games by their possessions"),
    "margins": Text("Games by their final margin"),
    "skill": Text("The first bot's score"),
}
MOVES = {
    "shoot": Text("shooting"),
    "dribble": Text("dribbling"),
    "pass": Text("passing"),
    "refill": Text("refilling"),
    "sub": Text("substituting"),
    "swap": Text("moving the Star"),
    "defend": Text("defending"),
    "decline": Text("choosing not to defend"),
    "cannot_defend": Text("being unable to defend"),
}
_GAME = {
    "possessions": Text("possessions"),
    "moves": Text("moves made"),
    "reshuffles": Text("reshuffles"),
    "points": Text("points scored"),
    "margin": Text("final margin"),
    "lead_changes": Text("lead changes"),
    "scoring": Text("shots that score"),
    "wings": Text("shots from the wings"),
    "close": Text("ends within 3 points"),
    "draws": Text("ends in a draw"),
    "unfinished": Text("runs out of time"),
}


class Reading(NamedTuple):
    label: Text
    estimate: Estimate
    unit: Unit = Unit.SHARE
    colour: Colour | None = None


Readings = dict[str, dict[str, Reading]]


def topics_under(rules: Rules) -> Topics:
    """Without Coaches, a colour's figures are its Star's."""
    if coaches_play(rules):
        return TOPICS
    return TOPICS | {"coaches": Text("Each Star's score"), "matchups": Text("Star against Star")}


def readings_of(deck: Deck, rules: Rules, figures: Figures) -> Readings:
    """By topic and key. A topic that the rules or a brief run lack is empty."""

    def rookies(estimates: Mapping[str, Estimate], unit: Unit) -> dict[str, Reading]:
        ranked = sorted(estimates.items(), key=lambda item: -item[1].value if item[1].known else 1)
        return {key: Reading(card_name(deck[key]), e, unit, deck[key].colour) for key, e in ranked}

    def colours(
        standings: Standings | None, name: Callable[[Deck, Colour], Text]
    ) -> dict[str, Reading]:
        scores = standings.scores if standings else {}
        return {c.value: Reading(name(deck, c), score, colour=c) for c, score in scores.items()}

    def positions(estimates: Mapping[int, Estimate]) -> dict[str, Reading]:
        return {str(n): Reading(Text("position {n}", n=n), e) for n, e in estimates.items()}

    def spread(estimates: Mapping[int, Estimate]) -> dict[str, Reading]:
        return {str(n): Reading(Joined([n]), e) for n, e in estimates.items()}

    return {
        "home": {
            "score": Reading(Text("the rules as they stand"), figures.home),
            **{
                f"head_start={start[0]},{start[1]}": Reading(head_start_name(start), score)
                for start, score in figures.head_starts.items()
            },
            **{f"baskets={n}": Reading(length_name(n), e) for n, e in figures.baskets.items()},
        },
        "coaches": colours(figures.standings, coach_name if coaches_play(rules) else star_name),
        "matchups": {
            f"{a}/{b}": Reading(
                _against(COLOUR_NAMES[a], COLOUR_NAMES[b]), figures.matchups[a, b], colour=a
            )
            for a, b in combinations(TEAM_COLOURS, 2)
        },
        "stars": colours(figures.stars_alone, star_name),
        "bonuses": colours(figures.coaches_alone, coach_name),
        "worths": rookies(figures.worths, Unit.IN_100),
        "picks": rookies(figures.picks, Unit.SHARE),
        "moves": {key: Reading(MOVES[key], e, Unit.COUNT) for key, e in figures.moves.items()},
        "shots": positions(figures.shots),
        "scoring": positions(figures.scoring),
        "game": {key: Reading(_GAME[key], e, Unit.COUNT) for key, e in figures.counts.items()}
        | {key: Reading(_GAME[key], e) for key, e in figures.shares.items()},
        "lengths": spread(figures.lengths),
        "margins": spread(figures.margins),
        "skill": {f"{a}/{b}": Reading(_against(a, b), e) for (a, b), e in figures.skill.items()},
    }


def _against(first: object, second: object) -> Text:
    return Text("{first} against {second}", first=first, second=second)
