"""The values' icons and the colours' symbols, each on a 24 × 24 grid in the current colour."""

from draft_fusion.art.look import PALETTES
from draft_fusion.art.shapes import XMLNS, circle, line, path, placed, spikes, tag
from draft_fusion.cards import Colour

_NOW = "currentColor"
_ICONS = {
    "shot": circle(18.6, 4.6, 4.5, _NOW)
    + line("M13 3.2Q8.5 3.8 7.5 7", _NOW, 1.6)
    + line("M1.5 11.5h17", _NOW, 3)
    + line("M3.3 12l2.7 11 4-3.5 4 3.5 2.7-11M5.3 18.5L10 13l4.7 5.5", _NOW, 1.5)
    + line("M4.5 14.5l5.5 5 5.5-5", _NOW, 1.5),
    "defence": path("M12 .8q4.6 3 9.5 3.2v7q0 8.2-9.5 12.5Q2.5 19.2 2.5 11V4Q7.4 3.8 12 .8z", _NOW),
    "dribble": circle(18.4, 5.6, 5, _NOW) + line("M1.8 21.5l4.2-11 5.5 11 3.6-8.4", _NOW, 2.9),
    "pass": circle(5.2, 12, 5, _NOW) + line("M12.8 12H22M16.2 5.5l6.2 6.5-6.2 6.5", _NOW, 2.9),
    "ball": circle(12, 12, 10.4, "none", stroke=_NOW, stroke_width=2)
    + line("M12 2v20M2 12h20M5 4.5q6 7.5 0 15M19 4.5q-6 7.5 0 15", _NOW, 1.5),
    "roll": line("M12 1.5l10 7.5v7l-10 6.5L2 16V9z", _NOW, 2)
    + line("M12 1.5L6.5 14l5.5 3 5.5-3zM2 16l4.5-2M22 16l-4.5-2M12 17v5", _NOW, 1.5),
    "star": path(spikes(12, 13, 12, 5.4), _NOW),
    "wings": path("M0 5h5v14H0zM19 5h5v14h-5z", _NOW) + line("M8 12h0M12 12h0M16 12h0", _NOW, 2.4),
    "inside": path("M4.5 5h4.2v14H4.5zM9.9 5h4.2v14H9.9zM15.3 5h4.2v14h-4.2z", _NOW)
    + line("M1.4 12h0M22.6 12h0", _NOW, 2.4),
    "all": path("".join(f"M{x} 5h3.8v14h-3.8z" for x in (0, 5, 10, 15, 20)), _NOW),
    "red": path(
        "M11 .3q6 3 5.5 9 2-1 2.5-3.5 3 4.5 2.5 9Q20.5 23.5 12 23.5T2.5 15"
        "q0-4 3-7 .3 3 2 4Q7 7 9.5 4.5 11 3 11 .3z"
        "M12 13q-4 4-3.5 6 .5 2.5 3.5 2.5t3.5-2.5Q16 17 12 13z",
        _NOW,
        fill_rule="evenodd",
    ),
    "blue": path("M12 .5L22 12 12 23.5 2 12z", _NOW),
    "green": path("M22 2q1 18-13 18-2.5 0-3.5-1.5Q4 17.5 4 15 4 1 22 2z", _NOW)
    + line("M2.5 21.5l7-7", _NOW, 2.6),
    "grey": circle(12, 12, 8, "none", stroke=_NOW, stroke_width=5),
}


def icon(name: str, x: float, y: float, size: float, colour: str) -> str:
    """An icon, or a colour's symbol, centred on the point."""
    return placed(x - size / 2, y - size / 2, size / 24, _ICONS[name], color=colour)


def icon_svg(name: str) -> str:
    """A value's icon (`shot`), or a selector's (`wings`, `red`), in the colour of the text."""
    return _alone(name, None)


def emblem_svg(colour: Colour) -> str:
    """The symbol that always goes with the colour, in that colour."""
    return _alone(colour, PALETTES[colour].main)


def _alone(name: str, colour: str | None) -> str:
    return tag(
        "svg",
        _ICONS[name],
        xmlns=XMLNS,
        viewBox="0 0 24 24",
        aria_hidden="true",
        color=colour,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
