"""A route of the API, served as its handler's annotations say.

A handler takes the `request`, and perhaps a `query` and a `body`, whose types are in `_asked`. It
returns one of the types in `_answers`, that type already `Encoded`, a stream of them, or text.
"""

import json
import typing
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing, suppress
from typing import Any, Generic, TypeVar

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from tablegame._model.errors import Declined, TablegameError
from tablegame._words.messages import Phrase
from tablegame.web._allowance import MINUTE
from tablegame.web._answers import Played
from tablegame.web._asked import Empty
from tablegame.web._refusals import refusal_for
from tablegame.web._requests import is_foreign, language_of, read_body, read_query

T = TypeVar("T")

JSON = "application/json"
EVENTS = "text/event-stream"
OURS = "Tablegame-Answer"
"""The header by which a client tells our answers from those of a proxy or a log-in page."""

GZIP = [Middleware(GZipMiddleware, compresslevel=4)]

_MARKED = {OURS: "1"}
_UNBUFFERED = {"X-Accel-Buffering": "no"}  # or nginx would hold the news back
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class Encoded(bytes, Generic[T]):
    """A `T` as JSON."""


def encoded(data: T) -> Encoded[T]:
    """An answer as JSON without spaces."""
    return Encoded(_ENCODER.encode(data).encode())


class Operation:
    """A method and a path, with the types that its handler takes and gives.

    Args:
        is_upload: Whether the body is a file, which the handler takes as its `record`.
    """

    def __init__(
        self,
        method: str,
        path: str,
        handler: Callable[..., Awaitable[Any]],
        *,
        is_upload: bool = False,
    ) -> None:
        kinds = typing.get_type_hints(handler)
        self.method, self.path, self.handler = method, path, handler
        self.query = kinds.get("query")
        self.body = bytes if is_upload else kinds.get("body", Empty if method == "POST" else None)
        self.answer, self.media_type = kinds["return"], JSON
        self._body_as = "record" if is_upload else "body" if "body" in kinds else None
        if self.answer is str:
            self.media_type = PlainTextResponse.media_type
        elif (origin := typing.get_origin(self.answer)) in (Encoded, AsyncGenerator):
            self.answer = typing.get_args(self.answer)[0]
            self.media_type = JSON if origin is Encoded else EVENTS

    def route(self, *, has_cookies: bool) -> Route:
        """The route. With `has_cookies`, a page of a sister site counts as foreign too."""

        async def serve(request: Request) -> Response:
            try:
                return await self._serve(request, has_cookies)
            except TablegameError as error:
                return refusing(request, error)

        is_small = self.media_type == EVENTS or self.answer is Played  # and they are the most used
        return Route(self.path, serve, methods=[self.method], middleware=[] if is_small else GZIP)

    async def _serve(self, request: Request, has_cookies: bool) -> Response:
        given: dict[str, object] = {}
        if self.body is not None:
            if is_foreign(request, has_cookies=has_cookies):
                raise Declined("other_site", Phrase("a page of another site can't use this table"))
            body = await read_body(request, self.body)
            given = {self._body_as: body} if self._body_as else {}
        if self.query is not None:
            given["query"] = read_query(request, self.query)
        answer = await self.handler(request, **given)
        if self.media_type == EVENTS:
            events = _events(await anext(answer), answer)  # a refusal gets its status
            return StreamingResponse(events, 200, _MARKED | _UNBUFFERED, EVENTS)
        content = answer if isinstance(answer, str | Encoded) else encoded(answer)
        return Response(content, 200, _MARKED, self.media_type)


async def _events(first: object, others: AsyncGenerator[object, None]) -> AsyncIterator[bytes]:
    async with aclosing(others):
        yield b"data: %b\n\n" % encoded(first)
        with suppress(TablegameError):  # the client's next request will be told
            async for other in others:
                yield b"data: %b\n\n" % encoded(other)


def refusing(request: Request, error: TablegameError) -> Response:
    """The answer for an error."""
    status, refusal = refusal_for(error, language_of(request), request.scope["path"])
    headers = _MARKED | ({"Retry-After": str(MINUTE)} if status == 429 else {})
    headers |= {"Connection": "close"} if status in (408, 413) else {}
    text = json.dumps(refusal, ensure_ascii=False).encode(errors="replace")
    return Response(text, status, headers, JSON)
