"""A player's values, each where the rulebook puts it."""

from typing import NamedTuple

from draft_fusion.art.icons import icon
from draft_fusion.art.lettering import fitted, text
from draft_fusion.art.look import CREAM, GOLD, INK, WHITE, WIDTH, Look
from draft_fusion.art.shapes import box, circle, group, line, path, placed, through
from draft_fusion.cards import Icons, Rookie, Star
from draft_fusion.cards.card import ICONS
from draft_fusion.locales import Text

VALUE_NAMES = {
    "ball": Text("Ball"),
    "roll": Text("Roll"),
    "shot": Text("Shot"),
    "defence": Text("Defence"),
    "dribble": Text("Dribble"),
    "pass": Text("Pass"),
}
# Costs are told from strengths by their tint as well as by their side.
_COST_TINT = "#ece6ff"
_BALL_TINT = "#ffab45"


class Layout(NamedTuple):
    """The left column of plates. Offsets are from a plate's top left corner."""

    margin: float
    radius: float
    width: float
    height: float
    tops: tuple[float, float]
    icon: tuple[float, float, float]
    number: tuple[float, float, float, float]  # x, y, size and room
    label_y: float | None = None


_FULL = Layout(13, 25, 46, 82, (88, 182), (23, 18, 25), (23, 50, 42, 38), 73)
_COMPACT = Layout(4, 40, 66, 102, (88, 193), (33, 21, 31), (33, 69, 76, 60))
_SIMPLE = Layout(4, 42, 106, 96, (95, 196), (26, 48, 38), (74, 48, 96, 56))


def plates(card: Rookie | Star, shown: Icons, look: Look) -> str:
    layout = _SIMPLE if look.simple else _COMPACT if look.compact else _FULL
    drawn = (
        [_ball(card.ball, layout, look), _roll(card.roll, layout)]
        if isinstance(card, Rookie)
        else []
    )
    for n, name in enumerate(ICONS[:2] if look.simple else ICONS):
        x = layout.margin if n < 2 else WIDTH - layout.margin - layout.width
        tint = WHITE if look.ink_saving else CREAM if n < 2 else _COST_TINT
        change = shown[n] - card.icons[n]
        drawn.append(_plate(name, shown[n], change, (x, layout.tops[n % 2]), tint, layout, look))
    return "".join(drawn)


def _value(name: str, *children: str, change: int = 0) -> str:
    changed = "up" if change > 0 else "down" if change < 0 else None
    return group(*children, class_=f"value {name}", data_value=name, data_changed=changed)


def _ball(value: int, layout: Layout, look: Look) -> str:
    r = layout.radius
    at = layout.margin + r
    seams = line("M0-19v4M0 15v4M-19 0h7M12 0h7M-14-13q7 13 0 26M14-13q-7 13 0 26", "#d9731a", 1.3)
    fill = WHITE if look.ink_saving else _BALL_TINT
    return _value(
        "ball",
        circle(at, at, r, fill, stroke=INK, stroke_width=2.5, class_="plate"),
        placed(at, at, r / 20, seams),
        text(str(value), at, at, r * 1.75, INK),
    )


def _roll(value: int, layout: Layout) -> str:
    r = layout.radius
    x, y = WIDTH - layout.margin - r, layout.margin + r
    corners = ((0, -1.04), (1, -0.52), (1, 0.52), (0, 1.04), (-1, 0.52), (-1, -0.52))
    die = through(*((x + r * dx, y + r * dy) for dx, dy in corners)) + "z"
    return _value(
        "roll",
        path(die, WHITE, stroke=INK, stroke_width=2.5, class_="plate"),
        text(str(value), x, y, fitted(str(value), r * 1.65, r * 1.55), INK),
    )


def _plate(
    name: str,
    value: int,
    change: int,
    corner: tuple[float, float],
    tint: str,
    layout: Layout,
    look: Look,
) -> str:
    x, y = corner
    dx, dy, size, room = layout.number
    fill = GOLD if change else tint
    plate = _value(
        name,
        box(
            x,
            y,
            layout.width,
            layout.height,
            fill,
            rx=11,
            stroke=INK,
            stroke_width=2.5,
            class_="plate",
        ),
        icon(name, x + layout.icon[0], y + layout.icon[1], layout.icon[2], INK),
        text(str(value), x + dx, y + dy, fitted(str(value), size, room), INK),
        _arrow(x + layout.width if x < WIDTH / 2 else x, y + layout.icon[1], size, change)
        if change
        else "",
        change=change,
    )
    if layout.label_y is None:
        return plate
    label = VALUE_NAMES[name].render(look.language).upper()
    return plate + text(label, x + dx, y + layout.label_y, fitted(label, 9.5, room + 1), INK)


def _arrow(x: float, y: float, size: float, change: int) -> str:
    head = "M0-6l6 9H-6z" if change > 0 else "M0 6l6-9H-6z"
    badge = circle(0, 0, 10, INK, stroke=GOLD, stroke_width=1.5) + path(head, GOLD)
    return placed(x + (4 if x < WIDTH / 2 else -4), y, size / 48, badge)
