"""What people may do at a table. Each function gives the entry to add, or refuses, and is pure."""

from collections.abc import Sequence
from typing import NamedTuple

from tablegame._core import admission
from tablegame._core.moment import Moment
from tablegame._errors import UsageError
from tablegame._model.events import TakenBack
from tablegame._opening import default_names
from tablegame._seating.events import (
    Answered,
    Asked,
    Came,
    HandedOver,
    Joined,
    Left,
    TableEvent,
    fold,
)
from tablegame._seating.state import Seating, User
from tablegame._simulation.bots import usual_bot
from tablegame._store.drafts import Entry
from tablegame._store.live import Known
from tablegame._store.wishes import Wish
from tablegame._tables.opening import bot_name
from tablegame._words.messages import Phrase


class Declined(UsageError):
    """A table refuses somebody. The message is a `Phrase`, so that it can be translated."""


class Room(NamedTuple):
    """A stored game and its table, as they stand."""

    known: Known
    table: Seating

    @property
    def moment(self) -> Moment:
        """The game's present moment."""
        return self.known.log.now

    def seat_of(self, user: User) -> int:
        """Where a user sits. Of several seats, one that is to move comes first."""
        if not (seats := self.table.seats_of(user)):
            raise Declined(Phrase("you have no seat at this table"))
        return next((seat for seat in seats if seat in self.moment.to_move), seats[0])

    def check_sits_at(self, user: User, seat: int) -> None:
        """Refuse a user who has left the seat since it was looked up."""
        if self.table.places[seat].user != user:
            raise Declined(Phrase("you have no seat at this table"))

    def check_started(self) -> None:
        """Refuse an action that needs a game in play, if the table is still open."""
        if self.table.is_open:
            raise Declined(Phrase("the game starts once every seat is taken"))

    def check_open(self) -> None:
        """Refuse a change of seats, once the game has started or the host has ended it."""
        if not self.table.is_open:
            raise Declined(Phrase("the game has started, and its seats are taken"))
        if self.moment.outcome:
            raise Declined(Phrase("this table was closed before its game began"))

    def check_in_game(self, seat: int) -> None:
        """Refuse a seat that is out, while the others play on."""
        with self.moment.rules.hooks.blaming():
            is_out = self.moment.state.is_out_of_game(seat)
        if is_out and not self.moment.outcome:
            raise Declined(Phrase("you are already out of this game"))


def join(user: User, name: str, seat: int | None, room: Room) -> Entry | None:
    """Take an open seat. A user who has a seat keeps it, so a retry is harmless."""
    wanted = None if seat is None else admission.check_seat(room.moment, seat)
    if own := room.table.seats_of(user):
        if wanted not in (None, *own):
            raise Declined(Phrase("you already have another seat at this table"))
        return None
    room.check_open()
    free = [number for number, place in enumerate(room.table.places) if place.is_open]
    if (taken := free[0] if wanted is None else wanted) not in free:
        raise Declined(Phrase("that seat is taken"))
    return Entry(table_events=[Joined(taken, user)], names={taken: name})


def leave(user: User, room: Room) -> Entry:
    """Give up a seat. It is open again, and the name is forgotten."""
    seat = room.seat_of(user)
    room.check_open()
    return Entry(table_events=[Left(seat)], names={seat: default_names(seat + 1)[seat]})


def come(user: User | None, room: Room) -> Entry | None:
    """A page is opened, by a seat's user or by a spectator."""
    table, seats = room.table, [] if user is None else room.table.seats_of(user)
    new = [Came(s) for s in seats if not (table.places[s].has_come and table.has_pages)]
    return Entry(table_events=new) if new or room.known.table is None else None


def move(user: User, seat: int, wish: Wish, room: Room) -> Entry:
    """Make a move. A person who moves also counts as having come to the table."""
    room.check_sits_at(user, seat)
    room.check_started()
    arrival = [] if room.table.places[seat].has_come else [Came(seat)]
    return wish.entry_for(room.known)._replace(table_events=arrival)


def resign(user: User, seat: int, wish: Wish, room: Room) -> Entry:
    """Resigning ends the game for everybody, so a seat that is already out can't resign."""
    room.check_sits_at(user, seat)
    room.check_started()
    room.check_in_game(seat)
    return wish.entry_for(room.known)


def hand_over(user: User, to_bot: bool, room: Room) -> Entry | None:
    """The game's usual bot stands in, or steps back."""
    room.seat_of(user)
    bot, places = usual_bot(room.known.game()) if to_bot else None, room.table.places
    changed = [HandedOver(s, bot) for s in room.table.seats_of(user) if places[s].bot != bot]
    return _with_any_take_back(changed, room) if changed else None


def fill(user: User, seat: int, room: Room) -> Entry | None:
    """A player gives a bot a seat that is open, or whose person hasn't come."""
    room.seat_of(user)
    place, game = room.table.places[admission.check_seat(room.moment, seat)], room.known.game()
    if place.bot:
        return None
    if place.is_open:
        room.check_open()
    elif place.has_come:
        raise Declined(Phrase("that player has come, and decides who plays their seat"))
    names = {seat: bot_name(seat, game.players)} if place.is_open else {}
    return _with_any_take_back([HandedOver(seat, usual_bot(game))], room)._replace(names=names)


def ask_take_back(user: User, room: Room) -> Entry | None:
    """Ask to go back to before the user's last move that still stands."""
    room.seat_of(user)
    room.check_started()
    log, version = room.known.log, room.moment.version
    made = [(before, seat) for seat in room.table.seats_of(user) for before in log.moves_of(seat)]
    if not made:
        raise Declined(Phrase("you have no move to take back"))
    to, seat = max(made)
    admission.meant_take_back(room.moment, to)
    if (request := room.table.request_at(version)) is None:
        return _with_any_take_back([Asked(seat, to, version)], room)
    if request.seat != seat:
        raise Declined(Phrase("another player has asked for a take-back: answer that first"))
    return None


def answer(user: User, agrees: bool, room: Room) -> Entry | None:
    """Answer a request to take back. Any no ends it, which also lets the asker withdraw it."""
    seat = room.seat_of(user)
    if (request := room.table.request_at(room.moment.version)) is None:
        raise Declined(Phrase("nobody is asking for a take-back"))
    if agrees and seat in request.agreed:
        return None
    return _with_any_take_back([Answered(seat, agrees)], room)


def _with_any_take_back(events: Sequence[TableEvent], room: Room) -> Entry:
    """An entry for the events, with the take-back if every person who still plays has agreed."""
    table = fold(room.table, events) or room.table
    if request := table.request_at(room.moment.version):
        agreed = {table.places[seat].user for seat in request.agreed}
        if all(table.places[seat].user in agreed for seat in table.people_playing(room.moment)):
            return Entry(TakenBack(request.to), events, by=table.places[request.seat].user)
    return Entry(table_events=events)
