"""Going through the records in files and folders."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from tablegame._game import Game, load
from tablegame._model.errors import RecordError, TablegameError, UsageError
from tablegame._model.wording import folded, unknown
from tablegame._records.binary import is_binary


def read_record(path: str | Path, language: str | None, plugins: Sequence[object]) -> Game:
    """A record to look at. If it stops where chance is due, the same chance is drawn each time."""
    try:
        return load(path, seed=0, language=language, plugins=plugins)
    except RecordError as error:
        if isinstance(error, OSError):
            raise
        raise RecordError(f"{path}: {error}") from error


def find_seat(game: Game, word: str) -> int:
    """The seat that a person means by a number or a name."""
    numbers = [str(seat) for seat in range(len(game.players))]
    named = [seat for seat, name in enumerate(game.players) if folded(name) == folded(word)]
    if word in numbers:
        return int(word)
    if len(named) != 1:
        raise UsageError(unknown("seat", word, [*numbers, *game.players]))
    return named[0]


def read_all(
    paths: Sequence[str], language: str | None, plugins: Sequence[object]
) -> Iterator[tuple[Path, Game | str]]:
    """Each file once, with its game or with what is wrong with it."""
    seen = set()
    for given in map(Path, paths):
        found = list(_records_in(given)) if os.path.isdir(given) else [given]
        if not found:
            yield given, f"{given}: this folder has no records (.tgr or .txt)"
        for path in found:
            if (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                try:
                    yield path, read_record(path, language, plugins)
                except TablegameError as error:
                    named = isinstance(error, RecordError)
                    yield path, str(error) if named else f"{path}: {error}"


def _records_in(folder: Path) -> Iterator[Path]:
    unreadable: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(_is_record, paths)
    yield from (Path(error.filename) for error in unreadable)


def _is_record(path: Path) -> bool:
    if path.exists() and not path.is_file():
        return False
    if path.suffix.lower() in (".tgr", ".txt"):
        return True
    try:
        with path.open("rb") as file:
            return is_binary(start := file.read(8)) and b"format" in start
    except OSError:
        return False
