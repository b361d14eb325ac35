"""Values to and from the text in the store's columns. JSON escapes NUL, which PostgreSQL bans."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tablegame._data.plain import Data, as_json, from_plain
from tablegame._model.events import Outcome
from tablegame._seating.state import Seating, User
from tablegame._store import chain
from tablegame._store.results import Change, Summary, as_datetime

Users = Sequence[User | None]

INVITING = "inviting"
"""The `table_status` of an open table that has no seat for a stranger: a rematch that waits."""


class Heading(NamedTuple):
    """A stored game's header, rules and people, each as JSON. Only `players` holds the names."""

    header: str
    ruleset: str
    variants: str
    players: str
    users: str

    @classmethod
    def of(cls, header: Data, users: Users) -> "Heading":
        """The heading for a `Game.header()`."""
        nameless = {key: value for key, value in header.items() if key != "players"}
        variants = [variant["name"] for variant in header["variants"]]
        parts = nameless, header["ruleset"]["name"], variants, header["players"], list(users)
        return cls(*map(json.dumps, parts))

    def seal(self, game_id: str) -> str:
        """The heading's digest, which reveals damage."""
        return chain.seal(game_id, self.header, self.players, self.users)

    def with_people(self, names: Mapping[int, str], users: Users | None) -> "Heading":
        """A copy with new names for some seats, and with these users if any are given."""
        players = [names.get(seat, name) for seat, name in enumerate(json.loads(self.players))]
        seated = self.users if users is None else json.dumps(list(users))
        return self._replace(players=json.dumps(players), users=seated)

    def seats(self, over: bool) -> list[tuple[int, str, int]]:
        """The seat, user and `finished` columns for each seat that has a user."""
        users = enumerate(json.loads(self.users))
        return [(seat, json.dumps(user), int(over)) for seat, user in users if user is not None]

    def result(self, outcome: str | None) -> str | None:
        """What a change keeps of an outcome, for readers that come after the game is deleted."""
        return outcome and f"[{outcome}, {self.users}]"


def table_columns(table: Seating, due: int | None, *, is_over: bool) -> dict[str, object]:
    """What a summary keeps of its game's table, so that tables are found without a replay."""
    status = table.status(is_over=is_over)
    is_inviting = status == "open" and not any(place.is_open for place in table.places)
    return {
        "table_status": INVITING if is_inviting else status,
        "table_due": due,
        "table_state": as_json(table),
    }


def read_table(row: Sequence[Any]) -> tuple[Summary, Seating | None]:
    """A summary and its table, from a row of the summary's columns and then `table_state`."""
    return read_summary(row[:-1]), read_seating(row[-1])


def read_seating(text: str | None) -> Seating | None:
    """The table in a summary's `table_state`."""
    return from_plain(json.loads(text), Seating) if text else None


def read_summary(row: Sequence[Any]) -> Summary:
    """A summary from a row of `tablegame_summaries`."""
    game_id, ruleset, variants, players, users, created, updated, version, *rest = row
    to_move, outcome, parent = rest
    return Summary(
        id=game_id,
        ruleset=json.loads(ruleset),
        variants=tuple(json.loads(variants)),
        players=tuple(json.loads(players)),
        users=tuple(json.loads(users)),
        version=int(version),
        to_move=tuple([int(seat) for seat in to_move.split(",") if seat]),
        outcome=outcome and from_plain(json.loads(outcome), Outcome),
        created=as_datetime(created),
        updated=as_datetime(updated),
        parent=parent,
    )


def read_change(row: Sequence[Any]) -> Change:
    """A change from some of the columns of `tablegame_changes`."""
    position, game, kind, since, version, time, author, result, parent = row
    outcome, users = json.loads(result) if result else (None, None)
    by = author and json.loads(author)
    ended = outcome and from_plain(outcome, Outcome)
    seated = users and tuple(users)
    return Change(
        position, game, kind, since, version, as_datetime(time), by, ended, seated, parent
    )
