"""A leaderboard in the host's own database: `python leaderboard.py STORE site.db [GAME]`."""

import sqlite3
import sys

import tablegame

TABLES = """
CREATE TABLE IF NOT EXISTS leaderboard (user PRIMARY KEY, games INTEGER, wins INTEGER);
CREATE TABLE IF NOT EXISTS bookmark (id INTEGER PRIMARY KEY, position INTEGER);
INSERT OR IGNORE INTO bookmark VALUES (1, 0);
"""
COUNT = """
INSERT INTO leaderboard VALUES (?, 1, ?)
ON CONFLICT (user) DO UPDATE SET games = games + 1, wins = wins + excluded.wins
"""


def is_of(store: tablegame.Store, game_id: str, name: str | None) -> bool:
    """Whether a stored game is of this name, if one is given. Dog isn't Keezen."""
    try:
        return name is None or store.summary(game_id).game_name == name
    except tablegame.UnknownGame:  # it has been deleted
        return False


def catch_up(store: tablegame.Store, site: sqlite3.Connection, name: str | None = None) -> int:
    """Count a page of changes, of all games or of one, and return the position reached.

    The counts and the position commit together, so after a kill no game is counted twice.
    """
    with site:
        site.execute("BEGIN IMMEDIATE")
        position: int = site.execute("SELECT position FROM bookmark").fetchone()[0]
        for change in store.changes(after=position):
            is_a_fork = change.parent is not None
            if (
                change.outcome
                and change.users
                and not is_a_fork
                and is_of(store, change.game, name)
            ):
                winners = {change.users[seat] for seat in change.outcome.winners}
                for user in set(change.users) - {None}:
                    site.execute(COUNT, (user, user in winners))
            position = change.position
        site.execute("UPDATE bookmark SET position = ?", (position,))
    return position


if __name__ == "__main__":
    site = sqlite3.connect(sys.argv[2])
    site.executescript(TABLES)
    with tablegame.open_store(sys.argv[1]) as store:
        while True:
            store.wait_for_changes(catch_up(store, site, *sys.argv[3:]))
