"""The routes. The store blocks, so each uses it from a thread, except to wait."""

import json
from functools import cache, lru_cache
from pathlib import PurePosixPath

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablegame._game import Game
from tablegame._model.errors import TablegameError, UsageError
from tablegame._model.messages import Phrase
from tablegame._model.plain import Data, as_index
from tablegame._model.wording import brief
from tablegame._store.store import Store
from tablegame._viewer import assets
from tablegame._viewer.page import replay_data
from tablegame.web._lobby import Lobby
from tablegame.web._news import news, with_bots_moved
from tablegame.web._requests import Allowance, Refused, language_of, read_body, refuse, version_in
from tablegame.web._seats import Table

_LONGEST_WAIT = 25
_RESIGNED = Phrase("resignation")
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline';"
    " img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def make_app(store: Store, *, tables_per_minute: int = 60) -> Starlette:
    """The lobby and the tables as an ASGI app, to run or to mount under any prefix.

    It offers the installed games and the store's plugins, and keeps everything in the store.
    `tables_per_minute` is how many new tables one client's address may ask of one process.
    """
    if not isinstance(store, Store):
        raise UsageError(f"make_app takes a store, from open_store, not {brief(store)}")
    if as_index(tables_per_minute) < 0:
        raise UsageError(f"tables_per_minute is a whole number, not {brief(tables_per_minute)}")
    api, table = _Api(store, as_index(tables_per_minute)), "/api/tables/{game_id}"
    return Starlette(
        routes=[
            Route("/api/games", api.games),
            Route("/api/words", api.words),
            Route("/api/preview", api.preview, methods=["POST"]),
            Route("/api/tables", api.create, methods=["POST"]),
            Route(table, api.look),
            Route(f"{table}/news", api.news),
            Route(f"{table}/moves", api.play, methods=["POST"]),
            Route(f"{table}/seat", api.hand_over, methods=["POST"]),
            Route(f"{table}/resign", api.resign, methods=["POST"]),
            Route(f"{table}/again", api.again, methods=["POST"]),
            Route(f"{table}/record", api.record),
            Route(f"{table}/replay", api.replay),
            Route("/", _file),
            Route("/{name}", _file),
        ],
        middleware=[Middleware(_with_headers), Middleware(GZipMiddleware, compresslevel=4)],
        exception_handlers={TablegameError: refuse, Refused: refuse},
    )


class _Api:
    def __init__(self, store: Store, tables_per_minute: int) -> None:
        self._store = store
        self._lobby = Lobby(store)
        self._allowance = Allowance(tables_per_minute)
        self._replay = lru_cache(8)(lambda game_id, _: replay_data(self._record(game_id), None))

    # The lobby

    def games(self, request: Request) -> Response:
        return _json(self._lobby.games(language_of(request)))

    def words(self, request: Request) -> Response:
        return _json(_words())

    async def preview(self, request: Request) -> Response:
        body = await read_body(request, game=str, variants=list, seats=int)
        return _json(await run_in_threadpool(self._lobby.preview, body, language_of(request)))

    async def create(self, request: Request) -> Response:
        body = await read_body(request, game=str, variants=list, names=list)
        self._allowance.take(request)
        game_id, names, tokens = await run_in_threadpool(self._lobby.create, body)
        # What follows `#` is never sent with the request for the page, so no log holds it.
        page = f"{request.scope.get('root_path', '')}/table.html#{game_id}"
        return _json({"names": names, "links": [token and f"{page}/{token}" for token in tokens]})

    # Looking

    async def look(self, request: Request) -> Response:
        """The seat's view, picture, last events and moves, once the game is past `after`."""
        table, seat = await self._waited(request, version_in(request, "after"))
        return _json(await run_in_threadpool(_seen_by, table.game, seat))

    async def news(self, request: Request) -> Response:
        since, first = version_in(request, "since"), "first" in request.query_params
        table, seat = await self._waited(request, None if first else since)

        def tell() -> Data:
            follows = self._lobby.next_table(table.hashes, table.id) if table.game.over else None
            return news(table, seat, since, language_of(request), first=first) | {"next": follows}

        return _json(await run_in_threadpool(tell))

    def record(self, request: Request) -> Response:
        return PlainTextResponse(self._record(self._finished(request).id).to_text())

    def replay(self, request: Request) -> Response:
        table = self._finished(request)
        return _json(self._replay(table.id, table.game.players))

    # Acting

    async def play(self, request: Request) -> Response:
        """The same move on the same version is a retry, and harmless."""
        table, seat = await self._player(request)
        body = await read_body(request, move=str, version=int)
        seen = {"expected_version": body["version"], "key": f"at {body['version']}"}
        version = await run_in_threadpool(self._store.play, table.id, seat, body["move"], **seen)
        return _json({"version": version})

    async def hand_over(self, request: Request) -> Response:
        table, seat = await self._player(request)
        to_bot = (await read_body(request, bot=bool))["bot"]
        await run_in_threadpool(table.hand_over, seat, to_bot=to_bot)
        return _json({"bot": to_bot})

    async def resign(self, request: Request) -> Response:
        table, seat = await self._player(request)
        await read_body(request)
        how: Data = {"forfeit": [seat], "key": f"resign {seat}"}
        version = await run_in_threadpool(self._store.end, table.id, str(_RESIGNED), **how)
        return _json({"version": version})

    async def again(self, request: Request) -> Response:
        table, _ = await self._player(request)
        await read_body(request)
        self._allowance.take(request)
        return _json({"id": await run_in_threadpool(self._lobby.again, table)})

    def _table(self, request: Request) -> Table:
        return Table(self._store, request.path_params["game_id"])

    async def _player(self, request: Request) -> tuple[Table, int]:
        table = await run_in_threadpool(self._table, request)
        return table, table.player_of(_token(request))

    async def _waited(self, request: Request, version: int | None) -> tuple[Table, int | None]:
        """The table once it is past a version, or once it has been waited for long enough."""
        table = await run_in_threadpool(self._table, request)
        seat = table.seat_of(_token(request))
        table = await run_in_threadpool(with_bots_moved, table)
        if version is None or version < table.game.version:
            return table, seat
        left = table.seconds_left()
        seconds = _LONGEST_WAIT if left is None else min(_LONGEST_WAIT, left + 0.05)
        await self._store.wait_async(table.id, version, timeout=seconds)
        return await run_in_threadpool(lambda: with_bots_moved(self._table(request))), seat

    def _finished(self, request: Request) -> Table:
        """A record holds every hand and the cards to come, so it waits for the end."""
        (table := self._table(request)).seat_of(_token(request))
        if not table.game.over:
            raise Refused(403, Phrase("the record is secret until the game is over"))
        return table

    def _record(self, game_id: str) -> Game:
        game = self._store.load(game_id)
        game.meta.clear()
        return game


def _token(request: Request) -> str:
    return request.headers.get("seat-token", "")


def _seen_by(game: Game, seat: int | None) -> Data:
    moves = () if seat is None else zip(game.legal_moves(seat), game.offers(seat), strict=True)
    return {
        "view": game.view(seat),
        "picture": game.picture(seat),
        "feed": game.feed(seat, max(0, game.version - 12)),
        "moves": [offer | move.to_data() | {"text": offer["text"]} for move, offer in moves],
    }


def _json(data: object) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), media_type=JSONResponse.media_type)


@cache
def _files() -> dict[str, str]:
    return assets.files("tablegame._viewer") | assets.files("tablegame.web")


@cache
def _words() -> dict[str, dict[str, str]]:
    return assets.words_for("".join(_files().values()))


def _file(request: Request) -> Response:
    """The types are ours, since a system's own table may call a script plain text."""
    name = request.path_params.get("name", "index.html")
    if name not in _files():
        return PlainTextResponse("Not Found", 404)
    return Response(_files()[name], media_type=_TYPES[PurePosixPath(name).suffix])


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def with_headers(scope: Scope, receive: Receive, send: Send) -> None:
        async def add_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await app(scope, receive, add_headers)

    return with_headers
