"""The games behind a report: ordinary ones, and those that try one change each."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from draft_fusion.bots.builtin import bot_states
from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.bots.levels import BotError, Recipe, recipe_of
from draft_fusion.bots.workers import Workers
from draft_fusion.engine.rng import as_seed
from draft_fusion.engine.runtime.layout import Array
from draft_fusion.errors import excerpt
from draft_fusion.game.codec import Codec, codec_for
from draft_fusion.game.rules import MAX_HEAD_START, Rules
from draft_fusion.locales import Text
from draft_fusion.workshop.balance.estimates import Estimate, mean
from draft_fusion.workshop.balance.figures import (
    Figures,
    HeadStart,
    figures_of,
    home_score,
    worths_of,
)
from draft_fusion.workshop.balance.games import play_games
from draft_fusion.workshop.balance.tally import WIDEST, add_to, empty_tallies

_HEAD_STARTS = 3
# For each ordinary game: so many with a Rookie given, and one of skill in so many.
_GIFT_GAMES = 3
_SKILL_SHARE = 20
# A batch is some tens of milliseconds of work: about this many games, or playouts of them.
_BATCH = 4000
_DECISIONS = 50


def built_in(bot: str) -> Recipe:
    if recipe := recipe_of(bot):
        return recipe
    raise BotError(
        Text("The balance report needs a built-in bot, not “{name}”.", name=excerpt(bot))
    )


@dataclass(frozen=True)
class Experiments:
    """With `brief`, only the ordinary games are played."""

    codec: Codec
    bot: str
    games: int
    seed: int
    brief: bool

    @property
    def total_games(self) -> int:
        extra = (_HEAD_STARTS + len(self._even_lengths)) * self.games + self._gift_games
        extra += 2 * self._skill_deals * len(self._duels)
        return self.games + (0 if self.brief else extra)

    @property
    def _even_lengths(self) -> list[int]:
        """In a game to an odd number, the side that starts has first try at the odd basket."""
        baskets = self.codec.rules.baskets
        return [baskets - 1] if baskets > 1 and baskets % 2 else []

    @property
    def _gift_games(self) -> int:
        a_deal = 2 * len(self.codec.deck.rookies)
        return -(-_GIFT_GAMES * self.games // a_deal) * a_deal

    @property
    def _skill_deals(self) -> int:
        return -(-self.games // _SKILL_SHARE)

    @property
    def _duels(self) -> list[tuple[str, str]]:
        duels = [(self.bot, "random"), (self.bot, "rookie"), ("rookie", "random")]
        return [duel for duel in dict.fromkeys(duels) if duel[0] not in ("random", duel[1])]

    def run(self, workers: Workers, progress: Callable[[int], None]) -> Figures:
        deck, rules, both = self.codec.deck, self.codec.rules, (self.bot, self.bot)

        def play(codec: Codec, bots: tuple[str, str], games: int, gifts: bool = False) -> Array:
            recipes = [built_in(bot) for bot in bots]
            batch = _BATCH // (1 + _DECISIONS * max(r.playouts for r in recipes) // 4) or 1
            work = partial(_play_batch, codec, bot_states(*recipes), gifts, self.seed)
            total = empty_tallies()
            for done, part in workers.map(work, games, batch):
                add_to(total, part)
                progress(len(done))
            return total

        def duel(first: str, second: str) -> Estimate:
            at_home = home_score(play(self.codec, (first, second), self._skill_deals))
            away = home_score(play(self.codec, (second, first), self._skill_deals)).opposite()
            return mean([at_home, away])

        def home_under(**change: Any) -> Estimate:
            return home_score(
                play(codec_for(deck, Rules(**vars(rules) | change)), both, self.games)
            )

        tally = play(self.codec, both, self.games)
        figures = figures_of(deck, rules, tally)
        if self.brief:
            return figures
        return replace(
            figures,
            head_starts={start: home_under(head_start=start) for start in _promising(rules, tally)},
            baskets={count: home_under(baskets=count) for count in self._even_lengths},
            worths=worths_of(deck, play(self.codec, both, self._gift_games, gifts=True)),
            skill={bots: duel(*bots) for bots in self._duels},
        )


def _play_batch(codec: Codec, bots: Array, gifts: bool, seed: int, games: range) -> Array:
    tallies = empty_tallies()
    known = codec.configs, analyse_deck(codec), bots, gifts
    play_games(*known, as_seed(seed), games.start, games.stop, tallies)
    return tallies


def _promising(rules: Rules, tally: Array) -> list[HeadStart]:
    """Those near what would have evened these games. Bots play to the score, so each is tried."""
    own = rules.head_start[1] - rules.head_start[0]
    games, leads = tally["leads"].sum(axis=0), np.arange(-WIDEST, WIDEST + 1)
    offers = range(-MAX_HEAD_START, MAX_HEAD_START + 1)
    guess = min(offers, key=lambda away: (abs(games @ np.sign(leads + own - away)), abs(away)))
    others = sorted(set(offers) - {own}, key=lambda away: (abs(away - guess), -away))
    return [(max(0, -away), max(0, away)) for away in sorted(others[:_HEAD_STARTS])]
