"""Says which extra to install, where a library is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def extra(name: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"{error}: install Draft Fusion with its extra, [{name}]"
        raise ModuleNotFoundError(advice, name=error.name) from None
