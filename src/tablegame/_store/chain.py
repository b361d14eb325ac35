"""A game's changes as the database holds them, each with a digest of itself and all before it.

The digests reveal damage, and a log that has gone back or forked since a process last read it.
"""

import json
import re
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from tablegame._model.events import Ended, Event

ID = re.compile(r"[0-9a-f]{34}")
RANDOM_PART = 20  # of an id. The rest is the position at which the game was created.


class Link(NamedTuple):
    """One change of one game. `time` is in microseconds, and `author` and `result` are JSON."""

    number: int
    kind: str
    since: int
    version: int
    time: int
    author: str | None = None
    result: str | None = None
    request: str | None = None
    events: str = ""
    table_events: str | None = None

    def lines(self) -> list[str]:
        """Its events as replay takes them."""
        if '"' not in self.events:
            return self.events.split("\n") if self.events else []
        return [json.loads(e) if e.startswith('"') else e for e in self.events.split("\n")]


def as_lines(events: Sequence[Event]) -> str:
    """Events as text, with a line for each.

    An ending is quoted: its reason may hold a line break, or a NUL, which PostgreSQL refuses.
    """
    return "\n".join([json.dumps(str(e)) if isinstance(e, Ended) else str(e) for e in events])


def first_digest(game_id: str, header: str) -> str:
    """The digest that a game's chain starts from. `header` has no names, so a rename keeps it."""
    return _digest(game_id[-RANDOM_PART:], header)


def next_digest(previous: str, link: Link) -> str:
    """The digest of a change, given the digest of the change before it.

    Empty `table_events` are left out, so that digests written under schema 2 still match.
    """
    return _digest(previous, *(link if link.table_events else link[:-1]))


def digest_after(digest: str, links: Sequence[Link]) -> str:
    """The digest of the last of some changes, given the digest of the change before them."""
    for link in links:
        digest = next_digest(digest, link)
    return digest


def seal(game_id: str, header: str, players: str, users: str) -> str:
    """A digest of a game's header, names and users."""
    return _digest(game_id[-RANDOM_PART:], header, players, users)


def fingerprint(*parts: object) -> str:
    """A digest of some values that JSON can hold."""
    return _digest(json.dumps(parts))


def _digest(*parts: object) -> str:
    text = "\x1f".join(map(str, parts))
    return blake2b(text.encode("utf-8", "replace"), digest_size=12).hexdigest()
