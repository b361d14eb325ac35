"""The ASGI app: where each route is, the pages and scripts, and the headers of every answer."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablegame import Store
from tablegame._data.plain import as_index
from tablegame._model.errors import TablegameError, UsageError
from tablegame._show import assets
from tablegame._words.wording import brief
from tablegame.web._context import Context, Identify
from tablegame.web._replays import Replays
from tablegame.web._requests import Refused, as_json, refuse
from tablegame.web._routes import Api

_PACKAGES = ["tablegame.web", "tablegame._show"]  # each has a folder `static`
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
    context = Context(store, identify, as_index(tables_per_minute))
    api, replays = Api(context), Replays(context, makes_tables=lobby)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it plain text
    files = StaticFiles(packages=[(name, "static") for name in _PACKAGES], html=True)
    table = "/api/tables/{table_id}"
    lobby_routes = [
        Route("/api/games", api.games),
        Route("/api/preview", api.preview, methods=["POST"]),
        Route("/api/tables", api.create, methods=["POST"]),
        Route("/api/records/replay", replays.replay, methods=["POST"]),
        Route("/api/records/analysis", replays.analysis, methods=["POST"]),
        Route("/api/records/advice", replays.advice, methods=["POST"]),
        Route("/api/records/play-on", replays.play_on, methods=["POST"]),
        Route(f"{table}/play-on", replays.play_on, methods=["POST"]),
        Route("/", files),
    ]
    no_lobby = Route("/index.html", PlainTextResponse("Not Found", 404))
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
            Route(f"{table}/advice", replays.advice, methods=["POST"]),
            Route("/api/rules", api.how_to_play, methods=["POST"]),
            Route("/api/site", partial(_site, "./" if lobby else "/")),
            *(lobby_routes if lobby else [no_lobby]),
            Route("/{name}", files),
        ],
        middleware=[Middleware(_with_headers), Middleware(GZipMiddleware, compresslevel=4)],
        exception_handlers={TablegameError: refuse, Refused: refuse},
        lifespan=partial(_lifespan, store),
    )


@asynccontextmanager
async def _lifespan(store: Store, app: Starlette) -> AsyncIterator[None]:
    """A server may die by its signal right after this, with the store still open."""
    yield
    await asyncio.to_thread(store.checkpoint)


async def _site(home: str, request: Request) -> Response:
    """What every page needs. It is async, or Starlette would use one of the host's threads."""
    return as_json({"words": _translations(), "home": home})


@cache
def _translations() -> dict[str, dict[str, str]]:
    return assets.words_for("".join(t for p in _PACKAGES for t in assets.files(p).values()))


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
