"""Reading a request, bounding it, and refusing it in the reader's language."""

import asyncio
import json
import logging
import threading
import time
from collections import OrderedDict, deque
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from tablegame._data.typed import InvalidData, from_plain
from tablegame._model.errors import (
    Declined,
    PluginError,
    SetupError,
    StoreError,
    UnknownGame,
    VersionConflict,
)
from tablegame._model.refusals import IllegalMove
from tablegame._words.catalogues import ENGINE, language_in
from tablegame._words.courts import LANGUAGES
from tablegame._words.messages import Phrase, Translator
from tablegame._words.wording import printable

T = TypeVar("T")

_LARGEST_BODY = 10_000
_BODY_SECONDS = 5
_MOST_CLIENTS = 10_000
_MINUTE = 60


class Refused(Exception):
    """An answer with an error status, and a message for the reader."""

    def __init__(self, status: int, message: Phrase, **facts: object) -> None:
        super().__init__(message)
        self.status = status
        self.message = message
        self.facts = facts


def id_in(request: Request) -> str:
    """The id of the table that a request is about."""
    return str(request.path_params["table_id"])


def language_of(request: Request) -> str:
    """The language that a request names, or else English."""
    named = language_in(request.query_params.get("language", ""))
    return named if named in LANGUAGES else "en"


def version_in(request: Request, name: str) -> int | None:
    """A version in the query, if one is given."""
    given = request.query_params.get(name, "")
    return int(given) if given.isdecimal() and len(given) < 10 else None


def check_origin(request: Request, *, has_cookies: bool) -> None:
    """Refuse a request that another site's page has made a browser send.

    Over plain HTTP a browser sends no `Sec-Fetch-Site`, so `Origin` is compared with our host.
    """
    headers = request.headers
    if site := headers.get("sec-fetch-site"):
        is_foreign = site == "cross-site" or (has_cookies and site == "same-site")
    else:
        ours = [headers.get(name, "").lower() for name in ("host", "x-forwarded-host")]
        origin = headers.get("origin")
        is_foreign = origin is not None and (origin.partition("://")[2].lower() or "-") not in ours
    if is_foreign:
        raise Refused(403, Phrase("a page of another site can't use this table"))


async def read_bytes(request: Request, most: int, seconds: float) -> bytes:
    """The request's body, which may have up to `most` bytes and must arrive within `seconds`."""
    data = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                data += chunk
                if len(data) > most:
                    raise Refused(413, Phrase("a request is at most {most} bytes"), most=most)
    except (TimeoutError, ClientDisconnect):
        raise Refused(408, Phrase("the request didn't arrive in time")) from None
    return bytes(data)


async def read_body(request: Request, kind: type[T]) -> T:
    """A small JSON object, as one of the classes in `_bodies`."""
    data = await read_bytes(request, _LARGEST_BODY, _BODY_SECONDS)
    try:
        return from_plain(json.loads(data), kind)
    except (ValueError, RecursionError, InvalidData) as error:
        raise Refused(400, Phrase("send JSON of the right shape ({why})"), why=error) from None


def compact(data: object) -> str:
    """JSON without spaces."""
    return json.dumps(data, separators=(",", ":"))


def as_json(data: object) -> Response:
    """An answer in JSON."""
    return Response(compact(data), media_type="application/json")


async def refuse(request: Request, error: Exception) -> Response:
    """The answer for an error. A server fault's message may hold secrets, so it is only logged."""
    language = language_of(request)
    say, status = Translator(language, (ENGINE,)), 400
    headers = {"Tablegame-Refusal": "1"}  # tells a page that this is no dying server's error
    if isinstance(error, Refused):
        status, text = error.status, say(error.message, **error.facts)
        headers |= {"Retry-After": str(_MINUTE)} if status == 429 else {}
        headers |= {"Connection": "close"} if status in (408, 413) else {}
    elif isinstance(error, Declined):
        status = 400 if error.code == "name_taken" else 403
        text = say(error.phrase, **error.facts)
    elif isinstance(error, IllegalMove | SetupError):
        text = error.translate(language)
    elif isinstance(error, UnknownGame):
        status, text = 404, say("there is no such table")
    elif isinstance(error, VersionConflict):
        status, text = 409, say("the game has moved on since that move was chosen")
    elif isinstance(error, StoreError | PluginError):
        logging.getLogger("tablegame.web").error("%s: %s", printable(request.url.path), error)
        status = 503 if isinstance(error, StoreError) else 500
        text = say("the server has a problem")
    else:
        text = str(error)
    return PlainTextResponse(printable(text), status, headers)


class Allowance:
    """Limits the new tables that each client's address may ask of this process in any minute."""

    def __init__(self, each_minute: int) -> None:
        self._most = each_minute
        self._lock = threading.Lock()
        self._times: OrderedDict[str, deque[float]] = OrderedDict()

    def take(self, request: Request) -> None:
        """Count a new table for the request's client, or refuse the request."""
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
