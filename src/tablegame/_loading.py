"""The ways to get a `Game` from a record.

The formats are imported where they are used, so that a program that only plays starts fast.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tablegame._game import Game, game_of, log_of, resumed_game
from tablegame._model.errors import RecordError, checked_language
from tablegame._records.record import Stopped


def load(
    path: str | os.PathLike[str],
    *,
    seed: int | None = None,
    plugins: Iterable[object] = (),
    language: str | None = None,
) -> Game:
    """Replay a file in either format, checking every event. Raises `RecordError`.

    `seed` fixes the chance still to come. `language` is as for `from_text`.
    """
    from tablegame._records.reading import games_in_file, the_only

    with showing_the_table():
        record = the_only(games_in_file(path, plugins, checked_language(language)))
    return resumed_game(record, seed)


def load_all(
    path: str | os.PathLike[str],
    *,
    seed: int | None = None,
    plugins: Iterable[object] = (),
    language: str | None = None,
) -> list[Game]:
    """Replay every game in a file, as `load` does. Raises `RecordError` if any record is bad."""
    from tablegame._records.reading import games_in_file

    found = games_in_file(path, plugins, checked_language(language))
    with showing_the_table():
        return [resumed_game(game.read(), seed) for game in found]


def from_bytes(data: bytes, *, seed: int | None = None, plugins: Iterable[object] = ()) -> Game:
    """Replay a msgpack record, checking every event. Raises `RecordError`."""
    from tablegame._records.binary.format import read_bytes

    if not isinstance(data, bytes | bytearray | memoryview):
        raise RecordError(f"from_bytes takes bytes, not {type(data).__name__}")
    return resumed_game(read_bytes(bytes(data), plugins), seed)


def from_text(
    text: str,
    *,
    seed: int | None = None,
    plugins: Iterable[object] = (),
    language: str | None = None,
) -> Game:
    """Replay a text record, written or typed, checking every event. Raises `RecordError`.

    `language` (`"fr"` or `"nl"`) becomes the game's language. The record's court cards are read
    in that language too, unless the record has a `language` line.
    """
    from tablegame._records.reading import games_in_text, the_only

    checked_language(language)
    if not isinstance(text, str):
        raise RecordError(f"from_text takes text, not {type(text).__name__}")
    with showing_the_table():
        return resumed_game(the_only(games_in_text(text, plugins, language)), seed)


def from_header(
    header: Mapping[str, Any], *, seed: int | None = None, plugins: Iterable[object] = ()
) -> Game:
    """The game of a `Game.header()` before its first event, to `apply` the events to."""
    from tablegame._records.header import empty_record

    return game_of(empty_record(header, plugins), seed)


@contextmanager
def showing_the_table() -> Iterator[None]:
    """Add to the error of a record's line the position as it stood above that line."""
    try:
        yield
    except Stopped as error:
        game, message = game_of(error.so_far), str(error)
        if log_of(game).now.chance is None and (game.version or error.so_far.opening.from_position):
            heading = f"The position above that line, which `replay --to {game.version}` shows too:"
            message += f"\n\n{heading}\n{game.show()}"
        raise RecordError(message) from error.__cause__
