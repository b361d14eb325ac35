"""Working out a change to a game or its table in full, before any of it is written or kept."""

import json
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from tablegame._core.moment import Moment, draw_chance
from tablegame._errors import UsageError
from tablegame._model import limits
from tablegame._model.events import Ended, Event, Moved, TakenBack
from tablegame._seating import clocks
from tablegame._seating.events import TableEvent, fold, write_events
from tablegame._seating.state import Seating, User
from tablegame._store import chain, origins, rows
from tablegame._store.chain import Link
from tablegame._store.live import Known
from tablegame._store.recorder import Update, now
from tablegame._store.rows import Users
from tablegame._store.standing import Standing

_KINDS = {Moved: "moved", Ended: "ended", TakenBack: "taken_back"}


class Entry(NamedTuple):
    """What a writer wants to add: an event of the game, events of its table, or new people."""

    event: Event | None = None
    table_events: Sequence[TableEvent] = ()
    names: Mapping[int, str] = MappingProxyType({})
    users: Users | None = None
    """Each seat's new user. At a table, they follow from its events."""
    by: User | None = None
    request: str | None = None
    time: int | None = None
    """What the table's clocks take as the time, if not the system's."""


class Draft(NamedTuple):
    """An entry with all that follows from it: chance, the clocks, and the rows to write."""

    update: Update
    events: list[Event]
    moment: Moment
    table: Seating | None

    def added_to(self, digest: str, known: Known) -> Known:
        """Add this draft to the game in memory, once it has been committed."""
        known.log.extend(self.events, self.moment)
        known = known.with_heading(self.update.heading or known.heading)
        return known.after(self.update.link, digest, self.table)


def draft(known: Known, entry: Entry) -> Draft:
    """Work out all that follows from an entry. Filling a table's last seat deals its game."""
    before, time = known.log.now, now()
    table_events, heading = list(entry.table_events), known.heading
    table = fold(known.table, table_events)
    was_open = known.table is not None and known.table.is_open and before.outcome is None
    events: list[Event] = []
    after = before
    if entry.event is not None:
        if was_open and not isinstance(entry.event, Ended):
            raise UsageError("the game starts once every seat of its table is taken")
        drawn, after = draw_chance(known.log.after(entry.event), None)
        kind, events = _KINDS[type(entry.event)], [entry.event, *drawn]
        limits.check_room(after.version, is_over=after.outcome is not None)
    elif was_open and table and not table.is_open:
        kind, (events, after) = "created", draw_chance(before, None)
    else:
        kind = "table" if table_events else "renamed"
    if entry.names or table_events:
        users = entry.users if table is None else [place.user for place in table.places]
        heading = heading.with_people(entry.names, users)
    if table is not None:
        timed = clocks.set_clocks(table, before, events, after, entry.time or time)
        table, table_events = fold(table, timed), table_events + timed

    columns: dict[str, object] = {}
    result = None
    if table is not None:
        columns["table_due"] = due = clocks.due(table, after, time)
        if table_events or after.outcome:  # or else its other columns stay as they are
            columns |= rows.table_columns(table, due, is_over=after.outcome is not None)
    if events or kind == "created":
        to_move, outcome, state = Standing.at(after, table)
        columns |= {"version": after.version, "updated": time, "to_move": to_move, "state": state}
        if outcome is not None:
            columns["outcome"], result = outcome, heading.result(outcome)
    link = Link(
        number=known.links,
        kind=kind,
        since=before.version,
        version=after.version,
        time=time,
        author=None if entry.by is None else json.dumps(entry.by),
        result=result,
        request=entry.request,
        events=chain.as_lines(events),
        table_events=write_events(table_events),
    )
    shuffle = origins.first_shuffle(link.lines()) if after.draws > before.draws else None
    update = Update(link, columns, None if heading == known.heading else heading, shuffle)
    return Draft(update, events, after, table)
