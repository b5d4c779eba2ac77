"""Writes a site into a folder, and touches nothing there that is not its own."""

from collections.abc import Mapping
from pathlib import Path

from draft_fusion.errors import DraftFusionError
from draft_fusion.locales import Text
from draft_fusion.saving import write_whole

# Everything in it is named after its content, so no cache can mix two builds.
FILES = "files"
_MARKER = ".draft-fusion-site"


def check_folder(folder: Path) -> None:
    """Hidden files, such as git's, may be there before the first build."""
    if folder.exists() and not folder.is_dir():
        raise DraftFusionError(Text("{file} is a file. Name a folder for the site.", file=folder))
    if folder.is_dir() and not (folder / _MARKER).exists():
        for entry in sorted(folder.iterdir()):
            if not entry.name.startswith("."):
                raise DraftFusionError(
                    Text(
                        "{folder} holds other files, such as {file}. Name a new or empty folder.",
                        folder=folder,
                        file=entry.name,
                    )
                )


def write_folder(folder: Path, site: Mapping[str, bytes]) -> None:
    """The earlier build works until the page is replaced, and is removed after that.

    Its card pictures stay, since saved games may show them.
    """
    check_folder(folder)
    marker = {_MARKER: b"Written by `draft-fusion site`, which may replace it.\n"}
    for name, data in (marker | dict(site)).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not (folder / name).exists() or (folder / name).read_bytes() != data:
            write_whole(folder / name, data)
    for path in sorted((folder / FILES).rglob("*"), reverse=True):
        if path.is_symlink() or not path.is_dir():
            if path.relative_to(folder).as_posix() not in site:
                path.unlink()
        elif not any(path.iterdir()):
            path.rmdir()
