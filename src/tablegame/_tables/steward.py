"""Doing things at the tables of one store. `Tables` and the web both work through this."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tablegame._game import Game
from tablegame._model.moves import Move
from tablegame._seating.events import Opened, Rematched, TableEvent, fold
from tablegame._seating.state import Place, Seating, User
from tablegame._store import chain, wishes
from tablegame._store.drafts import Entry
from tablegame._store.ledger import Committed, Ledger
from tablegame._store.live import Known
from tablegame._tables import actions, adoption, opening
from tablegame._tables.actions import Declined, Room
from tablegame._tables.runner import runner_of
from tablegame._words.messages import Phrase

Action = Callable[[Room], Entry | None]
_RESIGNED = Phrase("resignation")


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

    def open(self, game: Game, opened: Opened, request: str | None) -> str:
        """Store a new table."""
        table_id = opening.create(self.ledger, game, opened, request, self.now())
        self.runner.wake.set()
        return table_id

    def act(self, table_id: str, action: Action, wish: wishes.Wish | None = None) -> Committed:
        """Commit an action's entry. A game that has no table gets its table in the same write."""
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
        wish = wishes.to_end(str(_RESIGNED), [seat], None, f"resign {seat}")
        return self.act(table_id, partial(actions.resign, user, seat, wish), wish).version

    def again(self, table_id: str, user: User) -> str:
        """The rematch's id. It is created under a key, so races and retries give the same id."""
        self.seat_of(table_id, user)
        table, old = self.table(table_id), self.ledger.live(table_id).recall(Known.copy_of_game)
        if not old.over:
            raise Declined(Phrase("finish this game first"))
        if table.next and self.ledger.queries.marks([table.next]):
            return table.next
        request = f"again {table_id}"
        if made := self.ledger.queries.created_with(chain.fingerprint(request)):
            next_id = made[0]
        else:
            rules = old.variants, old.options, self.ledger.plugins
            game = opening.game_for(old.ruleset, old.players, *rules)
            game.language = old.language
            places = [place if place.user is None else Place(place.user) for place in table.places]
            opened = opening.awaiting(Opened(table.terms, tuple(places)), user)
            next_id = self.open(game, opened, request)
        noted = Entry(table_events=[Rematched(next_id)])
        self.act(table_id, lambda room: None if room.table.next == next_id else noted)
        return next_id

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
