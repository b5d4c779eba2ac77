"""How the rules run: compiled by Numba, as plain Python, or as WebAssembly."""

try:
    from numba import config
except ModuleNotFoundError:
    NATIVE = False
else:
    NATIVE = not config.DISABLE_JIT
