"""Reading a request, bounding it, and refusing it in the reader's language."""

import json
import logging
import threading
import time
from collections import OrderedDict, deque
from contextlib import suppress

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from tablegame._model.catalogues import ENGINE
from tablegame._model.errors import (
    IllegalMove,
    PluginError,
    SetupError,
    StoreError,
    UnknownGame,
    VersionConflict,
)
from tablegame._model.messages import Phrase, Translator
from tablegame._model.plain import Data
from tablegame._model.wording import printable
from tablegame._viewer.film import LANGUAGES

_LARGEST_BODY = 10_000
_MOST_CLIENTS = 10_000
_MINUTE = 60


class Refused(Exception):
    """An answer with an error status, and a message for the reader."""

    def __init__(self, status: int, message: Phrase, **facts: object) -> None:
        super().__init__(message)
        self.status = status
        self.message = message
        self.facts = facts


def language_of(request: Request) -> str:
    """The language that a request names, or else English."""
    named = request.query_params.get("language", "")
    return named if named in LANGUAGES else "en"


def version_in(request: Request, name: str) -> int | None:
    """A version in the query, if one is given."""
    given = request.query_params.get(name, "")
    return int(given) if given.isdecimal() and len(given) < 10 else None


async def read_body(request: Request, **kinds: type) -> Data:
    """A small JSON object with keys of these types, from no other site's page."""
    if request.headers.get("sec-fetch-site") == "cross-site":
        raise Refused(403, Phrase("a page of another site can't use this table"))
    data = b""
    with suppress(ClientDisconnect):
        async for chunk in request.stream():
            if len(data := data + chunk) > _LARGEST_BODY:
                raise Refused(413, Phrase("a request is at most {most} bytes"), most=_LARGEST_BODY)
    with suppress(ValueError, RecursionError):
        body = json.loads(data)
        if isinstance(body, dict) and all(type(body.get(k)) is kind for k, kind in kinds.items()):
            return body
    raise Refused(400, Phrase("send JSON with {keys}"), keys=list(kinds) or "{}")


def refuse(request: Request, error: Exception) -> Response:
    """A refusal's message is fit for its player. That of a fault of the server's may not be."""
    language = language_of(request)
    say, status, headers = Translator(language, (ENGINE,)), 400, {}
    if isinstance(error, Refused):
        status, text = error.status, say(error.message, **error.facts)
        headers = {"Retry-After": str(_MINUTE)} if status == 429 else {}
    elif isinstance(error, IllegalMove):
        text = error.translate(language)
    elif isinstance(error, UnknownGame):
        status, text = 404, say("there is no such table")
    elif isinstance(error, VersionConflict):
        status, text = 409, say("the game has moved on since that move was chosen")
    elif isinstance(error, StoreError | PluginError) and not isinstance(error, SetupError):
        logging.getLogger("tablegame.web").error("%s: %s", printable(request.url.path), error)
        status, text = (
            503 if isinstance(error, StoreError) else 500,
            say("the server has a problem"),
        )
    else:
        text = str(error)
    return PlainTextResponse(printable(text), status, headers)


class Allowance:
    """So many new tables in any minute for each client's address, in this process."""

    def __init__(self, each_minute: int) -> None:
        self._most = each_minute
        self._lock = threading.Lock()
        self._times: OrderedDict[str, deque[float]] = OrderedDict()

    def take(self, request: Request) -> None:
        """Count one more, or refuse it."""
        client, now = request.client.host if request.client else "", time.monotonic()
        with self._lock:
            times = self._times.setdefault(client, deque(maxlen=self._most))
            self._times.move_to_end(client)
            if len(self._times) > _MOST_CLIENTS:
                self._times.popitem(last=False)
            if len(times) == self._most and (not times or times[0] > now - _MINUTE):
                too_many = Phrase("too many new tables: the limit is {most} a minute")
                raise Refused(429, too_many, most=self._most)
            times.append(now)
