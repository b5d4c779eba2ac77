"""What a move or a card would come to, for menus and hints."""

from collections.abc import Iterator, Sequence

from draft_fusion.cards import Icons
from draft_fusion.engine.bonuses import is_on
from draft_fusion.engine.court import defence_against
from draft_fusion.engine.setup import slot_around
from draft_fusion.game.moves import SIDES, Move, Side
from draft_fusion.game.view import POSITIONS, Player, View


def refill_gain(view: View, move: Move) -> int:
    after = view.engine.after(move).public.teams[SIDES.index(move.side)]
    return after.tactics - view.tactics[move.side]


def values_after_pass(view: View, move: Move) -> tuple[int, int]:
    """The receiver's Shot and the Defence opposite, with whatever the pass switches on."""
    public = view.engine.after(move).public
    return public.teams[public.turn].icons[public.ball].shot, defence_against(public, public.ball)


def switched(view: View, move: Move) -> Iterator[tuple[Side, bool]]:
    """For each bonus that a pass or a substitution switches: whose, and whether it is then on."""
    teams, config = view.engine.after(move).public.teams, view.engine.config
    for side, team in zip(SIDES, teams, strict=True):
        for n, was in enumerate(view.bonuses_on[side]):
            if is_on(config, team, n) != was:
                yield side, not was


def off_court(view: View, card_id: str) -> Icons:
    """A card's values with as much of a bonus as it would get at any position."""
    placed = zip(*(view.player(card_id, position).icons for position in POSITIONS), strict=True)
    pairs = zip(view.player(card_id, 1).card.icons, placed, strict=True)
    return Icons(*(min(max(printed, min(values)), max(values)) for printed, values in pairs))


def lined_up(view: View, rookies: Sequence[str]) -> list[Player]:
    """The seat's five, if it lined these up."""
    colour = view.side and view.coaches[view.side]
    assert view.side and colour
    star = view.star_positions[view.side] - 1
    cards = {slot_around(star, index): card for index, card in enumerate(rookies)}
    return [view.player(cards.get(n - 1, view.deck.stars[colour].id), n) for n in POSITIONS]


def duel(view: View, position: int | None) -> tuple[Player, Player]:
    """The attacker at a position, and the defender opposite."""
    attackers, defenders = view.court[view.attacker], view.court[view.attacker.other]
    assert position and attackers and defenders
    return attackers[position - 1], defenders[view.engine.facts.facing[position] - 1]
