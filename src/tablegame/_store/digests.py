"""Each change of a game has a digest of itself and all before it.

The digests reveal damage, and a log that has gone back or forked since a process last read it.
"""

import json
import re
from collections.abc import Iterable
from hashlib import blake2b

from tablegame._store.rows import ChangeRow, HeaderRow

ID = re.compile(r"[0-9a-f]{34}")
RANDOM_PART = 20  # of an id. The rest is the position at which the game was created.


def first_digest(game_id: str, header: HeaderRow) -> str:
    """The digest that a game's changes start from. It leaves out the names, which may change."""
    return _digest(game_id[-RANDOM_PART:], header.header)


def digest_after(digest: str, changes: Iterable[ChangeRow]) -> str:
    """The digest of the last of some changes, given the digest of the change before them.

    Empty `table_events` are left out, so that digests written under schema 2 still match.
    """
    for change in changes:
        digest = _digest(digest, *(change if change.table_events else change[:-1]))
    return digest


def seal(game_id: str, header: HeaderRow) -> str:
    """A digest of a game's header, names and users."""
    return _digest(game_id[-RANDOM_PART:], *header)


def fingerprint(*parts: object) -> str:
    """A digest of some values that JSON can hold."""
    return _digest(json.dumps(parts))


def _digest(*parts: object) -> str:
    text = "\x1f".join(map(str, parts))
    return blake2b(text.encode("utf-8", "replace"), digest_size=12).hexdigest()
