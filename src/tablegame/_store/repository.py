"""The inside of a store: creating, reading and changing games among racing writers."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from weakref import WeakSet

from tablegame._game import Game, log_of
from tablegame._model.errors import RecordError, StoreError, UsageError, VersionConflict
from tablegame._model.refusals import IllegalMove
from tablegame._store import digests, drift
from tablegame._store.cache import Cache, CachedGame, CacheEntry, opened_by
from tablegame._store.commands import Command
from tablegame._store.database import Database
from tablegame._store.origins import Origin, deal_of, origin_of
from tablegame._store.queries import Mark, Queries, damaged, unknown_game
from tablegame._store.results import now
from tablegame._store.rows import ChangeRow, GameRow, HeaderRow, Users, as_lines
from tablegame._store.table_rules import TableRules
from tablegame._store.updates import Proposal, Update, update_for
from tablegame._store.waiting import Waiting
from tablegame._store.writes import Writes

Propose = Callable[[CachedGame], Proposal | None]
"""Gives what to add to a game, if anything, or raises to refuse. It may be called again."""

Amend = Callable[[GameRow, HeaderRow, list[ChangeRow]], Update | None]
"""As `Propose`, for a change that is worked out from the game's rows, and so needs no rules."""

_REFUSALS = (IllegalMove, UsageError, VersionConflict, RecordError)


class Repository:
    """A database, with the games that are kept in memory and those who wait for news."""

    def __init__(
        self, db: Database, plugins: tuple[object, ...], tables: TableRules, cache_size: int
    ) -> None:
        self.db = db
        self.plugins = plugins
        self.tables = tables
        self.writes = Writes(db)
        self._queries = Queries(db, plugins)
        self._cache_size = cache_size
        self._closed = False
        self.start_afresh()
        _REPOSITORIES.add(self)

    def start_afresh(self) -> None:
        """Make a new cache and watcher. After a fork, the parent's threads may hold their locks."""
        self._cache = Cache(self._queries, self.plugins, self.tables, self._cache_size)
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
        if not isinstance(game_id, str) or not digests.ID.fullmatch(game_id):
            raise unknown_game(game_id)
        return game_id

    def cached(self, game_id: str) -> CacheEntry:
        """A game's entry in the cache."""
        return self._cache.get(self.checked(game_id))

    # Writing

    def create(
        self,
        game: Game,
        users: Users,
        request: str | None,
        origin: Origin | None = None,
        table_events: Sequence[object] = (),
        terms: object = None,
        time: int | None = None,
    ) -> str:
        """Store a game, perhaps with a table, and give its id. A retry gives the first id again.

        A retry may bring a new deal, so only the rules, the people and the `terms` are compared.
        """
        header, origin = HeaderRow.of(game.header(), users), origin or origin_of(self.queries, game)
        moment, created = log_of(game).now, now()
        try:
            opened_by(header, self.plugins)
        except RecordError as error:
            raise StoreError(f"this store couldn't load the game again: {error}") from error
        table, events, columns = self.tables.update(
            self.tables.fold(None, table_events),
            table_events,
            (moment, (), moment),
            time or created,
        )
        is_waiting = table is not None and table.is_open
        reached = drift.columns_at(moment, is_waiting=is_waiting)
        asked = request and digests.fingerprint(
            request, game.options, *header.rules(), header.players, header.users, terms
        )
        change = ChangeRow(
            number=0,
            kind="table" if is_waiting else "created",
            since=0,
            version=game.version,
            time=created,
            result=None if origin.repeats_a_result else header.result(reached["outcome"]),
            request=asked,
            events=as_lines(game.events),
            table_events=events,
        )
        if origin.deal is None:
            origin = origin._replace(deal=deal_of(game.header(), change.lines()))
        columns |= (
            reached | origin.columns() | {"request": request and digests.fingerprint(request)}
        )
        if made := self.writes.create(header, change, columns):
            self.waiting.tell(made[0], Mark(game.version, made[1]))
            return made[0]
        if not (first := request and self.queries.created_with(request)):
            raise StoreError("the database refused the new game")
        if first[1] != asked:
            raise UsageError("that key has already been used for other rules or other players")
        self.db.confirm()
        return first[0]

    def commit(
        self, game_id: str, propose: Propose, command: Command | None = None
    ) -> tuple[int, bool]:
        """Commit a proposal, and give the game's version and whether anything was written.

        The first try uses the game in memory, so the usual move costs one write and no read. If
        another writer got in first, that write doesn't land, and there is a new try. A refusal is
        raised only once the game has been checked against the database. Memory changes only after
        the commit. If the key of `command` has been used before, the first answer is given again.
        """

        def attempt(game: CachedGame) -> tuple[str, Update | Exception | int]:
            try:
                if (proposal := propose(game)) is None:
                    return game.digest, game.log.now.version
                return game.digest, update_for(game, proposal, self.tables)
            except _REFUSALS as refusal:
                return game.digest, refusal

        entry, refused = self.cached(game_id), None
        previous, result = entry.recall(attempt)
        while True:
            if isinstance(result, Update):
                if digest := self.writes.append(game_id, previous, result):
                    entry.keep(previous, partial(result.added_to, digest))
                    self.waiting.tell(game_id, Mark(result.change.version, digest))
                    return result.change.version, True
                refused = previous
            previous, result = entry.read(attempt)
            if command and (first := self.queries.keyed(game_id, command.request)):
                entry.read(partial(command.check_repeats, first[0]))
                result = first[1]
            if isinstance(result, Exception):
                raise result
            if isinstance(result, int):
                self.db.confirm()
                return result, False
            if previous == refused:
                raise StoreError("the database refused the change")

    def amend(self, game_id: str, amend: Amend) -> None:
        """`commit` for a change that needs no rules."""
        refused = None
        while True:
            row, changes = self.queries.game(self.checked(game_id))
            if row.digest == refused:
                raise StoreError("the database refused the change")
            if not changes:
                raise damaged(game_id)
            if (update := amend(row, self.queries.header(game_id), changes)) is None:
                return self.db.confirm()
            if digest := self.writes.append(game_id, row.digest, update):
                return self.waiting.tell(game_id, Mark(update.change.version, digest))
            refused = row.digest

    def delete(self, game_id: str) -> None:
        """Remove a game."""
        if not self.writes.delete(self.checked(game_id)):
            raise unknown_game(game_id)
        self._cache.forget(game_id)
        self.waiting.tell(game_id, None)


_REPOSITORIES: WeakSet[Repository] = WeakSet()


def _after_fork_in_child() -> None:
    for repository in _REPOSITORIES:
        repository.start_afresh()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork_in_child)
