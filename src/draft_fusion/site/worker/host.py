"""What browser/worker.js calls: the protocol's requests and sockets, for one visitor."""

import asyncio
import json.scanner
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from urllib.parse import parse_qsl, unquote

from draft_fusion import api
from draft_fusion.api.bodies import Body, MemoryBody
from draft_fusion.api.router import Api, Reply, Route, routes_in
from draft_fusion.bots import make_bot
from draft_fusion.bots.levels import DEFAULT_LEVEL
from draft_fusion.bots.network.weights import network_for
from draft_fusion.cards import Deck
from draft_fusion.game.codec import codec_for
from draft_fusion.game.rules import Rules, RulesError
from draft_fusion.locales import LANGUAGES
from draft_fusion.site.worker import backup
from draft_fusion.site.worker.blobs import Blob, BlobBody
from draft_fusion.site.worker.bots import WorkerBots, WorkerJobs
from draft_fusion.site.worker.storage import BrowserStorage, Database
from draft_fusion.table.conversation import converse
from draft_fusion.table.lobby import Lobby
from draft_fusion.table.protocol.messages import Caller
from draft_fusion.table.storage import deck_from_json, deck_key
from draft_fusion.table.table import reloaded

# Saved games name it as the holder of their seats, so it can never change.
VISITOR = "device"
ROUTES = (*api.ROUTES, *routes_in(backup))


async def ask(lobby: Lobby, method: str, address: str, body: bytes = b"", **parts: object) -> Reply:
    """`address` follows `api/`, and has its query."""
    return await _answer(Api(ROUTES, lobby, **parts), method, address, MemoryBody(body))


async def _answer(host: Api, method: str, address: str, body: Body) -> Reply:
    path, _, rest = address.partition("?")
    query = parse_qsl(rest, keep_blank_values=True)
    language = dict(query).get("lang")
    caller = Caller(VISITOR, language if language in LANGUAGES else "en")
    return await host.answer(caller, method, unquote(path), query, body)


def _parse_json_in_python() -> None:
    """On a file that nests too deep, the C parser overflows the browser's stack, which is fatal."""
    decoder = vars(json)["_default_decoder"]
    decoder.scan_once = vars(json.scanner)["py_make_scanner"](decoder)


@cache
def prepare(deck_json: str) -> Deck:
    """Work that every start needs. It comes before the snapshot, and so before the engine loads."""
    deck = deck_from_json(deck_json)
    for each in (deck, Deck.builtin()):
        deck_key(each)
    with suppress(RulesError):  # The deck may be too small for the usual rules.
        network_for(codec_for(deck, Rules()))
    make_bot(DEFAULT_LEVEL)
    return deck


class _DeviceLobby(Lobby):
    storage: BrowserStorage

    async def kept_decks(self, caller: Caller) -> dict[str, str]:
        return {row.key: row.name for row in (await self.storage.collection()).kept}


class Host:
    def __init__(self, database: Database, deck: str) -> None:
        _parse_json_in_python()
        self.storage = BrowserStorage(database)
        self.lobby = _DeviceLobby(self.storage, WorkerBots(), prepare(deck))
        # A page and its worker end together, so neither need watch the other.
        self.lobby.heartbeat_seconds = 24 * 3600
        self.jobs = WorkerJobs()
        self._api = Api(ROUTES, self.lobby, jobs=self.jobs)
        self._inboxes: dict[int, asyncio.Queue[str | None]] = {}

    def add(self, routes: Iterable[Route], **parts: object) -> None:
        self._api = Api((*ROUTES, *routes), self.lobby, jobs=self.jobs, **parts)

    async def request(
        self, method: str, address: str, body: Iterable[int], files: list[tuple[str, Blob]] | None
    ) -> Reply:
        """A file or a form comes as `files`."""
        content = MemoryBody(bytes(body)) if files is None else BlobBody(files)
        return await _answer(self._api, method, address, content)

    def open(self, socket: int, table_id: str, send: Callable[[str], object]) -> asyncio.Task[None]:
        """The task ends when the socket does."""
        inbox = self._inboxes[socket] = asyncio.Queue()

        async def deliver(text: str) -> None:
            send(text)

        talk = converse(self.lobby, Caller(VISITOR), table_id, inbox.get, deliver)
        task = asyncio.create_task(talk)
        task.add_done_callback(lambda _: self._inboxes.pop(socket))
        return task

    def receive(self, socket: int, text: str | None = None) -> None:
        """With no text, the page has closed the socket."""
        if inbox := self._inboxes.get(socket):
            inbox.put_nowait(text)

    def changed_elsewhere(self, table_id: str) -> None:
        """Another tab has written to a table. Its sockets here reconnect, and so load it anew."""
        if table := self.lobby.loaded.pop(table_id, None):
            table.close(reloaded())
