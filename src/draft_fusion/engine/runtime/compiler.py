"""How our functions are compiled. With NUMBA_DISABLE_JIT=1 they stay plain Python.

None of them may allocate an array: reference counting is off, because it costs a third of the
speed. Use `layout.blank` for working space.
"""

import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import config, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from draft_fusion.engine.runtime.cache import CodeCache

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

if config.DISABLE_JIT:  # the random generator overflows on purpose
    warnings.filterwarnings("ignore", "overflow", RuntimeWarning, "draft_fusion.engine.rng")


class _Entry(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, args: Any, keywords: Any) -> Any:
        # Left alone, Numba compiles a function anew for each integer width, literal and enum.
        return super().get_call_template(tuple(map(_widened, args)), keywords)


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    whole = isinstance(kind, types.Integer | types.IntEnumMember) and kind != types.uint64
    return types.int64 if whole else kind


class _Part(_Entry):
    """A function that becomes machine code only inside the entries that use it.

    Numba would optimise and assemble each function together with all that it calls, at every
    level of the call tree. That makes the first compile several times as long.
    """

    def add_overload(self, result: Any) -> None:
        key = object()
        self.targetctx.insert_user_function(key, result.fndesc, [result.library])
        self.overloads[tuple(result.signature.args)] = result._replace(entry_point=key)

    def __call__(self, *args: object) -> Any:
        return self.py_func(*args)


class _PartCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.flags.no_compile = True
        self.state.library = _PartLibrary(self.state.targetctx.codegen(), "part")


class _PartLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _part(function: F, *, inline: bool) -> F:
    if config.DISABLE_JIT:
        return function
    options = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": inline}
    return cast(F, _Part(function, targetoptions=options, pipeline_class=_PartCompiler))


def _entry(function: F, *, nogil: bool) -> F:
    if config.DISABLE_JIT:
        return function
    dispatcher = _Entry(function, targetoptions=_OPTIONS | {"nogil": nogil})
    dispatcher._cache = CodeCache(function)
    return cast(F, dispatcher)


def compiled(function: F) -> F:
    """Machine code inside an entry. Called from Python, it runs as the Python that it is."""
    return _part(function, inline=False)


def inlined(function: F) -> F:
    """Like `compiled`, and small or hot enough to be copied into its callers."""
    return _part(function, inline=True)


def entry(function: F) -> F:
    """Callable from Python. Records come in arrays, which Numba takes far faster than scalars."""
    return _entry(function, nogil=False)


def long_entry(function: F) -> F:
    """An entry that works for long enough to let other threads run."""
    return _entry(function, nogil=True)
