"""Schema 1 had two tables, of games and of commits. Its games are written anew."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from tablegame._model.errors import TablegameError
from tablegame._store import digests, drift
from tablegame._store.cache import opened_by, replay
from tablegame._store.database import Transaction
from tablegame._store.migrations.columns import padded
from tablegame._store.results import now
from tablegame._store.rows import DAMAGE, NOBODY, ChangeRow, HeaderRow
from tablegame._store.schema import TABLES

_GAMES_AT_ONCE = 100


def move_games(writing: Transaction, plugins: tuple[object, ...]) -> None:
    """Move the games into today's tables in the same database."""
    # Renaming waits for the old release's processes to finish their writes, and stops any more.
    writing.run("ALTER TABLE tablegame_commits RENAME TO tablegame_old_commits")
    writing.run("ALTER TABLE tablegame_games RENAME TO tablegame_old_games")
    copy_games(writing, "tablegame_old", writing, plugins)
    writing.run("DROP TABLE tablegame_old_commits")
    writing.run("DROP TABLE tablegame_old_games")


def copy_games(
    reading: Transaction, prefix: str, writing: Transaction, plugins: tuple[object, ...]
) -> None:
    """Write the games, whose two tables have this prefix, as rows of today's tables."""
    position, started = 0, now()
    for games in _old_games(reading, prefix):
        rows: dict[str, list[Sequence[object]]] = {table: [] for table in TABLES}
        for game_id, text, commits in games:
            (header, rules), created = _header(text), _created(game_id, started)
            changes = _changes(commits, created)
            to_move, outcome = _reached(header, changes, plugins)
            changes[-1] = changes[-1]._replace(result=header.result(outcome))
            digest = digests.first_digest(game_id, header)
            for change in changes:
                position = max(position + 1, created)
                digest = digests.digest_after(digest, [change])
                rows["tablegame_changes"].append((position, game_id, *change[:-1], digest))
            rows["tablegame_headers"].append(
                (game_id, digests.seal(game_id, header), header.header)
            )
            # When its last move was made isn't known, and no time-out should fire for the upgrade.
            times = created, created if outcome else started
            stands = changes[-1].version, to_move, outcome, digest, None
            rows["tablegame_summaries"].append((game_id, *rules, *header[1:], *times, *stands))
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


def _header(text: str) -> tuple[HeaderRow, tuple[str, str]]:
    """A header with its ruleset and variants. One that can't be read is kept as it is."""
    with suppress(*DAMAGE):
        fields = json.loads(text)
        header = HeaderRow.of(fields, [None] * len(fields["players"]))
        return header, header.rules()
    return HeaderRow(text, "[]", "[]"), ('""', "[]")


def _created(game_id: str, otherwise: int) -> int:
    """When a game was created. In schema 1, an id starts with that time."""
    with suppress(*DAMAGE):
        return int(game_id[: -digests.RANDOM_PART], 16)
    return otherwise


def _changes(commits: list[Any], time: int) -> list[ChangeRow]:
    """A first commit without a key is taken as the events that the game was created with."""
    if not commits or commits[0][0] != 0 or commits[0][3] is not None:
        commits = [(0, 0, "", None), *commits]
    changes = []
    for number, (since, version, events, request) in enumerate(commits):
        kind = "created" if not number else "ended" if str(events).startswith('"') else "moved"
        changes.append(ChangeRow(number, kind, since, version, time, None, None, request, events))
    return changes


def _reached(
    header: HeaderRow, changes: list[ChangeRow], plugins: tuple[object, ...]
) -> tuple[str, str | None]:
    """A game's `to_move` and `outcome`, if this process can replay it."""
    with suppress(TablegameError, *DAMAGE):
        replay(log := opened_by(header, plugins)[1], changes)
        reached = drift.columns_at(log.now)
        return reached["to_move"], reached["outcome"]
    return NOBODY, None
