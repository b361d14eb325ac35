"""Games from their records.

The record formats are imported where they are used, so that a program that only plays starts fast.
"""

import os
from collections.abc import Iterable

from tablegame._errors import RecordError
from tablegame._game import Game, resumed_game
from tablegame._words import courts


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

    return resumed_game(the_only(games_in_file(path, plugins, courts.checked(language))), seed)


def load_all(
    path: str | os.PathLike[str],
    *,
    seed: int | None = None,
    plugins: Iterable[object] = (),
    language: str | None = None,
) -> list[Game]:
    """Replay every game in a file, as `load` does. Raises `RecordError` if any record is bad."""
    from tablegame._records.reading import games_in_file

    found = games_in_file(path, plugins, courts.checked(language))
    return [resumed_game(game.read(), seed) for game in found]


def from_bytes(data: bytes, *, seed: int | None = None, plugins: Iterable[object] = ()) -> Game:
    """Replay a msgpack record, checking every event. Raises `RecordError`."""
    from tablegame._records.binary import read_bytes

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

    courts.checked(language)
    if not isinstance(text, str):
        raise RecordError(f"from_text takes text, not {type(text).__name__}")
    return resumed_game(the_only(games_in_text(text, plugins, language)), seed)
