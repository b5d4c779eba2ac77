"""A view drawn in text: the score, the two rows facing each other, and lists of cards."""

from collections.abc import Iterable, Sequence

from draft_fusion.art.bonus_words import NOT_PLAYED, effective, in_words, sentence
from draft_fusion.art.plates import VALUE_NAMES
from draft_fusion.cards import Coach, Colour, Rookie, Star
from draft_fusion.cards.checks import COLOUR_NAMES
from draft_fusion.cli.terminal.layout import banner, columns, plain, table, wrap
from draft_fusion.game.moves import SIDES, Side
from draft_fusion.game.previews import off_court
from draft_fusion.game.view import POSITIONS, Player, View
from draft_fusion.locales import Joined, Plural, Text

Names = tuple[str, str]
_CELL = 15


def name_of(side: Side, names: Names) -> str:
    return names[SIDES.index(side)]


def score(points: Sequence[int], names: Names) -> str:
    return f"{names[0]} {points[0]} : {points[1]} {names[1]}"


def rookie(view: View, card_id: str) -> Rookie:
    card = view.deck[card_id]
    assert isinstance(card, Rookie)
    return card


def court(view: View, near: Side, names: Names, own: Sequence[Player] | None = None) -> list[str]:
    """From the seat of `near`, whose five `own` replaces while it tries out a line-up."""
    ours, theirs = own or view.court[near], view.court[near.other]
    to_go = view.rules.baskets - view.baskets
    heading = [
        score([view.points[side] for side in SIDES], names),
        Plural("{n} basket to go", "{n} baskets to go", to_go),
        Plural("Draw pile: {n} card", "Draw pile: {n} cards", view.draw_pile),
    ]
    lines = banner(Joined(heading, " | "))
    if theirs:
        opposite = [theirs[view.engine.facts.facing[position] - 1] for position in POSITIONS]
        lines += _team(view, near.other, names) + _row(opposite, view.rules.simple)
    if ours:
        lines += [_half_way(view, near), *_row(ours, view.rules.simple)]
    return lines + _team(view, near, names)


def cards(view: View, ids: Iterable[str], title: Text, *, numbered: bool = False) -> list[str]:
    """Rookies off court. A star marks a bonus that they would get at any position."""
    shown = ("shot", "defence") if view.rules.simple else tuple(VALUE_NAMES)
    rows: list[list[object]] = [["", title, *(VALUE_NAMES[value] for value in shown)]]
    for number, card in enumerate((rookie(view, card_id) for card_id in ids), 1):
        values = {"ball": card.ball, "roll": card.roll} | _off_court(view, card)
        label = card.name if view.rules.simple else Joined([card.name, COLOUR_NAMES[card.colour]])
        rows.append([number if numbered else "", label, *(values[value] for value in shown)])
    return table(rows, left=2)


def _off_court(view: View, card: Rookie) -> dict[str, str]:
    sure, printed = off_court(view, card.id).to_json(), card.icons.to_json()
    return {
        name: f"{value}{' ' if value == printed[name] else '*'}" for name, value in sure.items()
    }


def leaders(view: View, colour: Colour) -> Text:
    """A colour's Star, and its Coach's bonus if that counts in this game."""
    star = view.player(view.deck.stars[colour].id, view.star_positions[Side.HOME])
    parts: list[Text] = [Joined([star.card.name, *values(star, simple=view.rules.simple)])]
    if view.rules.coach_bonuses and not view.rules.simple:
        parts.append(Text("Coach: {bonus}", bonus=_bonuses(view.deck.coaches[colour])))
    return Joined(parts, ". ")


def _bonuses(coach: Coach, on: Sequence[bool] = ()) -> Text:
    """With `on`, each bonus that has a condition says whether it holds."""
    if coach.has_unplayed_text:
        return Joined([in_words(coach), Joined(["[", NOT_PLAYED, "]"], "")], " ")
    parts = [in_words(coach)] if coach.text or not effective(coach) else []
    for n, bonus in effective(coach).items():
        if on and bonus.when:
            parts.append(
                Joined([sentence(bonus), " [", Text("on") if on[n] else Text("off"), "]"], "")
            )
        elif not coach.text:
            parts.append(sentence(bonus))
    return Joined(parts, "; ")


def values(player: Player, *, simple: bool = False) -> list[Text]:
    """The strengths, then the prices. A star marks a value that a Coach has changed."""
    marked = zip(player.icons, player.bonus, strict=True)
    shot, defence, dribble, pass_ = (f"{value}{'*' * bool(bonus)}" for value, bonus in marked)
    strengths = Text("Shot {shot} Def {defence}", shot=shot, defence=defence)
    prices = Text("Drib {dribble} Pass {passing}", dribble=dribble, passing=pass_)
    return [strengths] if simple else [strengths, prices]


def _team(view: View, side: Side, names: Names) -> list[str]:
    name, colour = name_of(side, names), view.coaches[side]
    if view.rules.simple or colour is None:
        return wrap(name)
    parts: list[Text] = [Plural("{n} tactic point", "{n} tactic points", view.tactics[side])]
    if view.court[side]:
        parts.append(Plural("{n} card in hand", "{n} cards in hand", view.hand_sizes[side]))
    lines = wrap(Joined([name, Joined(parts)], ": "), hang=2)
    if not view.rules.coach_bonuses:
        return lines
    bonus = Joined(["*", _bonuses(view.deck.coaches[colour], view.bonuses_on[side])], " ")
    together = wrap(Joined([*lines, bonus], "   "))
    return together if len(together) == 1 else lines + wrap(bonus, hang=2)


def _row(five: Sequence[Player], simple: bool) -> list[str]:
    cells = [
        [_heading(player, simple), player.card.name, *values(player, simple=simple)]
        for player in five
    ]
    rows = zip(*cells, strict=True)
    return [line for row in rows for line in columns(row, [_CELL] * len(five), 1, len(five))]


def _heading(player: Player, simple: bool) -> Text:
    parts: list[object] = [player.position]
    if isinstance(player.card, Star):
        parts.append(Text("Star"))
    elif not simple:
        parts.append(COLOUR_NAMES[player.card.colour])
    return Joined(parts, " ")


def _half_way(view: View, near: Side) -> str:
    facts = view.engine.facts
    worth = {at: Text("{n} PTS", n=points) for at, points in facts.basket_points.items()}
    marks = [f" {plain(worth[at])} " if facts.pays_extra(at) else "" for at in POSITIONS]
    if view.ball and view.attacker is near:
        marks[view.ball - 1] = f" v {plain(Text('Ball'))} v "
    elif view.ball:
        marks[facts.facing[view.ball] - 1] = f" ^ {plain(Text('Ball'))} ^ "
    return "+".join(mark.center(_CELL, "-") for mark in marks)
