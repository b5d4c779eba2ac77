"""Puts the routes, the guards and the lobby together, and runs them."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from draft_fusion.errors import DraftFusionError
from draft_fusion.table.protocol.messages import malformed
from draft_fusion.table.protocol.refusals import RefusedError, failed, no_such_page
from draft_fusion.web.http.guards import Guards
from draft_fusion.web.http.network import EVENT_LOOP, Site
from draft_fusion.web.http.requests import refusal_response
from draft_fusion.web.lobby import ServerLobby
from draft_fusion.web.process_settings import tune_process
from draft_fusion.web.routes import codes, files, jobs, sockets, tables
from draft_fusion.web.routes.groups import routes as groups
from draft_fusion.web.routes.workshop import routes as workshop
from draft_fusion.web.storage.sweep import keep_sweeping

# The last takes every request under api/ that is left.
ROUTERS = [part.router for part in (sockets, codes, jobs, workshop, groups, files, tables)]


def make_app(lobby: ServerLobby, site: Site) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        lobby.bots.precompiler.start()
        await lobby.kept_decks.keep_default(lobby.default_deck)
        tidying = asyncio.create_task(lobby.keep_tidy())
        sweeping = asyncio.create_task(keep_sweeping(lobby.database, lobby.limits.invitation_ms))
        yield
        sweeping.cancel()
        tidying.cancel()
        lobby.jobs.close()
        lobby.computer.close()
        lobby.bots.close()
        lobby.database.close()

    # Redirects and the generated API pages would need to know the path prefix, or load scripts.
    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    app.state.lobby, app.state.site = lobby, site
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", files.client_files())
    for kind in (DraftFusionError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(GZipMiddleware, minimum_size=2048, compresslevel=3)
    return Guards(app, site, lobby.limits)  # Outermost, so that even a crash has its headers.


def make_server(lobby: ServerLobby, site: Site) -> uvicorn.Server:
    config = uvicorn.Config(
        make_app(lobby, site),
        loop=EVENT_LOOP,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws_max_size=lobby.limits.message_bytes,
        ws_ping_interval=None,  # A page cannot see these pings, so the protocol has its own.
        ws_per_message_deflate=False,  # A compressor would be most of a socket's memory.
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)


def run(lobby: ServerLobby, site: Site, listener: socket.socket) -> None:
    """Serves until interrupted. It tunes the whole process, which should do nothing else."""
    tune_process(open_files=lobby.limits.sockets + 1024)
    with suppress(KeyboardInterrupt):
        make_server(lobby, site).run([listener])


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, DraftFusionError):
        return refusal_response(request, RefusedError.of(error))
    if isinstance(error, RequestValidationError):
        return refusal_response(request, malformed(error.errors()[0]["loc"][1:]))
    if isinstance(error, HTTPException):
        return refusal_response(request, no_such_page())
    return refusal_response(request, failed())  # Starlette raises it again, for uvicorn to log.
