"""Reading a request: its query, its body within limits, and where it comes from."""

import asyncio
import json
from typing import Any, TypeVar, cast

import attrs
from starlette.requests import ClientDisconnect, Request

from tablegame._data.plain import Data
from tablegame._data.typed import InvalidData, Word, from_plain
from tablegame._model.errors import Declined
from tablegame._words.catalogues import language_in
from tablegame._words.courts import LANGUAGES
from tablegame._words.messages import Phrase

T = TypeVar("T")

_LARGEST_BODY = 10_000
_BODY_SECONDS = 5
_LARGEST_RECORD = 500_000
_RECORD_SECONDS = 30


def id_in(request: Request) -> str:
    """The id of the table that a request is about."""
    return str(request.path_params["table_id"])


def language_of(request: Request) -> str | None:
    """The language that a request names, if we have it."""
    if b"language" not in request.scope["query_string"]:
        return None
    named = language_in(request.query_params.get("language", ""))
    return named if named in LANGUAGES else None


def read_query(request: Request, kind: type[T]) -> T:
    """The query as one of the classes in `_asked`. A key that it doesn't have is passed over."""
    given: Data = {}
    for name, field in attrs.fields_dict(cast(Any, kind)).items():
        if values := list(filter(None, request.query_params.getlist(name))):
            is_a_list = isinstance(field.default, tuple)
            given[name] = ",".join(values).split(",") if is_a_list else Word(values[-1])
    try:
        return from_plain(given, kind)
    except InvalidData as error:
        wrong = Phrase("the query is wrong ({why})")
        raise Declined("bad_request", wrong, why=str(error)) from None


async def read_body(request: Request, kind: Any) -> object:
    """A record's bytes, or a small JSON object as one of the classes in `_asked`."""
    if kind is bytes:
        return await _read_bytes(request, _LARGEST_RECORD, _RECORD_SECONDS)
    data = await _read_bytes(request, _LARGEST_BODY, _BODY_SECONDS)
    try:
        return from_plain(json.loads(data or "{}"), kind)
    except (ValueError, RecursionError, InvalidData) as error:
        wrong = Phrase("send JSON of the right shape ({why})")
        raise Declined("bad_request", wrong, why=str(error)) from None


async def _read_bytes(request: Request, most: int, seconds: float) -> bytes:
    data = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                data += chunk
                if len(data) > most:
                    too_large = Phrase("a request is at most {most} bytes")
                    raise Declined("too_large", too_large, most=most)
    except (TimeoutError, ClientDisconnect):
        raise Declined("too_slow", Phrase("the request didn't arrive in time")) from None
    return bytes(data)


def is_foreign(request: Request, *, has_cookies: bool) -> bool:
    """Whether another site's page has made a browser send this request.

    Over plain HTTP a browser sends no `Sec-Fetch-Site`, so `Origin` is compared with our host.
    """
    if site := request.headers.get("sec-fetch-site"):
        return site == "cross-site" or (has_cookies and site == "same-site")
    origin = request.headers.get("origin")
    return origin is not None and not _is_ours(origin, request)


def may_be_foreign(request: Request) -> bool:
    """`is_foreign` for a GET. Over plain HTTP, a link or an image doesn't have an `Origin`.

    But it can't have a header of ours either, or one of our pages as its referrer.
    """
    headers = request.headers
    if "seat-token" in headers:
        return False
    if "sec-fetch-site" in headers or "origin" in headers:
        return is_foreign(request, has_cookies=True)
    if referrer := headers.get("referer"):
        return not _is_ours(referrer, request)
    return headers.get("user-agent", "").startswith("Mozilla/")


def _is_ours(address: str, request: Request) -> bool:
    ours = [request.headers.get(name, "").lower() for name in ("host", "x-forwarded-host")]
    return (address.partition("://")[2].partition("/")[0].lower() or "-") in ours
