"""What can be shown of `draft-fusion site` without npm or a browser."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from draft_fusion import DraftFusionError
from draft_fusion.site import bundles, tools
from draft_fusion.site.folder import write_folder
from tests.commands import run


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for target, cause in [(tmp_path, "such as index.html"), (tmp_path / "index.html", "is a file")]:
        outcome = run("site", target)
        assert outcome.code == 2 and cause in outcome.err
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_a_rebuild_replaces_only_its_own_files(tmp_path):
    (tmp_path / ".git").mkdir()
    write_folder(tmp_path, {"files/a/old.js": b"1", "pictures/owl.webp": b"2", "index.html": b"3"})
    (tmp_path / "CNAME").write_bytes(b"4")
    write_folder(tmp_path, {"files/b/new.js": b"5", "index.html": b"6"})
    kept = {name: data for name, data in contents(tmp_path).items() if name[0] != "."}
    # Saved games may still show the picture.
    assert kept == {
        "files/b/new.js": b"5",
        "pictures/owl.webp": b"2",
        "index.html": b"6",
        "CNAME": b"4",
    }
    assert (tmp_path / ".git").exists() and not (tmp_path / "files" / "a").exists()


@pytest.mark.parametrize(
    ("missing", "version", "advice"),
    [
        (["node"], "", "node is missing. Get both from nodejs.org"),
        (["npm"], "", "npm is missing. Get both from nodejs.org"),
        ([], "v16.1.0", "Node.js v16.1.0 is too old"),
        (
            ["wasm-ld", "ziglang"],
            "v20.0.0",
            "needs wasm-ld, which is missing. It comes with the extra",
        ),
        (["pip"], "v20.0.0", "needs pip"),
        (["typst"], "v20.0.0", "needs typst"),
    ],
)
def test_a_missing_tool_is_named_with_how_to_get_it(
    tmp_path, monkeypatch, missing, version, advice
):
    def find(name):
        return None if name in missing else name

    monkeypatch.setattr(shutil, "which", find)
    monkeypatch.setattr(tools, "find_spec", find)
    monkeypatch.setattr(tools, "run", lambda *command: version)
    outcome = run("site", tmp_path / "site")
    assert outcome.code == 2 and advice in outcome.err
    assert not (tmp_path / "site").exists()


def test_a_tool_that_fails_is_quoted_and_leaves_nothing_in_the_cache(tmp_path, monkeypatch):
    def fill(folder):
        (folder / "half").touch()
        tools.run("pip", sys.executable, "-c", "exit('the hashes do not match')")

    monkeypatch.setenv("DRAFT_FUSION_CACHE", str(tmp_path))
    with pytest.raises(DraftFusionError, match="pip failed:\nthe hashes do not match"):
        tools.cached("wheels", b"", fill)
    assert contents(tmp_path) == {}


def test_every_pin_has_a_hash_and_no_address():
    lock = json.loads((tools.PINS / "package-lock.json").read_bytes())["packages"]
    assert all("integrity" in lock[name] and "resolved" not in lock[name] for name in lock if name)
    for line in (tools.PINS / "requirements.txt").read_text().splitlines()[1:]:
        assert re.fullmatch(r"\w+==[\w.]+ --hash=sha256:[0-9a-f]{64}", line)


def test_the_worker_imports_only_what_the_site_ships():
    program = """if True:
        import json, sys
        sys.modules["numba"] = None
        at_start = set(sys.modules)
        import draft_fusion.site.worker.host
        new = set(sys.modules) - at_start
        print(json.dumps({name: getattr(sys.modules[name], "__file__", None) for name in new}))
    """
    files = json.loads(subprocess.check_output([sys.executable, "-c", program]))
    pinned = re.findall(r"^(\w+)==", (tools.PINS / "requirements.txt").read_text(), re.MULTILINE)
    others = {name.split(".")[0] for name, file in files.items() if "-packages" in (file or "")}
    assert others <= {*pinned, "draft_fusion", "fontpkg_barlow_condensed"}
    ours = [name.split(".", 1)[1] for name in files if name.startswith("draft_fusion.")]
    left_out = [
        name for name in ours if bundles.OURS_UNUSED.match(name.replace(".", "/") + "/__init__.py")
    ]
    assert left_out == []
