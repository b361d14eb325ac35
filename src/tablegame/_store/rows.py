"""The store's rows, and the values in them. Text is JSON, which escapes PostgreSQL's banned NUL."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from tablegame._data.plain import Data
from tablegame._data.typed import InvalidData, from_plain
from tablegame._model.events import Ended, Event, Outcome
from tablegame._model.users import User
from tablegame._store.results import Change, Summary, as_datetime

Users = Sequence[User | None]

DAMAGE = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    OverflowError,
    RecursionError,
    InvalidData,
)
"""What a damaged value can raise on being read."""

NOBODY = ",,"
"""The `to_move` of a game in which no seat is to move, or none is known to be."""


class HeaderRow(NamedTuple):
    """A game's header without its names, and then its names and its users."""

    header: str
    players: str
    users: str

    @classmethod
    def of(cls, header: Data, users: Users) -> "HeaderRow":
        """The row for a `Game.header()`."""
        nameless = {key: value for key, value in header.items() if key != "players"}
        return cls(*map(json.dumps, (nameless, header["players"], list(users))))

    def with_people(self, names: Mapping[int, str], users: Users | None) -> "HeaderRow":
        """A copy with new names for some seats, and with these users if any are given."""
        players = [names.get(seat, name) for seat, name in enumerate(json.loads(self.players))]
        seated = self.users if users is None else json.dumps(list(users))
        return HeaderRow(self.header, json.dumps(players), seated)

    def rules(self) -> tuple[str, str]:
        """The summary's `ruleset` and `variants`."""
        header = json.loads(self.header)
        variants = [variant["name"] for variant in header["variants"]]
        return json.dumps(header["ruleset"]["name"]), json.dumps(variants)

    def seats(self) -> list[tuple[int, str]]:
        """Each seat that has a user, with that user as JSON."""
        users = enumerate(json.loads(self.users))
        return [(seat, json.dumps(user)) for seat, user in users if user is not None]

    def result(self, outcome: str | None) -> str | None:
        """What a change keeps of an outcome, for readers that come after the game is deleted."""
        return outcome and f"[{outcome}, {self.users}]"


class GameRow(NamedTuple):
    """Where a game stands, from its summary. `drift.py` and `origins.py` explain the columns."""

    id: str
    players: str
    users: str
    version: int
    digest: str
    to_move: str
    outcome: str | None
    state: bytes | None
    family: str | None
    copy_of: str | None


class ChangeRow(NamedTuple):
    """One change of one game. `number` counts them from 0, and `time` is in microseconds."""

    number: int
    kind: str
    since: int
    version: int
    time: int
    author: str | None = None
    result: str | None = None
    request: str | None = None
    events: str = ""
    table_events: str | None = None

    def lines(self) -> list[str]:
        """Its events as replay takes them."""
        if '"' not in self.events:
            return self.events.split("\n") if self.events else []
        return [json.loads(e) if e.startswith('"') else e for e in self.events.split("\n")]


def as_lines(events: Sequence[Event]) -> str:
    """Events as text, a line for each. An ending is quoted, as its reason may be any text."""
    return "\n".join([json.dumps(str(e)) if isinstance(e, Ended) else str(e) for e in events])


def read_seats(to_move: str) -> tuple[int, ...]:
    """The seats in a summary's `to_move`."""
    return tuple([int(seat) for seat in to_move.split(",") if seat])


def read_summary(row: Sequence[Any], game_name: Callable[[str, Sequence[str]], str]) -> Summary:
    """A summary from a row of `tablegame_summaries`."""
    game_id, ruleset, variants, players, users, created, updated, version, *rest = row
    to_move, outcome, parent = rest
    ruleset, variants = json.loads(ruleset), tuple(json.loads(variants))
    return Summary(
        id=game_id,
        game_name=game_name(ruleset, variants),
        ruleset=ruleset,
        variants=variants,
        players=tuple(json.loads(players)),
        users=tuple(json.loads(users)),
        version=int(version),
        to_move=read_seats(to_move),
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
