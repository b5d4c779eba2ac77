"""The game, its states and its observers, as OpenSpiel wants them."""

import base64
import json
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import quote, unquote

import numpy as np
import pyspiel

from draft_fusion.adapters.actions import ACTION_COUNT, ACTIONS
from draft_fusion.adapters.encoding import NAME, checked_action, encode, split
from draft_fusion.adapters.observations import OBSERVATION_SIZE
from draft_fusion.adapters.openspiel.history import History, root
from draft_fusion.adapters.openspiel.memory import Memory
from draft_fusion.adapters.openspiel.nodes import Actor
from draft_fusion.cards import Deck
from draft_fusion.engine.numbers import FULL_TACTICS, NOBODY, POSSESSION_LIMIT
from draft_fusion.game.codec import codec_for
from draft_fusion.game.moves import SIDES
from draft_fusion.game.rules import DEFAULTS, Rules
from draft_fusion.game.view import View

# OpenSpiel has neither pairs nor None: a side's number has its own parameter, and 0 is "not told".
_PARAMETERS: dict[str, object] = {"deck": ""}
for _name, _default in DEFAULTS.items():
    if isinstance(_default, tuple):
        _PARAMETERS[f"{_name}_home"], _PARAMETERS[f"{_name}_away"] = _default
    else:
        _PARAMETERS[_name] = 0 if _default is None else _default
GAME_TYPE = pyspiel.GameType(
    short_name=NAME,
    long_name="Draft Fusion",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_PARAMETERS,
)

# Coaches, picks and line-ups; then in each possession a change for each tactic point, a refill
# and the 5 more changes that it can buy, the ball, a pass, an attack and an answer.
_MOST_MOVES = 2 + 8 + 4 + POSSESSION_LIMIT * (FULL_TACTICS + 1 + 5 + 4)
# A possession discards at most 4 cards for later shuffles. A roll-off has no bound, but one in
# 10^100 lasts 100 rounds.
_MOST_LATER_CHANCE = 5 + 4 * POSSESSION_LIMIT + 2 * 100
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_PLAYERS = (0, 1, _CHANCE, _CHANCE, _TERMINAL)  # by Actor
_RETURNS = ((1.0, -1.0), (-1.0, 1.0), (0.0, 0.0))  # by result
# These would end a value in a game's string, so a deck's path has them as in a URL.
_PUNCTUATION = re.compile(r"[,()=|\n]")
_NO_ATTRIBUTES = base64.b64encode(pickle.dumps({})).decode()


class DraftFusionGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None, deck: Deck | None = None) -> None:
        """A copy is handed its `deck`, since the file may have changed."""
        params = dict(params or {})
        given: dict[str, Any] = _PARAMETERS | params
        path = given.pop("deck")
        deck = deck or _deck(path)
        if path:
            params["deck"] = _PUNCTUATION.sub(lambda mark: quote(mark[0]), path)
        for name, default in DEFAULTS.items():
            if isinstance(default, tuple):
                given[name] = given.pop(f"{name}_home"), given.pop(f"{name}_away")
            elif default is None:
                given[name] = given[name] or None
        self._root = root(codec_for(deck, Rules.from_json(given)))
        info = pyspiel.GameInfo(
            num_distinct_actions=ACTION_COUNT,
            max_chance_outcomes=len(deck.rookies),
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_MOST_MOVES,
        )
        super().__init__(GAME_TYPE, info, params)

    def __reduce__(self) -> tuple[type, tuple[dict[str, Any], Deck]]:
        # pyspiel's own way loses `_root`.
        return DraftFusionGame, (self.get_parameters(), self._root.codec.deck)

    def new_initial_state(self) -> "DraftFusionState":
        return DraftFusionState(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(self._root.codec.deck.rookies) + _MOST_LATER_CHANCE

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> object:
        if isinstance(iig_obs_type, dict):  # from C++, with no type, the parameters come first
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        own = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        public = kind.private_info == pyspiel.PrivateInfoType.NONE
        if params:
            raise ValueError(f"an observer takes no parameters, not {params}")
        if not kind.public_info or not (own or (public and kind.perfect_recall)):
            return None  # OpenSpiel's way to say that a kind is not supported
        return _HistoryObserver(public) if kind.perfect_recall else _Observer()


class DraftFusionState(pyspiel.State):  # type: ignore[misc]
    """Player 0 is home. Home's line-up comes before away's, and stays hidden from it."""

    def __init__(self, game: DraftFusionGame) -> None:
        super().__init__(game)
        self._kept: History | None = game._root

    # pyspiel would copy and pickle a state by loading its game again, deck file and all.
    def __copy__(self) -> Any:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[object, tuple[DraftFusionGame, str]]:
        return _restored, (self.get_game(), self.serialize())

    @property
    def _history(self) -> History:
        if self._kept is None:  # it has been deserialised
            history = self.get_game()._root
            for action in self.history():
                history = history.after(action)
            self._kept = history
        assert self._kept is not None
        return self._kept

    def view(self, player: int) -> View:
        """What a player may know, for a Draft Fusion bot. Only where a player is to move."""
        if self.current_player() == _CHANCE:
            raise ValueError("a chance node has no view")
        return self._history.view(_side(player))

    def current_player(self) -> int:
        return _PLAYERS[self._history.actor]

    def is_terminal(self) -> bool:
        return _PLAYERS[self._history.actor] == _TERMINAL

    def returns(self) -> list[float]:
        return list(_RETURNS[self._history.result]) if self.is_terminal() else [0.0, 0.0]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._history.legal if self.current_player() == _CHANCE else []
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        """One of the histories that the player cannot tell from this, each as likely as any."""
        history, side = self._history, _side(player)
        if side not in history.memories:
            history.memories[side] = Memory(history, side)
        sampled, actions = history.memories[side].sample_history(Random(sampler()))
        # The only way to give a state its history at once. Applying each action is far slower.
        steps = zip(history.actors, actions, strict=True)
        line = ",".join([f"{_PLAYERS[actor]}:{action}" for actor, action in steps])
        state = self.get_game().deserialize_state(
            f"history={line}\nmove_number={len(actions)}\n__dict__={_NO_ATTRIBUTES}"
        )
        state._kept = sampled
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return self._history.legal

    def _apply_action(self, action: int) -> None:
        self._kept = self._history.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player != _CHANCE:
            return ACTIONS[checked_action(action)]
        if self._history.actor == Actor.DIE:
            return f"die {action}"
        return f"card {self._history.codec.deck.rookies[action].id}"

    def __str__(self) -> str:
        """Every step, secrets included, then what a spectator has seen."""
        return f"{self.history_str()}\n{self._history.transcript(NOBODY)}"


class _Observer:
    """The observation that the other environments give."""

    def __init__(self) -> None:
        self.tensor = np.zeros(OBSERVATION_SIZE, np.float32)
        self.dict = {name: np.atleast_1d(field) for name, field in split(self.tensor).items()}

    def set_from(self, state: DraftFusionState, player: int) -> None:
        self.tensor[:] = encode(state._history.view(_side(player)))[0]

    def string_from(self, state: DraftFusionState, player: int) -> str:
        fields = split(encode(state._history.view(_side(player)))[0])
        return json.dumps({name: f.tolist() for name, f in fields.items()}, separators=(",", ":"))


class _HistoryObserver:
    """All that a player, or everybody, has seen. No tensor of a useful size could hold it."""

    def __init__(self, public: bool) -> None:
        self._public = public
        self.tensor = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: DraftFusionState, player: int) -> None:
        """OpenSpiel calls this even where there is no tensor."""

    def string_from(self, state: DraftFusionState, player: int) -> str:
        if self._public:
            return state._history.transcript(NOBODY)
        return f"{SIDES[_side(player)]}\n{state._history.transcript(player)}"


def _restored(game: DraftFusionGame, state: str) -> Any:
    return game.deserialize_state(state)


def _side(player: int) -> int:
    if player not in (0, 1):
        raise ValueError(f"the players are 0 and 1, not {player!r}")
    return int(player)


def _deck(path: str) -> Deck:
    if not path:
        return Deck.builtin()
    from draft_fusion.workshop.files import read_deck

    return read_deck(path if Path(path).exists() else unquote(path), pictures=False)
