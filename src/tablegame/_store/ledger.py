"""The inside of a store: creating, reading and changing games among racing writers."""

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from weakref import WeakSet

from tablegame._errors import RecordError, StoreError, UsageError, VersionConflict
from tablegame._game import Game, log_of
from tablegame._model.refusals import IllegalMove
from tablegame._seating import clocks
from tablegame._seating.events import Opened, fold, write_events
from tablegame._seating.state import Seating
from tablegame._store import chain, rows
from tablegame._store.chain import Link
from tablegame._store.database import Database
from tablegame._store.drafts import Draft, Entry, draft
from tablegame._store.live import Known, LiveGame, LiveGames, opened_by, unknown_game
from tablegame._store.origins import Origin, deal_of
from tablegame._store.queries import Head, Mark, Queries
from tablegame._store.recorder import Recorder, Update, now
from tablegame._store.results import Summary
from tablegame._store.rows import Heading, Users
from tablegame._store.standing import Standing
from tablegame._store.waiting import Waiting
from tablegame._store.wishes import Wish

Proposal = Callable[[Known], Entry | None]
"""Gives the entry to add to a game, if any, or raises to refuse. It may be called several times."""

_REFUSALS = (IllegalMove, UsageError, VersionConflict, RecordError)


class Committed(NamedTuple):
    """Where a game and its table stood once a proposal was settled."""

    version: int
    table: Seating | None
    is_new: bool


class Attempt(NamedTuple):
    """The result of trying a proposal on a game whose last change had the digest `previous`."""

    previous: str
    result: Draft | Committed | Exception


class Ledger:
    """A database, with the games that are kept in memory and those who wait for news."""

    def __init__(self, db: Database, plugins: tuple[object, ...], cache: int) -> None:
        self.db = db
        self.plugins = plugins
        self.recorder = Recorder(db)
        self._queries = Queries(db)
        self._cache = cache
        self._closed = False
        self.start_afresh()
        _LEDGERS.add(self)

    def start_afresh(self) -> None:
        """Make a new cache and watcher. After a fork, the parent's threads may hold their locks."""
        self._live = LiveGames(self._queries, self.plugins, self._cache)
        self.waiting = Waiting(self._queries, self.db.poll_seconds)

    def close(self) -> None:
        """Wake whoever waits, and let go of the database."""
        self._closed = True
        self.waiting.close()
        self.db.close()

    # Reading

    @property
    def queries(self) -> Queries:
        """The store's queries. Raises `StoreError` if the store is closed."""
        self.check_open()
        return self._queries

    def check_open(self) -> None:
        """Refuse any use of a store that is closed."""
        if self._closed:
            raise StoreError("the store is closed")

    def checked(self, game_id: str) -> str:
        """The id, if it is well formed. Raises `UnknownGame` otherwise."""
        self.check_open()
        if not isinstance(game_id, str) or not chain.ID.fullmatch(game_id):
            raise unknown_game(game_id)
        return game_id

    def live(self, game_id: str) -> LiveGame:
        """A game's entry in the cache."""
        return self._live.get(self.checked(game_id))

    def summary(self, game_id: str) -> tuple[Summary, Seating | None]:
        """A game's summary and its table, with no replay."""
        if (found := self.queries.summary(self.checked(game_id))) is None:
            raise unknown_game(game_id)
        return found

    # Writing

    def create(
        self,
        game: Game,
        users: Users,
        origin: Origin,
        *,
        request: str | None = None,
        opened: Opened | None = None,
        time: int | None = None,
    ) -> str:
        """Store a game, perhaps with a table, and give its id. A retry gives the first id again."""
        header = game.header()
        moment, heading, created = log_of(game).now, Heading.of(header, users), now()
        try:
            opened_by(heading, self.plugins)
        except RecordError as error:
            raise StoreError(f"this store couldn't load the game again: {error}") from error
        table = fold(None, table_events := [opened] if opened else [])
        timed = clocks.set_clocks(table, moment, (), moment, time or created) if table else []
        table = fold(table, timed)
        # A retry may bring a new deal, so only the rules and the people are compared.
        seats = opened and [opened.terms.clock, *(place.bot for place in opened.places)]
        asked = request and chain.fingerprint(request, game.options, *heading[1:], seats)
        standing = Standing.at(moment, table)
        link = Link(
            number=0,
            kind="table" if table and table.is_open else "created",
            since=0,
            version=game.version,
            time=created,
            result=None if origin.repeats_a_result else heading.result(standing.outcome),
            request=asked,
            events=chain.as_lines(game.events),
            table_events=write_events([*table_events, *timed]),
        )
        if origin.deal is None:
            origin = origin._replace(deal=deal_of(header, link.lines()))
        columns = origin.columns()
        if table is not None:
            due = clocks.due(table, moment, created)
            columns |= rows.table_columns(table, due, is_over=game.over)
        columns["request"] = key = request and chain.fingerprint(request)
        if made := self.recorder.create(heading, link, standing, columns):
            self.waiting.tell(made[0], Mark(game.version, made[1]))
            return made[0]
        if not (first := key and self.queries.created_with(key)):
            raise StoreError("the database refused the new game")
        if first[1] != asked:
            raise UsageError("that key has already been used for other rules or other players")
        self.db.confirm()
        return first[0]

    def commit(self, game_id: str, propose: Proposal, wish: Wish | None = None) -> Committed:
        """Commit a proposal's entry, and try again if another writer got in first.

        The first try uses the game in memory, so the usual move costs one write and no read. If
        memory is behind the database, that write doesn't land. A refusal is raised only once the
        game has been checked against the database. Memory changes only after the commit.
        If the key of `wish` has been used before, the first answer is given again.
        """
        live, attempt_on = self.live(game_id), partial(_attempt, propose)
        attempt = live.recall(attempt_on)
        while True:
            if isinstance(made := attempt.result, Draft):
                digest = self.recorder.append(game_id, attempt.previous, made.update)
                if digest is not None:
                    live.keep(attempt.previous, partial(made.added_to, digest))
                    self.waiting.tell(game_id, Mark(made.moment.version, digest))
                    return Committed(made.moment.version, made.table, is_new=True)
            tried, attempt = attempt, live.read(attempt_on)
            if wish and wish.request and (first := self.queries.keyed(game_id, wish.request)):
                live.read(partial(wish.check_repeats, first[0]))
                self.db.confirm()
                return Committed(first[1], None, is_new=False)
            if isinstance(attempt.result, Exception):
                raise attempt.result
            if isinstance(attempt.result, Committed):
                self.db.confirm()
                return attempt.result
            if attempt.previous == tried.previous and isinstance(tried.result, Draft):
                raise StoreError("the database refused the change")

    def amend(self, game_id: str, update_for: Callable[[Head], Update | None]) -> None:
        """`commit` for a change that is worked out from the game's head, and so needs no rules."""
        refused = None
        while (head := self.queries.head(self.checked(game_id))) is not None:
            if head.digest == refused:
                raise StoreError("the database refused the change")
            if (update := update_for(head)) is None:
                return self.db.confirm()
            if digest := self.recorder.append(game_id, head.digest, update):
                return self.waiting.tell(game_id, Mark(update.link.version, digest))
            refused = head.digest
        raise unknown_game(game_id)

    def delete(self, game_id: str) -> None:
        """Remove a game."""
        if not self.recorder.delete(self.checked(game_id)):
            raise unknown_game(game_id)
        self._live.forget(game_id)
        self.waiting.tell(game_id, None)


def _attempt(propose: Proposal, known: Known) -> Attempt:
    try:
        if (entry := propose(known)) is None:
            return Attempt(known.digest, Committed(known.log.now.version, known.table, False))
        return Attempt(known.digest, draft(known, entry))
    except _REFUSALS as refusal:
        return Attempt(known.digest, refusal)


_LEDGERS: WeakSet[Ledger] = WeakSet()


def _after_fork_in_child() -> None:
    for ledger in _LEDGERS:
        ledger.start_afresh()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork_in_child)
