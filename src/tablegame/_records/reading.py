"""The records in a file of either format."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import attrs

from tablegame._model.errors import RecordError
from tablegame._plugins.discovery import PluginFinder
from tablegame._records import files
from tablegame._records.binary.format import count_packed_events, is_binary, read_bytes
from tablegame._records.record import Record


class Unread(NamedTuple):
    """A game that has been found in a file, and the line on which it starts."""

    line: int
    read: Callable[[], Record]
    """Replays the game. Raises `RecordError`."""
    count_events: Callable[[], int]
    """How many events it lists, with no replay. Raises `RecordError`."""


def games_in_file(
    path: files.StrPath, plugins: Iterable[object], language: str | None
) -> list[Unread]:
    """A file's games, at least one. Each is read separately, so a bad game hides no other."""
    return games_in_bytes(files.read_file(path), plugins, language)


def games_in_bytes(data: bytes, plugins: Iterable[object], language: str | None) -> list[Unread]:
    """As `games_in_file`, for a file's content."""
    plugins = PluginFinder(plugins).extras
    if not is_binary(data):
        from tablegame._records.text.decoding import decode

        return games_in_text(decode(data), plugins, language)

    def read() -> Record:
        record = read_bytes(data, plugins)
        return attrs.evolve(record, language=language or record.language)

    return [Unread(1, read, partial(count_packed_events, data))]


def games_in_text(text: str, plugins: Iterable[object], language: str | None) -> list[Unread]:
    """As `games_in_file`, for a text."""
    # Imported late, so that reading msgpack doesn't pay for loading the text reader.
    from tablegame._records.text.games import games_in
    from tablegame._records.text.reader import count_listed_events, read_text_record

    return [
        Unread(
            game.number,
            partial(read_text_record, game, plugins, language),
            partial(count_listed_events, game),
        )
        for game in games_in(text)
    ]


def is_a_text_file(path: files.StrPath) -> bool:
    """Whether there is a file here that holds something other than msgpack."""
    start = files.read_start(path, 8) if os.path.isfile(path) else b""
    return bool(start) and not is_binary(start)


def the_only(games: list[Unread]) -> Record:
    """The record of a file that should hold one game."""
    if len(games) > 1:
        raise RecordError(
            f"line {games[1].line}: a second game starts here, of {len(games)} in all; load_all"
            " reads them, and `tablegame convert --game N` takes one out"
        )
    return games[0].read()
