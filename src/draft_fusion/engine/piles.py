"""Cards on the move: the draw pile, the discards, hands, and the reshuffle."""

from draft_fusion.engine.court import before_half_time
from draft_fusion.engine.log import FIRST_VALUE, LogKind, log
from draft_fusion.engine.numbers import FULL_TACTICS, HAND_LIMIT, NOBODY, REJECTS, SHOWN
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.state import Chance, Config, PublicState, State


@inlined
def add_sorted(values: list[int], count: int, value: int) -> None:
    """Add to the first `count` values, keeping them sorted."""
    for index in range(count):
        values[index], value = min(values[index], value), max(values[index], value)
    values[count] = value


@inlined
def take_top(state: State) -> int:
    state.public.top -= 1
    return int(state.pile[state.public.top])


@inlined
def discard(public: PublicState, card: int) -> None:
    public.discards[public.discarded] = card
    public.discarded += 1
    public.hidden_since[card] = SHOWN


@inlined
def flip(state: State) -> int:
    card = take_top(state)
    discard(state.public, card)
    return card


@inlined
def give(state: State, side: int, card: int) -> None:
    team = state.public.teams[side]
    state.seats[side].hand[team.hand_size] = card
    team.hand_size += 1


@inlined
def take_from_hand(state: State, side: int, card: int) -> None:
    team, hand = state.public.teams[side], state.seats[side].hand
    team.hand_size -= 1
    last = hand[team.hand_size]
    for held in range(HAND_LIMIT):
        hand[held] = last if hand[held] == card else hand[held]


@compiled
def draw(state: State, side: int, count: int) -> None:
    """Cards into a hand. The pile must hold them, and the hand have room."""
    line = state.log.lines[state.log.length]
    log(state, LogKind.DRAWN, side, count)
    for index in range(count):
        card = line[FIRST_VALUE + 1 + index] = take_top(state)
        give(state, side, card)


@inlined
def rejects_in_pile(public: PublicState, config: Config) -> int:
    """How many of `pile`, from its start, are the draft's rejects in the order laid down."""
    if public.reshuffles > 0 or not config.draft:
        return 0
    return int(public.rejects) if public.floor else min(int(public.top), REJECTS)


@inlined
def reshuffle_if_empty(state: State, config: Config) -> None:
    if state.public.top == 0:
        _reshuffle(state, config)


@compiled
def _reshuffle(state: State, config: Config) -> None:
    """The discards become the pile. Nothing is drawn from it until chance has ordered it."""
    public, half_time = state.public, before_half_time(state.public, config)
    public.reshuffles += 1
    for index in range(public.discarded):
        card = state.pile[index] = public.discards[index]
        public.hidden_since[card] = public.reshuffles
    public.top, public.discarded = public.discarded, 0
    public.awaiting = Chance.SHUFFLE
    if half_time:
        public.teams[0].tactics = public.teams[1].tactics = FULL_TACTICS
        public.rearrange = True
    log(state, LogKind.RESHUFFLED, NOBODY, public.top, 1 if half_time else 0)
