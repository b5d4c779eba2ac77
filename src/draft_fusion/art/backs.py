"""The back of a card. It depends on the kind alone, so that it gives no card away."""

from draft_fusion.art.faces import KIND_NAMES, PLAIN
from draft_fusion.art.figures import basketball
from draft_fusion.art.lettering import text
from draft_fusion.art.look import CREAM, GOLD, INK, ORANGE, WHITE, Look
from draft_fusion.art.pictures import NO_PICTURES, Addresses, whole_side
from draft_fusion.art.shapes import (
    card_side,
    circle,
    group,
    line,
    outline,
    path,
    placed,
    rounded,
    spikes,
)
from draft_fusion.locales import Text

# One background for every kind, or a Rookie cut from beside a Star could be told by its edge.
_GROUND = "#1f2f5c"
_ACCENTS = {"rookie": ORANGE, "star": GOLD, "coach": "#5fd4c8"}
_HALF_COURT = (
    "M-86-157v26a86 82 0 0 0 172 0v-26M-26-157v54h52v-54M-26-103a26 24 0 0 0 52 0M-12-148h24"
)


def back_svg(kind: str = "rookie", look: Look = PLAIN, pictures: Addresses = NO_PICTURES) -> str:
    """The back of every `rookie`, `star` or `coach`."""
    label = Text("Face-down card").render(look.language)
    ground = WHITE if look.ink_saving else _GROUND
    if own := pictures.back(kind):
        return card_side(look, label, path(outline(look), ground), whole_side(own))
    accent = ORANGE if look.ink_saving else _ACCENTS[kind]
    half = line(_HALF_COURT) + circle(0, -139, 7, "none")
    court = placed(
        125,
        175,
        1,
        line(rounded(-107, -157, 214, 314, 6) + "M-107 0h214"),
        half,
        group(half, transform="scale(1 -1)"),
        stroke=accent,
        stroke_width=1.5 if look.ink_saving else 2.5,
        opacity=0.7,
    )
    letters = INK if look.ink_saving else CREAM
    title = group(
        path("M-92-38H98L90 42H-100z", ground, stroke=accent, stroke_width=3),
        text("DRAFT", 0, -17, 38, letters, letter_spacing=7),
        text("FUSION", 0, 18, 44, INK if look.ink_saving else accent, letter_spacing=4),
        transform="translate(125 196) skewY(-7)",
    )
    name = KIND_NAMES[kind].render(look.language)
    return card_side(
        look,
        label,
        path(outline(look), ground),
        court,
        path(spikes(125, 140, 72, 56, 14), ground, stroke=accent, stroke_width=2.5),
        basketball(125, 138, 46, WHITE if look.ink_saving else ORANGE),
        title,
        "" if kind == "rookie" else text(name.upper(), 125, 294, 17, letters),
    )
