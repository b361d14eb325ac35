"""Removing a person from a store. Each game takes one write, so a retry finishes the work."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tablegame._core.bot_needs import PLAYS_ANYTHING, usual_bot_for
from tablegame._errors import PluginError, StoreError, UnknownGame
from tablegame._model.events import Ended
from tablegame._seating.events import (
    Forgotten,
    Left,
    TableEvent,
    read_events,
    without_user,
    write_events,
)
from tablegame._seating.names import nobodys_name, other_names
from tablegame._seating.state import RESIGNATION, STAND_IN, User
from tablegame._store import amendments, chain
from tablegame._store.chain import Link
from tablegame._store.drafts import Entry, draft
from tablegame._store.ledger import Ledger
from tablegame._store.live import CannotReplay, Known, damaged
from tablegame._store.queries import DAMAGE, Head
from tablegame._store.recorder import Rewrite, Update


def forget(ledger: Ledger, user: User) -> None:
    """Take a user out of every game. Damaged games are named once the others are done."""
    queries, failures = ledger.queries, set[str]()
    games = {game for game, link in queries.changes_that_may_name(user) if _names(link, user)}
    # Meanwhile a fork or a rematch may seat the user again.
    while games := games.union(queries.games_of(user)).difference(failures):
        while games:
            try:
                _forget_in(ledger, game_id := games.pop(), user)
            except CannotReplay:
                failures.add(game_id)
    ledger.db.confirm()
    if failures:
        raise StoreError(
            f"the user is still in the damaged games {', '.join(sorted(failures))}:"
            " delete those, and forget the user again"
        )


def _forget_in(ledger: Ledger, game_id: str, user: User) -> None:
    try:
        ledger.amend(game_id, partial(_forgetting, ledger, game_id, user))
    except UnknownGame:
        links = [link for link in ledger.queries.links(game_id) if _names(link, user)]
        ledger.recorder.rewrite_deleted(game_id, [_without(link, user) for link in links])


def _forgetting(ledger: Ledger, game_id: str, user: User, head: Head) -> Update:
    entry = _departure(amendments.names_in(game_id, head), head, user)
    first = chain.first_digest(game_id, head.heading.header)
    old = ledger.queries.links(game_id)[: head.links]
    # If the game has moved on since `head`, the write won't land, and is worked out again.
    is_whole = chain.digest_after(first, old) == head.digest
    if not is_whole and ledger.queries.head(game_id) == head:
        raise damaged(game_id)
    new = [_without(link, user, list(entry.names)) for link in old]
    changed = [link for link, was in zip(new, old, strict=True) if link != was]
    update = amendments.with_people(head, entry.names, entry.users, entry.table_events)
    if entry.names and head.standing.outcome is None and not (head.table and head.table.is_open):
        with suppress(CannotReplay, PluginError):
            update = ledger.live(game_id).read(partial(_in_play, entry)) or update
    return update._replace(rewrite=Rewrite(changed, chain.digest_after(first, new)))


def _departure(names: list[str], head: Head, user: User) -> Entry:
    """What a user's going changes, as far as that is known without the rules."""
    table, users = head.table, json.loads(head.heading.users)
    seats = [seat for seat, seated in enumerate(users) if seated == user]
    events: list[TableEvent] = []
    if table is not None:
        bot = None if head.standing.outcome else PLAYS_ANYTHING
        events = [Left(seat) if table.is_open else Forgotten(seat, bot) for seat in seats]
    return Entry(
        table_events=events,
        names={seat: nobodys_name(seat, other_names(names, table, seat)) for seat in seats},
        users=[None if seated == user else seated for seated in users],
    )


def _in_play(entry: Entry, known: Known) -> Update | None:
    """The usual bot takes over. With no table, or where time-outs forfeit, the seat forfeits."""
    moment, table, seats = known.log.now, known.table, list(entry.names)
    if moment.outcome is not None:
        return None
    with moment.rules.hooks.blaming():
        playing = tuple(seat for seat in seats if not moment.state.is_out_of_game(seat))
    forfeits = bool(playing) and (table is None or table.terms.on_timeout == "forfeit")
    bot = None if forfeits else usual_bot_for(moment.rules)
    events = [] if table is None else [Forgotten(seat, bot) for seat in seats]
    ending = Ended(str(RESIGNATION), playing) if forfeits else None
    return draft(known, entry._replace(event=ending, table_events=events)).update


def _names(link: Link, user: User) -> bool:
    """Whether a change has a user's id. One that can't be read may have it."""
    try:
        return _without(link, user) != link
    except DAMAGE:
        return True


def _without(link: Link, user: User, seats: Sequence[int] = ()) -> Link:
    """A change without a user's id, or the retry keys of their seats, which may hold the id."""
    if link.author == json.dumps(user) and user != STAND_IN:
        link = link._replace(author=None)
    if link.request and link.request.startswith(tuple(f"{seat} " for seat in seats)):
        link = link._replace(request=None)
    if link.result:
        outcome, users = json.loads(link.result)
        if user in users:
            others = [None if seated == user else seated for seated in users]
            link = link._replace(result=json.dumps([outcome, others]))
    if link.table_events and json.dumps(user) in link.table_events:
        events = read_events(link.table_events)
        if (kept := [without_user(event, user) for event in events]) != events:
            link = link._replace(table_events=write_events(kept))
    return link
