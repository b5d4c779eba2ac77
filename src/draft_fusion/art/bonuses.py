"""The panel on a Coach's card: what changes, for whom, and when."""

from typing import NamedTuple

from draft_fusion.art.bonus_words import changes, condition, effective, in_words, whom
from draft_fusion.art.icons import icon
from draft_fusion.art.lettering import LINE_HEIGHT, ems, text, wrapped
from draft_fusion.art.look import CREAM, INK, PALETTES, WHITE, Look
from draft_fusion.art.plates import VALUE_NAMES
from draft_fusion.art.shapes import box, group, line, placed
from draft_fusion.cards import Bonus, Coach, Colour
from draft_fusion.locales import Text

# The tallest panel still leaves room for the Coach's picture.
_LEFT, _WIDTH, _BOTTOM, _TALLEST = 15, 220, 286, 168
_ROW, _MARGIN = 66, 8
_MOST_STACKED = 3
_TEXT_MARGIN, _TALLEST_TEXT = 9, 124
_SOFT, _WARNING = "#59617a", "#a3250f"


class _Chip(NamedTuple):
    """An icon, words, or both."""

    icon: str
    colour: str
    words: str
    ink: str = INK


def _text_lines(coach: Coach, look: Look) -> tuple[list[str], float]:
    return wrapped(coach.text, 34 if look.compact else 23, _WIDTH - 2 * _TEXT_MARGIN, _TALLEST_TEXT)


def panel_top(coach: Coach, look: Look) -> float:
    if coach.text:
        lines, size = _text_lines(coach, look)
        return _BOTTOM - max(_ROW, len(lines) * size * LINE_HEIGHT + 2 * _TEXT_MARGIN)
    bonuses = effective(coach).values()
    row = _ROW * (1.4 if look.compact else 1.15 if len(bonuses) < 2 else 1)
    rows = sum(1.25 if bonus.when else 1 for bonus in bonuses)
    return _BOTTOM - min(_TALLEST, row * max(1, rows))


def panel(coach: Coach, look: Look) -> str:
    top, bonuses = panel_top(coach, look), effective(coach)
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
    for n, (index, bonus) in enumerate(bonuses.items()):
        height = (_BOTTOM - top) / len(bonuses)
        y = top + n * height
        if n:
            drawn.append(line(f"M25 {y:.1f}h200", INK, 1, opacity=0.3))
        layout = _stacked if len(bonuses) <= _MOST_STACKED else _side_by_side
        drawn.append(group(layout(bonus, look, y, height), data_bonus=index))
    return "".join(drawn)


def _stacked(bonus: Bonus, look: Look, top: float, height: float) -> str:
    """Centred lines: when, what changes, and for whom."""
    named = len(changes(bonus)) <= (1 if look.compact else 2)
    lines = [(_what(bonus, look, named=named), 22, 30), (_whom(bonus, look), 50, 19)]
    if when := _when(bonus, look):
        lines = [(when, 13, 16), (lines[0][0], 33, 22), (lines[1][0], 53, 16)]
    scale = height / _ROW
    return "".join(
        _chips(chips, _LEFT + _MARGIN, _WIDTH - 2 * _MARGIN, top + y * scale, size * scale)
        for chips, y, size in lines
    )


def _side_by_side(bonus: Bonus, look: Look, top: float, height: float) -> str:
    """For many bonuses: what changes on the left, and the rest on the right."""
    left, middle, split = _LEFT + _MARGIN, top + height / 2, 66
    drawn = [_chips(_what(bonus, look, named=False), left, split - 6, middle, height * 0.75)]
    lines = [chips for chips in (_when(bonus, look), _whom(bonus, look)) if chips]
    size = min(18, height * 0.9 / max(1.4, len(lines)))
    for n, chips in enumerate(lines):
        y = middle + (n - (len(lines) - 1) / 2) * size
        drawn.append(_chips(chips, left + split, _WIDTH - 2 * _MARGIN - split, y, size))
    return "".join(drawn)


def _when(bonus: Bonus, look: Look) -> list[_Chip]:
    when = condition(bonus)
    return [_Chip("", INK, when.render(look.language), _SOFT)] if when else []


def _what(bonus: Bonus, look: Look, *, named: bool) -> list[_Chip]:
    return [
        _Chip(name, INK, f"{VALUE_NAMES[name].render(look.language)} {n}" if named else n)
        for name, n in changes(bonus)
    ]


def _whom(bonus: Bonus, look: Look) -> list[_Chip]:
    """Where there are many selectors, their symbols must do."""
    words = list(whom(bonus))
    named = sum(bool(word.selector) for word in words) <= 4
    chips = []
    if bonus.whose == "opponent":
        chips.append(_Chip("", INK, Text("Opponent:").render(look.language), _WARNING))
    for selector, name in words:
        colour = PALETTES[Colour(selector)].main if selector in PALETTES else INK
        symbol, said = "" if selector == "rookies" else selector, name.render(look.language)
        if symbol and not named:
            said = "," if said.endswith(",") else ""
        chips.append(_Chip(symbol, colour, said, INK if selector else _SOFT))
    return chips


def _chips(chips: list[_Chip], left: float, room: float, y: float, size: float) -> str:
    """Icons with their words in one line, centred in the room and shrunk to it."""
    drawn, x = [], 0.0
    for chip in chips:
        if chip.icon:
            drawn.append(icon(chip.icon, x + 9, 0, 18, chip.colour))
            x += 22 if chip.words.strip(",") else 18
        if chip.words:
            drawn.append(text(chip.words, x, 0, 20, chip.ink, text_anchor="start"))
        x += 20 * ems(chip.words) + 7
    width = x - 7
    scale = min(size / 20, room / width)
    return placed(left + (room - width * scale) / 2, y, scale, *drawn)
