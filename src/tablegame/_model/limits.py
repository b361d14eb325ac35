"""How large a record may be."""

from tablegame._model.errors import RecordError
from tablegame._words.wording import Worded

MOST_BYTES = 32 * 2**20
MOST_EVENTS = 1_000_000
DEEPEST = 32

TOO_DEEP = Worded("the record's nesting goes past the limit of {most}", most=DEEPEST)


def check_bytes(count: int) -> None:
    """Refuse a record that is too long."""
    if count > MOST_BYTES:
        raise RecordError("the record is larger than the limit of 32 MiB")


def check_events(count: int) -> None:
    """Refuse a record with too many events."""
    if count > MOST_EVENTS:
        raise RecordError(f"the record has more than the limit of {MOST_EVENTS:,} events")


def check_room(version: int, *, is_over: bool) -> None:
    """Refuse to take a game to a version that couldn't be saved, or that leaves no room to end."""
    if version + (not is_over) > MOST_EVENTS:
        raise RecordError(
            f"the game has reached the limit of {MOST_EVENTS:,} events: it can still be ended and"
            " saved, and its position can start a new game"
        )
