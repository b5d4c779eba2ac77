"""Turns the engine's log into events, leaving out the cards that the reader may not see."""

from struct import iter_unpack

from draft_fusion.cards import TEAM_COLOURS, Rookie
from draft_fusion.engine.log import Decider, Happening
from draft_fusion.engine.state import NOBODY
from draft_fusion.game import events as ev
from draft_fusion.game.codec import Kit
from draft_fusion.game.moves import SIDES

RESULTS: tuple[ev.Result, ...] = ("home", "away", "draw")
_DECIDERS: dict[int, ev.Decider] = {
    Decider.POINTS: "points",
    Decider.HAND: "hand",
    Decider.DICE: "dice",
    Decider.LEVEL: "level",
}


def events_in(log: bytes, kit: Kit, reader: int) -> list[ev.Event]:
    return [_event(kit, reader, *line) for line in iter_unpack("8b", log)]


def sum_of(kit: Kit, card: int, player: int, total: int, *, attack: bool) -> ev.Sum:
    flipped, icons = kit.cards[card], kit.cards[player].icons
    assert isinstance(flipped, Rookie)
    value = icons.shot if attack else icons.defence
    bonus = total - flipped.roll - value
    return ev.Sum(flipped.id, flipped.roll, kit.ids[player], value, bonus, total)


def _event(kit: Kit, reader: int, happening: int, actor: int, *values: int) -> ev.Event:
    a, b, c, d, e, f = values
    side, ids, own = SIDES[actor], kit.ids, reader == actor
    match happening:
        case Happening.BALL:
            return ev.BallFlipped(side, ids[a], b + 1, ids[c])
        case Happening.SHOT | Happening.DRIBBLED:
            attack = sum_of(kit, b, c, d, attack=True)
            return ev.Attacked(side, a + 1, attack, happening == Happening.DRIBBLED, e, f)
        case Happening.DEFENDED:
            return ev.Defended(side, a + 1, sum_of(kit, b, c, d, attack=False), e)
        case Happening.ALLOWED:
            return ev.Allowed(side)
        case Happening.SCORED:
            return ev.Scored(side, a + 1, ids[b], c, d, None if e == NOBODY else e)
        case Happening.STOPPED:
            return ev.Stopped(side, a + 1, ids[b], c, d)
        case Happening.DRAWN:
            return ev.CardsDrawn(side, a, kit.sorted_ids((b, c)[:a]) if own else ())
        case Happening.PASSED:
            return ev.Passed(side, a + 1, b + 1, ids[c], ids[d], e)
        case Happening.REFILLED:
            return ev.Refilled(side, ids[a], b, c)
        case Happening.SUBSTITUTED:
            return ev.Substituted(side, a + 1, ids[b], ids[c], d)
        case Happening.SWAPPED:
            return ev.Swapped(side, a + 1, b + 1, ids[c], ids[d], e)
        case Happening.DICE:
            red, blue, green = (None if die == NOBODY else die for die in (a, b, c))
            return ev.DiceRolled(side, red, blue, green)
        case Happening.COACH:
            return ev.CoachTaken(side, TEAM_COLOURS[a])
        case Happening.OFFERED:
            return ev.Offered(side, (ids[a], ids[b], ids[c]) if own else ())
        case Happening.PICKED:
            return ev.Picked(side, ids[a] if own else None)
        case Happening.DEALT:
            return ev.Dealt(side, kit.sorted_ids(values[:4]) if own else ())
        case Happening.PLACED:
            return ev.LineupPlaced(side, tuple(ids[card] for card in values[:4]) if own else ())
        case Happening.SHOWN:
            return ev.LineupShown(side, tuple(ids[card] for card in values[:5]))
        case Happening.RESHUFFLED:
            return ev.Reshuffled(a, bool(b))
        case Happening.REARRANGING:
            return ev.RearrangingBegan()
        case Happening.ROLLED_OFF:
            return ev.RolledOff(a, b)
        case Happening.ENDED:
            return ev.GameEnded(RESULTS[a], _DECIDERS[b], c, d, bool(e))
    raise AssertionError(f"the log has no happening {happening}")
