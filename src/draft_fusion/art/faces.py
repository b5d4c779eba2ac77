"""The face of a card."""

from draft_fusion.art import bonuses
from draft_fusion.art.bonus_words import in_words
from draft_fusion.art.figures import figure
from draft_fusion.art.icons import icon
from draft_fusion.art.lettering import fitted, name_text, text, tidy
from draft_fusion.art.look import GOLD, HEIGHT, INK, PALETTES, WHITE, WIDTH, Look
from draft_fusion.art.pictures import NO_PICTURES, Addresses, image, whole_side
from draft_fusion.art.plates import VALUE_NAMES, plates
from draft_fusion.art.scenes import BOTTOM, LEFT, RIGHT, TOP, frame, frame_colour, scene
from draft_fusion.art.shapes import card_side, circle, group, outline, path, placed, tag
from draft_fusion.cards import Card, Coach, Icons, Rookie, Star
from draft_fusion.cards.card import ICONS
from draft_fusion.cards.checks import COLOUR_NAMES
from draft_fusion.locales import Joined, Text

KIND_NAMES = {"rookie": Text("Rookie"), "star": Text("Star"), "coach": Text("Coach")}
PLAIN = Look()
_SAFE_SCALE = 0.95


def kind_of(card: Card) -> str:
    return "rookie" if isinstance(card, Rookie) else "star" if isinstance(card, Star) else "coach"


def card_svg(
    card: Card, look: Look = PLAIN, pictures: Addresses = NO_PICTURES, *, icons: Icons | None = None
) -> str:
    """The card's face. With `icons` it shows those values, and marks each that is not its own."""
    if isinstance(card, Coach):
        values, description = bonuses.panel(card, look), in_words(card)
    else:
        shown = card.icons if icons is None else icons
        values, description = plates(card, shown, look), _in_words(card, shown, look)
    title = Joined([tidy(card.name), KIND_NAMES[kind_of(card)], COLOUR_NAMES[card.colour]])
    label = Joined([title, description], ". ").render(look.language)
    if face := pictures.face(card):
        # The colour shows until the picture has arrived.
        ground = path(outline(look), PALETTES[card.colour].main)
        live = "" if look.on_paper else group(values, class_="over-face")
        return card_side(look, label, ground, whole_side(face), live)
    if own := pictures.illustration(card):
        picture = _illustration(card, own, look)
    elif isinstance(card, Coach):
        picture = _coach_picture(card, look)
    else:
        picture = _player_picture(card, look)
    parts = scene(card, look), picture, frame(card, look), values, _emblem(card, look)
    return card_side(look, label, _in_safe_zone(card, look, *parts, _name(card, look)))


def _in_safe_zone(card: Card, look: Look, *parts: str) -> str:
    """A print shop may cut ⅛ inch off the line, so only the frame's plain colour is that near."""
    if not look.bleed:
        return "".join(parts)
    x, y = (size * (1 - _SAFE_SCALE) / 2 for size in (WIDTH, HEIGHT))
    return path(outline(look), frame_colour(card, look)) + placed(x, y, _SAFE_SCALE, *parts)


def _illustration(card: Card, address: str, look: Look) -> str:
    """Its middle stays clear of a Coach's bonuses, and of the simple game's wide plates."""
    width, height = RIGHT - LEFT, BOTTOM - TOP
    if isinstance(card, Coach):
        return image(address, LEFT, TOP, width, bonuses.panel_top(card, look) + 12 - TOP)
    if not look.simple:
        return image(address, LEFT, TOP, width, height)
    # An inner svg cuts off what sticks out, and unlike a clip path it needs no id.
    wider = image(address, 0, 0, width + 80, height)
    return tag("svg", wider, x=LEFT, y=TOP, width=width, height=height)


def _player_picture(card: Rookie | Star, look: Look) -> str:
    x, scale = (176, 0.84) if look.simple else (125, 0.96) if look.compact else (125, 1)
    return placed(x, 280, scale, figure(card, ink_saving=look.ink_saving))


def _coach_picture(coach: Coach, look: Look) -> str:
    """The Coach from the waist up, in whatever room the bonuses leave."""
    top = bonuses.panel_top(coach, look)
    scale = min(1.1, (top - 36) / 135)
    return placed(125, top + 66 * scale, scale, figure(coach, ink_saving=look.ink_saving))


def _emblem(card: Card, look: Look) -> str:
    r = 23 if look.compact or look.simple else 15
    y = r + (4 if r > 15 else 13)
    colour = PALETTES[card.colour].main
    disc = circle(125, y, r, WHITE, stroke=colour, stroke_width=3)
    return disc + icon(card.colour, 125, y, r * 1.35, colour)


def _name(card: Card, look: Look) -> str:
    fill = INK if look.ink_saving else GOLD if isinstance(card, Star) else WHITE
    if look.compact or look.simple:
        return name_text(card.name, 125, 321, 40, 224, fill)
    small = f"{KIND_NAMES[kind_of(card)].render(look.language).upper()} · {card.id}"
    return name_text(card.name, 125, 311, 27, 216, fill) + text(
        small, 125, 333, fitted(small, 9, 200), fill, letter_spacing=0.8
    )


def _in_words(card: Rookie | Star, shown: Icons, look: Look) -> Text:
    parts: list[Text] = []
    if isinstance(card, Rookie):
        parts += [
            Joined([VALUE_NAMES[name], getattr(card, name)], " ") for name in ("ball", "roll")
        ]
    for n, name in enumerate(ICONS[:2] if look.simple else ICONS):
        value: object = shown[n]
        if shown[n] != card.icons[n]:
            value = Text("{value} (printed: {printed})", value=shown[n], printed=card.icons[n])
        parts.append(Joined([VALUE_NAMES[name], value], " "))
    return Joined(parts)
