"""The host's own ids for people."""

from uuid import UUID

from tablegame._data.plain import native
from tablegame._model.errors import UsageError
from tablegame._words.wording import brief, is_text

User = str | int
AnyUser = User | UUID
"""A user as the host may give it."""

STAND_IN = "bot"
"""The `by` of a move that a bot made for a person."""

_LONGEST = 200


def checked_user(value: object) -> User:
    """A user's id. A UUID becomes its text. Raises `UsageError`."""
    value = str(value) if isinstance(value, UUID) else native(value)
    if type(value) is int and abs(value) < 2**63:
        return value
    if isinstance(value, str) and value and is_text(value, _LONGEST):
        return str(value)
    raise UsageError(
        f"a user is a whole number, a UUID, or text of 1 to {_LONGEST} characters,"
        f" not {brief(value)}"
    )


def user_or_none(value: object) -> User | None:
    """A user's id, if there is one."""
    return None if value is None else checked_user(value)
