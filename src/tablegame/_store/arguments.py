"""Checking what an app gives the store. Each raises `UsageError`."""

import json
from collections.abc import Sequence
from datetime import datetime

from tablegame._data.plain import as_index, native
from tablegame._model.errors import UsageError
from tablegame._model.users import User, user_or_none
from tablegame._store.results import as_microseconds
from tablegame._words.wording import brief, is_text

_LONGEST_KEY = 200
_LARGEST_PAGE = 10_000
_LONGEST_WAIT = 10**6
_LARGEST_NUMBER = 2**63 - 1


def request(owner: object, key: object) -> str | None:
    """A retry key as it is stored. Each seat has keys of its own, and so has the host."""
    if key is not None and not (key and is_text(key, _LONGEST_KEY)):
        raise UsageError(f"a key is text of 1 to {_LONGEST_KEY} characters, not {brief(key)}")
    return None if key is None else f"{owner} {json.dumps(key)}"


def number(name: str, value: object) -> int:
    """A version or a position."""
    if not 0 <= as_index(value) <= _LARGEST_NUMBER:
        raise UsageError(f"{name} is a whole number from 0, not {brief(value)}")
    return as_index(value)


def expected(version: object) -> int | None:
    """The version that a writer has seen, if it gave any."""
    return None if version is None else number("expected_version", version)


def page_size(limit: object) -> int:
    """How many results to give."""
    if not 1 <= as_index(limit) <= _LARGEST_PAGE:
        raise UsageError(f"limit is 1 to {_LARGEST_PAGE:,}, not {brief(limit)}")
    return as_index(limit)


def users(given: object, players: int) -> list[User | None]:
    """A user, or `None`, for each seat."""
    if given is None:
        return [None] * players
    if isinstance(given, str | bytes) or not isinstance(given, Sequence) or len(given) != players:
        raise UsageError(f"users has an id or None for each of {players} seats, not {brief(given)}")
    return list(map(user_or_none, given))


def time(value: object) -> int | None:
    """A `datetime` that has a time zone, or seconds as from `time.time()`, in microseconds."""
    if isinstance(value, datetime) and value.utcoffset() is not None:
        return as_microseconds(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e12:
        return round(value * 1e6)
    if value is None:
        return None
    raise UsageError(f"a time is a datetime with a time zone, or time.time(), not {brief(value)}")


def waiting(seen: object, timeout: object) -> tuple[int, float | None]:
    """The version or position to wait past, and for how many seconds."""
    seen, timeout = native(seen), native(timeout)
    if not isinstance(seen, int):
        raise UsageError(f"wait takes a version or a position, not {brief(seen)}")
    if timeout is None:
        return seen, None
    if not (isinstance(timeout, int | float) and timeout >= 0):
        raise UsageError(f"a time-out is a number of seconds, not {brief(timeout)}")
    return seen, min(timeout, _LONGEST_WAIT)
