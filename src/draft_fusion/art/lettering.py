"""Words that fit their place."""

import textwrap
import unicodedata
from html import escape

import fontpkg_barlow_condensed

from draft_fusion.art.shapes import Value, tag
from draft_fusion.errors import printable

FONT_FILE = fontpkg_barlow_condensed.ROOT / "files" / "BarlowCondensed-Bold.ttf"
CAP_HEIGHT = 0.7
LINE_HEIGHT = 1.12

# The font's advances in ems, rounded up. Any other letter may come from a wider font.
_ADVANCES = {
    letter: advance
    for advance, letters in {
        0.21: " l|'",
        0.24: ",.;I`ij",
        0.30: "!1:ft",
        0.36: '()r"-[]{}',
        0.42: "*z/7Z\\s",
        0.45: "$+−235689<=>?EFLS^_abcdeghknopquvxy",
        0.48: "0BCDGHJOPQRTUXY„“”",
        0.51: "4AKV~",
        0.57: "MN",
        0.69: "#&wWm",
        0.78: "%@",
    }.items()
    for letter in letters
}
_UNKNOWN_ADVANCE = 1.1


def ems(words: str) -> float:
    """The most that the words can measure at size 1."""
    letters = unicodedata.normalize("NFD", words)
    return sum(_ADVANCES.get(c, _UNKNOWN_ADVANCE) for c in letters if not unicodedata.combining(c))


def fitted(words: str, size: float, width: float) -> float:
    """The size, or a smaller one at which the words fit the width."""
    return min(size, width / (ems(words) or 1))


def text(words: str, x: float, y: float, size: float, fill: str, **more: Value) -> str:
    """`y` is the middle of a capital letter."""
    baseline = y + size * CAP_HEIGHT / 2
    return tag("text", escape(words), x=x, y=baseline, font_size=size, fill=fill, **more)


def tidy(name: str) -> str:
    """Somebody's text as one line that XML can hold."""
    return " ".join(printable(unicodedata.normalize("NFC", name)).split())


def name_text(name: str, x: float, y: float, size: float, width: float, fill: str) -> str:
    """The name on one line, or on two where that lets it be larger."""
    words = tidy(name).split()
    lines = [" ".join(words)]
    best = fitted(lines[0], size, width)
    splits = [[" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words))]
    if splits:
        halves = min(splits, key=lambda split: max(map(ems, split)))
        if (fit := min(fitted(half, size * 0.58, width) for half in halves)) > best:
            lines, best = halves, fit
    top = y - best * 0.53 * (len(lines) - 1)
    return "".join(
        text(part, x, top + n * best * 1.06, best, fill, class_="name")
        for n, part in enumerate(lines)
    )


def wrapped(words: str, size: float, width: float, height: float) -> tuple[list[str], float]:
    """The words in lines that fit the box, and their size, which is at most `size`."""

    def fit(lines: list[str]) -> float:
        return min(fitted(max(lines, key=ems), size, width), height / (len(lines) * LINE_HEIGHT))

    words = tidy(words) or "\ufffd"
    # Only a word that is longer than any real one is cut.
    longest = min(30, max(map(len, words.split())))
    lines = max((textwrap.wrap(words, letters) for letters in range(60, longest - 1, -1)), key=fit)
    return lines, fit(lines)
