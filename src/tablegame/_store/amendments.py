"""Changes that need no rules, and so also work on a game whose plugin is missing or has changed."""

import json
from collections.abc import Mapping, Sequence

from tablegame._core import admission
from tablegame._model.events import Ended
from tablegame._seating import clocks
from tablegame._seating.events import TableEvent, fold, write_events
from tablegame._seating.names import check_unique, other_names
from tablegame._store import chain, rows
from tablegame._store.chain import Link
from tablegame._store.ledger import Ledger
from tablegame._store.live import damaged
from tablegame._store.queries import Head
from tablegame._store.recorder import Update, now
from tablegame._store.rows import Users
from tablegame._store.standing import Standing
from tablegame._store.wishes import Wish, check_version


def rename(ledger: Ledger, game_id: str, seat: int, name: str) -> None:
    """Give a seat a name that no other seat has."""

    def renaming(head: Head) -> Update:
        names = names_in(game_id, head)
        number = admission.check_seat_among(len(names), seat)
        check_unique(name, other_names(names, head.table, number))
        return with_people(head, {number: name})

    ledger.amend(game_id, renaming)


def end(ledger: Ledger, game_id: str, reason: str, wish: Wish) -> int:
    """End a game with no winner, and give the new version."""
    version = 0

    def ending(head: Head) -> Update | None:
        nonlocal version
        event = admission.checked_ending(reason, (), len(names_in(game_id, head)))
        if wish.request and (first := ledger.queries.keyed(game_id, wish.request)):
            if json.loads(head.standing.outcome or "{}").get("reason") != reason:
                raise wish.used_key()
            version = first[1]
            return None
        check_version(wish.expected_version, head.version)
        if head.standing.outcome is not None:
            raise admission.game_over()
        if head.standing == Standing() and head.table is None:  # migrated without its plugin
            raise damaged(game_id, "its plugin is needed to tell whether it is over already")
        version = head.version + 1
        return _ended(head, event, wish.request)

    ledger.amend(game_id, ending)
    return version


def names_in(game_id: str, head: Head) -> list[str]:
    """A game's names. A damaged heading is refused, as writing it again would hide that."""
    if head.heading.seal(game_id) != head.seal:
        raise damaged(game_id)
    return list(json.loads(head.heading.players))


def with_people(
    head: Head,
    names: Mapping[int, str],
    users: Users | None = None,
    events: Sequence[TableEvent] = (),
) -> Update:
    """The update that gives a game other names or users, with any events of its table."""
    kind, columns = "renamed", dict[str, object]()
    if events and (table := fold(head.table, events)):
        bots = [seat for seat, place in enumerate(table.places) if place.bot]
        is_a_bots_turn = any(f",{seat}," in head.standing.to_move for seat in bots)
        due = clocks.AT_ONCE if is_a_bots_turn else head.table_due
        kind, columns = "table", rows.table_columns(table, due, is_over=bool(head.standing.outcome))
    link = Link(head.links, kind, head.version, head.version, now())
    link = link._replace(table_events=write_events(events))
    return Update(link, columns, head.heading.with_people(names, users))


def _ended(head: Head, event: Ended, request: str | None) -> Update:
    standing = head.standing.ended(event.reason, len(json.loads(head.heading.players)))
    time, version = now(), head.version + 1
    columns = standing._asdict() | {"version": version, "updated": time, "unsummarised": None}
    stopped = clocks.stop_clocks(head.table) if head.table else []
    if table := fold(head.table, stopped):
        columns |= rows.table_columns(table, None, is_over=True)
    link = Link(
        number=head.links,
        kind="ended",
        since=head.version,
        version=version,
        time=time,
        result=head.heading.result(standing.outcome),
        request=request,
        events=chain.as_lines([event]),
        table_events=write_events(stopped),
    )
    return Update(link, columns)
