"""The base of every error that is the input's fault."""

from draft_fusion.locales import Text


class DraftFusionError(ValueError):
    """Bad input. `str(error)` is English; `error.text.render("hu")` is Hungarian."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


def excerpt(value: object, limit: int = 60) -> str:
    """Somebody's input, short and printable enough to quote in an error."""
    text = printable(str(value)[: limit + 1])
    return text if len(text) <= limit else text[: limit - 1] + "…"


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey or fail to encode."""
    return "".join(
        char if char.isprintable() else " " if char.isspace() else "\ufffd" for char in text
    )
