"""Going through the records in files and folders."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from tablegame._cli.terminal import complain
from tablegame._game import Game, game_of
from tablegame._loading import showing_the_table
from tablegame._model.errors import RecordError, TablegameError, UsageError
from tablegame._model.limits import MOST_BYTES
from tablegame._records.binary.format import is_binary
from tablegame._records.reading import Unread, games_in_file
from tablegame._records.record import Record, Stopped
from tablegame._records.suffixes import FOR_TEXT
from tablegame._records.text.games import names_a_game
from tablegame._words.wording import folded, printable, unknown

_MOST_LISTED = 50


class Source(NamedTuple):
    """Where a game is: its file, and its number from 1 if the file holds several games."""

    path: Path
    number: int | None = None

    def __str__(self) -> str:
        return f"{self.path}, game {self.number}" if self.number else str(self.path)


def read_records(
    path: str, number: int | None, language: str | None, plugins: Sequence[object]
) -> list[Record]:
    """The records in a file, or only game `number`. Chance that is due is left undrawn."""
    with _naming(path), showing_the_table():
        return [game.read() for game in _picked(path, number, language, plugins)]


def read_game(
    path: str,
    number: int | None,
    language: str | None,
    plugins: Sequence[object],
    to: int | None = None,
) -> Game:
    """One game from a file, perhaps only up `to` a version: a fault after that is just told.

    If the file has several games and there is no `number`, the error lists them.
    """
    with _naming(path), showing_the_table():
        if len(games := _picked(path, number, language, plugins)) == 1:
            try:
                game = game_of(games[0].read())
            except Stopped as fault:
                if to is None or to > len(fault.so_far.events):
                    raise
                complain(f"Further on, {path} has a fault: {fault}")
                game = game_of(fault.so_far)
            return game if to is None else game.at(to)
    listed = [f"  {n}. {_described(game)}" for n, game in enumerate(games[:_MOST_LISTED], 1)]
    heading = f"{path} holds {len(games)} games; pick one with --game N:"
    raise UsageError("\n".join([heading, *listed]))


def _picked(
    path: str, number: int | None, language: str | None, plugins: Sequence[object]
) -> list[Unread]:
    games = games_in_file(path, plugins, language)
    if number is not None and number > len(games):
        raise UsageError(f"there is no game {number} in {path}, which holds {len(games)}")
    return games if number is None else [games[number - 1]]


def _described(game: Unread) -> str:
    try:
        record = game.read()
    except TablegameError:
        return f"line {game.line}: it can't be read"
    opening, about = record.opening, [record.meta.get(key) for key in ("title", "date")]
    facts = [opening.rules.ruleset.name, ", ".join(opening.names), *filter(None, about)]
    return f"line {game.line}: {printable('; '.join(facts))}"


@contextmanager
def _naming(source: object) -> Iterator[None]:
    try:
        yield
    except RecordError as error:
        if isinstance(error, OSError):
            raise
        raise RecordError(f"{source}: {error}") from error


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
    paths: Sequence[str],
    language: str | None,
    plugins: Sequence[object],
    *,
    with_tables: bool = False,
) -> Iterator[tuple[Source, Game | str]]:
    """Each game in these files and folders, or its error message. No file is read twice."""
    seen = set()
    for given in map(Path, paths):
        found = list(_records_in(given)) if os.path.isdir(given) else [given]
        if not found:
            yield Source(given), f"{given}: this folder has no records (.tgr or .txt)"
        for path in found:
            if (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                yield from _games_of(path, language, plugins, with_tables)


def _games_of(
    path: Path, language: str | None, plugins: Sequence[object], with_tables: bool
) -> Iterator[tuple[Source, Game | str]]:
    try:
        with _naming(path):
            games = games_in_file(path, plugins, language)
    except RecordError as error:
        yield Source(path), str(error)
        return
    for number, game in enumerate(games, 1):
        source = Source(path, number if len(games) > 1 else None)
        try:
            with showing_the_table() if with_tables else nullcontext():
                record = game.read()
            yield source, game_of(record)
        except TablegameError as error:
            yield source, f"{source}: {error}"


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
            if is_binary(start := file.read(8)) and b"format" in start:
                return True
            return path.suffix.lower() in FOR_TEXT and names_a_game(start + file.read(MOST_BYTES))
    except OSError:
        return False
