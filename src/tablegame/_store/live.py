"""Games kept in memory between moves. Each is checked against its chain, the only truth."""

import json
import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from tablegame._core.log import Log
from tablegame._core.moment import Moment
from tablegame._game import Game
from tablegame._model.errors import RecordError, StoreError, UnknownGame
from tablegame._model.events import Event
from tablegame._model.wording import brief
from tablegame._records.header import empty_record
from tablegame._records.record import Record
from tablegame._store import chain
from tablegame._store.chain import Link
from tablegame._store.recorder import DAMAGE, Recorder
from tablegame._store.rows import Heading


def unknown_game(game_id: object) -> UnknownGame:
    """The error for an id that the store doesn't have."""
    return UnknownGame(f"the store has no game {brief(game_id)}")


class Known(NamedTuple):
    """A game as far as its first `links` changes, the last of which has this `digest`."""

    heading: Heading
    opened: Record
    log: Log
    links: int
    digest: str

    def game(self, log: Log | None = None) -> Game:
        """A game on this very log, to be read under its lock, or on another."""
        opened = self.opened
        return Game(log or self.log, None, opened.meta, opened.notes, opened.language)


class LiveGame:
    """One game. Whoever holds `lock` may read its log, and nobody holds it while a write waits.

    `known` is emptied before the log is touched, so whatever interrupts that, it is read afresh.
    """

    def __init__(self, recorder: Recorder, game_id: str, plugins: tuple[object, ...]) -> None:
        self.lock = threading.Lock()
        self.known: Known | None = None
        self._recorder = recorder
        self._id = game_id
        self._plugins = plugins

    def caught_up(self) -> Known:
        """The game with all that the database now holds, and nothing else."""
        known, self.known = self.known, None
        try:
            known = (known and self._followed(known)) or self._read_afresh()
        except (RecordError, *DAMAGE) as error:
            raise StoreError(f"the stored game {self._id} can't be replayed: {error}") from error
        self.known = known
        return known

    def keep(self, before: Known, events: Sequence[Event], moment: Moment, digest: str) -> None:
        """Add events that have been committed, unless another thread has read them already."""
        with self.lock:
            if self.known is not None and self.known.digest == before.digest:
                known, self.known = self.known, None
                known.log.extend(events, moment)
                self.known = Known(known.heading, known.opened, known.log, known.links + 1, digest)

    def _followed(self, known: Known) -> Known | None:
        """`None` if the database has gone back, has another history, or has other names."""
        links, last = self._links(known.links)
        if _digest_after(known.digest, links) != last or any(k.kind == "renamed" for k in links):
            return None
        replay(known.log, links)
        return known._replace(links=known.links + len(links), digest=last) if links else known

    def _read_afresh(self) -> Known:
        links, last = self._links(0)  # first, so that a rename in between is met again later
        if (found := self._recorder.heading(self._id)) is None:
            raise unknown_game(self._id)
        heading, seal = found
        first = chain.first_digest(self._id, heading.header)
        if heading.seal(self._id) != seal or _digest_after(first, links) != last:
            raise RecordError("it is damaged or edited: its digests don't match")
        opened, log = opened_by(heading, self._plugins)
        replay(log, links)
        return Known(heading, opened, log, len(links), last)

    def _links(self, start: int) -> tuple[list[Link], str]:
        if (found := self._recorder.links(self._id, start)) is None:
            raise unknown_game(self._id)
        return found


def opened_by(heading: Heading, plugins: tuple[object, ...]) -> tuple[Record, Log]:
    """A heading's record and log, before the first event. Raises `RecordError`."""
    header = json.loads(heading.header) | {"players": json.loads(heading.players)}
    opened = empty_record(header, plugins)
    return opened, Log(opened.opening, (), opened.moments)


def replay(log: Log, links: Sequence[Link]) -> None:
    """Add the events of these changes to a log. Raises `RecordError`."""
    for link in links:
        for line in link.lines() if link.since == log.now.version else ():
            log.replay(line)
        if link.version != log.now.version:
            raise RecordError(f"events are missing after event {log.now.version}")


def _digest_after(digest: str, links: Sequence[Link]) -> str:
    for link in links:
        digest = chain.next_digest(digest, link)
    return digest


class LiveGames:
    """The games that were used last, up to a number."""

    def __init__(self, recorder: Recorder, plugins: tuple[object, ...], size: int) -> None:
        self._recorder = recorder
        self._plugins = plugins
        self._size = size
        self._lock = threading.Lock()
        self._games: OrderedDict[str, LiveGame] = OrderedDict()

    def get(self, game_id: str) -> LiveGame:
        """A game's place. Two threads may briefly hold two for one game: the database decides."""
        with self._lock:
            live = self._games.get(game_id)
            if live is None:
                live = self._games[game_id] = LiveGame(self._recorder, game_id, self._plugins)
                if len(self._games) > self._size:
                    self._games.popitem(last=False)
            else:
                self._games.move_to_end(game_id)
            return live

    def forget(self, game_id: str) -> None:
        """Drop a game from memory."""
        with self._lock:
            self._games.pop(game_id, None)
