"""What people may do at a table. Each action gives what to add, or refuses, and is pure."""

from tablegame._bots.players import usual_bot
from tablegame._core import admission
from tablegame._model.errors import Declined
from tablegame._model.names import bot_name, check_unique, nobodys_name
from tablegame._model.users import User
from tablegame._store.cache import CachedGame
from tablegame._store.commands import Command
from tablegame._store.updates import Proposal
from tablegame._tables.events import Accepted, Came, HandedOver, Joined, Left
from tablegame._tables.seating import NO_SEAT, Seating, other_names
from tablegame._words.messages import Phrase


def join(
    user: User, name: str, seat: int | None, table: Seating, game: CachedGame
) -> Proposal | None:
    """Take an open seat. A user who has a seat keeps and accepts it, so a retry is harmless."""
    wanted = None if seat is None else admission.check_seat(game.log.now, seat)
    if own := table.seats_of(user):
        if wanted not in (None, *own):
            raise Declined("already_seated", Phrase("you already have another seat at this table"))
        return accept(user, table, game)
    _check_open(table, game)
    free = [number for number, place in enumerate(table.places) if place.is_open]
    if not free:
        raise Declined("seat_taken", Phrase("every seat is taken"))
    if (taken := free[0] if wanted is None else wanted) not in free:
        raise Declined("seat_taken", Phrase("that seat is taken"))
    check_unique(name, other_names(game.log.opening.names, table, taken))
    return Proposal(table_events=[Joined(taken, user)], names={taken: name})


def accept(user: User, table: Seating, game: CachedGame) -> Proposal | None:
    """Accept a rematch, if it waits for this user. The last to accept starts the game."""
    table.seat_of(user)
    if not (seats := [seat for seat in table.seats_of(user) if seat in table.invited()]):
        return None
    _check_open(table, game)
    return Proposal(table_events=list(map(Accepted, seats)))


def leave(user: User, table: Seating, game: CachedGame) -> Proposal:
    """Give up a seat. It is open again, and the name is forgotten."""
    seat = table.seat_of(user)
    _check_open(table, game)
    name = nobodys_name(seat, other_names(game.log.opening.names, table, seat))
    return Proposal(table_events=[Left(seat)], names={seat: name})


def arrive(user: User, table: Seating, game: CachedGame) -> Proposal | None:
    """A person opens the table's page."""
    table.seat_of(user)
    seats = [s for s in table.seats_of(user) if not (table.places[s].has_come and table.has_pages)]
    return Proposal(table_events=list(map(Came, seats))) if seats else None


def move(user: User, seat: int, command: Command, table: Seating, game: CachedGame) -> Proposal:
    """Make a move. A person who moves also counts as having come to the table."""
    _check_plays(user, seat, table)
    arrival = [] if table.places[seat].has_come else [Came(seat)]
    return command.proposal_for(game)._replace(table_events=arrival)


def resign(user: User, seat: int, command: Command, table: Seating, game: CachedGame) -> Proposal:
    """Resigning ends the game for everybody, so a seat that is already out can't resign."""
    _check_plays(user, seat, table)
    if game.log.now.is_out(seat) and not game.log.now.outcome:
        raise Declined("already_out", Phrase("you are already out of this game"))
    return command.proposal_for(game)


def hand_over(
    user: User, to_bot: bool, seat: int | None, table: Seating, game: CachedGame
) -> Proposal | None:
    """The game's usual bot stands in, or steps back. Only the host gives another's seat away."""
    table.seat_of(user)
    bot, own = usual_bot(game.as_game()) if to_bot else None, table.seats_of(user)
    if seat is None or (seat := admission.check_seat(game.log.now, seat)) in own:
        warned = table.notices()
        changed = [HandedOver(s, bot) for s in own if table.places[s].bot != bot or s in warned]
        return Proposal(table_events=changed) if changed else None
    if bot is None:
        raise Declined("not_your_seat", Phrase("only its own player can take a seat back"))
    if table.host is not None and table.host not in own and not table.places[seat].bot:
        host = game.log.opening.names[table.host]
        only = Phrase("only {name}, who opened this table, can give that seat to a bot")
        raise Declined("not_the_host", only, name=host)
    return _fill(seat, bot, table, game)


def _fill(seat: int, bot: str, table: Seating, game: CachedGame) -> Proposal | None:
    """A bot gets a seat that is open, or whose person hasn't come.

    A person who hasn't accepted a rematch loses the seat, so that the result isn't theirs.
    """
    place = table.places[seat]
    if place.is_open or not place.has_accepted:
        _check_open(table, game)
        name = bot_name(seat, other_names(game.log.opening.names, table, seat))
        return Proposal(table_events=[Left(seat), HandedOver(seat, bot)], names={seat: name})
    if place.bot:
        return None
    if place.has_come:
        raise Declined(
            "not_your_seat", Phrase("that player has come, and decides who plays their seat")
        )
    return Proposal(table_events=[HandedOver(seat, bot)])


def _check_open(table: Seating, game: CachedGame) -> None:
    if not table.is_open:
        raise Declined("already_started", Phrase("the game has started, and its seats are taken"))
    if game.log.now.outcome:
        raise Declined("table_closed", Phrase("this table was closed before its game began"))


def _check_plays(user: User, seat: int, table: Seating) -> None:
    if table.places[seat].user != user:  # they have left since the seat was looked up
        raise Declined("no_seat", NO_SEAT)
    table.check_started()
