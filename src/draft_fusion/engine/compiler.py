"""How our functions are compiled. With NUMBA_DISABLE_JIT=1 they stay plain Python.

Neither kind may allocate an array: reference counting is off, because it costs a third of the
speed. Use `layout.blank` for working space.
"""

import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import config, types
from numba.core.registry import CPUDispatcher

from draft_fusion.engine.cache import CodeCache

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

if config.DISABLE_JIT:  # the random generator overflows on purpose
    warnings.filterwarnings("ignore", "overflow", RuntimeWarning, "draft_fusion.engine.luck")


class _Dispatcher(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, args: Any, keywords: Any) -> Any:
        # Left alone, Numba compiles a function anew for each integer width, literal and enum.
        return super().get_call_template(tuple(map(_widened, args)), keywords)


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    whole = isinstance(kind, types.Integer | types.IntEnumMember) and kind != types.uint64
    return types.int64 if whole else kind


def _compile(function: F, **options: bool) -> F:
    if config.DISABLE_JIT:
        return function
    dispatcher = _Dispatcher(function, targetoptions=_OPTIONS | options)
    dispatcher._cache = CodeCache(function)
    return cast(F, dispatcher)


def compiled(function: F) -> F:
    """For compiled callers only: calling it from Python would crash."""
    return _compile(function, no_cpython_wrapper=True)


def inlined(function: F) -> F:
    """Like `compiled`, and small or hot enough to be copied into its callers."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)


def entry(function: F) -> F:
    """Callable from Python. Records come in arrays, which Numba takes far faster than scalars."""
    return _compile(function)


def long_entry(function: F) -> F:
    """An entry that works for long enough to let other threads run."""
    return _compile(function, nogil=True)


def plain(function: F) -> F:
    """A compiled function's Python source, for one that calls no other."""
    return cast(F, getattr(function, "py_func", function))
