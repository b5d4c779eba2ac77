"""Calls the entries that `wasm_build` has put into a WebAssembly module.

An export is named after its entry and its types: `module.name(|V768[] <i8)(<i8 <i8)` takes an array
of 768-byte records and a number, and returns two numbers. Its one argument is the address of a
block of memory. The block begins with 8-byte slots: one for each result, then each argument's
offset in the block and its shape. The arguments' bytes follow. It returns 1 if the entry raised.
"""

import inspect
import re
import struct
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
# Copies a block into the module's memory, calls an export, and copies the block back.
Run = Callable[[str, bytearray], int]

SLOT = 8
_PAGE = 1 << 16
_EXPORT = re.compile(r"([\w.]+)\((.*?)\)(.*)")


def name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


def as_array(argument: object) -> NDArray[Any]:
    """A number becomes an array of no dimensions, and a whole one is 64 bits wide everywhere."""
    whole = isinstance(argument, int | np.signedinteger) and not isinstance(argument, bool)
    return np.asarray(argument, np.int64 if whole else None)


def type_of(array: NDArray[Any]) -> str:
    return array.dtype.str + "[]" * array.ndim


class Module:
    """A module's entries, whichever host runs it."""

    def __init__(self, exports: Iterable[str], run: Run) -> None:
        self._run = run
        self.entries: dict[str, list[tuple[str, list[str], str]]] = {}
        for export in sorted(exports):
            if match := _EXPORT.fullmatch(export):
                self.entries.setdefault(match[1], []).append((export, match[2].split(), match[3]))

    def call(self, name: str, arguments: Sequence[object]) -> Any:
        """Like the native entry, it changes the arrays that it is given."""
        arrays = [as_array(argument) for argument in arguments]
        export, types, returns = self._export_for(name, [type_of(array) for array in arrays])
        results = returns.strip("()").split()
        slots = [0] * len(results)
        block = bytearray(SLOT * (len(results) + sum(1 + array.ndim for array in arrays)))
        sent = []
        for array, wanted in zip(arrays, types, strict=True):
            raw = array.view(array.dtype.str)  # NumPy would copy a record a field at a time
            data = raw.astype(wanted.rstrip("[]"), copy=False).tobytes()
            block += bytes(-len(block) % 16)
            sent.append((raw, wanted.rstrip("[]"), len(block), data))
            slots += len(block), *array.shape
            block += data
        struct.pack_into(f"<{len(slots)}q", block, 0, *slots)
        if self._run(export, block):
            raise RuntimeError(f"{name} raised an exception in WebAssembly")
        for raw, dtype, offset, data in sent:
            if not block.startswith(data, offset):
                raw[...] = np.ndarray(raw.shape, dtype, block, offset)
        values = [np.frombuffer(block, kind, 1, SLOT * n).item() for n, kind in enumerate(results)]
        return tuple(values) if returns.startswith("(") else values[0] if values else None

    def _export_for(self, name: str, given: list[str]) -> tuple[str, list[str], str]:
        # Where addresses are 32 bits wide, so is NumPy's usual integer.
        choices = [(kind, kind.replace("<i4", "<i8")) for kind in given]
        for export, types, returns in self.entries[name]:
            if len(types) == len(given) and all(map(tuple.__contains__, choices, types)):
                return export, types, returns
        raise TypeError(f"the WebAssembly module has no {name}({' '.join(given)})")


_module = Module((), lambda export, block: 0)


def use(module: Module) -> None:
    """From now on, the entries that this module has run there."""
    global _module
    _module = module


def bridged(function: F) -> F:
    """An entry that runs as WebAssembly if it can, and otherwise uncompiled."""
    name = name_of(function)

    @wraps(function)
    def call(*arguments: object, **keywords: object) -> Any:
        if name not in _module.entries:
            return function(*arguments, **keywords)
        if keywords:
            arguments = inspect.signature(function).bind(*arguments, **keywords).args
        return _module.call(name, arguments)

    return cast(F, call)


def pages_lacking(size: int, needed: int) -> int:
    """By how much to grow a memory of so many bytes."""
    return max(0, -((size - needed) // _PAGE))


def in_pyodide(exports: Any) -> Module:
    """`exports` is that of a JavaScript `WebAssembly.Instance`."""
    import js

    functions = {name: getattr(exports, name) for name in js.Object.keys(exports)}
    memory, start = functions["memory"], functions["__heap_base"].value

    def run(export: str, block: bytearray) -> int:
        if pages := pages_lacking(memory.buffer.byteLength, start + len(block)):
            memory.grow(pages)
        window = js.Uint8Array.new(memory.buffer, start, len(block))
        window.assign(block)
        status: int = functions[export](start)
        window.assign_to(block)
        return status

    return Module(functions, run)
