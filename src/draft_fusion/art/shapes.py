"""SVG elements as text."""

from html import escape
from math import cos, radians, sin

from draft_fusion.art.look import BLEED, HEIGHT, WIDTH, Look

Point = tuple[float, float]
Value = str | float | None
XMLNS = "http://www.w3.org/2000/svg"


def tag(name: str, /, *children: str, **attributes: Value) -> str:
    """`stroke_width` is written `stroke-width`, `class_` is `class`, and None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_written(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(children)
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def _written(value: str | float) -> str:
    return escape(value) if isinstance(value, str) else f"{round(value, 2):g}"


def group(*children: str, **attributes: Value) -> str:
    return tag("g", *children, **attributes)


def placed(x: float, y: float, scale: float, *children: str, **attributes: Value) -> str:
    where = f"translate({x:.5g} {y:.5g})" + (f" scale({scale:.3g})" if scale != 1 else "")
    return group(*children, transform=where, **attributes)


def mirrored(*children: str) -> str:
    return group(*children, transform="scale(-1 1)")


def pair(*children: str) -> str:
    """The drawing and its mirror image about x = 0."""
    return "".join(children) + mirrored(*children)


def path(d: str, fill: str | None = None, **attributes: Value) -> str:
    return tag("path", d=d, fill=fill, **attributes)


def line(d: str, colour: str | None = None, width: float | None = None, **more: Value) -> str:
    return path(d, "none", stroke=colour, stroke_width=width, **more)


def circle(x: float, y: float, r: float, fill: str | None = None, **more: Value) -> str:
    return tag("circle", cx=x or None, cy=y or None, r=r, fill=fill, **more)


def oval(x: float, y: float, rx: float, ry: float, fill: str | None = None, **more: Value) -> str:
    return tag("ellipse", cx=x or None, cy=y or None, rx=rx, ry=ry, fill=fill, **more)


def box(x: float, y: float, width: float, height: float, fill: str, **more: Value) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def through(*points: Point) -> str:
    """Path data that joins the points with straight lines."""
    return "M" + " ".join(f"{round(x, 1):g} {round(y, 1):g}" for x, y in points)


def spikes(x: float, y: float, outer: float, inner: float, count: int = 5) -> str:
    """Path data for a star with one point straight up."""
    corners = [(radians(180 * n / count), inner if n % 2 else outer) for n in range(2 * count)]
    return through(*((x + r * sin(turn), y - r * cos(turn)) for turn, r in corners)) + "z"


def card_side(look: Look, label: str, *children: str) -> str:
    """The whole drawing of one side of a card."""
    edge = BLEED if look.bleed else 0
    return tag(
        "svg",
        *children,
        xmlns=XMLNS,
        viewBox=f"{0 - edge:g} {0 - edge:g} {WIDTH + 2 * edge:g} {HEIGHT + 2 * edge:g}",
        role="img",
        aria_label=label,
        lang=look.language,
        font_family="'Barlow Condensed', Barlow, 'Arial Narrow', sans-serif",
        font_weight=700,
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def outline(look: Look) -> str:
    """Path data for the card's edge, or for the edge of its bleed."""
    if look.bleed:
        return rounded(-BLEED, -BLEED, WIDTH + 2 * BLEED, HEIGHT + 2 * BLEED, 0)
    return rounded(0, 0, WIDTH, HEIGHT, 14)


def rounded(x: float, y: float, width: float, height: float, r: float) -> str:
    across, down, arc = width - 2 * r, height - 2 * r, f"a{r:g} {r:g} 0 0 1"
    return (
        f"M{x + r:g} {y:g}h{across:g}{arc} {r:g} {r:g}v{down:g}{arc} -{r:g} {r:g}"
        f"h-{across:g}{arc} -{r:g} -{r:g}v-{down:g}{arc} {r:g} -{r:g}z"
    )
