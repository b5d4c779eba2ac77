"""What is behind a figure, and the frame around both."""

from draft_fusion.art.figures import trait
from draft_fusion.art.look import GOLD, INK, PALETTES, WHITE, Look, Palette
from draft_fusion.art.shapes import box, circle, line, outline, path, rounded, spikes, through
from draft_fusion.cards import Card, Coach, Star

# Nothing is clipped, for a clip path needs an id: scenes end just under the frame instead.
LEFT, TOP, RIGHT, BOTTOM = 6, 6, 244, 296
HORIZON = 246


def scene(card: Card, look: Look) -> str:
    if look.ink_saving:
        return path(outline(look), WHITE)
    palette = PALETTES[card.colour]
    if isinstance(card, Star):
        return _sky("#ffe48a") + rays(GOLD) + _sparkles() + _floor(palette)
    if isinstance(card, Coach):
        return _sky(palette.light) + _tactics_board(palette)
    views = (_sunburst, _city, _hoop, _bunting, _hills)
    return _sky(palette.light) + views[trait(card, "view", len(views))](palette) + _floor(palette)


def frame(card: Card, look: Look) -> str:
    main = PALETTES[card.colour].main
    window = rounded(9, 9, 232, 283, 10)
    border = path(outline(look) + window, frame_colour(card, look), fill_rule="evenodd")
    if look.ink_saving:
        return border + line(rounded(9, 9, 232, 332, 10), main, 3) + line("M9 292h232", main, 2)
    return border + (line(window, GOLD, 4) if isinstance(card, Star) else line(window, INK, 2))


def frame_colour(card: Card, look: Look) -> str:
    palette = PALETTES[card.colour]
    if look.ink_saving:
        return WHITE
    return palette.dark if isinstance(card, Star | Coach) else palette.main


def rays(colour: str, bottom: float = BOTTOM) -> str:
    """Beams from the middle to every other stretch of the edge."""
    across = [LEFT + (RIGHT - LEFT) * n / 5 for n in range(6)]
    down = [TOP + (bottom - TOP) * n / 7 for n in range(8)]
    edge = [
        *((x, TOP) for x in across[:-1]),
        *((RIGHT, y) for y in down[:-1]),
        *((x, bottom) for x in across[:0:-1]),
        *((LEFT, y) for y in down[:0:-1]),
    ]
    beams = zip(edge[::2], edge[1::2], strict=True)
    return path("".join(through((125, bottom / 2), a, b) + "z" for a, b in beams), colour)


def _sky(colour: str) -> str:
    return box(LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP, colour)


def _floor(palette: Palette) -> str:
    return (
        box(LEFT, HORIZON, RIGHT - LEFT, BOTTOM - HORIZON, "#f0bd78")
        + line("M7 257h236M7 272h236M60 247v10M190 257v15M40 272v20M215 272v20", "#dba25b", 1.5)
        + path("M88 246h74l34 50H54z", palette.mid)
        + line("M54 294l34-47h74l34 47M8 247h234", WHITE, 2.5)
    )


def _sunburst(palette: Palette) -> str:
    return rays(palette.mid)


def _city(palette: Palette) -> str:
    skyline = "M6 250V130h24v-30h30v70h16v-44h26v60h44v-70h26v36h16V88h32v52h24v110z"
    windows = "M84 138v80M94 138v80M154 128v90M164 128v90M198 100v120M210 100v120M45 112v100"
    return (
        circle(160, 66, 26, WHITE, opacity=0.7)
        + path(skyline, palette.mid)
        + line(windows, WHITE, 4, stroke_dasharray="6 9", stroke_linecap="butt", opacity=0.7)
    )


def _hoop(palette: Palette) -> str:
    return (
        path("M6 196h238v54H6zM120 100h10v100h-10z", palette.mid)
        + box(68, 44, 114, 72, WHITE, rx=8, stroke=palette.mid, stroke_width=5)
        + line("M104 104V72h42v32", palette.mid, 4)
    )


def _bunting(palette: Palette) -> str:
    flags = "".join(
        f"M{x} {y}h20l-10 20z"
        for x, y in zip(range(13, 230, 34), (62, 69, 74, 76, 74, 69, 62), strict=True)
    )
    crowd = "".join(f"M{18 + row % 2 * 12} {y}H232" for row, y in enumerate((176, 200, 224)))
    return (
        line("M7 58q118 36 236 0", WHITE, 2)
        + path(flags, palette.main, opacity=0.4)
        + line(crowd, palette.mid, 19, stroke_dasharray="0.1 24")
        + box(LEFT, 228, RIGHT - LEFT, 20, palette.mid)
    )


def _hills(palette: Palette) -> str:
    clouds = "M66 78h34M78 69h12M150 54h34M160 45h12"
    return line(clouds, WHITE, 16) + path("M6 250v-70q50-70 110 0 70-90 128-20v90z", palette.mid)


def _sparkles() -> str:
    places = ((36, 38, 22), (214, 38, 22), (74, 68, 8), (178, 66, 7), (70, 226, 7), (182, 220, 8))
    return path("".join(spikes(x, y, r, r * 0.45) for x, y, r in places), WHITE)


def _tactics_board(palette: Palette) -> str:
    marks = "M28 34l16 16m0-16L28 50M204 118l16 16m0-16l-16 16M36 66q-10 40 6 70m-10-4l10 4 2-11"
    return line(
        "M60 8v30a65 65 0 0 0 130 0V8" + marks + "M212 104V66m-7 8l7-8 7 8", palette.mid, 4
    ) + circle(212, 42, 11, "none", stroke=palette.mid, stroke_width=4)
