"""Removing a person from a store. Each game takes one write, so a retry finishes the work."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tablegame._bots.players import usual_bot
from tablegame._model.errors import PluginError, StoreError, UnknownGame
from tablegame._model.events import Ended
from tablegame._model.names import nobodys_name
from tablegame._model.users import STAND_IN, User
from tablegame._store import digests
from tablegame._store.cache import CachedGame
from tablegame._store.queries import CannotReplay, damaged
from tablegame._store.repository import Repository
from tablegame._store.rows import DAMAGE, ChangeRow, GameRow, HeaderRow, read_seats
from tablegame._store.updates import Proposal, Update, following, update_for
from tablegame._tables.clocks import AT_ONCE
from tablegame._tables.columns import columns_of, read_seating
from tablegame._tables.events import Forgotten, Left, fold, read_events, without_user, write_events
from tablegame._tables.seating import RESIGNATION, Seating, other_names


def forget(repository: Repository, user: User) -> None:
    """Take a user out of every game. Damaged games are named once the others are done."""
    queries, failures = repository.queries, set[str]()
    games = {game for game, change in queries.changes_that_may_name(user) if _names(change, user)}
    # Meanwhile a fork or a rematch may seat the user again.
    while games := games.union(queries.games_of(user)).difference(failures):
        while games:
            try:
                _forget_in(repository, game_id := games.pop(), user)
            except (CannotReplay, *DAMAGE):
                failures.add(game_id)
    repository.db.confirm()
    if failures:
        raise StoreError(
            f"the user is still in the damaged games {', '.join(sorted(failures))}:"
            " delete those, and forget the user again"
        )


def _forget_in(repository: Repository, game_id: str, user: User) -> None:
    try:
        repository.amend(game_id, partial(_forgetting, repository, user))
    except UnknownGame:
        left = [one for one in repository.queries.changes_left_by(game_id) if _names(one, user)]
        repository.writes.rewrite_deleted(game_id, [_without(change, user) for change in left])


def _forgetting(
    repository: Repository, user: User, row: GameRow, header: HeaderRow, old: list[ChangeRow]
) -> Update:
    first = digests.first_digest(row.id, header)
    if digests.digest_after(first, old) != row.digest:
        raise damaged(row.id)
    table = read_seating(repository.queries.summary(row.id)[1])
    names, users = json.loads(header.players), json.loads(header.users)
    seats = [seat for seat, seated in enumerate(users) if seated == user]
    departure = Proposal(
        names={seat: nobodys_name(seat, other_names(names, table, seat)) for seat in seats},
        users=[None if seated == user else seated for seated in users],
    )
    header = header.with_people(departure.names, departure.users)
    update = Update(following(old[-1], "renamed"), {}, header)
    if seats and table:
        update = _with_seats_given_up(update, row, table, seats)
    if seats and row.outcome is None and not (table and table.is_open):
        with suppress(CannotReplay, PluginError):
            in_play = partial(_in_play, repository, departure)
            update = repository.cached(row.id).read(in_play) or update
    new = [_without(change, user, seats) for change in old]
    rewritten = [change for change, was in zip(new, old, strict=True) if change != was]
    return update._replace(rewritten=rewritten, rewritten_digest=digests.digest_after(first, new))


def _with_seats_given_up(update: Update, row: GameRow, table: Seating, seats: list[int]) -> Update:
    """What a user's going does to a table, as far as that is known without the rules."""
    bot = None if row.outcome else "random"  # which can play any game
    events = [Left(seat) if table.is_open else Forgotten(seat, bot) for seat in seats]
    columns = columns_of(fold(table, events) or table, is_over=row.outcome is not None)
    if set(seats).intersection(read_seats(row.to_move)):
        columns["table_due"] = AT_ONCE
    change = update.change._replace(kind="table", table_events=write_events(events))
    return update._replace(change=change, columns=columns)


def _in_play(repository: Repository, departure: Proposal, game: CachedGame) -> Update | None:
    """The usual bot takes over. With no table, or where time-outs forfeit, the seat forfeits."""
    moment, table, seats = game.log.now, game.table, list(departure.names)
    if moment.outcome is not None:
        return None
    playing = tuple(seat for seat in seats if not moment.is_out(seat))
    forfeits = bool(playing) and (table is None or table.terms.on_timeout == "forfeit")
    bot = None if forfeits else usual_bot(game.as_game())
    events = [] if table is None else [Forgotten(seat, bot) for seat in seats]
    ending = Ended(str(RESIGNATION), playing) if forfeits else None
    return update_for(
        game, departure._replace(event=ending, table_events=events), repository.tables
    )


def _names(change: ChangeRow, user: User) -> bool:
    """Whether a change has a user's id. One that can't be read may have it."""
    try:
        return _without(change, user) != change
    except DAMAGE:
        return True


def _without(change: ChangeRow, user: User, seats: Sequence[int] = ()) -> ChangeRow:
    """A change without a user's id, or the retry keys of their seats, which may hold the id."""
    if change.author == json.dumps(user) and user != STAND_IN:
        change = change._replace(author=None)
    if change.request and change.request.startswith(tuple(f"{seat} " for seat in seats)):
        change = change._replace(request=None)
    if change.result:
        outcome, users = json.loads(change.result)
        if user in users:
            others = [None if seated == user else seated for seated in users]
            change = change._replace(result=json.dumps([outcome, others]))
    if change.table_events and json.dumps(user) in change.table_events:
        events = read_events(change.table_events)
        if (kept := [without_user(event, user) for event in events]) != events:
            change = change._replace(table_events=write_events(kept))
    return change
