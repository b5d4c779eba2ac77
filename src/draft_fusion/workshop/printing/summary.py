"""The rules on one page."""

from draft_fusion.art import Addresses, Look, card_svg, icon_svg
from draft_fusion.art.plates import VALUE_NAMES
from draft_fusion.cards import Deck
from draft_fusion.cards.checks import BOX_BASKETS, baskets_that_fit
from draft_fusion.locales import Text
from draft_fusion.workshop.printing.layout import PrintOptions

_VALUES = {
    "ball": Text("Who gets the ball, or tactic points gained."),
    "shot": Text("Added to an attack."),
    "defence": Text("Added to a defence."),
    "roll": Text("Added to a shot or a defence when flipped."),
    "dribble": Text("What a dribble costs."),
    "pass": Text("What a pass costs."),
}
_SET_UP = (
    Text(
        "Shuffle the Rookies. The younger player starts: roll the three ten-sided dice and take "
        "the Coach and Star of the highest (choose on a tie). The other player rolls the other two."
    ),
    Text(
        "Set the die on your Coach to 9: these are your tactic points. "
        "The third die marks the ball and counts baskets from 0."
    ),
    Text(
        "Draft in turns, four times each: draw three Rookies, keep one, and lay two aside face "
        "down. Then put the draw pile on top of those, without shuffling."
    ),
    Text(
        "Secretly place two Rookies on each side of your Star, then show them. Count positions "
        "1 to 5 from your own left; 1 and 5 are the wings. Draw two cards into your hand."
    ),
)
_POSSESSION = (
    Text(
        "Before the ball, you may: discard one hand card to gain its ball value in tactic points "
        "(up to 9); substitute a hand card for a Rookie, who goes to your hand; move your Star by "
        "swapping places. The last two cost the leaving player's pass + dribble, at least 1."
    ),
    Text("Flip a card onto the discards. Its ball value is the position that holds the ball."),
    Text("You may pass once, to any teammate, for the passer's pass value."),
    Text(
        "Shoot: flip a card and add its roll to the holder's shot. Or dribble: pay the holder's "
        "dribble value, and play a hand card instead of flipping."
    ),
    Text(
        "The other side may defend for 1 tactic point: flip a card and add its roll to the facing "
        "player's defence. Only a greater total stops the shot; equal totals score."
    ),
    Text(
        "Basket: set aside 2 cards from the draw pile as points, 3 from a wing. Stop: the defender "
        "draws 1 card, 2 against a wing, up to 5 in hand. Then the other side attacks."
    ),
)
_BONUSES = Text(
    "A bonus changes each player on court who fits it, once: your own, unless it says the "
    "opponent's. Its condition is judged for your side; after a pass means either side's, until "
    "that attack ends. Add both Coaches' bonuses; no value falls below 0."
)
_RESHUFFLE = Text(
    "When the draw pile runs out, shuffle the discards into a new one. The first time, both sides "
    "go back to 9 tactic points, and after that possession may secretly rearrange their Rookies."
)
_SIMPLE = Text(
    "No Coaches, tactic points or hands. Flip for the ball, flip to shoot, and the other side "
    "flips to defend for free. Every basket is 2 points, and five baskets end the game."
)


def summary(deck: Deck, options: PrintOptions, pictures: Addresses) -> dict[str, object]:
    """The data for rules.typ: a card of this deck with its values explained, and the sections."""
    language = options.language
    end = Text(
        "The game ends at {baskets} baskets, both sides' together. More points win, then more "
        "cards in hand. If still level, accept the draw or roll for it.",
        baskets=min(BOX_BASKETS, baskets_that_fit(len(deck.rookies))),
    )
    sections = (
        (Text("Setting up"), _SET_UP),
        (Text("When you attack"), _POSSESSION),
        (Text("The Coach's bonuses"), (_BONUSES,)),
        (Text("When the pile runs out"), (_RESHUFFLE,)),
        (Text("Who wins"), (end,)),
        (Text("The simple game, for young children"), (_SIMPLE,)),
    )
    look = Look(language=language, ink_saving=options.ink_saving, on_paper=True)
    return {
        "subtitle": Text("The rules on one page, for two players").render(language),
        "card": card_svg(deck.rookies[0], look, pictures),
        "values": [
            (icon_svg(name), VALUE_NAMES[name].render(language), use.render(language))
            for name, use in _VALUES.items()
        ],
        "sections": [
            (title.render(language), [step.render(language) for step in steps])
            for title, steps in sections
        ],
    }
