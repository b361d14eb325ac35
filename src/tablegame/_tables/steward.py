"""Doing things at the tables of one store. `Tables` and the web both work through this."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tablegame._game import Game
from tablegame._model.moves import Move
from tablegame._seating.events import Opened, Rematched, TableEvent, fold
from tablegame._seating.names import bot_name, made_unique, other_names
from tablegame._seating.refusals import Declined
from tablegame._seating.state import RESIGNATION, Seating, User
from tablegame._simulation.bots import usual_bot
from tablegame._store import chain, wishes
from tablegame._store.drafts import Entry
from tablegame._store.ledger import Committed, Ledger
from tablegame._store.live import Known
from tablegame._store.origins import Origin, origin_of
from tablegame._tables import actions, adoption, opening
from tablegame._tables.actions import Room
from tablegame._tables.runner import runner_of
from tablegame._words.messages import Phrase

Action = Callable[[Room], Entry | None]
_A_COPY = Phrase(
    "this is a copy of a game that is still going on, and has its cards: wait for that game to end,"
    " or play from game.imagine"
)


def room_of(known: Known) -> Room:
    """A game with its table. A game that has no table yet is given the table that it would get."""
    table = known.table or fold(None, adoption.first_events(known))
    assert table is not None
    return Room(known, table)


class Steward:
    """Reads and changes a store's tables. `now` gives the time for the clocks, in microseconds."""

    def __init__(self, ledger: Ledger, now: Callable[[], int]) -> None:
        self.ledger = ledger
        self.now = now
        self.runner = runner_of(ledger)

    def table(self, table_id: str) -> Seating:
        """A table as the database has it."""
        known = self.ledger.live(table_id).read(lambda known: known)
        table = room_of(known).table
        return fold(table, self._old_rematch(table_id)) or table

    def open(
        self, game: Game, opened: Opened, request: str | None, origin: Origin | None = None
    ) -> str:
        """Store a new table. Its origin is looked up, unless one is given."""
        queries = self.ledger.queries
        origin = origin or origin_of(queries, game)
        if queries.any_goes_on(origin.copy_of):
            is_a_retry = request and queries.created_with(chain.fingerprint(request))
            if not is_a_retry:
                raise Declined(_A_COPY)
        table_id = opening.create(self.ledger, game, opened, origin, request, self.now())
        self.runner.wake.set()
        return table_id

    def check_is_no_copy(self, table_id: str) -> None:
        """Refuse a table whose cards are those of another game that is still going on."""
        originals = self.ledger.live(table_id).recall(lambda known: known.copy_of)
        if originals and self.ledger.queries.any_goes_on(originals):
            raise Declined(_A_COPY)

    def act(self, table_id: str, action: Action, wish: wishes.Wish | None = None) -> Committed:
        """Commit an action's entry. A game that has no table gets its table in the same write."""
        self.check_is_no_copy(table_id)
        rematch = self._old_rematch(table_id)

        def propose(known: Known) -> Entry | None:
            first = [] if known.table else [*adoption.first_events(known), *rematch]
            table = fold(known.table, first)
            assert table is not None
            if (entry := action(Room(known, table))) is None:
                return None
            return entry._replace(table_events=[*first, *entry.table_events], time=self.now())

        done = self.ledger.commit(table_id, propose, wish)
        if done.is_new and done.table and any(place.bot for place in done.table.places):
            self.runner.wake.set()
        return done

    def seat_of(self, table_id: str, user: User) -> int:
        """A user's seat. Seats are fixed once a game has started, so memory is usually enough."""
        live = self.ledger.live(table_id)
        room = live.recall(room_of)
        if room.table.is_open or len(room.table.seats_of(user)) != 1:
            room = live.read(room_of)
        return room.seat_of(user)

    def play(
        self,
        table_id: str,
        user: User,
        move: Move | str | Mapping[str, Any],
        version: object,
        key: str | None,
    ) -> int:
        """Make a user's move, and give the new version."""
        seat = self.seat_of(table_id, user)
        wish = wishes.to_play(seat, move, version, key)
        return self.act(table_id, partial(actions.move, user, seat, wish), wish).version

    def resign(self, table_id: str, user: User) -> int:
        """Forfeit for a user's team, and give the new version. A retry is harmless."""
        seat = self.seat_of(table_id, user)
        wish = wishes.to_end(str(RESIGNATION), [seat], None, f"resign {seat}")
        return self.act(table_id, partial(actions.resign, user, seat, wish), wish).version

    def again(self, table_id: str, user: User) -> str:
        """Accept the rematch, opening it if need be, and give its id."""
        self.check_is_no_copy(table_id)
        table, old = self.table(table_id), self.ledger.live(table_id).recall(Known.copy_of_game)
        self.seat_of(table_id, user)
        if not old.over:
            raise Declined(Phrase("finish this game first"))
        if table.next and self.ledger.queries.marks([table.next]):
            next_id = table.next
        else:
            next_id = self._open_rematch(table_id, table, old, user)
            noted = Entry(table_events=[Rematched(next_id)])
            self.act(table_id, lambda room: None if room.table.next == next_id else noted)
        self.act(next_id, partial(actions.accept, user))
        return next_id

    def _open_rematch(self, table_id: str, table: Seating, old: Game, user: User) -> str:
        """It is created under a key, so races and retries give the same id."""
        request = f"again {table_id}"
        if made := self.ledger.queries.created_with(chain.fingerprint(request)):
            return made[0]
        names = list(old.players)
        for seat, place in enumerate(table.places):
            if place.is_forgotten:
                names[seat] = bot_name(seat, other_names(names, table, seat))
            names[seat] = made_unique(names[seat], names[:seat])  # a host's own game may repeat one
        game = opening.game_for(old.ruleset, names, old.variants, old.options, self.ledger.plugins)
        game.language = old.language
        places = opening.rematch_places(table.places, user, usual_bot(old))
        return self.open(game, opening.awaiting(Opened(table.terms, places), user), request)

    def is_secret(self, table_id: str) -> bool:
        """Whether the table's game, or any game related to it by forks, is still being played.

        The table's record would then give that game's cards away.
        """
        queries = self.ledger.queries
        families = [queries.family(table_id), *adoption.old_successors(self.ledger, table_id)[1]]
        return any(map(queries.goes_on, families))

    def _old_rematch(self, table_id: str) -> list[TableEvent]:
        known = self.ledger.live(table_id).recall(lambda known: known)
        if known.table is not None or known.log.now.outcome is None:
            return []
        return list(map(Rematched, adoption.old_successors(self.ledger, table_id)[0][:1]))
