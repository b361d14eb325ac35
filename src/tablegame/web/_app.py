"""The ASGI app: where each route is, the pages and scripts, and the headers of every answer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial
from pathlib import PurePosixPath

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablegame._data.plain import as_index
from tablegame._errors import TablegameError, UsageError
from tablegame._store.recorder import now
from tablegame._store.store import Store, ledger_of
from tablegame._tables.steward import Steward
from tablegame._viewer import assets
from tablegame._words.wording import brief
from tablegame.web._gate import Gate, Identify, as_json
from tablegame.web._replays import Replays
from tablegame.web._requests import Refused, refuse
from tablegame.web._routes import Api

_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline';"
    " img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def make_app(
    store: Store,
    *,
    tables_per_minute: int = 60,
    identify: Identify | None = None,
    lobby: bool = True,
) -> Starlette:
    """The lobby and the tables as an ASGI app, to run or to mount under any prefix.

    It offers the installed games and the store's plugins, and keeps everything in the store. Bots
    and clocks go on while a page is open, and at all times beside `Tables.run`.

    Args:
        tables_per_minute: How many new tables one client's address may ask of one process.
        identify: Takes a request, and gives the host's user or `None`. It may be async. A user then
            needs no token for a table at which they sit.
        lobby: Whether visitors may make tables of their own.
    """
    if not isinstance(store, Store):
        raise UsageError(f"make_app takes a store, from open_store, not {brief(store)}")
    if as_index(tables_per_minute) < 0:
        raise UsageError(f"tables_per_minute is a whole number, not {brief(tables_per_minute)}")
    if identify is not None and not callable(identify):
        raise UsageError(f"identify is a function of a request, not {brief(identify)}")
    gate = Gate(Steward(ledger_of(store), now), identify, as_index(tables_per_minute))
    api, replays = Api(gate), Replays(gate, makes_tables=lobby)
    table = "/api/tables/{table_id}"
    lobby_routes = [
        Route("/api/games", api.games),
        Route("/api/preview", api.preview, methods=["POST"]),
        Route("/api/tables", api.create, methods=["POST"]),
        Route("/api/records/replay", replays.replay, methods=["POST"]),
        Route("/api/records/analysis", replays.analysis, methods=["POST"]),
        Route("/api/records/play-on", replays.play_on, methods=["POST"]),
        Route(f"{table}/play-on", replays.play_on, methods=["POST"]),
        Route("/", _file),
    ]
    return Starlette(
        routes=[
            Route(f"{table}/moves", api.play, methods=["POST"]),
            Route(table, api.look),
            Route(f"{table}/news", api.news),
            Route(f"{table}/stream", api.stream),
            Route(f"{table}/why-not", api.why_not),
            Route(f"{table}/hint", api.hint),
            Route(f"{table}/scores", api.scores),
            Route(f"{table}/take-back", api.take_back, methods=["POST"]),
            Route(f"{table}/join", api.join, methods=["POST"]),
            Route(f"{table}/accept", api.accept, methods=["POST"]),
            Route(f"{table}/leave", api.leave, methods=["POST"]),
            Route(f"{table}/seat", api.hand_over, methods=["POST"]),
            Route(f"{table}/resign", api.resign, methods=["POST"]),
            Route(f"{table}/again", api.again, methods=["POST"]),
            Route(f"{table}/record", replays.record),
            Route(f"{table}/replay", replays.replay),
            Route(f"{table}/analysis", replays.analysis, methods=["POST"]),
            Route("/api/rules", api.how_to_play, methods=["POST"]),
            Route("/api/words", _words_route),
            Route("/lobby", partial(_redirect, "./" if lobby else "/")),
            *(lobby_routes if lobby else [Route("/index.html", _not_found)]),
            Route("/{name}", _file),
        ],
        middleware=[Middleware(_with_headers), Middleware(GZipMiddleware, compresslevel=4)],
        exception_handlers={TablegameError: _refuse, Refused: _refuse},
        lifespan=partial(_lifespan, store),
    )


@asynccontextmanager
async def _lifespan(store: Store, app: Starlette) -> AsyncIterator[None]:
    """A server may die by its signal right after this, with the store still open."""
    yield
    await asyncio.to_thread(ledger_of(store).db.checkpoint)


# Starlette would run a plain function in one of the host's threads, so all of these are async.


async def _refuse(request: Request, error: Exception) -> Response:
    return refuse(request, error)


async def _words_route(request: Request) -> Response:
    return as_json(_words())


async def _redirect(to: str, request: Request) -> Response:
    return RedirectResponse(to)


async def _not_found(request: Request) -> Response:
    return PlainTextResponse("Not Found", 404)


@cache
def _files() -> dict[str, str]:
    return assets.files("tablegame._viewer") | assets.files("tablegame.web")


@cache
def _words() -> dict[str, dict[str, str]]:
    return assets.words_for("".join(_files().values()))


async def _file(request: Request) -> Response:
    """A static file. Its type comes from `_TYPES`, as `mimetypes` may call a script plain text."""
    name = request.path_params.get("name", "index.html")
    if name not in _files():
        return await _not_found(request)
    return Response(_files()[name], media_type=_TYPES[PurePosixPath(name).suffix])


def _with_headers(app: ASGIApp) -> ASGIApp:
    """Add our headers to every answer. A request cut off by a shutdown gets 503 instead of 500."""

    async def with_headers(scope: Scope, receive: Receive, send: Send) -> None:
        is_answered = scope["type"] != "http"

        async def add_headers(message: Message) -> None:
            nonlocal is_answered
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
                is_answered = True
            await send(message)

        try:
            await app(scope, receive, add_headers)
        except asyncio.CancelledError:
            if not is_answered:
                await PlainTextResponse("the server is stopping", 503)(scope, receive, add_headers)
            raise

    return with_headers
