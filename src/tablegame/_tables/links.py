"""People who are known only by a link. Its token is never kept: their user id is its hash."""

import hashlib

PREFIX = "link:"


def hashed(token: str) -> str:
    """What is kept of a token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def user_of(token: str) -> str:
    """The user who holds a token."""
    return PREFIX + hashed(token)
