"""The ASGI app: where each route is, and the pages and scripts."""

import mimetypes
from functools import cache, cached_property
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from tablegame import Store
from tablegame._data.plain import as_index
from tablegame._model.errors import Declined, UsageError
from tablegame._show import assets
from tablegame._words.messages import Phrase
from tablegame._words.wording import brief
from tablegame.web import _answers as answers
from tablegame.web._context import Context, Identify
from tablegame.web._hosting import App
from tablegame.web._links import prefix_of
from tablegame.web._openapi import document
from tablegame.web._operations import GZIP, Operation, refusing
from tablegame.web._replays import Replays
from tablegame.web._routes import Api

_PACKAGES = ["tablegame.web", "tablegame._show"]  # each has a folder `static`
_TABLE = "/api/tables/{table_id}"


def make_app(
    store: Store,
    *,
    tables_per_minute: int = 60,
    identify: Identify | None = None,
    lobby: bool = True,
) -> Starlette:
    """The lobby and the tables as an ASGI app, to run or to mount under any prefix.

    It offers the installed games and the store's plugins, and keeps everything in the store. It
    runs the bots and clocks from its first request until the store is closed.

    Args:
        tables_per_minute: How many new tables one user, or else one address, may ask of a process.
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
    site = _Site(Context(store, identify, as_index(tables_per_minute)), has_a_lobby=lobby)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it plain text
    files = StaticFiles(packages=[(name, "static") for name in _PACKAGES], html=True)
    no_lobby = Route("/index.html", PlainTextResponse("Not Found", 404))
    routes = [one.route(has_cookies=identify is not None) for one in site.operations]
    routes += [Route("/", files) if lobby else no_lobby, Route("/{name}", files, middleware=GZIP)]
    return App(store, routes, exception_handlers={404: _no_route, 405: _no_route})


class _Site:
    """All the routes, and those that are about the site itself."""

    def __init__(self, context: Context, *, has_a_lobby: bool) -> None:
        self._context = context
        self._has_a_lobby = has_a_lobby
        api, replays = Api(context), Replays(context, makes_tables=has_a_lobby)
        in_the_lobby = [
            Operation("GET", "/api/games", api.games),
            Operation("POST", "/api/preview", api.preview),
            Operation("POST", "/api/tables", api.create),
            Operation("POST", f"{_TABLE}/play-on", replays.play_on),
            Operation("POST", "/api/records/replay", replays.replay, is_upload=True),
            Operation("POST", "/api/records/analysis", replays.analysis, is_upload=True),
            Operation("POST", "/api/records/advice", replays.advice, is_upload=True),
            Operation("POST", "/api/records/play-on", replays.play_on, is_upload=True),
        ]
        self.operations = [
            Operation("POST", f"{_TABLE}/moves", api.play),
            Operation("GET", _TABLE, api.look),
            Operation("GET", f"{_TABLE}/stream", api.stream),
            Operation("GET", f"{_TABLE}/why-not", api.why_not),
            Operation("GET", f"{_TABLE}/hint", api.hint),
            Operation("GET", f"{_TABLE}/scores", api.scores),
            Operation("GET", f"{_TABLE}/take-back", api.undoing),
            Operation("POST", f"{_TABLE}/take-back", api.take_back),
            Operation("POST", f"{_TABLE}/replace", api.replace),
            Operation("POST", f"{_TABLE}/join", api.join),
            Operation("POST", f"{_TABLE}/accept", api.accept),
            Operation("POST", f"{_TABLE}/leave", api.leave),
            Operation("POST", f"{_TABLE}/seat", api.hand_over),
            Operation("POST", f"{_TABLE}/resign", api.resign),
            Operation("POST", f"{_TABLE}/again", api.again),
            Operation("GET", f"{_TABLE}/record", replays.record),
            Operation("GET", f"{_TABLE}/replay", replays.replay),
            Operation("POST", f"{_TABLE}/analysis", replays.analysis),
            Operation("POST", f"{_TABLE}/advice", replays.advice),
            Operation("POST", "/api/rules", api.how_to_play),
            *(in_the_lobby if has_a_lobby else []),
            Operation("GET", "/api/site", self.site),
            Operation("GET", "/api/health", self.health),
            Operation("GET", "/api/openapi.json", self.openapi),
        ]

    async def site(self, request: Request) -> answers.Site:
        """What each of our pages needs."""
        return {"words": _translations(), "home": "./" if self._has_a_lobby else "/"}

    async def health(self, request: Request) -> answers.Health:
        """Whether the store answers. If it doesn't, the status is 503."""
        await self._context.run(lambda: self._context.store.games(limit=1))
        return {"status": "ok"}

    async def openapi(self, request: Request) -> dict[str, Any]:
        """This document."""
        return self._document | {"servers": [{"url": prefix_of(request) or "/"}]}

    @cached_property
    def _document(self) -> dict[str, Any]:
        return document(self.operations)


async def _no_route(request: Request, error: Any) -> Response:
    """It is async, or Starlette would use one of the host's threads."""
    code = "no_such_route" if error.status_code == 404 else "wrong_method"
    refusal = refusing(request, Declined(code, Phrase("there is no such route")))
    refusal.headers.update(error.headers or {})
    return refusal


@cache
def _translations() -> dict[str, dict[str, str]]:
    return assets.words_for("".join(t for p in _PACKAGES for t in assets.files(p).values()))
