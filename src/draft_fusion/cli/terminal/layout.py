"""Text set for an 80-column terminal, measured in cells so that any script lines up."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

from draft_fusion.cli.console import words
from draft_fusion.errors import printable
from draft_fusion.locales import Text

# Some terminals break a line that touches the last column.
WIDTH = 79
# A column that must wrap in less than this takes room from the gaps.
_ROOMY = 50


def plain(value: object) -> str:
    """One line in the command's language, with nothing in it that a terminal would obey."""
    return printable(words(value) if isinstance(value, Text) else str(value))


def wrap(value: object, width: int = WIDTH, hang: int = 0) -> list[str]:
    """Lines after the first are indented by `hang`."""
    lines, line = [], ""
    for word in plain(value).split(" "):
        for piece in chop_cells(word, width - hang) or [""]:
            if line and cell_len(line) + 1 + cell_len(piece) > width:
                lines.append(line.rstrip())
                line = " " * hang + piece
            else:
                line = f"{line} {piece}" if line else piece
    return [*lines, line]


def pad(text: str, width: int, *, right: bool = False) -> str:
    room = " " * (width - cell_len(text))
    return room + text if right else text + room


def columns(cells: Sequence[object], widths: Sequence[int], gap: int, left: int) -> list[str]:
    """One row, each cell wrapped in its column. Those after the first `left` align right."""
    wrapped = [wrap(cell, width) for cell, width in zip(cells, widths, strict=True)]
    return [
        (" " * gap)
        .join(pad(part, widths[n], right=n >= left) for n, part in enumerate(parts))
        .rstrip()
        for parts in zip_longest(*wrapped, fillvalue="")
    ]


def table(rows: Sequence[Sequence[object]], *, left: int = 1, width: int = WIDTH) -> list[str]:
    """Empty columns are left out. The last of the `left` columns gives way when room is short."""
    texts = [[plain(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    used = [n for n, needed in enumerate(widths) if needed or n == left - 1]
    left, widths = used.index(left - 1) + 1, [max(1, widths[n]) for n in used]
    room = width - sum(widths) + widths[left - 1] - 2 * (len(widths) - 1)
    gap = 2 if room >= min(widths[left - 1], _ROOMY) else 1
    widths[left - 1] -= max(0, sum(widths) + gap * (len(widths) - 1) - width)
    return [line for row in texts for line in columns([row[n] for n in used], widths, gap, left)]


def banner(value: object) -> list[str]:
    lines = wrap(value, WIDTH - 6)
    return [f"== {line} " + "=" * (WIDTH - 4 - cell_len(line)) for line in lines]
