"""How a possession ends, and with the last one the game."""

from draft_fusion.engine.bonuses import judge
from draft_fusion.engine.log import Decider, LogKind, log
from draft_fusion.engine.numbers import AWAY, DRAW, HOME, NOBODY, POSSESSION_LIMIT
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.setup import begin_rearranging, call_for_dice
from draft_fusion.engine.state import Chance, Config, Stage, State


@inlined
def end_possession(state: State, config: Config) -> None:
    public = state.public
    public.possessions += 1
    public.turn = 1 - public.turn
    public.refilled = public.passed = False
    public.ball = NOBODY
    public.stage = Stage.PREPARE
    judge(public, config)
    if public.baskets == config.baskets or public.possessions == POSSESSION_LIMIT:
        _compare(state, config)
    elif public.rearrange:
        begin_rearranging(state)


@compiled
def _compare(state: State, config: Config) -> None:
    home, away = state.public.teams[HOME], state.public.teams[AWAY]
    if home.points != away.points:
        _end(state, config, HOME if home.points > away.points else AWAY, Decider.POINTS)
    elif home.hand_size != away.hand_size:
        _end(state, config, HOME if home.hand_size > away.hand_size else AWAY, Decider.HAND)
    elif config.roll_off:
        state.public.stage = Stage.ROLL_OFF
        call_for_dice(state.public)
    else:
        _end(state, config, DRAW, Decider.LEVEL)


@compiled
def roll_off_die(state: State, config: Config, value: int) -> None:
    public = state.public
    home = public.dice[HOME]
    if home == NOBODY:
        public.dice[HOME] = value
        return
    log(state, LogKind.ROLLED_OFF, NOBODY, home, value)
    if home == value:
        call_for_dice(public)
    else:
        _end(state, config, HOME if home > value else AWAY, Decider.DICE)


@compiled
def _end(state: State, config: Config, result: int, decider: int) -> None:
    public = state.public
    public.stage, public.awaiting, public.result = Stage.OVER, Chance.NOTHING, result
    home, away = public.teams[HOME].points, public.teams[AWAY].points
    out_of_time = 1 if public.baskets < config.baskets else 0
    log(state, LogKind.ENDED, NOBODY, result, decider, home, away, out_of_time)
