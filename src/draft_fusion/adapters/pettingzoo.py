"""Draft Fusion as a PettingZoo AEC environment, over a `Game`."""

from random import Random
from typing import Any, ClassVar

import numpy as np

from draft_fusion.adapters.actions import ACTION_COUNT
from draft_fusion.adapters.encoding import NAME, encode, move_for
from draft_fusion.adapters.extras import extra
from draft_fusion.adapters.observations import OBSERVATION_SIZE
from draft_fusion.cards import Deck
from draft_fusion.game.arguments import deck_and_rules, whole
from draft_fusion.game.game import Game
from draft_fusion.game.moves import SIDES
from draft_fusion.game.narration import tell
from draft_fusion.game.rules import Rules

with extra("pettingzoo"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["DraftFusionEnv", "env"]

_AGENTS = dict(zip(SIDES, ("player_0", "player_1"), strict=True))
_SIDES = {agent: side for side, agent in _AGENTS.items()}


def env(
    deck: Deck | None = None, rules: Rules | None = None, render_mode: str | None = None
) -> AECEnv:
    """The environment, in the wrapper that refuses calls out of order."""
    return OrderEnforcingWrapper(DraftFusionEnv(deck, rules, render_mode))


class DraftFusionEnv(AECEnv):  # type: ignore[misc]
    """`player_0` is home and `player_1` away. `game` is the true game: keep it from the agents."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": NAME,
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    game: Game

    def __init__(
        self, deck: Deck | None = None, rules: Rules | None = None, render_mode: str | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        self._deck, self._rules = deck_and_rules(deck, rules)
        self._rules.check(self._deck)
        self._seeds: Random | None = None
        self._told = 0
        self.render_mode = render_mode
        self.possible_agents = list(_SIDES)
        self.action_spaces: dict[str, Any] = {a: spaces.Discrete(ACTION_COUNT) for a in _SIDES}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, (OBSERVATION_SIZE,), np.uint8),
                action_mask=spaces.Box(0, 1, (ACTION_COUNT,), np.int8),
            )
            for agent in _SIDES
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals what `Game(seed=seed)` does, and fixes the deals of later resets."""
        if seed is not None:
            seed = whole("seed", seed)
            self._seeds = Random(seed)
        elif self._seeds:
            seed = self._seeds.getrandbits(64)
        self.game, self._told = Game(self._deck, self._rules, seed=seed), 0
        self.agents = list(_SIDES)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        """An agent that is waiting has an empty mask, even while it owes a line-up."""
        observation, mask = encode(self.game.view(_SIDES[agent]))
        mask &= agent == self.agent_selection
        return {"observation": observation, "action_mask": mask.astype(np.int8)}

    def step(self, action: Any) -> None:
        """An illegal action raises, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.game.play(move_for(self.game.view(_SIDES[agent]), action))
        if result := self.game.result:
            for each, side in _SIDES.items():
                self.rewards[each] = 0 if result == "draw" else 1 if result == side else -1
                self.terminations[each] = True
            self._accumulate_rewards()
        self._go_on()

    def render(self) -> str | None:
        """What a spectator has seen: all of it for `ansi`, and printed as it comes for `human`."""
        if self.render_mode is None:
            logger.warn("render() needs a render_mode: 'ansi' or 'human'")
            return None
        game = self.game
        lines = [str(tell(e, game.deck, game.rules, game.players)) for e in game.events()]
        if self.render_mode == "ansi":
            return "\n".join(lines)
        for line in lines[self._told :]:
            print(line)
        self._told = len(lines)
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this beside `render`."""

    def _go_on(self) -> None:
        self.agent_selection = _AGENTS[(self.game.to_move or SIDES)[0]]
        if self.render_mode == "human":
            self.render()
