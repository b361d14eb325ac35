"""Committing an action at a table."""

import json
import secrets
from collections.abc import Callable, Sequence

from tablegame._bots.players import usual_bot
from tablegame._model.errors import Declined
from tablegame._store.cache import CachedGame
from tablegame._store.commands import Command
from tablegame._store.repository import Repository
from tablegame._store.updates import Proposal
from tablegame._tables import journal
from tablegame._tables.events import Opened, fold, opened
from tablegame._tables.outages import Outage, extension
from tablegame._tables.runner import runner_of
from tablegame._tables.seating import Place, Seating, Terms
from tablegame._words.messages import Phrase

Action = Callable[[Seating, CachedGame], Proposal | None]
Now = Callable[[], int]
"""Gives the time for the clocks, in microseconds."""

A_COPY = Phrase(
    "this is a copy of a game that is still going on, and has its cards: wait for that game to end,"
    " or play from game.imagine"
)


def seating_of(game: CachedGame) -> Seating:
    """A game's table, or else the table that it would get: a seat with no user is a bot's."""
    if isinstance(game.table, Seating):
        return game.table
    users, bot = json.loads(game.header.users), usual_bot(game.as_game())
    places = tuple(Place(user, bot if user is None else None) for user in users)
    return opened(Terms(secrets.token_hex()), places)


def check_is_no_copy(repository: Repository, table_id: str) -> None:
    """Refuse a table whose cards are those of another game that is still going on."""
    originals = repository.cached(table_id).recall(lambda game: game.copy_of)
    if originals and repository.queries.any_goes_on(originals):
        raise Declined("copy_of_a_live_game", A_COPY)


def outages_for(repository: Repository, table_id: str) -> Sequence[Outage]:
    """The outages that may bear on a table. With no clock, that takes no query."""
    if not repository.cached(table_id).recall(has_a_clock):
        return ()
    return runner_of(repository).outages.recent(repository)


def has_a_clock(game: CachedGame) -> bool:
    """Whether a game is at a table that has a clock."""
    return game.table is not None and game.table.terms.clock is not None


def commit(
    repository: Repository, now: Now, table_id: str, action: Action, command: Command | None = None
) -> tuple[int, bool]:
    """As `Repository.commit`. A game that has no table gets its table in the same write."""
    check_is_no_copy(repository, table_id)
    outages, tries = outages_for(repository, table_id), list[tuple[Seating, Proposal]]()

    def propose(game: CachedGame) -> Proposal | None:
        table = seating_of(game)
        first = extension(table, outages) if game.table else [Opened(table.terms, table.places)]
        if (proposal := action(table := fold(table, first) or table, game)) is None:
            return None
        tries.append((table, proposal))
        return proposal._replace(table_events=[*first, *proposal.table_events], time=now())

    version, is_new = repository.commit(table_id, propose, command)
    if is_new:
        table, proposal = tries[-1]
        journal.note_change(repository.cached(table_id), table, proposal)
        if proposal.table_events or any(place.bot for place in table.places):
            runner_of(repository).wake.set()
    return version, is_new
