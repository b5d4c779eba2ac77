"""Packs what the worker runs: Pyodide, the libraries and our own code, all as bytecode."""

import json
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from zipfile import ZipFile, ZipInfo

import fontpkg_atkinson_hyperlegible
import fontpkg_barlow_condensed

from draft_fusion.art import FONT_FILE
from draft_fusion.locales import LANGUAGES, catalogue
from draft_fusion.site import tools
from draft_fusion.site.shell import Files, pack
from draft_fusion.site.shell_copy import LISTING

PACKAGE = Path(__file__).parents[1]
_COMPILER = Path(__file__).with_name("compile_bytecode.py")

# These list what to leave out. A list of what is used would miss an import on a rare path.
OURS_UNUSED = re.compile(
    r"(adapters|cli|client|web|workshop|api/workshop|bots/training)/|site/(?!worker/|__init__)"
    r"|outputs\.py|.*(\.(po|md|pyc)|\.typed)$"
)
WHEELS_UNUSED = re.compile(
    r"[^/]*\.dist-info/|.*/(tests|include)/|.*_tests\.cpython|.*(?<!\.py)(?<!\.so)$"
    r"|numpy/(f2py|fft|ma|polynomial|random|testing|_pyinstaller|conftest|_core/_simd)\b"
    r"|numpy/linalg/lapack_lite|pydantic/(v1/|mypy)"
    r"|segno/(__init__|cli|helpers|writers)"
)
_WORKSHOPS_MODULES = (
    r"_markupbase|_strptime|calendar|difflib|email/(?!__init__)\w*|gzip|html/parser|mimetypes"
    r"|quopri|stringprep|encodings/(idna|punycode)"
)
STANDARD_LIBRARY_UNUSED = re.compile(
    r"(_pyrepl|_pydatetime|_pyio|argparse|bdb|cProfile|cmd|compileall|configparser|doctest|ftplib"
    r"|http|imaplib|mailbox|modulefinder|multiprocessing|optparse|pdb|pickletools|plistlib|poplib"
    r"|profile|pstats|pydoc|smtplib|socketserver|sqlite3|tarfile|tomllib|trace|unittest|wave"
    r"|wsgiref|xml|xmlrpc|logging/(config|handlers)|urllib/(request|robotparser)"
    r"|filecmp|fileinput|getopt|netrc|py_compile|pyclbr|rlcompleter|shelve|symtable|tabnanny"
    r"|timeit|zipapp|asyncio/(__main__|proactor_events|tools|windows_\w*)"
    r"|concurrent/(interpreters|futures/process)|ctypes/(_aix|macholib|wintypes)"
    r"|pyodide/(console|http|_nodesock_transport)"
    # The interpreter has these built in.
    r"|_collections_abc|codecs|genericpath|ntpath|os|posixpath|runpy|site|zipimport"
    rf"|{_WORKSHOPS_MODULES})[/.]"
    r"|encodings/(cp(?!437)|mac_|iso|euc|koi|big5|gb|shift)"
)

_OURS_WORKSHOP = re.compile(r"(api/|site/)?workshop/|site/(assembly|shell|shell_copy)\.py")
# What the Workshop takes back of all that.
_WORKSHOP_ADDS = re.compile(
    rf"({_WORKSHOPS_MODULES}|xml/.*|http/(__init__|client)|urllib/request|argparse|configparser"
    r"|encodings/(cp(?!437)|mac_|iso|euc|koi|big5|gb|shift).*)\.py|numpy/random/[^/]*\.(py|so)"
    r"|segno/(__init__|writers)\.py"
)
_WORKSHOP_UNUSED = re.compile(
    r"[^/]*\.(dist-info|data)/|.*\.(yaml|pyi|typed)$|babel/messages/"
    rf"|babel/locale-data/(?!(root|{'|'.join(LANGUAGES)})\.dat)"
)


def libraries() -> list[bytes]:
    """These change only with the pins, so an update of the game seldom downloads them again.

    Each is put to work while the next arrives: the interpreter, what it needs to start, the rest.
    """
    return _cached("libraries", _interpreter, _start, lambda: _compiled_packages(_wheels(".py")))


def game(engine: bytes) -> bytes:
    files = _ours(lambda name: not OURS_UNUSED.match(name))
    for language in LANGUAGES:
        files[f"draft_fusion/locales/{language}.pickle"] = pickle.dumps(catalogue(language), 5)
    # The drawings import it for the font's path alone.
    files |= _fonts(fontpkg_barlow_condensed)
    return pack(_compiled_packages(files) | {"engine.wasm": engine})


def workshop(engine: bytes, shell: bytes) -> list[bytes]:
    """What the Workshop adds to a player's bundles. `shell` is what Publish needs."""
    files = _ours(lambda name: _OURS_WORKSHOP.match(name) and not name.endswith(".pyc"))
    files |= _fonts(fontpkg_barlow_condensed, FONT_FILE.name)
    files |= _fonts(fontpkg_atkinson_hyperlegible) | {f"draft_fusion/site/{LISTING}": shell}
    ours = pack(_compiled_packages(files) | {"engine.wasm": engine})
    return [*_cached("workshop", _workshop_libraries), ours]


def printing() -> list[bytes]:
    fonts = _fonts(fontpkg_barlow_condensed, "*") | _fonts(fontpkg_atkinson_hyperlegible, "*")
    files = {f"packages/{name}": data for name, data in fonts.items() if name.endswith(".ttf")}
    return [*_cached("printing", _typst, effort=1), pack(files)]


def _cached(name: str, *makers: Callable[[], Files], effort: int = 6) -> list[bytes]:
    def make(folder: Path) -> None:
        for number, files in enumerate(makers):
            (folder / str(number)).write_bytes(pack(files(), effort))

    sources = [*sorted(tools.PINS.glob("*.*")), Path(__file__), _COMPILER]
    folder = tools.cached(name, b"".join(map(Path.read_bytes, sources)), make)
    return [file.read_bytes() for file in sorted(folder.iterdir())]


def _ours(wanted: Callable[[str], object]) -> Files:
    names = sorted(p.relative_to(PACKAGE).as_posix() for p in PACKAGE.rglob("*") if p.is_file())
    return {f"draft_fusion/{name}": (PACKAGE / name).read_bytes() for name in names if wanted(name)}


def _fonts(package: ModuleType, pattern: str = "") -> Files:
    """A font's package, with those of its files that match."""
    root: Path = package.ROOT
    files = [root / "__init__.py", *(sorted(root.glob(f"files/{pattern}")) if pattern else ())]
    return {file.relative_to(root.parent).as_posix(): file.read_bytes() for file in files}


def _workshop_libraries() -> Files:
    files: Files = {}
    for archive in (tools.pyodide() / "python_stdlib.zip", *tools.wheels()):
        every = _unzipped(archive)
        files |= {name: every[name] for name in every if _WORKSHOP_ADDS.fullmatch(name)}
    for wheel in tools.wheels("workshop"):
        files |= _unzipped(wheel, _WORKSHOP_UNUSED)
    return _compiled_packages(files)


def _typst() -> Files:
    (wheel,) = tools.wheels("printing")
    return _compiled_packages(_unzipped(wheel, WHEELS_UNUSED))


def _interpreter() -> Files:
    names = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
    lock = json.dumps({"info": tools.pyodide_info(), "packages": {}}).encode()
    files = {name: (tools.pyodide() / name).read_bytes() for name in names}
    return files | {"pyodide-lock.json": lock}


def _start() -> Files:
    standard = _unzipped(tools.pyodide() / "python_stdlib.zip", STANDARD_LIBRARY_UNUSED)
    return _compiled_packages(standard | _wheels(".so"))


def _wheels(ending: str) -> Files:
    files: Files = {}
    for wheel in tools.wheels():
        files |= _unzipped(wheel, WHEELS_UNUSED)
    return {name: data for name, data in files.items() if name.endswith(ending)}


def _unzipped(path: Path, unused: re.Pattern[str] | None = None) -> Files:
    with ZipFile(path) as archive:
        names = [entry.filename for entry in archive.infolist() if not entry.is_dir()]
        return {name: archive.read(name) for name in names if not (unused and unused.match(name))}


def _compiled_packages(files: Files) -> Files:
    """For Python's file system, with bytecode in place of each source file."""
    with TemporaryDirectory() as folder:
        with ZipFile(Path(folder, "source.zip"), "w") as archive:
            for name, data in files.items():
                # With no date, every build is the same.
                archive.writestr(ZipInfo(f"packages/{name}"), data)
        tools.run_in_pyodide(_COMPILER, Path(folder))
        return _unzipped(Path(folder, "compiled.zip"))
