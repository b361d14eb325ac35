"""A table for any installed game: `python docs/examples/web_table/app.py`.

The store holds everything, so a restart loses nothing. A seat's link carries a random token, and
the game's `meta`, which no view shows, keeps only its hash.
"""

import argparse
import hashlib
import json
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import tablegame

BOT = "bot"
LARGEST_BODY = 10_000
STATUSES: dict[type, int] = {
    tablegame.UnknownGame: 404,
    tablegame.VersionConflict: 409,
    tablegame.StoreError: 503,
    tablegame.PluginError: 500,
}


class Tables:
    """The routes. The store blocks, so each uses it from a thread, except to wait."""

    def __init__(self, store: tablegame.Store) -> None:
        self.store = store

    def games(self, request: Request) -> Response:
        """The installed games and variants, with the table sizes that they allow."""
        return JSONResponse(
            [
                {"name": p.name, "of": getattr(p, "extends", None), "seats": list(p.players or ())}
                for p in tablegame.installed()
                if isinstance(p, tablegame.Ruleset | tablegame.Variant)
            ]
        )

    async def create(self, request: Request) -> Response:
        """Seat a person for each name and a bot for each blank, and answer with the links."""
        body = await read_body(request, game=str, variants=list, names=list)
        if not any(body["names"]):
            raise HTTPException(400, "name at least one player")
        names = [name or f"Bot {seat}" for seat, name in enumerate(body["names"])]
        game = tablegame.new(body["game"], players=names, variants=body["variants"])
        tokens = [secrets.token_urlsafe() if name else None for name in body["names"]]
        game.meta["seats"] = " ".join(hashed(token) if token else BOT for token in tokens)
        game_id = await run_in_threadpool(self.store.create, game)
        # What follows `#` is never sent with the request for the page, so no log holds it.
        links = [token and f"/table.html#{game_id}/{token}" for token in tokens]
        return JSONResponse({"names": names, "links": links})

    async def look(self, request: Request) -> Response:
        """What the caller's seat may know, as soon as the game is past the version `after`."""
        game_id, seat = await run_in_threadpool(self.identify, request)
        await run_in_threadpool(self.move_bots, game_id)
        after = request.query_params.get("after", "")
        if after.isdecimal() and len(after) < 10:
            await self.store.wait_async(game_id, int(after), timeout=25)
        return JSONResponse(await run_in_threadpool(self.seen_by, game_id, seat))

    async def play(self, request: Request) -> Response:
        """Make the caller's move. The same move on the same version is a retry, and harmless."""
        game_id, seat = await run_in_threadpool(self.identify, request)
        body = await read_body(request, move=str, version=int)
        seen = {"expected_version": body["version"], "key": f"at {body['version']}"}
        version = await run_in_threadpool(self.store.play, game_id, seat, body["move"], **seen)
        return JSONResponse({"version": version})

    def record(self, request: Request) -> Response:
        """A record holds every hand and the cards to come, so it waits for the end."""
        game = self.store.load(self.identify(request)[0])
        if not game.over:
            raise HTTPException(403, "the record is secret until the game is over")
        game.meta.clear()
        return Response(game.to_text(), media_type="text/plain")

    def identify(self, request: Request) -> tuple[str, int]:
        """The token alone decides whose seat it is."""
        game_id, token = request.path_params["game_id"], request.headers.get("seat-token", "")
        seats = self.store.load(game_id).meta.get("seats", "").split()
        if hashed(token) not in seats:
            raise HTTPException(403, "this link is for no seat at this table")
        return game_id, seats.index(hashed(token))

    def move_bots(self, game_id: str) -> None:
        """Whoever looks moves the bots, so they go on after a restart. The store settles races."""
        while True:
            game = self.store.load(game_id)
            bots = [seat for seat in game.to_move if game.meta["seats"].split()[seat] == BOT]
            if not bots:
                return
            with suppress(tablegame.VersionConflict):
                move = tablegame.choose(game, bots[0])
                self.store.play(game_id, bots[0], move, expected_version=game.version)

    def seen_by(self, game_id: str, seat: int) -> dict[str, Any]:
        """Only methods that take the seat may answer a player."""
        game = self.store.load(game_id)
        return {
            "view": game.view(seat),
            "picture": game.picture(seat),
            "feed": game.feed(seat, max(0, game.version - 12)),
            "moves": [move.to_data() | {"text": str(move)} for move in game.legal_moves(seat)],
        }


def hashed(token: str) -> str:
    """What is kept of a token."""
    return hashlib.sha256(token.encode()).hexdigest()


async def read_body(request: Request, **kinds: type) -> dict[str, Any]:
    """A small JSON object with keys of these types."""
    data = b""
    async for chunk in request.stream():
        if len(data := data + chunk) > LARGEST_BODY:
            raise HTTPException(413, f"a request is at most {LARGEST_BODY} bytes")
    with suppress(ValueError, RecursionError):
        body = json.loads(data)
        if isinstance(body, dict) and all(type(body.get(k)) is kind for k, kind in kinds.items()):
            return body
    raise HTTPException(400, f"send JSON with {', '.join(kinds)}")


def refuse(request: Request, error: Exception) -> Response:
    """A refused move's message is fit for its player. A fault of the server's may not be."""
    status = STATUSES.get(type(error), 400)
    if status >= 500:
        print(f"{request.url.path}: {error}")
    return Response(
        "the server has a problem" if status >= 500 else str(error), status, media_type="text/plain"
    )


def make_app(store: tablegame.Store) -> Starlette:
    """The routes over a store, and the pages."""
    tables = Tables(store)
    return Starlette(
        routes=[
            Route("/api/games", tables.games),
            Route("/api/tables", tables.create, methods=["POST"]),
            Route("/api/tables/{game_id}", tables.look),
            Route("/api/tables/{game_id}/moves", tables.play, methods=["POST"]),
            Route("/api/tables/{game_id}/record", tables.record),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
        exception_handlers={tablegame.TablegameError: refuse},
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="A table for any installed game.")
    parser.add_argument("--store", default="tables.db", help="a file, or postgresql://...")
    parser.add_argument("--port", type=int, default=8000)
    arguments = parser.parse_args()
    try:
        with tablegame.open_store(arguments.store) as store:
            app = make_app(store)
            uvicorn.run(app, host="127.0.0.1", port=arguments.port, timeout_graceful_shutdown=1)
    except tablegame.StoreError as error:
        parser.exit(1, f"{error}\n")
