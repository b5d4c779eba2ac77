"""The numbered choices of a moment, each with its price, its sum and its chance."""

from dataclasses import dataclass, replace

from draft_fusion.cli.terminal.board import cards, leaders, rookie, values
from draft_fusion.cli.terminal.layout import table
from draft_fusion.cli.terminal.parser import PartialMove, spelling
from draft_fusion.game.moves import Move, Verb
from draft_fusion.game.narration import describe
from draft_fusion.game.odds import percent, roll_needed, scoring_chance, stopping_chance
from draft_fusion.game.previews import duel, refill_gain, values_after_pass
from draft_fusion.game.view import Phase, View
from draft_fusion.locales import Joined, Plural, Text

_GROUPS = {
    Verb.REFILL: Text("Refill your tactic points…"),
    Verb.SUB: Text("Make a substitution…"),
    Verb.SWAP: Text("Move the Star…"),
}


@dataclass(frozen=True)
class Choice:
    """A line of the menu: one move, or several that a further menu tells apart."""

    partial: PartialMove
    moves: list[Move]
    label: Text


def choices(view: View, so_far: PartialMove) -> list[Choice]:
    fitting = [move for move in view.legal_moves if so_far.fits(move)]
    fitting.sort(key=_order)
    groups: dict[PartialMove, list[Move]] = {}
    several_verbs = len({move.verb for move in fitting}) > 1
    for move in fitting:
        partial = PartialMove.of(move)
        if move.verb in _GROUPS and several_verbs:
            partial = replace(so_far, verb=move.verb)
        elif move.verb is Verb.SUB and not so_far.cards and not so_far.position:
            partial = replace(partial, position=None)
        groups.setdefault(partial, []).append(move)
    return [
        Choice(partial, moves, _label(view, partial, moves)) for partial, moves in groups.items()
    ]


def question(view: View, name: str) -> Text:
    """What is to be decided, and by whom."""
    match view.phase:
        case Phase.COACH:
            return Text("{name}, your highest dice are level. Choose a colour.", name=name)
        case Phase.DRAFT:
            number = len(view.picks) + 1
            return Text("{name}, keep one of these (pick {n} of 4).", name=name, n=number)
        case Phase.PREPARE:
            return Text("{name}, it is your attack.", name=name)
    assert view.ball and view.side
    shooter, defender = duel(view, view.ball)
    if view.attack:
        asked = Text(
            "{name}, the attack is {total}. With Defence {defence}, {player} needs a Roll of "
            "{needed} or more.",
            name=name,
            total=view.attack.total,
            player=defender.card.name,
            defence=defender.icons.defence,
            needed=roll_needed(view),
        )
    else:
        asked = Text("{name}, {player} has the ball.", name=name, player=shooter.card.name)
    if view.rules.simple:
        return asked
    left = Plural(
        "You have {n} tactic point.", "You have {n} tactic points.", view.tactics[view.side]
    )
    return Joined([asked, left], " ")


def lines(view: View, offered: list[Choice], language: str, *, odds: View | None) -> list[str]:
    """Chances are counted from what `odds` knows, which on a shared screen is no secret."""
    if view.phase is Phase.DRAFT:
        return cards(
            view, (choice.partial.cards[0] for choice in offered), Text("Rookie"), numbered=True
        )
    rows: list[list[object]] = []
    for number, choice in enumerate(offered, 1):
        move, costs = choice.moves[0], sorted({move.cost for move in choice.moves})
        price = f"{costs[0]}-{costs[-1]}" if costs[1:] else costs[0] or ""
        chance = _chance(odds, move) if odds else ""
        rows.append([number, spelling(move.verb, language), choice.label, _worth(view, move)])
        rows[-1] += [price, chance]
    heads = [Text("Points"), Text("Price"), Text("Chance")]
    used = [head if any(row[3 + n] for row in rows) else "" for n, head in enumerate(heads)]
    return table([["", "", "", *used], *rows] if any(used) else rows, left=3)


def _order(move: Move) -> tuple[bool, int, tuple[str, ...], int]:
    """The plainest move is always number 1."""
    first = move.verb in (Verb.BALL, Verb.SHOOT)
    return not first, list(Verb).index(move.verb), move.cards, move.position or 0


def _label(view: View, partial: PartialMove, moves: list[Move]) -> Text:
    move = moves[0]
    if partial != PartialMove.of(move):
        if move.verb is Verb.SUB and partial.cards:
            return Text("Bring on {card}…", card=view.deck[partial.cards[0]].name)
        return _GROUPS[move.verb]
    match move.verb:
        case Verb.COACH:
            assert move.colour
            return Joined([describe(move, view.deck), leaders(view, move.colour)], ". ")
        case Verb.REFILL | Verb.SUB | Verb.SWAP:
            return _change(view, move)
        case Verb.SHOOT | Verb.PASS | Verb.DRIBBLE:
            return _attack(view, move)
    return describe(move, view.deck)


def _change(view: View, move: Move) -> Text:
    if move.position is None:
        return Joined([describe(move, view.deck), f"(+{refill_gain(view, move)})"], " ")
    there = duel(view, move.position)[0].card.name
    if move.card is None:
        return Text(
            "Change places with {player} ({position})", player=there, position=move.position
        )
    incoming = view.player(move.card, move.position)
    return Text(
        "{card} ({values}) for {player} ({position})",
        card=incoming.card.name,
        values=values(incoming)[0],
        player=there,
        position=move.position,
    )


def _attack(view: View, move: Move) -> Text:
    shooter, defender = duel(view, move.position or view.ball or 0)
    shot, defence = shooter.icons.shot, defender.icons.defence
    if move.verb is Verb.PASS:
        shot, defence = values_after_pass(view, move)
    sums = {"shot": shot, "defence": defence}
    if move.card:
        card = rookie(view, move.card)
        return Text(
            "{card}: {roll} + {shot} = {total} v Def {defence}",
            card=card.name,
            roll=card.roll,
            total=card.roll + shot,
            **sums,
        )
    if move.position:
        return Text(
            "{player} ({position}): Shot {shot} v Def {defence}",
            player=shooter.card.name,
            position=move.position,
            **sums,
        )
    return Text("Take the shot: Shot {shot} v Def {defence}", **sums)


def _worth(view: View, move: Move) -> int | str:
    if view.phase is not Phase.ATTACK or view.rules.simple:
        return ""
    return view.engine.facts.basket_points[move.position or view.ball or 0]


def _chance(view: View, move: Move) -> str:
    if view.phase is Phase.ATTACK:
        return percent(scoring_chance(view, move))
    return percent(stopping_chance(view)) if move.verb is Verb.DEFEND else ""
