"""The two simple bots. Like every compiled bot, they get only what their seat knows."""

from draft_fusion.bots.deck_stats import DeckStats
from draft_fusion.engine import bonuses, court
from draft_fusion.engine.legal import cost_of, list_moves
from draft_fusion.engine.moves import MOVES, Action, action_of, card_of, place_of
from draft_fusion.engine.numbers import CENTRE, PICKS
from draft_fusion.engine.rng import Rng, below
from draft_fusion.engine.runtime.compiler import compiled, inlined, rare
from draft_fusion.engine.runtime.layout import blank, overwrite
from draft_fusion.engine.setup import lined_up, slot_around
from draft_fusion.engine.state import PUBLIC_STATE, Config, PrivateState, PublicState


@inlined
def random_move(
    public: PublicState, seat: PrivateState, config: Config, side: int, rng: Rng
) -> int:
    moves = blank(MOVES)
    count = list_moves(public, seat, config, side, moves)
    return int(moves.codes[below(rng, count)])


@compiled
def rookie_move(
    public: PublicState, seat: PrivateState, config: Config, stats: DeckStats, side: int, rng: Rng
) -> int:
    """The move that it rates highest, with chance to settle ties."""
    moves = blank(MOVES)
    best, best_rating = 0, -1e9
    for index in range(list_moves(public, seat, config, side, moves)):
        move = int(moves.codes[index])
        rating = _rating(public, seat, config, stats, side, move) + tie_break(rng)
        if rating > best_rating:
            best, best_rating = move, rating
    return best


@inlined
def tie_break(rng: Rng) -> float:
    return below(rng, 1000) / 10_000


@inlined
def _rating(
    public: PublicState, seat: PrivateState, config: Config, stats: DeckStats, side: int, move: int
) -> float:
    """Rules of thumb. Flipping the ball, shooting and allowing are 0: the rest must beat that."""
    action, place, card = action_of(move), place_of(move), card_of(move)
    team, rivals = public.teams[side], public.teams[1 - side]
    if action == Action.PICK:
        return strength(public, config, side, card, CENTRE)
    if action == Action.LINEUP:  # the strongest go on the wings
        return wing_strength(public, seat, config, side, place)
    if action == Action.REFILL:  # when nearly out, with the card that brings most
        return config.ball[card] if team.tactics <= 2 else -1.0
    if action == Action.SUB:  # for a much better player, with points to spare
        gain = strength(public, config, side, card, place)
        gain -= strength(public, config, side, team.court[place], place)
        return gain - 3.5 if team.tactics >= 7 else -1.0
    if action == Action.SWAP:
        return -1.0
    if action == Action.PASS:  # to a clearly better shot, keeping enough to defend with
        cost = cost_of(public, config, side, move)
        if config.plain_bonuses:
            gain = _shot_value(public, config, side, place)
        else:
            gain = _after_pass(public, config, side, place)
        gain -= _shot_value(public, config, side, public.ball)
        return gain - cost - 0.5 if court.can_defend(config, team.tactics - cost) else -1.0
    if action == Action.DRIBBLE:  # with a high card, again keeping enough
        left = team.tactics - cost_of(public, config, side, move)
        worth_it = court.can_defend(config, left) and court.can_defend(config, rivals.tactics)
        return config.roll[card] - stats.usual_roll - 1.5 if worth_it else -1.0
    if action == Action.DEFEND:  # unless it has a price and would take a very high flip
        needed = int(public.attack) - court.defence_against(public, public.ball)
        return stats.usual_roll + 3.5 - needed if court.defending_cost(config) else 1.0
    return 0.0


@inlined
def strength(public: PublicState, config: Config, side: int, card: int, slot: int) -> float:
    icons = bonuses.icons_at(public, config, side, card, slot)
    return float(icons.shot) + float(icons.defence)


@inlined
def wing_strength(
    public: PublicState, seat: PrivateState, config: Config, side: int, order: int
) -> float:
    """Of the Rookies whom this line-up puts on the wings."""
    total = 0.0
    for index in range(PICKS):
        slot = slot_around(public.teams[side].star, index)
        if court.is_wing(slot):
            total += strength(public, config, side, lined_up(seat, order, index), slot)
    return total


@rare
def _after_pass(public: PublicState, config: Config, side: int, slot: int) -> float:
    passed = blank(PUBLIC_STATE)
    overwrite(passed, public)
    bonuses.note_pass(passed, config)
    return _shot_value(passed, config, side, slot)


@inlined
def _shot_value(public: PublicState, config: Config, side: int, slot: int) -> float:
    shot = public.teams[side].icons[slot].shot
    return float(shot) - court.defence_against(public, slot) + 2 * court.basket_points(config, slot)
