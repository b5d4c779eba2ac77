"""The WebAssembly module does what the machine code does, to the bit."""

import pkgutil
import sys
from collections import Counter
from importlib import import_module

import numpy as np
import pytest
import wasmtime
from numba.core.registry import CPUDispatcher

from draft_fusion import Game, Rules
from draft_fusion.bots import make_bot
from draft_fusion.engine.runtime import cache, wasm_bridge, wasm_build
from draft_fusion.engine.runtime.compiler import entry
from draft_fusion.engine.runtime.native import Entry
from draft_fusion.engine.runtime.wasm_bridge import Module, bridged, name_of, pages_lacking
from draft_fusion.review import hints
from draft_fusion.site.engine import engine_module, play_sample

GAMES = [
    ("veteran", "playbook", Rules()),
    ("pro", "rookie", Rules(draft=False, refill="at-zero", head_start=(0, 9))),
    ("random", "veteran", Rules(mode="simple", tie="dice")),
    *[("random", "playbook", Rules(tie="dice")), ("rookie", "random", Rules())] * 8,
]


def in_wasmtime(code):
    store = wasmtime.Store()
    exports = wasmtime.Instance(store, wasmtime.Module(store.engine, code), []).exports(store)
    memory, start = exports["memory"], exports["__heap_base"].value(store)

    def run(export, block):
        memory.grow(store, pages_lacking(memory.data_len(store), start + len(block)))
        memory.write(store, block, start)
        status = exports[export](store, start)
        block[:] = memory.read(store, start, start + len(block))
        return status

    return Module(exports, run)


@pytest.fixture(scope="module")
def engine():
    return in_wasmtime(engine_module())


def outcome(call, arguments):
    """The result, with its type, and the arrays as the call leaves copies of them."""
    copies = [
        np.ndarray(a.shape, a.dtype, bytearray(a.tobytes())) if isinstance(a, np.ndarray) else a
        for a in arguments
    ]
    return repr(call(copies)), [a.tobytes() for a in copies if isinstance(a, np.ndarray)]


def test_every_entry_gives_the_native_result(engine):
    calls = Counter()

    def compare(native, arguments):
        name = name_of(native.py_func)
        calls[name] += 1
        expected = outcome(lambda copies: CPUDispatcher.__call__(native, *copies), arguments)
        assert outcome(lambda copies: engine.call(name, copies), arguments) == expected, name

    with wasm_build.watching(compare):
        play_sample(seed=1)
        for seed, (home, away, rules) in enumerate(GAMES):
            game = Game(rules=rules, seed=seed)
            bots = {"home": make_bot(home, seed), "away": make_bot(away, seed)}
            while game.to_move:
                view = game.view(game.to_move[-1])
                game.play(bots[view.side].choose(view))
                if len(game.moves) % 40 == 0:
                    hints(view, seconds=0)
                    game.view(view.side).refusal(game.moves[-1])
                    game = game.copy()
    assert set(calls) == set(engine.entries)
    assert calls.total() > 3000


def test_the_sample_game_reaches_every_entry_of_a_table(engine):
    """One that it missed would run uncompiled in the browser, thousands of times slower."""
    found = set()
    for package in map(import_module, ["draft_fusion.game", "draft_fusion.review"]):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            found |= entries_in(module.name)
    found |= entries_in("draft_fusion.engine.entries") | entries_in("draft_fusion.bots.builtin")
    assert found == set(engine.entries)


def entries_in(module):
    return {name_of(v.py_func) for v in vars(import_module(module)).values() if type(v) is Entry}


@entry
def add_up(grid, sums, scale, negate):
    for row in range(grid.shape[0]):
        for column in range(grid.shape[1]):
            if grid[row, column] < 0:
                raise ValueError("negative")
            sums[row] += grid[row, column] * scale
    return sums[0] > 0, -sums[0] if negate else sums[0], grid.size


def add_up_once():
    add_up(np.ones((1, 1), np.int64), np.zeros(1), 1.0, False)


@pytest.fixture
def adding(monkeypatch):
    monkeypatch.setattr(wasm_bridge, "_module", in_wasmtime(wasm_build.build(add_up_once)))
    return bridged(add_up.py_func)


def test_a_new_entry_crosses_the_bridge_as_it_is(adding):
    # NumPy's usual integer has 32 bits in a browser. This many need more memory.
    grid, sums = np.arange(300_000, dtype=np.int32).reshape(-1, 2).T, np.zeros(4)
    first, second = grid.sum(axis=1, dtype=np.int64) / 2
    assert adding(grid, sums[::2], 0.5, negate=True) == (True, -first, 300_000)
    assert sums.tolist() == [first, 0, second, 0]


def test_a_call_that_cannot_be_answered_raises(adding):
    with pytest.raises(RuntimeError, match="add_up raised"):
        adding(np.array([[-1]]), np.zeros(1), 1.0, False)
    with pytest.raises(TypeError, match=r"add_up\(<i8\[\]\[\] <f4\[\] <f8 \|b1\)"):
        adding(np.array([[1]]), np.zeros(1, np.float32), 1.0, False)


def test_a_module_is_linked_again_only_if_it_is_damaged(monkeypatch, tmp_path):
    linked, link = [], wasm_build._link
    monkeypatch.setattr(cache, "folder_for", lambda source: tmp_path)
    monkeypatch.setattr(wasm_build, "_link", lambda *given: linked.append(1) or link(*given))
    code = wasm_build.build(add_up_once)
    assert (wasm_build.build(add_up_once), len(linked)) == (code, 1)
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-8] + bytes(8))
    assert (wasm_build.build(add_up_once), len(linked)) == (code, 2)


def test_a_missing_linker_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "ziglang", None)
    with pytest.raises(wasm_build.BuildError, match=r"wasm-ld.*pip install ziglang"):
        wasm_build.build(add_up_once)
