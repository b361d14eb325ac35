"""A table as an app reads it."""

import copy
from collections.abc import Container, Mapping, Sequence
from datetime import datetime, timedelta

import attrs

from tablegame._game import Game
from tablegame._model.events import Outcome
from tablegame._model.results import Result
from tablegame._model.users import User
from tablegame._store.cache import CachedGame
from tablegame._store.results import Summary, as_datetime
from tablegame._tables.committing import seating_of
from tablegame._tables.outages import Outage, extended
from tablegame._tables.seating import Seating, Status


@attrs.frozen
class Seat(Result):
    """A seat at a table. An open seat has `None` for everything.

    Attributes:
        bot: The bot that plays it, from the start or for a user who has handed over.
        deadline: When its user's time is up, if a clock is running for it.
    """

    user: User | None
    name: str | None
    bot: str | None
    deadline: datetime | None


@attrs.frozen
class Table(Result):
    """The people round the stored game that has the same `id`.

    Attributes:
        status: `open` until every seat is taken and accepted, then `playing`, and then `over`.
        seats: Each has a `user`, a `name`, a `bot` and a `deadline`, any of which may be `None`.
        asking: The seat that wants a take-back.
        next: The id of the rematch.
        invited: At a rematch, the seats whose person has yet to accept.
        ruleset: As on a `Summary`, and so are `variants`, `to_move` and `outcome`.
    """

    id: str
    status: Status
    seats: tuple[Seat, ...]
    asking: int | None
    next: str | None
    invited: tuple[int, ...]
    ruleset: str
    variants: tuple[str, ...]
    to_move: tuple[int, ...]
    outcome: Outcome | None


@attrs.frozen
class TakeBack:
    """A `seat`'s request, made at `version`, to go back to the version `to`.

    Attributes:
        waits_for: The seats that have yet to answer. With none, it was granted or refused.
    """

    seat: int
    to: int
    version: int
    agreed: tuple[int, ...]
    waits_for: tuple[int, ...]
    refused_by: int | None


@attrs.frozen
class Snapshot:
    """A `table` and its `game` at one moment. It holds every secret, and is the host's alone.

    `clock`, `on_timeout`, `waits_for_all`, `hints` and `take_backs` are as given to `Tables.open`.

    Attributes:
        revision: Goes up with each change to the table or its game.
        secret: Random text that a table shares with its rematches, to make links from. It is
            `None` for a stored game at which nobody has yet acted, or arrived, through `Tables`.
        is_waiting: Whether a seat is still to be taken or accepted. The game then has no deal.
        absent: The seats whose person has yet to arrive.
        host: The seat of the person who may give others' seats to a bot. With `None`, anybody may.
        replacing: For each seat of an `ask_to_replace`: the seat that asked, and when it happens.
        take_back: The last request for one, until the game moves on.
        stand_ins: The index in `game.events` of each move that a bot made for a person.
    """

    table: Table
    game: Game
    revision: int
    secret: str | None = attrs.field(repr=False)
    is_waiting: bool
    absent: tuple[int, ...]
    host: int | None
    replacing: Mapping[int, tuple[int, datetime]]
    take_back: TakeBack | None
    stand_ins: Container[int]
    clock: timedelta | None
    on_timeout: str
    waits_for_all: bool
    hints: bool
    take_backs: bool


def table_of(table_id: str, table: Seating, game: Game | Summary) -> Table:
    """What an app is told of a table."""
    deadlines = {seat: as_datetime(end) for seat, end in table.deadlines().items()}
    seats = [
        Seat(place.user, None if place.is_open else name, place.bot, deadlines.get(seat))
        for seat, (name, place) in enumerate(zip(game.players, table.places, strict=True))
    ]
    request, status = table.request_at(game.version), table.status(is_over=bool(game.outcome))
    people = tuple(seats), request.seat if request else None, table.next, table.invited()
    return Table(table_id, status, *people, game.ruleset, game.variants, game.to_move, game.outcome)


def snapshot_of(table_id: str, outages: Sequence[Outage], cached: CachedGame) -> Snapshot:
    """A copy of all that is cached of a table."""
    table, game = extended(seating_of(cached), outages), copy.copy(cached.as_game())
    terms = table.terms
    return Snapshot(
        table=table_of(table_id, table, game),
        game=game,
        revision=cached.revision,
        secret=terms.secret if cached.table else None,
        is_waiting=table.is_open,
        absent=tuple(
            s for s, place in enumerate(table.places) if not (place.has_come or place.bot)
        ),
        host=table.host,
        replacing={s: (one.by, as_datetime(one.until)) for s, one in table.notices().items()},
        take_back=_take_back(table, game.version),
        stand_ins=frozenset(cached.stand_ins),
        clock=None if terms.clock is None else timedelta(microseconds=terms.clock),
        on_timeout=terms.on_timeout,
        waits_for_all=terms.waits_for_all,
        hints=terms.hints,
        take_backs=terms.take_backs,
    )


def _take_back(table: Seating, version: int) -> TakeBack | None:
    if (asked := table.request) is None:
        return None
    waits_for = () if asked.refused_by is not None else tuple(table.yet_to_agree(asked))
    is_granted = asked.refused_by is None and not waits_for
    if version != asked.version + is_granted:
        return None
    return TakeBack(asked.seat, asked.to, asked.version, asked.agreed, waits_for, asked.refused_by)
