"""Working out a change to a game or its table in full, before any of it is written or kept."""

import json
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from tablegame._core.moment import Moment, draw_chance
from tablegame._core.take_backs import with_shuffles
from tablegame._data.plain import as_json
from tablegame._model import limits
from tablegame._model.errors import UsageError
from tablegame._model.events import Ended, Event, Moved, TakenBack
from tablegame._model.users import User
from tablegame._store import drift, origins
from tablegame._store.cache import CachedGame
from tablegame._store.results import now
from tablegame._store.rows import NOBODY, ChangeRow, HeaderRow, Users, as_lines
from tablegame._store.table_rules import Seating, TableRules, TableUpdate

_KINDS = {Moved: "moved", Ended: "ended", TakenBack: "taken_back"}


class Proposal(NamedTuple):
    """What a writer wants to add: an event of the game, events of its table, or new people."""

    event: Event | None = None
    table_events: Sequence[object] = ()
    names: Mapping[int, str] = MappingProxyType({})
    users: Users | None = None
    """Each seat's new user. At a table, they follow from its events."""
    by: User | None = None
    request: str | None = None
    time: int | None = None
    """What the table's clocks take as the time, if not the system's."""


class Update(NamedTuple):
    """A change, with the columns of the summary that it sets and any new names or users."""

    change: ChangeRow
    columns: Mapping[str, object]
    header: HeaderRow | None = None
    shuffle: str | None = None
    """The fingerprint of a shuffle among its events. A game's first one becomes its `deal`."""
    in_memory: tuple[Sequence[Event], Moment, Seating] | None = None
    """For the cache: the events, and the moment and the table that they lead to."""
    rewritten: Sequence[ChangeRow] = ()
    """Earlier changes, with a user taken out."""
    rewritten_digest: str | None = None
    """The digest that the game's earlier changes then have."""

    def added_to(self, digest: str, game: CachedGame) -> CachedGame:
        """Add this update to the game in memory, once it has been committed."""
        assert self.in_memory is not None
        events, moment, table = self.in_memory
        game.log.extend(events, moment)
        return game.with_header(self.header or game.header).after([self.change], digest, table)


def update_for(game: CachedGame, proposal: Proposal, tables: TableRules) -> Update:
    """Work out all that follows from a proposal. Filling a table's last seat deals its game."""
    before, time, header = game.log.now, now(), game.header
    table = tables.fold(game.table, proposal.table_events)
    was_open = game.is_waiting and before.outcome is None
    events: list[Event] = []
    after = before
    if (event := proposal.event) is not None:
        if was_open and not isinstance(event, Ended):
            raise UsageError("the game starts once every seat of its table is taken")
        if type(event) is TakenBack:
            event = with_shuffles(game.log, event, None)
        drawn, after = draw_chance(game.log.after(event), None)
        kind, events = _KINDS[type(event)], [event, *drawn]
        limits.check_room(after.version, is_over=after.outcome is not None)
    elif was_open and not table.is_open:
        kind, (events, after) = "created", draw_chance(before, None)
    else:
        kind = "table" if proposal.table_events else "renamed"
    if proposal.names or proposal.table_events:
        header = header.with_people(proposal.names, table.users if table else proposal.users)
    table, table_events, columns = tables.update(
        table, proposal.table_events, (before, events, after), proposal.time or time
    )
    result = None
    if events or kind == "created":
        reached = drift.columns_at(after)
        columns |= reached | {"version": after.version, "updated": time}
        result = header.result(reached["outcome"])
    change = ChangeRow(
        number=game.revision,
        kind=kind,
        since=before.version,
        version=after.version,
        time=time,
        author=None if proposal.by is None else json.dumps(proposal.by),
        result=result,
        request=proposal.request,
        events=as_lines(events),
        table_events=table_events,
    )
    shuffle = origins.first_shuffle(change.lines()) if after.draws > before.draws else None
    new_header = None if header == game.header else header
    return Update(change, columns, new_header, shuffle, (events, after, table))


def following(last: ChangeRow, kind: str) -> ChangeRow:
    """The change that comes after `last`, as yet with no events."""
    return ChangeRow(last.number + 1, kind, last.version, last.version, now())


def ending_without_rules(
    header: HeaderRow, last: ChangeRow, event: Ended, request: str | None, table: TableUpdate
) -> Update:
    """The update that ends a game whose rules are missing or have changed."""
    outcome = as_json(drift.unscored(event.reason, len(json.loads(header.players))))
    change = following(last, "ended")._replace(
        version=last.version + 1,
        result=header.result(outcome),
        request=request,
        events=as_lines([event]),
        table_events=table.events,
    )
    columns = {"to_move": NOBODY, "outcome": outcome, "unsummarised": None}
    return Update(
        change, table.columns | columns | {"version": change.version, "updated": change.time}
    )
