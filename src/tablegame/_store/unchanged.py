"""Opening a store only to read it, for the commands that copy and check it."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory

from tablegame._plugins.discovery import PluginFinder
from tablegame._store import migration
from tablegame._store.copying import copy_all
from tablegame._store.location import connect
from tablegame._store.schema import SCHEMA, check_schema
from tablegame._store.store import Location, Store, ledger_of, open_store


@contextmanager
def opened_unchanged(location: Location, plugins: Iterable[object]) -> Iterator[Store]:
    """A store to read, which may be in use by an older release. Nothing in it is changed.

    A store of an older schema is copied to a temporary file, and only the copy is migrated.
    """
    extras = PluginFinder(plugins).extras
    with closing(connect(location, read_only=True)) as db:
        check_schema(found := migration.schema_of(db) or 0, db.name)
        if found == SCHEMA:
            yield Store(db, extras, 1)
            return
        with (
            TemporaryDirectory() as folder,
            open_store(f"{folder}/copy.db", plugins=extras) as copy,
        ):
            copy_all(db, ledger_of(copy).db, extras)
            yield copy
