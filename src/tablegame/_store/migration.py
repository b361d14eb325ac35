"""Making a store's tables on opening, or bringing those of an older schema up to date."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from tablegame._errors import TablegameError
from tablegame._plugins.discovery import PluginFinder
from tablegame._store import chain, old_origins
from tablegame._store.chain import Link
from tablegame._store.database import Database, Transaction
from tablegame._store.live import LiveGame, opened_by, replay
from tablegame._store.queries import DAMAGE, Queries
from tablegame._store.recorder import Recorder, now
from tablegame._store.rows import Heading
from tablegame._store.schema import SCHEMA, TABLES, check_schema, padded
from tablegame._store.standing import Standing

_GAMES_AT_ONCE = 100

# Earlier releases kept a table in its game's `meta`. It gets its own events when it is next used.
_LIST_OLD_TABLES = """
UPDATE tablegame_summaries SET
    table_status = CASE WHEN outcome IS NULL THEN 'playing' ELSE 'over' END,
    table_due = CASE WHEN outcome IS NULL THEN 0 END
WHERE id IN (SELECT id FROM tablegame_headers WHERE header LIKE ?)
"""


def schema_of(db: Database) -> int | None:
    """A database's schema, or `None` if it has no store. One that we don't know is refused."""
    with db.transaction(writing=False) as reading:
        found = db.schema(reading)
    if found is not None:
        check_schema(found, db.name)
    return found


def prepare(db: Database, plugins: tuple[object, ...]) -> None:
    """Create or migrate the tables.

    It takes one transaction, so only one of several racing openers does the work, and a kill leaves
    the store as it was.
    """
    if schema_of(db) != SCHEMA:
        with db.transaction(writing=True) as writing:
            if (found := db.schema(writing) or 0) < SCHEMA:
                _migrate(db, writing, found, plugins)
    _summarise(db, plugins)


def _migrate(db: Database, writing: Transaction, found: int, plugins: tuple[object, ...]) -> None:
    for statement in db.tables(found):
        writing.run(statement)
    if found == 1:
        # Renaming waits for the old release's processes to finish their writes, and stops any more.
        writing.run("ALTER TABLE tablegame_commits RENAME TO tablegame_old_commits")
        writing.run("ALTER TABLE tablegame_games RENAME TO tablegame_old_games")
        from_schema_1(writing, "tablegame_old", writing, plugins)
        writing.run("DROP TABLE tablegame_old_commits")
        writing.run("DROP TABLE tablegame_old_games")
    if found:
        fill_new_columns(writing, found)


def fill_new_columns(writing: Transaction, found: int) -> None:
    """Give the rows that come from schema `found` what the later schemas keep."""
    if found < 3:
        writing.run(_LIST_OLD_TABLES, ['%"meta": {%"seats": "%'])
    if found < 4:
        old_origins.fill_in(writing)
        writing.run("UPDATE tablegame_summaries SET unsummarised = 1 WHERE outcome IS NULL")


def from_schema_1(
    reading: Transaction, prefix: str, writing: Transaction, plugins: tuple[object, ...]
) -> None:
    """Write the games of schema 1, whose two tables have this prefix, as rows of today's tables."""
    position, started = 0, now()
    for games in _old_games(reading, prefix):
        rows: dict[str, list[Sequence[object]]] = {table: [] for table in TABLES}
        for game_id, header, commits in games:
            heading, created = _heading(header), _created(game_id, started)
            links = _links(commits, created)
            standing = _standing(heading, links, plugins)
            links[-1] = links[-1]._replace(result=standing and heading.result(standing.outcome))
            digest = chain.first_digest(game_id, heading.header)
            for link in links:
                position, digest = max(position + 1, created), chain.next_digest(digest, link)
                rows["tablegame_changes"].append((position, game_id, *link[:-1], digest))
            rows["tablegame_headers"].append((game_id, heading.seal(game_id), heading.header))
            # When its last move was made isn't known, and no time-out should fire for the upgrade.
            times = created, created if standing and standing.outcome else started
            to_move, outcome, *_ = standing or Standing()
            stands = links[-1].version, to_move, outcome, digest, None
            rows["tablegame_summaries"].append((game_id, *heading[1:], *times, *stands))
        for table, some in rows.items():
            writing.insert(table, padded(table, some, 2))


def _old_games(transaction: Transaction, prefix: str) -> Iterator[list[tuple[str, str, list[Any]]]]:
    after = ""
    sql = f"SELECT id, header FROM {prefix}_games WHERE id > ? ORDER BY id LIMIT ?"
    while games := transaction.run(sql, (after, _GAMES_AT_ONCE)):
        commits = transaction.run(
            f"SELECT game, since, version, events, request FROM {prefix}_commits"
            " WHERE game > ? AND game <= ? ORDER BY game, since",
            (after, games[-1][0]),
        )
        by_game = {
            game: [row[1:] for row in rows] for game, rows in groupby(commits, lambda r: r[0])
        }
        yield [(game_id, header, by_game.get(game_id, [])) for game_id, header in games]
        after = games[-1][0]


def _heading(text: str) -> Heading:
    """A header that can't be read is kept as it is."""
    with suppress(*DAMAGE):
        header = json.loads(text)
        return Heading.of(header, [None] * len(header["players"]))
    return Heading(text, '""', "[]", "[]", "[]")


def _created(game_id: str, otherwise: int) -> int:
    """When a game was created. In schema 1, an id starts with that time."""
    with suppress(*DAMAGE):
        return int(game_id[: -chain.RANDOM_PART], 16)
    return otherwise


def _links(commits: list[Any], time: int) -> list[Link]:
    """A first commit without a key is taken as the events that the game was created with."""
    if not commits or commits[0][0] != 0 or commits[0][3] is not None:
        commits = [(0, 0, "", None), *commits]
    links = []
    for number, (since, version, events, request) in enumerate(commits):
        kind = "created" if not number else "ended" if str(events).startswith('"') else "moved"
        links.append(Link(number, kind, since, version, time, None, None, request, events))
    return links


def _standing(heading: Heading, links: list[Link], plugins: tuple[object, ...]) -> Standing | None:
    """A game's standing, found by replay, or `None` if this process can't replay it."""
    with suppress(TablegameError, *DAMAGE):
        log = opened_by(heading, plugins)[1]
        replay(log, links)
        return Standing.at(log.now)
    return None


def _summarise(db: Database, plugins: tuple[object, ...]) -> None:
    """Complete the standings of migrated games, as far as this process has their plugins."""
    finder, queries = PluginFinder(plugins), Queries(db)
    for game_id, needed in queries.unsummarised():
        if all(name in finder for name in needed):
            with suppress(TablegameError):
                known = LiveGame(queries, game_id, plugins).read(lambda known: known)
                standing, version = Standing.at(known.log.now, known.table), known.log.now.version
                result = known.heading.result(standing.outcome)
                link = Link(known.links, "ended", version, version, now(), result=result)
                Recorder(db).summarise(game_id, known.digest, link, standing)
