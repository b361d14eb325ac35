"""The host's own ids for people."""

from tablegame._data.plain import native
from tablegame._model.errors import UsageError
from tablegame._words.wording import brief, is_text

User = str | int

STAND_IN = "bot"
"""The `by` of a move that a bot made for a person."""

_LONGEST = 200


def checked_user(value: object) -> User:
    """A user's id. Raises `UsageError`."""
    value = native(value)
    if type(value) is int and abs(value) < 2**63:
        return value
    if isinstance(value, str) and value and is_text(value, _LONGEST):
        return str(value)
    raise UsageError(
        f"a user is a whole number, or text of 1 to {_LONGEST} characters, not {brief(value)}"
    )


def user_or_none(value: object) -> User | None:
    """A user's id, if there is one."""
    return None if value is None else checked_user(value)
