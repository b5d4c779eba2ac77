"""The fonts of the client's pages."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import fontpkg

_FAMILIES = ("Barlow Condensed", "Atkinson Hyperlegible")


class Face(NamedTuple):
    family: str
    weight: int
    style: str
    path: Path

    def css(self) -> str:
        return (
            f'@font-face {{ font-family: "{self.family}"; font-weight: {self.weight}; '
            f"font-style: {self.style}; font-display: swap; "
            f'src: url("fonts/{self.path.name}"); }}\n'
        )


def faces() -> Iterator[Face]:
    for family in _FAMILIES:
        for file in fontpkg.family(family).files:
            yield Face(family, file.weight, file.style, file.path)
