"""Thousands of games stepped in one call."""

import os
import secrets
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from draft_fusion.adapters import batch_kernel
from draft_fusion.adapters.actions import ACTION_COUNT
from draft_fusion.adapters.encoding import checked_action, illegal_action
from draft_fusion.adapters.observations import OBSERVATION, OBSERVATION_SIZE
from draft_fusion.bots.builtin import bot_states, networks_for
from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.bots.levels import BotError, Recipe, recipe_of
from draft_fusion.bots.workers import cores
from draft_fusion.cards import Deck
from draft_fusion.engine.rng import as_seed
from draft_fusion.engine.runtime.layout import Array, allocate
from draft_fusion.game.arguments import deck_and_rules, whole
from draft_fusion.game.codec import codec_for
from draft_fusion.game.moves import IllegalMoveError, MalformedMoveError
from draft_fusion.game.rules import Rules
from draft_fusion.locales import Text

MOST_GAMES = 4_000_000
# With fewer, waking a thread costs more than it saves.
_GAMES_A_THREAD = 256
# Threads take the games a part at a time, so one that is slow to wake or to run holds nobody up.
_PARTS_A_THREAD = 4


class Step(NamedTuple):
    """A row for each game. Where one is done, the first three are of the game that follows it."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    # Whose observation and mask they are: 0 for home, 1 for away.
    sides: NDArray[np.int8]
    # Home's and away's: 1 for a win, -1 for a loss, else 0.
    rewards: NDArray[np.float32]
    dones: NDArray[np.bool_]


class BatchEnv:
    """`games` games at a time, each followed by a new one.

    The caller moves for both sides. With a built-in bot as `opponent`, the caller is home in the
    even rows and away in the odd ones.
    """

    def __init__(
        self,
        games: int,
        deck: Deck | None = None,
        rules: Rules | None = None,
        *,
        threads: int | None = None,
        opponent: str | None = None,
    ) -> None:
        if not 1 <= (games := whole("games", games)) <= MOST_GAMES:
            raise ValueError(f"a batch has 1 to {MOST_GAMES:,} games, not {games}")
        if threads is not None and (threads := whole("threads", threads)) < 1:
            raise ValueError(f"a batch needs at least one thread, not {threads}")
        codec = codec_for(*deck_and_rules(deck, rules))
        recipe = None if opponent is None else _built_in(opponent)
        self._config = codec.configs
        self._opponent = (
            (bot_states(recipe), networks_for(codec, recipe), analyse_deck(codec))
            if recipe
            else None
        )
        self._envs = allocate(batch_kernel.SUB_ENV, games)
        least = 1 if recipe and recipe.effort else _GAMES_A_THREAD
        self._helpers = max(1, min(threads or cores(), games // least)) - 1
        parts = min(games // least, _PARTS_A_THREAD * (1 + self._helpers)) if self._helpers else 1
        self._parts = list(pairwise(games * part // parts for part in range(parts + 1)))
        # By process, since a forked child inherits a pool but none of its threads.
        self._pools: dict[int, ThreadPoolExecutor] = {}
        self._started = False

    def __len__(self) -> int:
        return len(self._envs)

    def reset(self, seed: int | None = None) -> Step:
        """Start every game afresh. A seed fixes all later deals, and `random_actions`."""
        batch_kernel.seed_envs(
            self._envs, as_seed(secrets.randbits(64) if seed is None else whole("seed", seed))
        )
        step = self._advance(np.zeros(len(self), np.int64))
        self._started = True
        return step

    def step(self, actions: ArrayLike) -> Step:
        """One action in every game. If any is illegal this raises, and no game has moved."""
        self._need_start()
        given = np.asarray(actions)
        if given.shape != (len(self),) or given.dtype.kind not in "iu":
            raise MalformedMoveError(
                Text(
                    "The actions must be {n} whole numbers, not {kind} in the shape {shape}.",
                    n=len(self),
                    kind=given.dtype.name,
                    shape=given.shape,
                )
            )
        checked = given.astype(np.int64)  # a copy, which nobody can change after the check
        if (env := batch_kernel.first_illegal(self._envs, checked)) >= 0:
            try:
                raise illegal_action(checked_action(given[env]))
            except (IllegalMoveError, MalformedMoveError) as error:
                text = Text("Game {game} of the batch: {cause}", game=env, cause=error.text)
                raise type(error)(text) from None
        return self._advance(checked)

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for every game, as the bot `random` would choose it."""
        self._need_start()
        actions = np.empty(len(self), np.int64)
        batch_kernel.pick_at_random(self._envs, actions)
        return actions

    def close(self) -> None:
        """End the threads. A later step starts new ones."""
        if pool := self._pools.pop(os.getpid(), None):
            pool.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_pools": {}}

    def _need_start(self) -> None:
        if not self._started:
            raise RuntimeError("call reset() first")

    def _advance(self, actions: Array) -> Step:
        count = len(self)
        step = Step(
            np.empty((count, OBSERVATION_SIZE), np.uint8),
            np.empty((count, ACTION_COUNT), np.bool_),
            np.empty(count, np.int8),
            np.empty((count, 2), np.float32),
            np.empty(count, np.bool_),
        )
        rows = actions, np.frombuffer(step.observations, cast(Any, OBSERVATION)), *step[1:]

        kernel: Callable[..., None] = batch_kernel.step_envs
        if self._opponent:
            kernel = partial(batch_kernel.step_against, *self._opponent)
        parts = deque(self._parts)

        def work(take: Callable[[], tuple[int, int]]) -> None:
            while True:
                try:
                    part = take()
                except IndexError:
                    return
                kernel(self._envs, self._config, *part, *rows)

        if (process := os.getpid()) not in self._pools:
            self._pools = {process: ThreadPoolExecutor(self._helpers or 1)}
        futures = [self._pools[process].submit(work, parts.pop) for _ in range(self._helpers)]
        try:
            work(parts.popleft)  # from the other end, so that most games stay in one core's cache
        finally:
            futures = [future for future in futures if not future.cancel()]
            wait(futures)  # even after Ctrl-C, no thread may go on writing to the games
        for future in futures:
            future.result()
        return step


def _built_in(name: str) -> Recipe:
    if recipe := recipe_of(name):
        return recipe
    raise BotError(Text("The opponent in a batch must be a built-in bot, not {name}.", name=name))
