"""The `Game` that users hold, and every way to get one.

The formats are imported where they are used, so that a program that only plays doesn't wait.
"""

import importlib
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from types import ModuleType
from typing import Any, Self

from tablegame import cards
from tablegame._game.opening import open_table
from tablegame._game.table import Table
from tablegame._model.errors import RecordError
from tablegame._model.plain import Data, to_plain
from tablegame._records import files


class Game(Table):
    """A game: its events, the state that they fold to, and its record.

    Get one from `new`, `load`, `from_bytes`, `from_text` or `from_header`. One thread at a time
    may use it. Records hold every secret, and are the host's alone.
    """

    def header(self) -> dict[str, Any]:
        """All of the record but its events, as JSON-ready data for `from_header`.

        It holds the starting position, if there was one, and is the host's alone.
        """
        from tablegame._records.header import header_of

        header: Data = to_plain(header_of(self))
        return header

    def to_bytes(self) -> bytes:
        """The record in msgpack. It holds every secret, and is the host's alone."""
        from tablegame._records.binary import write_bytes

        return write_bytes(self)

    def to_text(self) -> str:
        """The record as text. It holds every secret, and is the host's alone."""
        from tablegame._records.text_writer import write_text

        return write_text(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record, secrets and all: as text to a `.txt` file, else in msgpack.

        A crash or a full disk leaves the old file whole.
        """
        as_text = os.fspath(path).lower().endswith(".txt")
        files.write_file(path, self.to_text().encode() if as_text else self.to_bytes())

    def __copy__(self) -> Self:
        copy = self._cut(self.version)
        copy.meta, copy.notes = dict(self.meta), dict(self.notes)
        return copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        lines = list(map(str, self.events))
        return _unpickle, (self.header(), lines, self._seed, portable(self._opening.plugins))


def new(
    name: str,
    *,
    players: int | Sequence[str] | None = None,
    variants: Iterable[str] = (),
    options: Mapping[str, Any] | None = None,
    seed: int | None = None,
    position: Mapping[str, Any] | None = None,
    plugins: Iterable[object] = (),
) -> Game:
    """Start a game. Raises `SetupError`, or `PluginError` for a broken plugin.

    Args:
        name: The ruleset.
        players: A count or a list of names. By default the ruleset's usual count.
        variants: Names of variants, in any order.
        options: One mapping for the ruleset and its variants; `plugin.option` settles a clash.
        seed: Fixes all chance. Without one, chance comes from the operating system.
        position: Where to start. It also sets the player count.
        plugins: Plugin modules or objects that aren't installed.
    """
    opening = open_table(
        name,
        players=players,
        variants=variants,
        options=options,
        position=position,
        plugins=plugins,
    )
    game = Game(opening, seed)
    game.resume()
    return game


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
    from tablegame._records.binary import is_binary

    cards.show("", language)
    data = files.read_file(path)
    if not is_binary(data):
        return from_text(files.decode(data), seed=seed, plugins=plugins, language=language)
    game = from_bytes(data, seed=seed, plugins=plugins)
    game.language = language or game.language
    return game


def from_bytes(data: bytes, *, seed: int | None = None, plugins: Iterable[object] = ()) -> Game:
    """Replay a msgpack record, checking every event. Raises `RecordError`."""
    from tablegame._records.binary import read_bytes

    if not isinstance(data, bytes | bytearray | memoryview):
        raise RecordError(f"from_bytes takes bytes, not {type(data).__name__}")
    return read_bytes(bytes(data), plugins, partial(Game, seed=seed))


def from_text(
    text: str,
    *,
    seed: int | None = None,
    plugins: Iterable[object] = (),
    language: str | None = None,
) -> Game:
    """Replay a text record, written or typed, checking every event. Raises `RecordError`.

    `language` (`"fr"` or `"nl"`) becomes the game's, and is that of the record's court cards
    unless it has a `language` line.
    """
    from tablegame._records.text_reader import read_text_record

    cards.show("", language)
    if not isinstance(text, str):
        raise RecordError(f"from_text takes text, not {type(text).__name__}")
    return read_text_record(text, plugins, language, partial(Game, seed=seed))


def from_header(
    header: Mapping[str, Any], *, seed: int | None = None, plugins: Iterable[object] = ()
) -> Game:
    """The game of a `Game.header()` before its first event, to `apply` the events to."""
    from tablegame._records.header import annotate, open_header, read_header

    read = read_header(header)
    game = Game(open_header(read, plugins), seed)
    annotate(game, read)
    return game


def portable(plugins: Iterable[object]) -> tuple[object, ...]:
    """Plugins in a form that pickles. A module doesn't, so it goes by name."""
    return tuple(_ByName(p) if isinstance(p, ModuleType) else p for p in plugins)


class _ByName:
    def __init__(self, module: ModuleType) -> None:
        self._name = module.__name__

    def __reduce__(self) -> tuple[Any, ...]:
        return importlib.import_module, (self._name,)


def _unpickle(header: Data, lines: list[str], seed: int | None, plugins: Iterable[object]) -> Game:
    game = from_header(header, seed=seed, plugins=plugins)
    for line in lines:
        game.apply(line)
    return game
