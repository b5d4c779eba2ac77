"""The batch environment's compiled code. Each SubEnv plays one game after another.

Its chance comes from its own seed alone, so it does not matter which thread steps it.
"""

from typing import Annotated

import numpy as np

from draft_fusion.adapters.actions import ACTION_COUNT, ILLEGAL, Choices, list_choices
from draft_fusion.adapters.observations import OBSERVATION, observe
from draft_fusion.bots.deck_stats import DeckStats
from draft_fusion.bots.dispatch import BOT_STATE, BotState, decide
from draft_fusion.engine.legal import mover
from draft_fusion.engine.numbers import DRAW
from draft_fusion.engine.rng import Rng, Seed, below, branch, supply
from draft_fusion.engine.runtime.compiler import compiled, entry, inlined, long_entry
from draft_fusion.engine.runtime.layout import Array, blank, layout, overwrite
from draft_fusion.engine.setup import set_up
from draft_fusion.engine.sight import SIGHT, fill_brief_sight
from draft_fusion.engine.state import STATE, Config, Stage, State
from draft_fusion.engine.steps import play


class SubEnv:
    seed: Annotated[Seed, np.uint64]
    # Games begun. With none, the first has yet to be dealt.
    games: Annotated[int, np.int64]
    rng: Rng
    # For random actions, apart so that asking for them changes no deal.
    action_rng: Rng
    bot_rng: Rng
    # Kept here, since the caller may write on the mask that it was given.
    choices: Choices
    state: State


SUB_ENV = layout(SubEnv)


@entry
def seed_envs(envs: Array, seed: Seed) -> None:
    for number in range(len(envs)):
        env = envs[number]
        env.seed, env.games = branch(seed, number), 0
        env.action_rng.counter = branch(env.seed, 0)


@long_entry
def first_illegal(envs: Array, actions: Array) -> int:
    """The first SubEnv whose action is not legal, or -1."""
    for number in range(len(envs)):
        action = actions[number]
        if not 0 <= action < ACTION_COUNT or envs[number].choices.moves[action] == ILLEGAL:
            return number
    return -1


@long_entry
def pick_at_random(envs: Array, actions: Array) -> None:
    for number in range(len(envs)):
        env = envs[number]
        actions[number] = env.choices.actions[below(env.action_rng, env.choices.count)]


@long_entry
def step_envs(
    envs: Array,
    configs: Array,
    start: int,
    stop: int,
    actions: Array,
    seen: Array,
    masks: Array,
    sides: Array,
    rewards: Array,
    dones: Array,
) -> None:
    """Make legal actions, and write every part of these games' rows."""
    config = configs[0]
    for number in range(start, stop):
        env = envs[number]
        if env.games > 0:
            _move(env, config, env.choices.moves[actions[number]])
        if _settle(env, rewards, dones, number):
            _deal(env, config)
        sides[number] = mover(env.state.public)
        _show(env, config, seen, masks, number)


@long_entry
def step_against(
    bots: Array,
    networks: Array | None,
    deck_stats: Array,
    envs: Array,
    configs: Array,
    start: int,
    stop: int,
    actions: Array,
    seen: Array,
    masks: Array,
    sides: Array,
    rewards: Array,
    dones: Array,
) -> None:
    """As `step_envs`, with a bot in one seat. Apart, so that self-play compiles no bot."""
    config, bot = configs[0], blank(BOT_STATE)
    overwrite(bot, bots[0])
    for number in range(start, stop):
        env = envs[number]
        side = sides[number] = number % 2
        if env.games > 0:
            _move(env, config, env.choices.moves[actions[number]])
            _answer(env, config, deck_stats[0], bot, networks, 1 - side)
        if _settle(env, rewards, dones, number):
            _deal(env, config)
            env.bot_rng.counter = branch(branch(env.seed, env.games), 0)
            _answer(
                env, config, deck_stats[0], bot, networks, 1 - side
            )  # no game ends without a line-up
        _show(env, config, seen, masks, number)


@compiled
def _answer(
    env: SubEnv, config: Config, stats: DeckStats, bot: BotState, networks: Array | None, side: int
) -> None:
    bot.rng.counter = env.bot_rng.counter
    while env.state.public.stage != Stage.OVER and mover(env.state.public) == side:
        _move(env, config, decide(bot, networks, env.state, config, stats, side))
    env.bot_rng.counter = bot.rng.counter


@inlined
def _move(env: SubEnv, config: Config, move: int) -> None:
    play(env.state, config, mover(env.state.public), move)
    supply(env.state, config, env.rng)


@inlined
def _settle(env: SubEnv, rewards: Array, dones: Array, number: int) -> bool:
    """Write whether the game has ended, and how. Says whether a new one is due."""
    public = env.state.public
    done = dones[number] = env.games > 0 and public.stage == Stage.OVER
    for side in range(2):
        decided = done and public.result != DRAW
        rewards[number, side] = (1 if public.result == side else -1) if decided else 0
    return done or env.games == 0


@compiled
def _deal(env: SubEnv, config: Config) -> None:
    env.games += 1
    env.rng.counter = branch(env.seed, env.games)
    overwrite(env.state, blank(STATE))
    set_up(env.state, config)
    supply(env.state, config, env.rng)


@inlined
def _show(env: SubEnv, config: Config, seen: Array, masks: Array, number: int) -> None:
    sight, side = blank(SIGHT), mover(env.state.public)
    overwrite(seen[number], blank(OBSERVATION))
    fill_brief_sight(env.state, config, side, sight)
    observe(sight, config, seen[number])
    list_choices(sight.public, sight.seat, config, side, env.choices)
    mask = masks[number]
    for action in range(ACTION_COUNT):
        mask[action] = False
    for index in range(env.choices.count):
        mask[env.choices.actions[index]] = True
