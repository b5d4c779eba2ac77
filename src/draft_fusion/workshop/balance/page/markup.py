"""HTML in which everything is text unless it was made here."""

from collections.abc import Iterable
from html import escape

from draft_fusion.locales import Text


class Markup(Text):
    """Trusted as it is."""

    def render(self, language: str = "en") -> str:
        return self.message


class Element(Text):
    """A child is a text, a string, None, or any number of those. `class_` stands for `class`."""

    def __init__(self, name: str, /, *children: object, **attributes: object) -> None:
        super().__init__(name, **attributes)
        self.children = _flat(children)

    def render(self, language: str = "en") -> str:
        attributes = "".join(
            f' {name.rstrip("_").replace("_", "-")}="{_html(value, language)}"'
            for name, value in self.values.items()
        )
        inside = "".join(_html(child, language) for child in self.children)
        end = "" if self.message == "meta" else f"</{self.message}>"
        return f"<{self.message}{attributes}>{inside}{end}"


def _flat(children: Iterable[object]) -> list[object]:
    flat: list[object] = []
    for child in children:
        if isinstance(child, Iterable) and not isinstance(child, str):
            flat += _flat(child)
        elif child is not None:
            flat.append(child)
    return flat


def _html(value: object, language: str) -> str:
    if isinstance(value, Markup | Element):
        return value.render(language)
    return escape(value.render(language) if isinstance(value, Text) else str(value))
