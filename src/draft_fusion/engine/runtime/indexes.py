"""A Numba compiler for which no index is negative.

Numba tests each signed index, to count a negative one from the end. That slows a game by a fifth.
"""

from typing import Any

from numba import types
from numba.core import ir
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typed_passes import InlineOverloads


@register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndexes(FunctionPass):  # type: ignore[misc]
    _name = "draft_fusion_unsigned_indexes"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for step, call in list(state.calltypes.items()):
            indexes = isinstance(step, ir.SetItem) or getattr(step, "op", None) == "getitem"
            if indexes and isinstance(call.args[0], types.Array):
                array, index, *value = call.args
                del state.calltypes[step]
                state.calltypes[step] = call.replace(args=(array, _unsigned(index), *value))
        return True


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.BaseTuple.from_types(list(map(_unsigned, index)))
    return types.uintp if isinstance(index, types.Integer) else index


class UnsignedCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        (passes,) = super().define_pipelines()
        passes.add_pass_after(_UnsignedIndexes, InlineOverloads)
        passes.finalize()
        return [passes]
