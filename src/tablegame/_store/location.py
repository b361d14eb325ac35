"""Opening the database at a path or an address. No message repeats a password."""

import os
import re
from urllib.parse import parse_qsl, urlsplit

from tablegame._model.errors import StoreError
from tablegame._store.database import Database
from tablegame._words.wording import missing_extra

_POSTGRES_URL = re.compile(r"\s*(postgres(?:ql)?)(://.*)", re.IGNORECASE | re.DOTALL)
_POSTGRES_PAIR = re.compile(
    r"(?:^|[\s;])(?:host|hostaddr|port|dbname|user|password|passfile|service|options|ssl\w+|gss\w+"
    r"|application_name|connect_timeout|client_encoding|keepalives\w*|target_session_attrs)\s*=",
    re.IGNORECASE,
)
_OTHER_ADDRESS = re.compile(
    r"\s*([a-z][\w+.:-]+):/|.*://|[^/\\]+:[^/\\]*@", re.IGNORECASE | re.DOTALL
)
_CHOICES = "a file's path, :memory: or a postgresql:// address"


def connect(location: object, *, read_only: bool = False) -> Database:
    """The database at a place. It may not have the store's tables yet.

    With `read_only`, no file is made or changed.
    """
    where = os.fspath(location) if isinstance(location, str | os.PathLike) else None
    if not isinstance(where, str) or not where.strip():
        raise StoreError(f"a store is at {_CHOICES}")
    if url := _POSTGRES_URL.fullmatch(where):
        return _postgres(url[1].lower() + url[2].strip())
    if re.match(r"\s*\w+\s*=", where) and _POSTGRES_PAIR.search(where):
        return _postgres(where)
    path, mode = _read_uri(where) if where.startswith("file:") else (where, "rwc")
    if path == where and (other := _OTHER_ADDRESS.match(where)):
        scheme = (
            repr(other[1]) if re.fullmatch(r"[\w+.-]{2,30}", other[1] or "") else "that address"
        )
        raise StoreError(f"a store can't use {scheme}: give {_CHOICES}")
    from tablegame._store.sqlite import SQLite

    return SQLite(os.path.expanduser(path), mode, read_only=read_only)


def _postgres(address: str) -> Database:
    try:
        from tablegame._store.postgres import Postgres
    except ImportError as error:
        raise StoreError(missing_extra("PostgreSQL", "postgres")) from error
    return Postgres(address)


def _read_uri(uri: str) -> tuple[str, str]:
    """The path and the mode in one of SQLite's `file:` addresses, if it is a durable file."""
    from urllib.request import url2pathname

    try:
        parts = urlsplit(uri)
    except ValueError:
        raise StoreError(f"a store can't use that address: give {_CHOICES}") from None
    path, settings = url2pathname(parts.path), dict(parse_qsl(parts.query))
    mode = settings.pop("mode", "rwc")
    if path in ("", ":memory:") or mode not in ("ro", "rw", "rwc") or settings.keys() - {"cache"}:
        raise StoreError(
            "with that file: address a move wouldn't be safe on disk: give a file's path, or"
            " :memory: for a store that needn't last"
        )
    if parts.netloc not in ("", "localhost"):
        raise StoreError(f"a file: address names no host: give {_CHOICES}")
    return path, mode
