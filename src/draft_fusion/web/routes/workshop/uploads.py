"""Takes a large upload through a temporary file, so that the server never holds it in memory."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Request
from starlette.requests import ClientDisconnect

from draft_fusion.locales import Text
from draft_fusion.table.protocol.messages import malformed, too_large
from draft_fusion.table.protocol.refusals import Code, RefusedError, server_full
from draft_fusion.web.routes.context import lobby_of
from draft_fusion.workshop.files import MAX_BYTES
from draft_fusion.workshop.files.reading import ZIP_START
from draft_fusion.workshop.pictures.limits import MAX_TOTAL_BYTES


@asynccontextmanager
async def uploaded(request: Request, limit: int | None = None) -> AsyncIterator[Path]:
    """The body as a file. With no `limit` it is a deck's, which may be large only as a ZIP."""
    lobby, size, start = lobby_of(request), 0, b""
    declared = request.headers.get("content-length", "")

    def check_size() -> None:
        most = limit or (MAX_TOTAL_BYTES if ZIP_START.startswith(start) else MAX_BYTES)
        if max(size, int(declared) if declared.isdecimal() else 0) > most:
            raise too_large(most)
        if lobby.uploading_bytes > lobby.limits.upload_bytes:
            raise server_full()

    check_size()
    with TemporaryDirectory(prefix="draft-fusion-", ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "upload"
        try:
            try:
                with path.open("wb") as file:
                    async for chunk in request.stream():
                        start += chunk[: len(ZIP_START) - len(start)]
                        size += len(chunk)
                        lobby.uploading_bytes += len(chunk)
                        check_size()
                        file.write(chunk)
            except ClientDisconnect:
                raise malformed(()) from None
            except OSError as error:
                text = Text("The disk failed or is full, so nothing was changed. Try again.")
                raise RefusedError(Code.STORAGE, text) from error
            yield path
        finally:
            lobby.uploading_bytes -= size
