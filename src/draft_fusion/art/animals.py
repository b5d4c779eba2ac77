"""The players' heads. They are animals, so that no picture can contradict a name.

A head is centred on the origin and about 80 wide. Its outline is inherited.
"""

from typing import NamedTuple

from draft_fusion.art.look import CREAM, GOLD, INK, ORANGE, WHITE
from draft_fusion.art.shapes import circle, line, oval, pair, path, spikes

PINK = "#ffa9b4"
BROWN = "#8a5330"
SOOT = "#3d4358"


class Animal(NamedTuple):
    """`behind` and `tail` take the coat's colour; `face` is drawn over the skull."""

    names: tuple[str, ...]
    coats: tuple[str, ...]
    behind: str
    face: str
    tail: str = ""
    skull: str = oval(0, 0, 40, 35)
    eyes: tuple[float, float] = (16, -2)
    mouth: float | None = 17


def _patch(d: str, fill: str) -> str:
    return path(d, fill, stroke="none")


def _spot(x: float, y: float, rx: float, ry: float, fill: str) -> str:
    return oval(x, y, rx, ry, fill, stroke="none")


def _round_ears(x: float, y: float, r: float, inside: str) -> str:
    return pair(circle(x, y, r), _spot(x, y, r * 0.55, r * 0.55, inside))


def _pointed_ears(inside: str) -> str:
    return pair(path("M9-31Q22-49 37-51q6 20 0 39z"), _patch("M20-31q6-9 13-11 2 9 1 20z", inside))


def _nose(fill: str = INK) -> str:
    return path("M-5 8h10l-5 5z", fill) + line("M0 13v4", width=2.2)


_MUZZLE = _spot(0, 17, 19, 15, CREAM)
_WHISKERS = pair(line("M31 11l15-3M31 17l14 3", width=1.8))
_CHEEKY = path("M0-34q33 0 38 30l8 13Q30 35 0 35T-46 9l8-13q5-30 38-30z")
_CHEEKS = pair(_patch("M-.2 14Q14 2 42 9 29 33-.2 33.5z", CREAM))
_BRUSH = path("M14-62q44 8 46-44-30 2-46 30z")
_WHIP = path("M16-68q28 4 27-20 0-12 8-11t4 12q-1 32-39 29z")
_PUFF = circle(27, -66, 9)

ANIMALS = (
    Animal(
        ("fox", "roka"),
        ("#f58233", "#e9682c"),
        _pointed_ears(SOOT),
        _CHEEKS + _nose(),
        _BRUSH,
        _CHEEKY,
    ),
    Animal(
        ("bear", "medve", "maci"),
        ("#b4784a", "#d9a066", "#f3f1ea"),
        _round_ears(29, -28, 13, "#f0cfa5"),
        _spot(0, 17, 19, 15, "#f7e0bd") + _nose(),
        _PUFF,
    ),
    Animal(
        ("rabbit", "bunny", "nyul", "nyuszi"),
        ("#fbf6ef", "#d9b99b", "#c9cbd8"),
        pair(path("M6-30Q0-72 19-74q17 6 9 50z"), _patch("M14-32q-3-30 5-33 7 5 3 35z", PINK)),
        _MUZZLE + _nose(PINK) + _WHISKERS,
        _PUFF,
    ),
    Animal(
        ("frog", "beka"),
        ("#86cf55", "#5cc9a0"),
        pair(circle(21, -26, 16)),
        pair(_spot(21, -25, 11, 11, WHITE), _spot(5, 2, 1.6, 1.6, INK), _spot(29, 9, 7, 5, PINK))
        + path("M-19 11q19 6 38 0Q14 27 0 27t-19-16z", "#a3283a"),
        skull=oval(0, 4, 44, 31),
        eyes=(21, -25),
        mouth=None,
    ),
    Animal(
        ("cat", "macska", "cica"),
        ("#aab2c5", "#f6d7a0", "#fbf6ef"),
        _pointed_ears(PINK),
        _MUZZLE + line("M0-33v11M-9-32l1 8M9-32l-1 8", BROWN, 3.5) + _nose(PINK) + _WHISKERS,
        _WHIP,
    ),
    Animal(
        ("elephant", "elefant"),
        ("#aebbd6", "#c3b4dc"),
        pair(path("M24-24Q58-46 60-8T30 22z"), _patch("M34-17Q52-30 53-7T37 13z", PINK)),
        pair(path("M11 19q3 12 13 12-4-6-4-14z", WHITE, stroke_width=2))
        + path("M-8 6q-3 38 18 36 12-2 12-13-5-4-9 0Q6 35 8 6"),
        skull=oval(0, 0, 36, 35),
        eyes=(17, -5),
        mouth=None,
    ),
    Animal(
        ("lion", "oroszlan"),
        ("#f8c35c",),
        path(spikes(0, -1, 54, 45, 13), "#c2622a") + _round_ears(27, -28, 10, BROWN),
        _MUZZLE + _nose(BROWN),
        _WHIP + circle(50, -98, 8, "#c2622a"),
        oval(0, 0, 37, 34),
    ),
    Animal(
        ("panda",),
        ("#fbf8f2",),
        pair(circle(29, -28, 13, SOOT)),
        pair(_patch("M7-8q5-11 16-6t7 17-15 6T7-8z", SOOT), _spot(17, -2, 6.5, 7.5, WHITE))
        + _nose(),
        circle(27, -66, 9, SOOT),
        eyes=(17, -2),
    ),
    Animal(
        ("pig", "malac", "roffi"),
        ("#ffbcc0", "#f7c9a8"),
        pair(path("M12-32q14-15 31-12 3 16-7 29z")),
        oval(0, 11, 13, 9, "#ff8f9f") + pair(_spot(4.5, 11, 2, 3.2, INK)),
        line("M22-66q16 2 16-8t-7-2 15 3"),
        eyes=(18, -5),
        mouth=24,
    ),
    Animal(
        ("owl", "bagoly"),
        ("#a97c56", "#9d8fc9"),
        pair(path("M10-32l29-15q4 16-2 35z")),
        pair(_spot(16, -1, 18, 19, CREAM))
        + pair(_spot(16, -2, 10, 10, GOLD))
        + path("M-7 10q7-6 14 0L0 24z", ORANGE),
        mouth=None,
    ),
    Animal(
        ("dog", "kutya"),
        ("#e8bd83", "#fbf6ef", "#c98f5a"),
        "",
        _spot(17, -4, 12, 13, "#dba061")
        + _MUZZLE
        + _nose()
        + pair(path("M21-32q24-4 29 28 1 17-10 16T21-32z", BROWN)),
        path("M16-68q20-2 28-24 8 26-26 34z"),
    ),
    Animal(
        ("mouse", "eger"),
        ("#c4c6d4", "#dcbfa4"),
        _round_ears(33, -29, 21, PINK),
        _MUZZLE + circle(0, 10, 4, PINK) + _WHISKERS,
        line("M20-64q30 6 26-16t12-20"),
        oval(0, 2, 37, 33),
    ),
    Animal(
        ("tiger", "tigris"),
        ("#ffa236",),
        _round_ears(29, -28, 12, CREAM),
        _CHEEKS
        + pair(_patch("M38-12l-12 4 13 3zM35-20l-9 3 11 1zM0-33h10L0-27zM0-24h8l-8 6z", INK))
        + _nose(PINK),
        _WHIP + line("M43-84l11 1M39-73l8 7", width=4),
        _CHEEKY,
    ),
    Animal(
        ("monkey", "majom"),
        ("#9a6440", "#c07a3e"),
        _round_ears(41, 2, 12, "#ffd9b0") + path("M-9-32l1-13 7 7 7-10 3 16z"),
        pair(_spot(13, -4, 16, 17, "#ffd9b0"))
        + _spot(0, 16, 26, 16, "#ffd9b0")
        + pair(_spot(3, 10, 1.6, 2, INK)),
        _WHIP,
        oval(0, 0, 38, 35),
        (14, -3),
    ),
    Animal(
        ("koala",),
        ("#b3bccb",),
        pair(path(spikes(38, -19, 21, 18, 9)), _spot(39, -19, 11, 11, "#f6e3ea")),
        oval(0, 7, 7.5, 10.5, SOOT),
        eyes=(20, -3),
        mouth=22,
    ),
    Animal(
        ("giraffe", "zsiraf"),
        ("#ffd569",),
        pair(
            path("M8-30l2-18h6v20z"),
            circle(13, -50, 6, BROWN),
            path("M28-22q12-14 26-9-4 17-22 19z"),
        ),
        _spot(-13, -23, 7, 5, "#d9893a")
        + _spot(10, -26, 5, 4, "#d9893a")
        + _spot(26, -14, 4, 5, "#d9893a")
        + oval(0, 20, 27, 17, "#ffe9c4")
        + pair(_spot(8, 12, 2, 2.4, INK)),
        skull=oval(0, 0, 35, 35),
        eyes=(15, -7),
        mouth=21,
    ),
    Animal(
        ("raccoon", "mosomedve"),
        ("#a3a9b8", "#b7a394"),
        _pointed_ears(CREAM),
        _CHEEKS
        + pair(_patch("M3-5q14-17 33 1l5 9Q22 16 3 3z", SOOT), _spot(17, -2, 6.5, 7.5, WHITE))
        + _nose(),
        _BRUSH + line("M37-95l17 13M27-85l16 15", SOOT, 6),
        _CHEEKY,
        (17, -2),
    ),
    Animal(
        ("penguin", "pingvin"),
        ("#4d5878",),
        path("M-7-32l-3-13 9 6 5-9 4 16z"),
        pair(_spot(14, 2, 18, 21, WHITE))
        + _spot(0, 17, 26, 15, WHITE)
        + pair(_spot(25, 13, 5, 3.5, PINK))
        + path("M-11 11q11-9 22 0L0 22z", ORANGE),
        eyes=(15, -2),
        mouth=None,
    ),
    Animal(
        ("bull", "cow", "bika", "boci"),
        ("#fbf6ef", "#b9774a"),
        pair(
            path("M16-30q16-3 17-22 13 16-3 32z", "#ffe9a8"), path("M32-18q14-8 24 0-8 14-22 10z")
        ),
        _patch("M4-33q25 2 31 24Q14-12 4-33z", BROWN)
        + oval(0, 20, 28, 16, "#ffc4bd")
        + pair(_spot(10, 13, 2.4, 3, INK)),
        _WHIP,
        oval(0, 0, 37, 35),
        (15, -6),
        22,
    ),
)
