"""A card's character: which animal it is, what it wears and what it is doing.

All of it follows from the card alone, so that every deck is illustrated. A figure stands on
the origin and is about 210 tall.
"""

import re
from hashlib import sha256
from typing import NamedTuple

from draft_fusion.art.animals import ANIMALS, Animal
from draft_fusion.art.icons import icon
from draft_fusion.art.look import CREAM, GOLD, INK, ORANGE, PALETTES, WHITE
from draft_fusion.art.shapes import (
    Point,
    box,
    circle,
    group,
    line,
    mirrored,
    oval,
    pair,
    path,
    placed,
    through,
)
from draft_fusion.cards import Card, Coach, Star
from draft_fusion.cards.words import fold

Limb = tuple[Point, Point]


class Pose(NamedTuple):
    """Elbow and hand, or knee and foot, of the left and the right limb."""

    arms: tuple[Limb, Limb]
    legs: tuple[Limb, Limb]
    ball: Point | None
    lift: float = 0
    lean: float = 0
    motion: str = ""


_STANDING = ((-16, -32), (-18, -10)), ((16, -32), (18, -10))
_WIDE = ((-28, -36), (-32, -10)), ((28, -36), (32, -10))
_RUNNING = ((-18, -34), (-38, -28)), ((26, -38), (22, -10))
_LEAPING = ((-14, -32), (-24, -12)), ((30, -50), (26, -26))
_HIP = (-44, -96), (-27, -80)
_SHOOTING = (
    Pose((((-40, -100), (-52, -86)), ((47, -132), (49, -174))), _LEAPING, (45, -198), 16, -5),
    Pose(
        (((-42, -104), (-52, -122)), ((48, -132), (52, -168))),
        _RUNNING,
        (47, -193),
        18,
        4,
        "M-24 2v12M-6 4v14M12 8v8",
    ),
    Pose(
        (_HIP, ((48, -116), (53, -150))),
        _STANDING,
        (50, -180),
        motion="M30-204q20-10 40 2M38-211q12-4 24 1",
    ),
)
_DEFENDING = (
    Pose((((-42, -102), (-56, -120)), ((42, -102), (56, -120))), _WIDE, None),
    Pose(
        (((-46, -128), (-53, -164)), ((46, -128), (53, -164))),
        _LEAPING,
        None,
        14,
        motion="M-8 0v10M8-4v12",
    ),
    Pose((((-42, -94), (-54, -78)), ((46, -126), (52, -160))), _WIDE, None, 0, -4),
)
_PLAYMAKING = (
    Pose(
        (((-42, -100), (-50, -118)), ((42, -98), (48, -78))),
        _RUNNING,
        (50, -42),
        0,
        4,
        "M42-15l-3 7M52-14v8M62-16l3 7",
    ),
    Pose((((-42, -92), (-20, -86)), ((42, -92), (20, -86))), _WIDE, (0, -84)),
    Pose((((-44, -110), (-55, -136)), ((48, -102), (52, -76))), _STANDING, (38, -78)),
)
_COACHING = Pose((((-46, -98), (-48, -112)), ((46, -106), (58, -132))), _STANDING, None)


def trait(card: Card, name: str, choices: int) -> int:
    """One of so many choices, always the same for this card."""
    digest = sha256(f"{name} {card.id} {card.name}".encode(errors="replace")).digest()
    return int.from_bytes(digest[:4]) % choices


def animal_of(card: Card) -> Animal:
    """The animal in the card's name, if any. Numbered ids take turns, so that all appear."""
    words = set(re.findall("[a-z]+", fold(card.name)))
    for animal in ANIMALS:
        if words.intersection(animal.names):
            return animal
    if number := re.search("[0-9]{1,9}", card.id):
        return ANIMALS[(int(number[0]) + ord(card.id[0])) % len(ANIMALS)]
    return ANIMALS[trait(card, "animal", len(ANIMALS))]


def _pose(card: Card) -> Pose:
    if isinstance(card, Coach):
        return _COACHING
    lead = card.icons.shot - card.icons.defence
    poses = _SHOOTING if lead > 1 else _DEFENDING if lead < -1 else _PLAYMAKING
    return poses[trait(card, "pose", len(poses))]


def basketball(x: float, y: float, r: float, fill: str = ORANGE) -> str:
    seams = line("M0-20v40M-20 0h40M-13-15q11 15 0 30M13-15Q2 0 13 15", width=1.8)
    ball = group(circle(0, 0, 20, fill), seams, transform="rotate(20)")
    return placed(x, y, r / 20, ball, stroke=INK, stroke_width=2.8)


def figure(card: Card, *, ink_saving: bool) -> str:
    animal, pose, palette = animal_of(card), _pose(card), PALETTES[card.colour]
    coat = WHITE if ink_saving else animal.coats[trait(card, "coat", len(animal.coats))]
    kit = palette.light if ink_saving else palette.main
    trim = GOLD if isinstance(card, Star) else WHITE
    coach = isinstance(card, Coach)
    body = group(
        animal.tail and mirrored(animal.tail),
        *(_leg(side, leg, coat, kit) for side, leg in zip((-1, 1), pose.legs, strict=True)),
        path("M-23-76h46l7 32H4L0-54l-4 10h-26z", kit),
        pair(line("M20-70l4 22", trim, 3)),
        *(
            _limb((side * 20, -112), arm, kit if coach else coat)
            for side, arm in zip((-1, 1), pose.arms, strict=True)
        ),
        path("M-21-124h42q-2 14 4 24v30q-25 6-50 0v-30q6-10 4-24z", kit),
        line("M-12-119q12 14 24 0", trim, 3.5),
        group(icon(card.colour, 0, -90, 22, palette.main if ink_saving else trim), stroke="none")
        if not coach
        else _whistle(),
        group(
            _head(card, animal, kit),
            transform=f"translate(0 -151) rotate({trait(card, 'tilt', 15) - 7})",
        ),
        basketball(*pose.ball, 19) if pose.ball else "",
        _clipboard() if coach else "",
        *(circle(*hand, 8) for _, hand in pose.arms),
        line(pose.motion, width=2.2) if pose.motion else "",
        fill=coat,
        stroke=INK,
        stroke_width=2.8,
        transform=f"translate(0 {-pose.lift:g}) rotate({pose.lean:g} 0 -70)",
    )
    shadow = oval(0, 0, 46 - pose.lift, 6, INK, opacity=0.2)
    return shadow + (mirrored(body) if trait(card, "hand", 2) else body)


def _limb(start: Point, limb: Limb, colour: str) -> str:
    d = through(start, *limb)
    return line(d, width=16.5) + line(d, colour, 11)


def _leg(side: int, leg: Limb, coat: str, kit: str) -> str:
    shoe = path("M-9-6H6q2 5 9 6t5 9H-10z", WHITE) + line("M-7 5h24", kit, 3)
    foot = placed(*leg[1], 1, shoe if side > 0 else mirrored(shoe))
    return _limb((side * 13, -56), leg, coat) + foot


def _head(card: Card, animal: Animal, kit: str) -> str:
    return "".join(
        (
            animal.behind,
            animal.skull,
            animal.face,
            _eyes(card, *animal.eyes),
            _mouth(card, animal.mouth) if animal.mouth else "",
            _headgear(card, animal, kit),
        )
    )


def _eyes(card: Card, x: float, y: float) -> str:
    def open_eye(at: float) -> str:
        glint = circle(at + 1.5, y - 2, 1.7, WHITE)
        return group(oval(at, y, 4.4, 5.6, INK), glint, stroke="none")

    mood = trait(card, "eyes", 6)
    wink = line(f"M{x - 5:g} {y + 1:g}q5-7 10 0")
    brows = pair(line(f"M{x - 6:g} {y - 9:g}l11-4", width=2.4))
    return open_eye(-x) + (wink if mood == 0 else open_eye(x)) + (brows if mood in (1, 2) else "")


def _mouth(card: Card, y: float) -> str:
    if trait(card, "mouth", 2):
        return line(f"M-9 {y:g}q9 9 18 0", width=2.4)
    tongue = oval(0, y + 6.5, 3.6, 2, "#ff8f9f", stroke="none")
    return path(f"M-8 {y:g}h16q-1 10-8 10t-8-10z", "#a3283a", stroke_width=2.2) + tongue


def _headgear(card: Card, animal: Animal, kit: str) -> str:
    x, y = animal.eyes
    if y < -15:  # the eyes are where a hat would go
        return ""
    if isinstance(card, Coach):
        return path("M-29-21q2-25 29-25t29 25z", kit) + path("M-31-21q40-9 76 3-36 5-76-3z", CREAM)
    gear = 0 if isinstance(card, Star) else trait(card, "gear", 7)
    if gear < 3:
        colour = GOLD if isinstance(card, Star) else WHITE if gear == 2 else kit
        return path("M-29-27q29-9 58 0l7 10q-36-9-72 0z", colour, stroke_width=2.4)
    if gear == 3:
        return pair(circle(x, y, 11, WHITE, fill_opacity=0.25), line(f"M0 {y:g}H{x - 11:g}"))
    return ""


def _whistle() -> str:
    cord = line("M-12-118L0-100l12-18", WHITE, 2)
    return cord + path("M-3-102h17v6H6a7 7 0 1 1-9-6z", GOLD, stroke_width=2)


def _clipboard() -> str:
    play = line("M-9-10l6 6m0-6l-6 6M-6 13Q8 13 7 0", width=1.8) + circle(7, -7, 3.4, "none")
    board = box(-17, -22, 34, 44, CREAM, rx=3) + box(-7, -25, 14, 6, GOLD, rx=2)
    return group(board, play, stroke_width=2.2, transform="translate(-62 -126) rotate(-12)")
