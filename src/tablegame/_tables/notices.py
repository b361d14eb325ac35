"""Replacing a person who seems to have gone. They are asked first, and may say that they stay."""

from collections.abc import Sequence

from tablegame._bots.players import usual_bot
from tablegame._core import admission
from tablegame._core.moment import Moment
from tablegame._model.errors import Declined
from tablegame._model.events import Event, Moved
from tablegame._model.users import User
from tablegame._store.cache import CachedGame
from tablegame._store.updates import Proposal
from tablegame._tables.clocks import SECOND
from tablegame._tables.events import HandedOver, TableEvent, Warned
from tablegame._tables.seating import Notice, Seating
from tablegame._words.messages import Phrase

_TO_ANSWER = 30 * SECOND


def give(user: User, seat: int, now: int, table: Seating, game: CachedGame) -> Proposal | None:
    """Give notice to a person who is holding the table up. A retry is harmless."""
    own, moment = table.seat_of(user), game.log.now
    place = table.places[seat := admission.check_seat(moment, seat)]
    table.check_started()
    if place.bot or place.notice:
        return None
    if place.user == user or not _holds_up(seat, table, moment):
        raise Declined("not_waited_for", Phrase("that player isn't holding up the game"))
    return Proposal(table_events=[Warned(seat, Notice(own, now + _TO_ANSWER))])


def _holds_up(seat: int, table: Seating, moment: Moment) -> bool:
    """A clock, if there is one, deals with a person who has come.

    Unless the table waits for all, people needn't be present, and may take days over a move.
    """
    if not table.terms.waits_for_all:
        return False
    if not table.places[seat].has_come:
        return moment.outcome is None
    return seat in moment.to_move and table.terms.clock is None


def lapsed(table: Seating, events: Sequence[Event], after: Moment) -> list[TableEvent]:
    """The events that end the notices of seats that have moved, or are no longer waited for."""
    movers = [event.seat for event in events if isinstance(event, Moved)]
    ended = [
        seat for seat in table.notices() if seat in movers or not _holds_up(seat, table, after)
    ]
    return [HandedOver(seat, None) for seat in ended]


def carry_out(now: int, table: Seating, game: CachedGame) -> Proposal | None:
    """A bot stands in for each person who hasn't answered in time."""
    seats = [seat for seat, notice in table.notices().items() if notice.until <= now]
    events = [HandedOver(seat, usual_bot(game.as_game())) for seat in seats]
    return Proposal(table_events=events) if events else None
