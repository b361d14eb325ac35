"""Values to and from the text in the store's columns. JSON escapes NUL, which PostgreSQL bans."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tablegame._core.moment import Moment
from tablegame._data.plain import Data, from_plain, to_plain
from tablegame._model.events import Outcome
from tablegame._seating import clocks
from tablegame._seating.state import Seating, User
from tablegame._store import chain
from tablegame._store.results import Change, Summary, as_datetime

Users = Sequence[User | None]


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


class Standing(NamedTuple):
    """Where a game stands. `to_move` has a comma on both sides of each seat, for SQL to search."""

    to_move: str
    outcome: str | None

    @classmethod
    def at(cls, moment: Moment, table: Seating | None = None) -> "Standing":
        """The standing at a moment. Nobody is to move at a table that is still open."""
        to_move = () if table and table.is_open else moment.to_move
        outcome = None if moment.outcome is None else json.dumps(to_plain(moment.outcome))
        return cls(f",{','.join(map(str, to_move))},", outcome)

    def result(self, heading: Heading) -> str | None:
        """What a change keeps of the outcome, for readers that come after the game is deleted."""
        return self.outcome and f"[{self.outcome}, {heading.users}]"


def table_columns(table: Seating | None, moment: Moment, time: int) -> dict[str, object]:
    """What a summary keeps of its game's table, so that tables are found without a replay."""
    if table is None:
        return {}
    return {
        "table_status": table.status(is_over=moment.outcome is not None),
        "table_due": clocks.due(table, moment, time),
        "table_state": json.dumps(to_plain(table)),
    }


def read_table(row: Sequence[Any]) -> tuple[Summary, Seating | None]:
    """A summary and its table, from a row of the summary's columns and then `table_state`."""
    return read_summary(row[:-1]), row[-1] and from_plain(json.loads(row[-1]), Seating)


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
    """A change from its row's position, game, kind, since, version, time, made_by and result."""
    position, game, kind, since, version, time, made_by, result = row
    outcome, users = json.loads(result) if result else (None, None)
    by = made_by and json.loads(made_by)
    ended = outcome and from_plain(outcome, Outcome)
    return Change(
        position, game, kind, since, version, as_datetime(time), by, ended, users and tuple(users)
    )
