"""What a side may do, and why not. Only what the side knows comes in, so nothing can leak."""

from enum import IntEnum

from draft_fusion.engine.court import can_defend, defending_cost, leaving_cost
from draft_fusion.engine.moves import LINEUPS, Action, Moves, action_of, card_of, move_of, place_of
from draft_fusion.engine.numbers import AWAY, COLOURS, FULL_TACTICS, HAND_LIMIT, HOME, OFFER, SLOTS
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.setup import is_highest
from draft_fusion.engine.state import Config, PrivateState, PublicState, Stage, Team


class Refusal(IntEnum):
    NONE = 0
    GAME_OVER = 1
    NOT_IN_SIMPLE_GAME = 2
    LINEUP_IS_IN = 3
    NOT_YOUR_TURN = 4
    WRONG_STAGE = 5
    NOT_HIGHEST_DIE = 6
    NOT_ON_OFFER = 7
    NOT_YOUR_FOUR = 8
    NOT_IN_HAND = 9
    NO_SUCH_POSITION = 10
    ALREADY_REFILLED = 11
    TACTICS_FULL = 12
    TACTICS_LEFT = 13
    STAR_STAYS_ON = 14
    STAR_IS_THERE = 15
    ALREADY_PASSED = 16
    HAS_THE_BALL = 17
    TOO_COSTLY = 18


@inlined
def mover(public: PublicState) -> int:
    """The side to move in a running game; home while both owe a line-up."""
    if public.stage == Stage.LINEUP:
        return HOME if public.teams[HOME].owes_lineup else AWAY
    return 1 - public.turn if public.stage == Stage.DEFEND else int(public.turn)


@inlined
def may_move(public: PublicState, side: int) -> bool:
    if public.stage == Stage.LINEUP:
        return public.teams[side].owes_lineup
    return public.stage < Stage.OVER and side == mover(public)


@inlined
def has_action(config: Config, action: int) -> bool:
    """The simple game has only the set-up, and then the ball, a shot and a defence."""
    basic = action == Action.BALL or action == Action.SHOOT or action == Action.DEFEND
    return basic or action <= Action.LINEUP or not config.simple


@inlined
def why_no_refill(public: PublicState, team: Team, config: Config) -> Refusal:
    if public.refilled:
        return Refusal.ALREADY_REFILLED
    if config.refill_at_zero and team.tactics > 0:
        return Refusal.TACTICS_LEFT
    return Refusal.TACTICS_FULL if team.tactics == FULL_TACTICS else Refusal.NONE


@inlined
def _add(moves: Moves, count: int, action: int, place: int, card: int) -> int:
    moves.codes[count] = move_of(action, place, card)
    return count + 1


# These three write their moves even if they are not legal, and then do not count them. That is far
# quicker than a branch that the processor cannot foresee.
@inlined
def _add_if(moves: Moves, count: int, legal: bool, action: int) -> int:
    _add(moves, count, action, 0, 0)
    return count + int(legal)


@inlined
def _add_each_card(
    moves: Moves, count: int, legal: bool, action: int, place: int, team: Team, seat: PrivateState
) -> int:
    for held in range(HAND_LIMIT):
        _add(moves, count + held, action, place, seat.hand[held])
    return count + int(legal) * int(team.hand_size)


@inlined
def _add_each_teammate(moves: Moves, count: int, legal: bool, action: int, slot: int) -> int:
    for other in range(SLOTS - 1):
        _add(moves, count + other, action, other + (other >= slot), 0)
    return count + int(legal) * (SLOTS - 1)


@inlined
def list_moves(
    public: PublicState, seat: PrivateState, config: Config, side: int, moves: Moves
) -> int:
    """Write the legal moves of a side that may move, and count them."""
    team, count = public.teams[side], 0
    if public.stage == Stage.PREPARE:
        count = _add(moves, count, Action.BALL, 0, 0)
        may_refill = why_no_refill(public, team, config) == Refusal.NONE
        count = _add_each_card(moves, count, may_refill, Action.REFILL, 0, team, seat)
        for slot in range(SLOTS):
            affordable = leaving_cost(team, slot) <= team.tactics
            if slot == team.star:
                count = _add_each_teammate(moves, count, affordable, Action.SWAP, slot)
            else:
                count = _add_each_card(moves, count, affordable, Action.SUB, slot, team, seat)
    elif public.stage == Stage.ATTACK:
        holder = team.icons[public.ball]
        may_pass = not public.passed and holder.passing <= team.tactics
        may_dribble = holder.dribble <= team.tactics
        count = _add(moves, count, Action.SHOOT, 0, 0)
        if has_action(config, Action.PASS):
            count = _add_each_teammate(moves, count, may_pass, Action.PASS, public.ball)
            count = _add_each_card(moves, count, may_dribble, Action.DRIBBLE, 0, team, seat)
    elif public.stage == Stage.DEFEND:
        count = _add_if(moves, count, can_defend(config, team.tactics), Action.DEFEND)
        count = _add_if(moves, count, has_action(config, Action.ALLOW), Action.ALLOW)
    elif public.stage == Stage.DRAFT:
        for index in range(OFFER):
            count = _add(moves, count, Action.PICK, 0, seat.offer[index])
    elif public.stage == Stage.LINEUP:
        for order in range(LINEUPS):
            count = _add(moves, count, Action.LINEUP, order, 0)
    else:
        for colour in range(COLOURS):
            if is_highest(public, colour):
                count = _add(moves, count, Action.COACH, colour, 0)
    return count


@compiled
def cost_of(public: PublicState, config: Config, side: int, move: int) -> int:
    team, action = public.teams[side], action_of(move)
    if action == Action.SUB and place_of(move) < SLOTS:
        return leaving_cost(team, place_of(move))
    if action == Action.SWAP:
        return leaving_cost(team, team.star)
    if action == Action.PASS and public.stage == Stage.ATTACK:
        return int(team.icons[public.ball].passing)
    if action == Action.DRIBBLE and public.stage == Stage.ATTACK:
        return int(team.icons[public.ball].dribble)
    return defending_cost(config) if action == Action.DEFEND else 0


@inlined
def _stage_of(action: int) -> Stage:
    if action == Action.COACH:
        return Stage.COACH
    if action == Action.PICK:
        return Stage.DRAFT
    if action == Action.LINEUP:
        return Stage.LINEUP
    if action <= Action.BALL:
        return Stage.PREPARE
    return Stage.ATTACK if action <= Action.DRIBBLE else Stage.DEFEND


@inlined
def _is_among(card: int, cards: list[int], count: int) -> bool:
    found = False
    for index in range(count):
        found |= cards[index] == card
    return found


@compiled
def why_not(
    public: PublicState, seat: PrivateState, config: Config, side: int, move: int
) -> Refusal:
    team = public.teams[side]
    action, place, card = action_of(move), place_of(move), card_of(move)
    from_hand = action == Action.REFILL or action == Action.SUB or action == Action.DRIBBLE
    to_slot = action == Action.SUB or action == Action.SWAP or action == Action.PASS
    if public.stage == Stage.OVER:
        return Refusal.GAME_OVER
    if not has_action(config, action):
        return Refusal.NOT_IN_SIMPLE_GAME
    if not may_move(public, side):
        return Refusal.LINEUP_IS_IN if public.stage == Stage.LINEUP else Refusal.NOT_YOUR_TURN
    if public.stage != _stage_of(action):
        return Refusal.WRONG_STAGE
    if action == Action.COACH and not (place < COLOURS and is_highest(public, place)):
        return Refusal.NOT_HIGHEST_DIE
    if action == Action.PICK and not _is_among(card, seat.offer, OFFER):
        return Refusal.NOT_ON_OFFER
    if action == Action.LINEUP and place >= LINEUPS:
        return Refusal.NOT_YOUR_FOUR
    if from_hand and not _is_among(card, seat.hand, team.hand_size):
        return Refusal.NOT_IN_HAND
    if to_slot and place >= SLOTS:
        return Refusal.NO_SUCH_POSITION
    if action == Action.REFILL:
        return why_no_refill(public, team, config)
    if action == Action.SUB and place == team.star:
        return Refusal.STAR_STAYS_ON
    if action == Action.SWAP and place == team.star:
        return Refusal.STAR_IS_THERE
    if action == Action.PASS and public.passed:
        return Refusal.ALREADY_PASSED
    if action == Action.PASS and place == public.ball:
        return Refusal.HAS_THE_BALL
    return (
        Refusal.TOO_COSTLY if cost_of(public, config, side, move) > team.tactics else Refusal.NONE
    )
