"""Has npm and pip fetch the pinned packages into the user's cache, and runs Pyodide in Node."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from platformdirs import user_cache_path

from draft_fusion.errors import DraftFusionError
from draft_fusion.locales import Text

PINS = Path(__file__).with_name("pins")
_OLDEST_NODE = 18


def check_tools() -> None:
    """Names the first that is missing, before any slow work."""
    if not (node := shutil.which("node")) or not shutil.which("npm"):
        raise DraftFusionError(
            Text(
                "Building the site needs Node.js and npm, and {tool} is missing. Get both from "
                "nodejs.org, or install your system's npm package.",
                tool="npm" if node else "node",
            )
        )
    version = run("node", node, "--version").strip()
    if int(version.lstrip("v").split(".")[0]) < _OLDEST_NODE:
        raise DraftFusionError(
            Text(
                "Node.js {version} is too old. Get version {oldest} or later from nodejs.org.",
                version=version,
                oldest=_OLDEST_NODE,
            )
        )
    for tool, found in {
        "wasm-ld": shutil.which("wasm-ld") or find_spec("ziglang"),
        "pip": find_spec("pip"),
    }.items():
        if not found:
            raise DraftFusionError(
                Text(
                    "Building the site needs {tool}, which is missing. It comes with the extra "
                    '“site”: in the project\'s folder, run pip install ".[site]"',
                    tool=tool,
                )
            )


def run(name: str, *command: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join((done.stderr or done.stdout).strip().splitlines()[-12:])
        raise DraftFusionError(Text("{tool} failed:\n{said}", tool=name, said=said))
    return done.stdout


def cached(name: str, key: bytes, fill: Callable[[Path], object]) -> Path:
    """A folder in the user's cache. Its name ends in its digest, so damage only costs a refill."""
    root = os.environ.get("DRAFT_FUSION_CACHE") or user_cache_path("draft-fusion", appauthor=False)
    home, stem = Path(root).absolute() / "site", f"{name}-{sha256(key).hexdigest()[:20]}"
    for folder in home.glob(f"{stem}-*"):
        if folder.name == f"{stem}-{_digest(folder)}":
            return folder
        shutil.rmtree(folder)
    home.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=home) as temporary:
        (draft := Path(temporary, name)).mkdir()
        fill(draft)
        folder = home / f"{stem}-{_digest(draft)}"
        try:
            draft.rename(folder)
        except OSError:
            if not folder.exists():  # Otherwise another build was quicker.
                raise
    return folder


def _digest(folder: Path) -> str:
    digest = sha256()
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(bytes(file.relative_to(folder)) + sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:12]


def xz_script() -> bytes:
    return (npm_packages() / "xz-decompress/dist/package/xz-decompress.min.js").read_bytes()


def pyodide() -> Path:
    return npm_packages() / "pyodide"


@cache
def npm_packages() -> Path:
    def install(folder: Path) -> None:
        for name in ("package.json", "package-lock.json"):
            shutil.copyfile(PINS / name, folder / name)
        npm = str(shutil.which("npm"))
        run("npm", npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)

    lock = (PINS / "package-lock.json").read_bytes()
    return cached("npm", lock, install) / "node_modules"


def pyodide_info() -> dict[str, Any]:
    return dict(json.loads((pyodide() / "pyodide-lock.json").read_bytes())["info"])


@cache
def wheels(pins: str = "requirements") -> list[Path]:
    requirements = PINS / f"{pins}.txt"

    def download(folder: Path) -> None:
        info = pyodide_info()
        pip = sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"
        exactly = "--require-hashes", "--no-deps", "--only-binary=:all:", "-r", requirements
        platform = f"--platform=pyemscripten_{info['abi_version']}_wasm32"
        run("pip", *pip, *exactly, platform, "--python-version", info["python"], "-d", folder)

    return sorted(cached("wheels", requirements.read_bytes(), download).glob("*.whl"))


def run_in_pyodide(script: Path, folder: Path) -> None:
    """The script finds the folder at /job."""
    program = """
        const [home, script, folder] = process.argv.slice(1);
        const env = { PYTHONNODEBUGRANGES: "1" }; // Bytecode is smaller without its columns.
        require(home).loadPyodide({ indexURL: home, env }).then((python) => {
          python.mountNodeFS("/job", folder);
          python.runPython(require("fs").readFileSync(script, "utf8"));
        }).catch((error) => { console.error(error.message); process.exit(1); });
    """
    run("node", str(shutil.which("node")), "-e", program, pyodide(), script, folder)
