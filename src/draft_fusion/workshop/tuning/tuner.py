"""The tuner: survey the deck, mend what is clearly off, and survey it again on fresh deals."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from draft_fusion.bots.workers import Workers
from draft_fusion.cards import Deck, Rookie
from draft_fusion.game.arguments import deck_and_rules
from draft_fusion.game.rules import Rules
from draft_fusion.workshop.balance.estimates import Estimate, mean, real
from draft_fusion.workshop.balance.findings import FAIR, FAIR_WORTH
from draft_fusion.workshop.tuning.cells import Plan, cells_of, changes_of, originals_of
from draft_fusion.workshop.tuning.changes import Change, apply_changes, owner_of
from draft_fusion.workshop.tuning.coaches import CoachSearch
from draft_fusion.workshop.tuning.effects import Effect
from draft_fusion.workshop.tuning.locks import Locks
from draft_fusion.workshop.tuning.result import Tuning
from draft_fusion.workshop.tuning.rookies import CLOSE_LOOK, RookieSearch
from draft_fusion.workshop.tuning.simulator import Simulator, Standing

_PASSES = 3
# In multiples of the simulator's games: a usual run, each half of a survey, and an effect.
_EXPECTED, _SURVEY, _COACH_EFFECT, _ROOKIE_EFFECT = 40, 2, 0.5, 0.1
# A Coach clearly nearer than this to the band's edge would fail too many later checks. A deck
# that is being changed anyway is held to the wider margin.
_MARGIN, _MARGIN_ONCE_CHANGED = 0.004, 0.008


def tune(
    deck: Deck | None = None,
    rules: Rules | None = None,
    *,
    locks: Iterable[str] = (),
    bot: str = "playbook",
    seed: int | None = None,
    games: int | None = None,
    workers: Workers | None = None,
    progress: Callable[[int], None] | None = None,
) -> Tuning:
    """`progress` hears how many more of STEPS are done, after every batch. Raise from it to cancel.

    `games` is as for a balance report, and every measurement scales with it.
    """
    deck, rules = deck_and_rules(deck, rules)
    cells = list(cells_of(deck, rules, Locks(deck, locks)))
    simulator = Simulator(rules, bot, seed, games, workers, progress, _EXPECTED)
    coaches = CoachSearch(deck, [c for c in cells if not isinstance(c.card, Rookie)], simulator)
    rookies = RookieSearch(deck, [c for c in cells if isinstance(c.card, Rookie)], simulator)
    plan: Plan = {}
    before = after = _survey(simulator, deck, plan)
    for _ in range(_PASSES):
        start = plan
        margin = _MARGIN_ONCE_CHANGED if plan else _MARGIN
        uneven = real(after.coaches, FAIR[0] + margin, FAIR[1] - margin)
        if uneven and (better := coaches.run(plan)) != plan:
            plan, after = better, _survey(simulator, deck, better)
        if _has_outliers(after, plan) and (better := rookies.run(plan, after.worths)) != plan:
            plan, after = better, _survey(simulator, deck, better)
        if plan == start:
            break
    changes = changes_of(plan)
    effects = tuple(_effects(simulator, deck, changes, after))
    simulator.finish()
    return Tuning(
        original=deck,
        changes=tuple(changes),
        effects=effects,
        before=before,
        after=after if plan else before,
        locked=len(cells) < len(list(cells_of(deck, rules, Locks(deck)))),
        bot=simulator.bot,
        seed=simulator.seed,
        total_games=simulator.played,
    )


def _has_outliers(standing: Standing, plan: Plan) -> bool:
    changed = [standing.worths[c.card.id] for c in plan if isinstance(c.card, Rookie)]
    missed = any(abs(worth.value) > FAIR_WORTH[1] for worth in changed)
    return missed or bool(real(standing.worths, *FAIR_WORTH))


def _survey(simulator: Simulator, original: Deck, plan: Plan) -> Standing:
    """Rookies that are changed, or may be outside the band, get games of their own."""
    deck, originals = apply_changes(original, changes_of(plan)), originals_of(original)
    figures = simulator.figures(deck, _SURVEY)
    scores = simulator.given(deck, list(originals), _SURVEY)
    usual, changed = mean(list(scores.values())), {cell.card.id for cell in plan}
    doubtful = [
        card_id
        for card_id in dict.fromkeys(originals.values())
        if card_id in changed or _may_be_outside(scores[card_id] - usual)
    ]
    scores |= simulator.given(deck, doubtful, CLOSE_LOOK * len(doubtful))
    worths = {card_id: scores[first] - usual for card_id, first in originals.items()}
    return Standing(figures.home, figures.coaches, worths)


def _may_be_outside(worth: Estimate) -> bool:
    return worth.low < FAIR_WORTH[0] or worth.high > FAIR_WORTH[1]


def _effects(
    simulator: Simulator, original: Deck, changes: list[Change], after: Standing
) -> Iterator[Effect]:
    """What refusing each change alone would undo, from the same deals with and without it."""
    cards = [owner_of(original, change.rows[0])[0] for change in changes]
    tuned, deals = apply_changes(original, changes), simulator.new_deals()
    ids = list(dict.fromkeys(card.id for card in cards if isinstance(card, Rookie)))
    worths = simulator.worths(tuned, ids, _ROOKIE_EFFECT, deals)
    scores = after.coaches
    if not all(isinstance(card, Rookie) for card in cards):
        scores = simulator.figures(tuned, _COACH_EFFECT, deals).coaches
    for change, card in zip(changes, cards, strict=True):
        deck = apply_changes(original, [other for other in changes if other != change])
        if isinstance(card, Rookie):
            topic, key, now = "worths", card.id, after.worths[card.id]
            gain = worths[key] - simulator.worths(deck, [key], _ROOKIE_EFFECT, deals)[key]
        else:
            topic, key, now = "coaches", card.colour.value, after.coaches[card.colour]
            without = simulator.figures(deck, _COACH_EFFECT, deals).coaches
            gain = scores[card.colour] - without[card.colour]
        value = min(now.most, max(now.least, now.value - gain.value))
        before = replace(now - gain, value=value, least=now.least, most=now.most)
        yield Effect(topic, key, before, now, gain)
