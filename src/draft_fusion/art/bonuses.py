"""A Coach's bonuses: what changes, and for whom."""

from typing import NamedTuple

from draft_fusion.art.icons import icon
from draft_fusion.art.lettering import LINE_HEIGHT, ems, text, tidy, wrapped
from draft_fusion.art.look import CREAM, INK, PALETTES, WHITE, Look
from draft_fusion.art.plates import VALUE_NAMES
from draft_fusion.art.shapes import box, line, placed
from draft_fusion.cards import Bonus, Coach, Colour
from draft_fusion.cards.card import ICONS
from draft_fusion.locales import Joined, Text

_SELECTORS = {
    "red": Text("red"),
    "blue": Text("blue"),
    "green": Text("green"),
    "grey": Text("grey"),
    "star": Text("Star"),
    "wings": Text("wings (1, 5)"),
    "inside": Text("inside (2–4)"),
    "all": Text("everyone"),
}
_LEFT, _WIDTH, _BOTTOM, _TALLEST = 15, 220, 286, 232
_ROW = 66
_TEXT_MARGIN, _TALLEST_TEXT = 9, 124


class _Chip(NamedTuple):
    icon: str
    colour: str
    words: str


def _changes(bonus: Bonus) -> list[tuple[str, str]]:
    named = zip(ICONS, bonus.icons, strict=True)
    return [(name, f"{change:+}".replace("-", "−")) for name, change in named if change]


def _effective(coach: Coach) -> list[Bonus]:
    return [bonus for bonus in coach.bonuses if any(bonus.icons)]


def in_words(coach: Coach) -> Text:
    """The bonuses as a screen reader says them."""
    if coach.text:
        return Joined([tidy(coach.text)])
    sentences = [
        Joined(
            [
                Joined(Joined([VALUE_NAMES[name], n], " ") for name, n in _changes(bonus)),
                Joined(_SELECTORS[selector] for selector in dict.fromkeys(bonus.applies_to)),
            ],
            ": ",
        )
        for bonus in _effective(coach)
    ]
    return Joined(sentences, "; ") if sentences else Text("No bonus")


def _text_lines(coach: Coach, look: Look) -> tuple[list[str], float]:
    return wrapped(coach.text, 34 if look.compact else 23, _WIDTH - 2 * _TEXT_MARGIN, _TALLEST_TEXT)


def panel_top(coach: Coach, look: Look) -> float:
    if coach.text:
        lines, size = _text_lines(coach, look)
        return _BOTTOM - max(_ROW, len(lines) * size * LINE_HEIGHT + 2 * _TEXT_MARGIN)
    row = _ROW * (1.4 if look.compact else 1.15 if len(_effective(coach)) < 2 else 1)
    return _BOTTOM - min(_TALLEST, row * max(1, len(_effective(coach))))


def panel(coach: Coach, look: Look) -> str:
    top, bonuses = panel_top(coach, look), _effective(coach)
    fill = WHITE if look.ink_saving else CREAM
    drawn = [box(_LEFT, top, _WIDTH, _BOTTOM - top, fill, rx=10, stroke=INK, stroke_width=2.5)]
    if coach.text:
        lines, size = _text_lines(coach, look)
        y = (top + _BOTTOM - (len(lines) - 1) * size * LINE_HEIGHT) / 2
        drawn += (
            text(words, 125, y + n * size * LINE_HEIGHT, size, INK) for n, words in enumerate(lines)
        )
        return "".join(drawn)
    if not bonuses:
        drawn.append(text(in_words(coach).render(look.language), 125, (top + _BOTTOM) / 2, 26, INK))
    for n, bonus in enumerate(bonuses):
        height = (_BOTTOM - top) / len(bonuses)
        y, scale = top + n * height, height / _ROW
        if n:
            drawn.append(line(f"M25 {y:.1f}h200", INK, 1, opacity=0.3))
        drawn.append(_chips(_what(bonus, look), y + 22 * scale, 30 * scale))
        drawn.append(_chips(_whom(bonus, look), y + 50 * scale, 19 * scale))
    return "".join(drawn)


def _what(bonus: Bonus, look: Look) -> list[_Chip]:
    changes = _changes(bonus)
    if len(changes) > (1 if look.compact else 2):
        return [_Chip(name, INK, n) for name, n in changes]
    return [
        _Chip(name, INK, f"{VALUE_NAMES[name].render(look.language)} {n}") for name, n in changes
    ]


def _whom(bonus: Bonus, look: Look) -> list[_Chip]:
    selectors = dict.fromkeys(bonus.applies_to)
    return [
        _Chip(
            selector,
            PALETTES[Colour(selector)].main if selector in PALETTES else INK,
            _SELECTORS[selector].render(look.language) if len(selectors) <= 4 else "",
        )
        for selector in selectors
    ]


def _chips(chips: list[_Chip], y: float, size: float) -> str:
    """Icons with their words in one centred line, shrunk to the panel."""
    drawn, x = [], 0.0
    for chip in chips:
        drawn.append(icon(chip.icon, x + 9, 0, 18, chip.colour))
        if chip.words:
            drawn.append(text(chip.words, x + 22, 0, 20, INK, text_anchor="start"))
        x += 22 + 20 * ems(chip.words) + 9
    width = x - 9
    scale = min(size / 20, (_WIDTH - 16) / width)
    return placed(125 - width * scale / 2, y, scale, *drawn)
