"""A game's changes as the database holds them, each with a digest of itself and all before it.

So damage shows, and so does a log that has gone back or forked since a process last read it.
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
    """One change of one game. `time` is in microseconds, and `actor` and `result` are JSON."""

    number: int
    kind: str
    since: int
    version: int
    time: int
    actor: str | None
    result: str | None
    request: str | None
    events: str

    def lines(self) -> list[str]:
        """Its events as replay takes them."""
        if '"' not in self.events:
            return self.events.split("\n") if self.events else []
        return [json.loads(e) if e.startswith('"') else e for e in self.events.split("\n")]


def as_lines(events: Sequence[Event]) -> str:
    """An ending is quoted: its reason may hold a line break, or a NUL, which PostgreSQL refuses."""
    return "\n".join([json.dumps(str(e)) if isinstance(e, Ended) else str(e) for e in events])


def first_digest(game_id: str, header: str) -> str:
    """What a game's chain starts from. This header has no names, so a rename leaves no trace."""
    return _digest(game_id[-RANDOM_PART:], header)


def next_digest(previous: str, link: Sequence[object]) -> str:
    """The digest of a change that follows one with the digest `previous`."""
    return _digest(previous, *link)


def seal(game_id: str, header: str, players: str, users: str) -> str:
    """A digest of all that a game is besides its changes."""
    return _digest(game_id[-RANDOM_PART:], header, players, users)


def _digest(*parts: object) -> str:
    text = "\x1f".join(map(str, parts))
    return blake2b(text.encode("utf-8", "replace"), digest_size=12).hexdigest()
