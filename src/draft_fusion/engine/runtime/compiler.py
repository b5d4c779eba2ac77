"""Marks the functions to compile. Without Numba, or with NUMBA_DISABLE_JIT=1, they stay Python.

None of them may allocate an array: reference counting is off, because it costs a third of the
speed. Use `layout.blank` for working space. Nor may an index be negative: it does not count from
the end, and the tests' bounds check refuses it.
"""

import warnings
from collections.abc import Callable
from typing import Any, TypeVar

from draft_fusion.engine.runtime import NATIVE

F = TypeVar("F", bound=Callable[..., Any])

if NATIVE:
    from draft_fusion.engine.runtime import native
else:
    from draft_fusion.engine.runtime.wasm_bridge import bridged

    # The random generator overflows on purpose.
    warnings.filterwarnings("ignore", "overflow", RuntimeWarning, "draft_fusion.engine.rng")


def compiled(function: F) -> F:
    """Machine code inside an entry. Called from Python, it runs as the Python that it is."""
    return native.part(function, inline=False) if NATIVE else function


def inlined(function: F) -> F:
    """Like `compiled`, and small or hot enough to be copied into its callers."""
    return native.part(function, inline=True) if NATIVE else function


def rare(function: F) -> F:
    """Like `compiled`, and kept out of its callers' way, since most games never reach it."""
    return native.rare_part(function) if NATIVE else function


def entry(function: F) -> F:
    """Callable from Python. Records come in arrays, which Numba takes far faster than scalars."""
    return native.entry(function, nogil=False) if NATIVE else bridged(function)


def long_entry(function: F) -> F:
    """An entry that works for long enough to let other threads run."""
    return native.entry(function, nogil=True) if NATIVE else bridged(function)
