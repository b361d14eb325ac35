"""Saving records as they were read: with their comments, and with no deal added."""

import signal
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import attrs

from tablegame._game import Game, record_of
from tablegame._model.errors import UsageError
from tablegame._records import files
from tablegame._records.binary.format import write_bytes
from tablegame._records.record import Record
from tablegame._records.suffixes import encode_for, is_for_text
from tablegame._records.text.writer import write_text


def save_records(records: Sequence[Record], path: str) -> None:
    """Save records in one file. Only text or a spreadsheet can hold more than one."""
    if is_for_text(path):
        data = encode_for(path, "\n\n".join(map(write_text, records)))
    elif len(records) == 1:
        data = write_bytes(records[0])
    else:
        raise UsageError(
            f"msgpack holds one game, not {len(records)}: save to a .txt or .csv file,"
            " or pick one with --game N"
        )
    files.write_file(path, data)


def check_keeps_comments(record: Record, path: str) -> None:
    """Refuse to save a record over its own file, if that would lose its comments."""
    if record.comments and not is_for_text(path):
        raise UsageError(f"that would lose the comments in {path}: save to a .txt file")


class SavedGame:
    """The file of a game under way."""

    def __init__(self, path: str, comments: Mapping[int, Sequence[str]]) -> None:
        self.path = path
        self._comments = comments
        self._saved: tuple[Game, int] | None = None

    def update(self, game: Game) -> None:
        """Save the game if it has changed. Ctrl-C waits until that is done."""
        if self._saved == (game, game.version):
            return
        comments: dict[int, list[str]] = {}
        # Comments on moves that were undone are kept, after the last event.
        for version, texts in self._comments.items():
            comments.setdefault(min(version, game.version), []).extend(texts)
        with uninterrupted():
            save_records([attrs.evolve(record_of(game), comments=comments)], self.path)
            self._saved = game, game.version


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C until the end of the block."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)
