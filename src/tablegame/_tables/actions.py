"""What people may do at a table. Each function gives the entry to add, or refuses, and is pure."""

from typing import NamedTuple

from tablegame._core import admission
from tablegame._core.moment import Moment
from tablegame._seating.events import Accepted, Came, HandedOver, Joined, Left
from tablegame._seating.names import bot_name, check_unique, nobodys_name, other_names
from tablegame._seating.refusals import Declined
from tablegame._seating.state import Seating, User
from tablegame._simulation.bots import usual_bot
from tablegame._store.drafts import Entry
from tablegame._store.live import Known
from tablegame._store.wishes import Wish
from tablegame._words.messages import Phrase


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

    def names_besides(self, seat: int) -> list[str]:
        """The names of those who sit at the other seats."""
        return other_names(self.known.log.opening.names, self.table, seat)

    def check_sits_at(self, user: User, seat: int) -> None:
        """Refuse a user who has left the seat since it was looked up."""
        if self.table.places[seat].user != user:
            raise Declined(Phrase("you have no seat at this table"))

    def check_started(self) -> None:
        """Refuse an action that needs a game in play, if the table is still open."""
        if self.table.invited():
            raise Declined(Phrase("the game starts once everybody has accepted"))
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
    """Take an open seat. A user who has a seat keeps and accepts it, so a retry is harmless."""
    wanted = None if seat is None else admission.check_seat(room.moment, seat)
    if own := room.table.seats_of(user):
        if wanted not in (None, *own):
            raise Declined(Phrase("you already have another seat at this table"))
        return accept(user, room)
    room.check_open()
    free = [number for number, place in enumerate(room.table.places) if place.is_open]
    if not free:
        raise Declined(Phrase("every seat is taken"))
    if (taken := free[0] if wanted is None else wanted) not in free:
        raise Declined(Phrase("that seat is taken"))
    check_unique(name, room.names_besides(taken))
    return Entry(table_events=[Joined(taken, user)], names={taken: name})


def accept(user: User, room: Room) -> Entry | None:
    """Accept a rematch, if it waits for this user. The last to accept starts the game."""
    room.seat_of(user)
    seats = [seat for seat in room.table.seats_of(user) if seat in room.table.invited()]
    if not seats:
        return None
    room.check_open()
    return Entry(table_events=list(map(Accepted, seats)))


def leave(user: User, room: Room) -> Entry:
    """Give up a seat. It is open again, and the name is forgotten."""
    seat = room.seat_of(user)
    room.check_open()
    return Entry(
        table_events=[Left(seat)], names={seat: nobodys_name(seat, room.names_besides(seat))}
    )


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
    return Entry(table_events=changed) if changed else None


def fill(user: User, seat: int, room: Room) -> Entry | None:
    """A player gives a bot a seat that is open, or whose person hasn't come.

    A person who hasn't accepted a rematch loses the seat, so that the result isn't theirs.
    """
    room.seat_of(user)
    place = room.table.places[admission.check_seat(room.moment, seat)]
    handed_over = HandedOver(seat, usual_bot(room.known.game()))
    if place.is_open or not place.has_accepted:
        room.check_open()
        name = bot_name(seat, room.names_besides(seat))
        return Entry(table_events=[Left(seat), handed_over], names={seat: name})
    if place.bot:
        return None
    if place.has_come:
        raise Declined(Phrase("that player has come, and decides who plays their seat"))
    return Entry(table_events=[handed_over])
