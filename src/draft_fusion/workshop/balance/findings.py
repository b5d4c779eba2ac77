"""What the figures mean, in plain words.

A fault is named only where a figure is past its limit by more than chance, allowing for how many
were looked at. All is called well only where every interval is inside the limits.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Any, Literal, NamedTuple, Self

from draft_fusion.cards import Deck
from draft_fusion.cards.checks import COLOUR_NAMES
from draft_fusion.engine.numbers import POSSESSION_LIMIT
from draft_fusion.locales import Joined, Plural, Text
from draft_fusion.workshop.balance.comparison import Difference
from draft_fusion.workshop.balance.estimates import Estimate, real
from draft_fusion.workshop.balance.figures import Figures, is_fairer
from draft_fusion.workshop.balance.readings import MOVES, TOPICS
from draft_fusion.workshop.balance.wording import (
    Unit,
    card_name,
    coach_name,
    head_start_name,
    length_name,
    shown,
)

FAIR = 0.48, 0.52
FAIR_MATCHUP = 0.45, 0.55
FAIR_WORTH = -0.05, 0.05
USUAL_PICKS = 0.05, 0.95
_RARE_MOVE = 0.05
_CHOICES = ("pass", "dribble", "sub", "swap", "refill", "decline")
_MOST_NAMED = 4

Verdict = Literal["problem", "note", "good"]
VERDICTS: dict[Verdict, Text] = {
    "problem": Text("Needs work"),
    "note": Text("Worth knowing"),
    "good": Text("Looks good"),
}


class _Statement(NamedTuple):
    topic: str
    verdict: Verdict
    text: Text


class Finding(_Statement):
    """Unpacks as topic, verdict and text. The rest are attributes only, so that it stays three.

    `cards` are the ids of those that it is about, the worst first. In a comparison, `variant`
    says whose they are: A or B.
    """

    cards: tuple[str, ...] = ()
    variant: str | None = None

    def about(self, cards: Iterable[str]) -> Self:
        return self._with(cards=tuple(cards))

    def of(self, variant: str) -> Self:
        return self._with(variant=variant)

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {
            "topic": self.topic,
            "verdict": self.verdict,
            "text": self.text.render(language),
            "cards": list(self.cards),
            "variant": self.variant,
        }

    def _with(self, **attributes: object) -> Self:
        other = copy(self)
        vars(other).update(attributes)
        return other


def findings_of(deck: Deck, figures: Figures) -> list[Finding]:
    """The worst first."""
    found = [
        *_home(figures),
        *_coaches(deck, figures),
        *_worths(deck, figures),
        *_picks(deck, figures),
        *_moves(figures),
        *_pace(figures),
        *_skill(figures),
    ]
    return sorted(found, key=lambda finding: list(VERDICTS).index(finding.verdict))


def unplayed_texts(deck: Deck) -> list[Finding]:
    """The games were played without them, which changes what every other finding means."""
    coaches = {
        coach.id: coach_name(deck, colour)
        for colour, coach in deck.coaches.items()
        if coach.has_unplayed_text
    }
    text = Text(
        "The text of these Coaches is not played, since no bonus rows stand behind it: "
        "{coaches}. These figures do not measure it.",
        coaches=Joined(coaches.values()),
    )
    return [Finding("coaches", "problem", text).about(coaches)] if coaches else []


def _within(estimates: Iterable[Estimate], low: float, high: float) -> bool:
    return all(e.known and low <= e.low and e.high <= high for e in estimates)


def _listed(parts: Sequence[Text]) -> Text:
    rest = len(parts) - _MOST_NAMED
    more = [Text("and {n} more", n=rest)] if rest > 0 else []
    return Joined([*parts[:_MOST_NAMED], *more], "; ")


def _home(figures: Figures) -> Iterator[Finding]:
    home, score = figures.home, shown(figures.home)
    if _within([home], *FAIR):
        even = Text("It hardly matters who starts: home, who does, scores {score}.", score=score)
        yield Finding("home", "good", even)
        return
    if not real({"home": home}, 0.5):
        unsure = Text(
            "Home, who starts, scores {score}. More games would show if that is an advantage.",
            score=score,
        )
        yield Finding("home", "note", unsure)
        return
    if home.value > 0.5:
        parts = [Text("Home, who starts, has the advantage and scores {score}.", score=score)]
    else:
        parts = [Text("Home, who starts, is at a disadvantage and scores {score}.", score=score)]
    best = home
    if start := figures.best_head_start:
        best = figures.head_starts[start]
        parts.append(
            Text(
                "With {rule}, the fairest of those tried, it scores {score}.",
                rule=head_start_name(start),
                score=shown(best),
            )
        )
    elif figures.head_starts:
        parts.append(Text("None of the head starts tried is clearly fairer."))
    for baskets, other in figures.baskets.items():
        if is_fairer(other, best):
            rule = length_name(baskets)
            parts.append(
                Text("It is fairer to play {rule}: {score}.", rule=rule, score=shown(other))
            )
    yield Finding("home", "note", Joined(parts, " "))


def _coaches(deck: Deck, figures: Figures) -> Iterator[Finding]:
    scores = figures.coaches
    unfair = real(scores, *FAIR)
    for colour in sorted(unfair, key=lambda colour: (-scores[colour].value, colour)):
        about = {"coach": coach_name(deck, colour), "score": shown(scores[colour])}
        if scores[colour].value > 0.5:
            text = Text("Coach {coach} is too strong, scoring {score}. Fair is 48–52%.", **about)
        else:
            text = Text("Coach {coach} is too weak, scoring {score}. Fair is 48–52%.", **about)
        yield Finding("coaches", "problem", text).about(
            [deck.coaches[colour].id, deck.stars[colour].id]
        )
    if unfair:
        return
    listed = Joined(Joined([COLOUR_NAMES[c], shown(e)], " ") for c, e in scores.items())
    if _within(scores.values(), *FAIR):
        yield Finding("coaches", "good", Text("The Coaches are even: {scores}.", scores=listed))
    else:
        unsure = Text(
            "No Coach is clearly outside the fair 48–52%, but more games would be needed to "
            "call them even: {scores}.",
            scores=listed,
        )
        yield Finding("coaches", "note", unsure)
    pairs = {pair: score for pair, score in figures.matchups.items() if score.value > 0.5}
    for first, second in sorted(real(pairs, *FAIR_MATCHUP)):
        lopsided = Text(
            "{first} has the upper hand against {second}, scoring {score}.",
            first=coach_name(deck, first),
            second=coach_name(deck, second),
            score=shown(pairs[first, second]),
        )
        yield Finding("matchups", "note", lopsided).about(
            deck.coaches[c].id for c in (first, second)
        )


def _outliers(
    deck: Deck, estimates: dict[str, Estimate], limits: tuple[float, float], unit: Unit
) -> tuple[dict[str, Text], dict[str, Text]]:
    """The Rookies above and below the limits, by id, the furthest first."""
    ranked = sorted(real(estimates, *limits), key=lambda key: (-estimates[key].value, key))
    named: dict[str, Text] = {
        key: Joined([card_name(deck[key]), shown(estimates[key], unit)], " ") for key in ranked
    }
    high = {key: named[key] for key in ranked if estimates[key].value > limits[1]}
    return high, {key: named[key] for key in reversed(ranked[len(high) :])}


def _worths(deck: Deck, figures: Figures) -> Iterator[Finding]:
    if not (worths := figures.worths):
        return
    strong, weak = _outliers(deck, worths, FAIR_WORTH, Unit.IN_100)
    text: Text
    if strong:
        text = Plural(
            "{n} Rookie is too strong. Extra wins in 100 games: {rookies}.",
            "{n} Rookies are too strong. Extra wins in 100 games: {rookies}.",
            len(strong),
            rookies=_listed([*strong.values()]),
        )
        yield Finding("worths", "problem", text).about(strong)
    if weak:
        text = Plural(
            "{n} Rookie is too weak. Extra wins in 100 games: {rookies}.",
            "{n} Rookies are too weak. Extra wins in 100 games: {rookies}.",
            len(weak),
            rookies=_listed([*weak.values()]),
        )
        yield Finding("worths", "problem", text).about(weak)
    if strong or weak:
        return
    ranked = sorted(worths.values(), key=lambda worth: worth.value)
    ends = {"least": shown(ranked[0], Unit.IN_100), "most": shown(ranked[-1], Unit.IN_100)}
    if _within(ranked, *FAIR_WORTH):
        text = Text(
            "No Rookie decides a game alone: their extra wins in 100 games run from {least} "
            "to {most}.",
            **ends,
        )
        yield Finding("worths", "good", text)
    else:
        text = Text(
            "No Rookie is clearly too strong or too weak: their extra wins in 100 games run from "
            "{least} to {most}. More games would settle it.",
            **ends,
        )
        yield Finding("worths", "note", text)


def _picks(deck: Deck, figures: Figures) -> Iterator[Finding]:
    always, never = _outliers(deck, figures.picks, USUAL_PICKS, Unit.SHARE)
    if always:
        text = Text("The bot nearly always picks: {rookies}.", rookies=_listed([*always.values()]))
        yield Finding("picks", "note", text).about(always)
    if never:
        text = Text("The bot hardly ever picks: {rookies}.", rookies=_listed([*never.values()]))
        yield Finding("picks", "note", text).about(never)
    if figures.picks and _within(figures.picks.values(), *USUAL_PICKS):
        ranked = sorted(figures.picks.values(), key=lambda pick: pick.value)
        text = Text(
            "The draft is a real choice: when offered, each Rookie is picked between {least} and "
            "{most} of the time.",
            least=shown(ranked[0]),
            most=shown(ranked[-1]),
        )
        yield Finding("picks", "good", text)


def _moves(figures: Figures) -> Iterator[Finding]:
    if not figures.moves:
        return
    uses = {key: figures.moves[key] for key in _CHOICES}
    named = {key: Joined([MOVES[key], shown(use, Unit.COUNT)], " ") for key, use in uses.items()}
    if rare := real(uses, _RARE_MOVE, float("inf")):
        text = Text(
            "The bot finds next to no use for some moves. Uses in a game: {moves}.",
            moves=Joined((named[key] for key in uses if key in rare), "; "),
        )
        yield Finding("moves", "problem", text)
    elif _within(uses.values(), _RARE_MOVE, float("inf")):
        text = Text(
            "Every kind of move has its place. Uses in a game of the rarest: {move}.",
            move=named[min(uses, key=lambda key: uses[key].value)],
        )
        yield Finding("moves", "good", text)


def _pace(figures: Figures) -> Iterator[Finding]:
    if (unfinished := figures.shares["unfinished"]).value > 0:
        text = Text(
            "Scoring is too hard: {share} of games are cut off after {n} possessions.",
            share=shown(unfinished),
            n=POSSESSION_LIMIT,
        )
        yield Finding("game", "problem", text)
    text = Text(
        "A game lasts {possessions} possessions, with {changes} lead changes. "
        "{close} of games end within 3 points.",
        possessions=shown(figures.counts["possessions"], Unit.COUNT),
        changes=shown(figures.counts["lead_changes"], Unit.COUNT),
        close=shown(figures.shares["close"]),
    )
    yield Finding("game", "note", text)


def _skill(figures: Figures) -> Iterator[Finding]:
    if not figures.skill:
        return
    (bot, _), score = next(iter(figures.skill.items()))
    about = {"bot": bot, "score": shown(score)}
    if score.low > 0.75:
        text = Text("Skill counts: {bot} scores {score} against random moves.", **about)
        yield Finding("skill", "good", text)
    elif score.high < 0.75:
        text = Text("Luck has a large say: {bot} scores {score} against random moves.", **about)
        yield Finding("skill", "note", text)


def comparison_finding(differences: Sequence[Difference]) -> Finding:
    changed = [difference for difference in differences if difference.real]
    if not changed:
        same = Text(
            "None of the {n} figures compared differs between A and B by more than chance.",
            n=len(differences),
        )
        return Finding("comparison", "note", same)
    examples = [
        Text(
            "{topic}, {label}: {first} in A, {second} in B",
            topic=TOPICS[each.topic],
            label=each.first.label,
            first=shown(each.first.estimate, each.first.unit),
            second=shown(each.second.estimate, each.second.unit),
        )
        for each in changed[:2]
    ]
    text = Text(
        "A and B really differ in {n} of the {all} figures compared. {examples}.",
        n=len(changed),
        all=len(differences),
        examples=Joined(examples, ". "),
    )
    return Finding("comparison", "note", text)
