"""Why a move might be made, in the numbers that its player can see."""

from dataclasses import replace

from draft_fusion.cards import Icons, Rookie
from draft_fusion.engine.court import facing, is_wing
from draft_fusion.engine.state import CENTRE, FULL_TACTICS, NOBODY, SLOTS
from draft_fusion.game.moves import Move, Verb
from draft_fusion.game.odds import scoring_chance, stopping_chance
from draft_fusion.game.view import Player, View
from draft_fusion.locales import Joined, Plural, Text
from draft_fusion.review.rollouts import WITHIN_REACH


def percent(chance: float) -> str:
    """Such as `62%`. Only a certainty is 0% or 100%."""
    whole = round(100 * chance)
    return f"{min(99, max(1, whole)) if 1e-9 < chance < 1 - 1e-9 else whole}%"


def reason(view: View, move: Move) -> Text:
    """For one of the view's legal moves."""
    left = view.tactics[move.side] - move.cost
    sentences = _facts(view, move)
    if move.verb in (Verb.BALL, Verb.SHOOT, Verb.DRIBBLE, Verb.DEFEND, Verb.ALLOW):
        sentences += _known_top(view)
    if move.cost:
        sentences.append(Plural("Leaves {n} tactic point.", "Leaves {n} tactic points.", left))
        if view.reshuffles == 0 and view.draw_pile <= 2 * WITHIN_REACH:
            sentences.append(Text("The reshuffle will soon restore them."))
    elif move.verb in (Verb.BALL, Verb.SHOOT, Verb.ALLOW) and left:
        sentences.append(Plural("Keeps {n} tactic point.", "Keeps {n} tactic points.", left))
    return Joined(sentences, " ")


def _facts(view: View, move: Move) -> list[Text]:
    match move.verb:
        case Verb.COACH:
            assert move.colour
            star = view.deck.stars[move.colour]
            values = _values(view, star.icons)
            return [Text("Its Star is {star}: {values}.", star=star.name, values=values)]
        case Verb.PICK:
            icons = view.player(move.cards[0], CENTRE).icons
            return [Text("On court: {values}.", values=_values(view, icons))]
        case Verb.LINEUP:
            return [_lineup(view, move)]
        case Verb.REFILL:
            return [_refill(view, move)]
        case Verb.SUB:
            return [_substitution(view, move)]
        case Verb.SWAP:
            return _swap(view, move)
        case Verb.BALL:
            return [Text("Plays on with the team and the hand as they are.")]
        case Verb.DEFEND:
            return [Text("Stops it {odds} of the time.", odds=percent(stopping_chance(view)))]
        case Verb.ALLOW if view.refusal(Move(move.side, Verb.DEFEND)):
            return [Text("There is no tactic point left to defend with.")]
        case Verb.ALLOW:
            odds = percent(stopping_chance(view))
            return [Text("A defence would stop it {odds} of the time.", odds=odds)]
    return _attack(view, move)


def _known_top(view: View) -> list[Text]:
    known = [
        f"{depth}. {view.engine.codec.cards[card].name}"
        for depth, card in enumerate(view.engine.top_cards(WITHIN_REACH), 1)
        if card != NOBODY
    ]
    if not known:
        return []
    return [Text("Own rejects on top of the pile: {cards}.", cards=Joined(known))]


def _values(view: View, icons: Icons) -> Text:
    duel = Text("Shot {shot}, Defence {defence}", shot=icons.shot, defence=icons.defence)
    costs = Text("a dribble costs {a}, a pass {b}", a=icons.dribble, b=icons.pass_)
    return duel if view.rules.simple else Joined([duel, costs], "; ")


def _lineup(view: View, move: Move) -> Text:
    if view.rules.simple:
        return Text("Every position is worth the same in the simple game.")
    five, colour = list(move.cards), view.coaches[move.side]
    assert colour
    five.insert(view.star_positions[move.side] - 1, view.deck.stars[colour].id)
    wings = [view.player(five[position - 1], position) for position in (1, SLOTS)]
    left, right = (
        Text(
            "{player} (Shot {shot}, Defence {defence})",
            player=wing.card.name,
            shot=wing.icons.shot,
            defence=wing.icons.defence,
        )
        for wing in wings
    )
    return Text("On the wings, where a basket is worth 3: {a} and {b}.", a=left, b=right)


def _refill(view: View, move: Move) -> Text:
    card, before = view.deck[move.cards[0]], view.tactics[move.side]
    assert isinstance(card, Rookie)
    return Text(
        "Tactic points go from {before} to {after}, for a card that would add {roll} to a dribble.",
        before=before,
        after=min(FULL_TACTICS, before + card.ball),
        roll=card.roll,
    )


def _substitution(view: View, move: Move) -> Text:
    assert move.position
    old, new = _own(view, move, move.position), view.player(move.cards[0], move.position)
    return Text("Shot {shot}, Defence {defence}.", **_changes(new.icons, old.icons))


def _swap(view: View, move: Move) -> list[Text]:
    origin, rivals = view.star_positions[move.side], view.court[move.side.other]
    assert move.position and rivals
    new, old = (rivals[facing(at - 1)].icons for at in (move.position, origin))
    duel = Text("The Star faces Shot {shot} and Defence {defence}.", **_changes(new, old))
    return [duel, *_stakes(origin, move.position)]


def _attack(view: View, move: Move) -> list[Text]:
    odds, shot = scoring_chance(view, move), scoring_chance(view, Move(move.side, Verb.SHOOT))
    change = _instead(percent(odds), percent(shot))
    if move.verb is not Verb.PASS:
        return [Text("Scores {odds}.", odds=change)]
    assert view.ball and move.position
    receiver = _own(view, move, move.position)
    facts = [Text("{player} scores {odds}.", player=receiver.card.name, odds=change)]
    if move.cost + receiver.icons.dribble <= view.tactics[move.side]:
        dribbles = (replace(move, cards=(card,)) for card in view.hand)
        best = max((scoring_chance(view, dribble) for dribble in dribbles), default=0)
        if best > odds:
            facts.append(Text("A dribble would make that {odds}.", odds=percent(best)))
    return facts + _stakes(view.ball, move.position)


def _stakes(origin: int, position: int) -> list[Text]:
    was, now = (is_wing(at - 1) for at in (origin, position))
    if was == now:
        return []
    return [Text("A basket there is worth {new}, not {old}.", new=2 + now, old=2 + was)]


def _changes(new: Icons, old: Icons) -> dict[str, object]:
    return {"shot": _instead(new.shot, old.shot), "defence": _instead(new.defence, old.defence)}


def _instead(new: object, old: object) -> object:
    return new if new == old else Text("{new} instead of {old}", new=new, old=old)


def _own(view: View, move: Move, position: int) -> Player:
    five = view.court[move.side]
    assert five
    return five[position - 1]
