"""The data folder as a whole: its lock, and backing up and restoring its database."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.locales import Text
from draft_fusion.web.storage import database
from draft_fusion.web.storage.database import FILE_NAME

# Not inside the lock file, since Windows lets no other process read a locked range.
_ADDRESS_FILE = "server.url"
# Time for a server that started in the same instant to write its address.
_LOCK_WAIT_SECONDS = 1


class FolderInUseError(DraftFusionError):
    """`url` is the running server's. It is empty during a restore."""

    def __init__(self, folder: Path, url: str) -> None:
        text = Text("{folder} is in use by another Draft Fusion. Try again soon.", folder=folder)
        if url:
            text = Text(
                "Draft Fusion is already running at {url} with the games in {folder}. Stop it "
                "first, or choose another folder with --data.",
                url=excerpt(url, 200),
                folder=folder,
            )
        super().__init__(text)
        self.url = url


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other servers out. The system releases the lock however the process ends."""
    address = folder / _ADDRESS_FILE
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "server.lock", _LOCK_WAIT_SECONDS, mode=0o600))
            address.unlink(missing_ok=True)
        except Timeout:
            url = address.read_text("ascii", "replace") if address.exists() else ""
            raise FolderInUseError(folder, url) from None
        except OSError as error:
            raise DraftFusionError(database.unusable(folder, error)) from error
        yield


def publish_address(folder: Path, url: str) -> None:
    with suppress(OSError):  # A full disk must not keep people from their saved games.
        (folder / _ADDRESS_FILE).write_text(url, "ascii")


def back_up(folder: Path, file: Path) -> int:
    """Replaces an earlier backup only with a whole new one. Returns the number of games."""
    source = folder / FILE_NAME
    with _copying(source, file):
        if file.exists() and file.stat().st_size and not _is_backup(file, source):
            raise DraftFusionError(Text("{file} already exists. Choose another name.", file=file))
        with _checked_copy(source, file.parent, database.damage_report(source)) as (copy, games):
            copy.replace(file)
    return games


def restore(folder: Path, file: Path) -> tuple[int, Path | None]:
    """Returns the number of games, and the folder that now has the replaced database, if any."""
    target, kept = folder / FILE_NAME, None
    damaged = Text("{file} is damaged, or is not a backup. Nothing was changed.", file=file)
    with (
        locked(folder),
        _copying(file, target),
        _checked_copy(file, folder, damaged) as (copy, games),
    ):
        # SQLite would apply an old write-ahead log to the restored file.
        parts = [folder / f"{FILE_NAME}{suffix}" for suffix in ("", "-wal", "-shm", "-journal")]
        if old := [part for part in parts if part.exists()]:
            kept = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-"), dir=folder))
            for part in old:
                part.rename(kept / part.name)
        copy.replace(target)
    return games, kept


def _is_backup(file: Path, source: Path) -> bool:
    """A backup is never in WAL mode, and a server's own database always is."""
    with file.open("rb") as opened:
        header = opened.read(100)  # https://sqlite.org/fileformat.html#the_database_header
    return header[68:72] == database.SIGNATURE and header[18] == 1 and not file.samefile(source)


@contextmanager
def _copying(source: Path, target: Path) -> Iterator[None]:
    try:
        if not source.is_file():
            raise DraftFusionError(Text("{file}: there are no saved games here.", file=source))
        yield
    except (OSError, sqlite3.Error) as error:
        text = Text(
            "Cannot copy {source} to {target}: {cause}",
            source=source,
            target=target,
            cause=getattr(error, "strerror", None) or error,
        )
        raise DraftFusionError(text) from error


@contextmanager
def _checked_copy(source: Path, folder: Path, damaged: Text) -> Iterator[tuple[Path, int]]:
    """A private, synced snapshot in `folder`, and its number of games. Writers do not wait."""
    with tempfile.TemporaryDirectory(prefix=".draft-fusion-", dir=folder) as temporary:
        copy = Path(temporary).absolute() / FILE_NAME
        copy.touch(mode=0o600)
        try:
            with closing(database.connect_read_only(source)) as db:
                if not database.check_release(db, source) or not database.is_intact(db):
                    raise DraftFusionError(damaged)
                db.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(copy),))
        except sqlite3.Error as error:
            if database.is_damage(error):
                raise DraftFusionError(damaged) from error
            raise
        with closing(database.connect_read_only(copy)) as db:
            (games,) = db.execute("SELECT count(*) FROM tables").fetchone()
        with copy.open("r+b") as written:
            os.fsync(written.fileno())
        yield copy, games
