"""Values to and from the text in the store's columns. JSON keeps a NUL out of PostgreSQL's way."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from tablegame._core.moment import Moment
from tablegame._model.events import Outcome
from tablegame._model.plain import Data, from_plain, to_plain
from tablegame._store import chain
from tablegame._store.results import Change, Summary, User, as_datetime

Users = Sequence[User | None]


class Heading(NamedTuple):
    """All that a stored game is besides its changes. Names stand in `players` alone."""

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
        """The digest that shows damage to it."""
        return chain.seal(game_id, self.header, self.players, self.users)

    def seats(self, over: bool) -> list[tuple[int, str, int]]:
        """The seat, user and `finished` columns for each seat that has a user."""
        users = enumerate(json.loads(self.users))
        return [(seat, json.dumps(user), int(over)) for seat, user in users if user is not None]


class Standing(NamedTuple):
    """Where a game stands. `to_move` has a comma on both sides of each seat, for SQL to search."""

    to_move: str
    outcome: str | None

    @classmethod
    def at(cls, moment: Moment) -> "Standing":
        """The standing at a moment."""
        outcome = None if moment.outcome is None else json.dumps(to_plain(moment.outcome))
        return cls(f",{','.join(map(str, moment.to_move))},", outcome)

    def result(self, heading: Heading) -> str | None:
        """What a change keeps of the outcome, for readers that come after the game is deleted."""
        return self.outcome and f"[{self.outcome}, {heading.users}]"


def read_summary(row: Sequence[Any]) -> Summary:
    """A summary from the columns of that name."""
    game_id, ruleset, variants, players, users, created, updated, version, to_move, outcome = row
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
    )


def read_change(row: Sequence[Any]) -> Change:
    """A change from its row's position, game, kind, since, version, time, actor and result."""
    position, game, kind, since, version, time, actor, result = row
    outcome, users = json.loads(result) if result else (None, None)
    by = actor and json.loads(actor)
    ended = outcome and from_plain(outcome, Outcome)
    return Change(
        position, game, kind, since, version, as_datetime(time), by, ended, users and tuple(users)
    )
