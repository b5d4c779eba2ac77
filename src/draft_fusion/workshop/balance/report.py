"""A trial of a deck, and the report that it ends in."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from draft_fusion.art.lettering import tidy
from draft_fusion.bots.workers import Threads, Workers
from draft_fusion.cards import Deck
from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.game.arguments import deck_and_rules, expect, whole
from draft_fusion.game.codec import codec_for
from draft_fusion.game.rules import Rules, rules_in_brief
from draft_fusion.locales import Joined, Text
from draft_fusion.workshop.balance.comparison import Difference, compare
from draft_fusion.workshop.balance.experiments import Experiments
from draft_fusion.workshop.balance.figures import Figures
from draft_fusion.workshop.balance.findings import (
    Finding,
    comparison_finding,
    findings_of,
    unplayed_texts,
)
from draft_fusion.workshop.balance.playing import usual_games
from draft_fusion.workshop.balance.readings import Readings, readings_of
from draft_fusion.workshop.balance.wording import Number

MOST_GAMES = 10**10


@dataclass(frozen=True)
class Variant:
    """A deck under a set of house rules. `name` is what the report calls the deck."""

    deck: Deck = field(default_factory=Deck.builtin)
    rules: Rules = field(default_factory=Rules)
    name: str | None = None

    def __post_init__(self) -> None:
        vars(self)["deck"], vars(self)["rules"] = deck_and_rules(self.deck, self.rules)

    @property
    def title(self) -> Text:
        ours = self.deck == Deck.builtin()
        unnamed = Text("The built-in deck") if ours else Text("Your deck")
        rules = rules_in_brief(self.rules, (Text("Home"), Text("Away")))
        return Joined([tidy(self.name or "") or unnamed, rules], " · ")


@dataclass(frozen=True)
class Outcome:
    variant: Variant
    figures: Figures

    @cached_property
    def readings(self) -> Readings:
        return readings_of(self.variant.deck, self.figures)

    @property
    def unplayed(self) -> list[Finding]:
        rules = self.variant.rules
        return unplayed_texts(self.variant.deck) if rules.coach_bonuses and not rules.simple else []

    def to_json(self) -> dict[str, Any]:
        start = self.figures.best_head_start
        return {
            "name": self.variant.name,
            "rules": self.variant.rules.to_json(),
            "home_score": self.figures.home.value,
            "coaches": {
                colour.value: score.value if score.known else None
                for colour, score in self.figures.coaches.items()
            },
            "best_head_start": {"home": start[0], "away": start[1]} if start else None,
            "figures": {
                topic: {key: reading.estimate.to_json() for key, reading in readings.items()}
                for topic, readings in self.readings.items()
            },
        }


@dataclass(frozen=True)
class Report:
    """Read it through `findings`, `to_json` and `report_html`."""

    bot: str
    games: int
    total_games: int
    seed: int
    first: Outcome
    second: Outcome | None

    @cached_property
    def differences(self) -> tuple[Difference, ...]:
        return compare(self.first.readings, self.second.readings) if self.second else ()

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """Those about the first variant, the worst first, after any comparison."""
        own = [*self.first.unplayed, *findings_of(self.first.variant.deck, self.first.figures)]
        if not self.second:
            return tuple(own)
        others = (finding.of("B") for finding in self.second.unplayed)
        return comparison_finding(self.differences), *others, *(each.of("A") for each in own)

    @property
    def provenance(self) -> Text:
        games: Text = Number(self.games)
        if self.first.figures.worths:
            total = Number(self.total_games)
            games = Text("{games}, or {total} with the experiments", games=games, total=total)
        return Text(
            "Bot on both sides: {bot}. Games: {games}. Seed: {seed}.",
            bot=self.bot,
            games=games,
            seed=self.seed,
        )

    def to_json(self, language: str = "en") -> dict[str, Any]:
        differences = [
            {"topic": d.topic, "key": d.key, "change": d.change.to_json(), "real": d.real}
            for d in self.differences
        ]
        return {
            "format": "draft-fusion-balance",
            "version": 1,
            "bot": self.bot,
            "games": self.games,
            "total_games": self.total_games,
            "seed": self.seed,
            "findings": [finding.to_json(language) for finding in self.findings],
            **self.first.to_json(),
            "against": self.second and self.second.to_json() | {"differences": differences},
        }


class Trial:
    """Checks its arguments at once, and plays nothing until `run`.

    `games` counts the ordinary games. With `brief` they are all that is played, so the report
    lacks head starts, the Rookies' worth and skill.
    """

    def __init__(
        self,
        variant: Variant | None = None,
        *,
        against: Variant | None = None,
        games: int | None = None,
        bot: str = "playbook",
        seed: int | None = None,
        brief: bool = False,
    ) -> None:
        usual = usual_games(bot)
        games = usual if games is None else games
        if not np.issubdtype(type(games), np.integer) or not 1 <= games <= MOST_GAMES:
            raise DraftFusionError(
                Text(
                    "The number of games must be from 1 to {most}, not “{games}”.",
                    most=Number(MOST_GAMES),
                    games=excerpt(games),
                )
            )
        games, seed = int(games), secrets.randbits(32) if seed is None else whole("seed", seed)
        self._variants = [variant or Variant(), *([against] if against else [])]
        for each in self._variants:
            expect("what a trial plays", each, Variant, "use Variant(deck, rules)")
        self._experiments = [
            Experiments(codec_for(each.deck, each.rules), bot.lower(), games, seed, brief)
            for each in self._variants
        ]

    @property
    def total_games(self) -> int:
        return sum(each.total_games for each in self._experiments)

    def run(
        self, *, workers: Workers | None = None, progress: Callable[[int], None] | None = None
    ) -> Report:
        """`progress` hears how many more games are done. To cancel, raise from it."""
        first, *others = (
            Outcome(variant, each.run(workers or Threads(), progress or (lambda more: None)))
            for variant, each in zip(self._variants, self._experiments, strict=True)
        )
        plan = self._experiments[0]
        second = others[0] if others else None
        return Report(plan.bot, plan.games, self.total_games, plan.seed, first, second)
