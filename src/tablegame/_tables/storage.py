"""Opening a store, with the rules by which it keeps tables."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from tablegame._core.moment import Moment
from tablegame._data.plain import as_index
from tablegame._model.errors import UsageError
from tablegame._model.events import Event
from tablegame._model.names import check_unique
from tablegame._plugins.discovery import PluginFinder
from tablegame._store import migrations
from tablegame._store.copying import unchanged_database
from tablegame._store.location import connect
from tablegame._store.repository import Repository
from tablegame._store.store import Location, Store
from tablegame._store.table_rules import TableUpdate
from tablegame._tables import clocks, notices
from tablegame._tables.columns import columns_of, read_seating
from tablegame._tables.events import TableEvent, Timed, fold, read_events, write_events
from tablegame._tables.forgetting import forget
from tablegame._tables.seating import Clock, Seating, other_names
from tablegame._words.wording import brief


def open_store(location: Location, *, plugins: Iterable[object] = (), cache: int = 2048) -> Store:
    """Open a store, creating it or bringing it up to date if need be. Raises `StoreError`.

    Args:
        location: A SQLite file, `":memory:"`, or a PostgreSQL address.
        plugins: Plugin modules or objects that aren't installed.
        cache: How many games to keep in memory between moves.
    """
    if as_index(cache) < 1:
        raise UsageError(f"cache is a number of games, at least 1, not {brief(cache)}")
    extras, db = PluginFinder(plugins).extras, connect(location)
    try:
        migrations.prepare(db, extras)
    except BaseException:
        db.close()
        raise
    return Store(Repository(db, extras, _TableRules(), as_index(cache)))


@contextmanager
def opened_unchanged(location: Location, plugins: tuple[object, ...]) -> Iterator[Store]:
    """A store only to read. One of an older schema isn't migrated, as its site may be running."""
    with unchanged_database(location, plugins) as db:
        yield Store(Repository(db, plugins, _TableRules(), 1))


class _TableRules:
    """See `_store.table_rules.TableRules`."""

    read_events = staticmethod(read_events)
    fold = staticmethod(fold)
    forget = staticmethod(forget)

    def update(
        self,
        table: Seating | None,
        table_events: Sequence[TableEvent],
        change: tuple[Moment, Sequence[Event], Moment],
        time: int,
    ) -> TableUpdate:
        if table is None:
            return TableUpdate(None, None, {})
        _, made, after = change
        timed = clocks.set_clocks(table, *change, time) + notices.lapsed(table, made, after)
        table, events = fold(table, timed) or table, [*table_events, *timed]
        columns: dict[str, object] = {"table_due": clocks.due(table, after, time)}
        if events or after.outcome:
            columns |= columns_of(table, is_over=after.outcome is not None)
        return TableUpdate(table, write_events(events), columns)

    def stop(self, state: str | None) -> TableUpdate:
        if (table := read_seating(state)) is None:
            return TableUpdate(None, None, {})
        events = [Timed((Clock(),) * len(table.places))]
        columns = columns_of(fold(table, events) or table, is_over=True)
        return TableUpdate(None, write_events(events), columns | {"table_due": None})

    def check_rename(self, state: str | None, names: Sequence[str], seat: int, name: str) -> None:
        check_unique(name, other_names(names, read_seating(state), seat))
