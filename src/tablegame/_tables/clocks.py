"""When each person's time is up, and when a table next needs a bot's move or a time-out."""

from collections.abc import Sequence

from tablegame._core.moment import Moment, step
from tablegame._model.events import Drawn, Event, Moved, TakenBack
from tablegame._tables.events import TableEvent, Timed
from tablegame._tables.seating import Clock, Seating

SECOND = 1_000_000
AT_ONCE = 0

# How long a page takes to show what has happened. A clock starts only after that.
_SHOWING_A_MOVE = 2 * SECOND
_SHOWING_A_DEAL = 8 * SECOND
_LONGEST_SHOWING = 60 * SECOND

_BOTS_PACE = SECOND // 2


def set_clocks(
    table: Seating, before: Moment, events: Sequence[Event], after: Moment, now: int
) -> list[TableEvent]:
    """The event that sets the clocks after any change to a table or its game, if one is needed."""
    if (whole := table.terms.clock) is None:
        return []
    first = events[0] if events else None
    move = first if isinstance(first, Moved) else None
    is_dealt = move is not None and _leads_to_a_deal(before, events)
    is_running = not table.is_open and all(place.has_come or place.bot for place in table.places)
    is_asked_anew = move is not None and _question(before) != _question(after)
    clocks = []
    for seat, (place, clock) in enumerate(zip(table.places, table.clocks, strict=True)):
        shown = 0 if place.bot else _shown_until(table, seat, move, is_dealt, now)
        new_deadline = None if place.bot else max(now, shown) + whole
        is_joint = not place.bot and len(after.to_move) > 1
        own_move = move if move and move.seat == seat else None
        if own_move:
            clock = _with_time_left(clock, before.version, now, whole)
        if not is_running or seat not in after.to_move:
            deadline, is_joint = None, False
        elif isinstance(first, TakenBack):
            deadline = _after_a_take_back(clock, first.to, now) or new_deadline
        elif (
            clock.deadline is None
            or is_dealt
            or is_asked_anew
            or (own_move and _ends_turn(before, own_move, clock))
        ):
            deadline = new_deadline
        else:  # kept under a stand-in too, so that handing over and back gains no time
            deadline, is_joint = clock.deadline, clock.is_joint
        clocks.append(Clock(deadline, is_joint, shown, clock.moved_at, clock.left))
    return [Timed(tuple(clocks))] if tuple(clocks) != table.clocks else []


def _with_time_left(clock: Clock, version: int, now: int, whole: int) -> Clock:
    if clock.deadline is None:
        return Clock()
    left = max(0, min(whole, clock.deadline - now))
    return Clock(clock.deadline, clock.is_joint, clock.shown_until, version, left)


def _after_a_take_back(clock: Clock, to: int, now: int) -> int | None:
    """A seat gets the time that it had left at its undone move, and a running clock never gains."""
    deadlines = [] if clock.deadline is None else [clock.deadline]
    if clock.moved_at >= to:
        deadlines.append(now + clock.left)
    return min(deadlines, default=None)


def _shown_until(table: Seating, seat: int, move: Moved | None, is_dealt: bool, now: int) -> int:
    """When a seat will have watched the moves so far.

    At a table with no pages only bots' moves take time, since several come in one instant.
    """
    shown = table.clocks[seat].shown_until
    if move is None:
        return shown
    if move.seat == seat:
        shown = now
    elif table.has_pages or table.places[move.seat].bot:
        shown = max(now, shown) + _SHOWING_A_MOVE
    if is_dealt and table.has_pages:
        shown += _SHOWING_A_DEAL
    return min(shown, now + _LONGEST_SHOWING)


def _leads_to_a_deal(moment: Moment, events: Sequence[Event]) -> bool:
    """Whether the events include a shuffle, which starts a new turn. A roll of dice doesn't."""
    for event in events if isinstance(events[-1], Drawn) else ():
        if moment.awaits_a_deal:
            return True
        moment = step(moment, event)
    return False


def _question(moment: Moment) -> str | None:
    asked = moment.state.question
    return None if asked is None else str(asked.question)


def _ends_turn(before: Moment, move: Moved, clock: Clock) -> bool:
    rules = before.rules
    with rules.blaming():
        taken = rules.tracer.steps(before.state, move.seat, move.move)
        if rules.flow.followers.of_steps or rules.flow.followers.of_moves:
            taken = [*taken, *(one.step for one in rules.tracer.trail(before.state, move)[0])]
    return clock.is_joint or any(one.ends_turn for one in taken)


def due(table: Seating, moment: Moment, changed: int) -> int | None:
    """When the table next needs a bot's move or a time-out. `changed` is when it last changed.

    Bots that play among themselves in front of a page take their time, so that a person can follow
    the game, and take their seat back.
    """
    if table.is_open or not moment.to_move:
        return None
    if any(table.places[seat].bot for seat in moment.to_move):
        is_a_show = table.has_pages and not table.people_playing(moment)
        return changed + _BOTS_PACE if is_a_show else AT_ONCE
    notices = [notice.until for notice in table.notices().values()]
    return min([*table.deadlines().values(), *notices], default=None)


def late_seats(table: Seating, now: int) -> list[int]:
    """The seats whose time is up."""
    return [seat for seat, end in table.deadlines().items() if end <= now]
