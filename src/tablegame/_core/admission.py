"""Turning what a player, a host or a record asks for into a valid event, or else a refusal."""

from collections.abc import Iterable, Sequence

from tablegame._core.event_data import Claimed, read_event
from tablegame._core.moment import Moment
from tablegame._core.notation import interpret
from tablegame._data.plain import as_index, native
from tablegame._model.chance import accept
from tablegame._model.errors import RecordError, UsageError
from tablegame._model.events import Drawn, Ended, Event, Moved, TakenBack
from tablegame._model.moves import Move
from tablegame._model.refusals import IllegalMove, NoSuchSeat, Refusal, error_of, with_catalogues
from tablegame._words.wording import Worded, brief, is_text

_LONGEST_REASON = 1000
_MOST_KNOWN_LINES = 50_000


def check_seat(moment: Moment, seat: object) -> int:
    """A seat of this game as an `int`. Raises `NoSuchSeat`."""
    return check_seat_among(moment.rules.setup.players, seat)


def check_seat_among(players: int, seat: object) -> int:
    """`check_seat`, for a caller that knows only the number of players."""
    number = as_index(seat)
    if not 0 <= number < players:
        facts = {"seat": brief(seat), "last": players - 1}
        raise NoSuchSeat("not_your_turn", "no seat {seat}: the seats are 0 to {last}", facts)
    return number


def check_not_waiting(moment: Moment) -> None:
    """Raise `UsageError` if chance is due, since no player sees such a moment.

    A record with guesses may stop there for good.
    """
    if moment.chance is not None and not moment.rules.has_guesses:
        raise UsageError(f"chance must first decide the {moment.chance.name}")


def legal_moves(moment: Moment, seat: int) -> tuple[Move, ...]:
    """A seat's legal moves: none if it isn't to move."""
    try:
        return moment.rules.legal_moves(moment.state, seat) if seat in moment.to_move else ()
    except Exception as error:
        raise moment.rules.blame(error) from error


def meant_move(
    moment: Moment,
    names: Sequence[str],
    seat: object,
    move: object,
    legal: Sequence[Move] | None = None,
    language: str | None = None,
) -> Moved:
    """The legal move that a move or its notation stands for. Raises `IllegalMove`.

    `legal` is the seat's legal moves, for a caller that has them already. The cards may be spelt
    as they are in `language`.
    """
    _check_not_over(moment)
    seat = check_seat(moment, seat)
    check_not_waiting(moment)
    if seat not in moment.to_move:
        due = {"seats": list(moment.to_move), "names": [names[s] for s in moment.to_move]}
        raise IllegalMove("not_your_turn", "it is not your turn: {names:either} is to move", due)
    rules = moment.rules
    try:
        legal = legal or legal_moves(moment, seat)
        meant = interpret(rules, moment.state, seat, legal, move, language, names)
        if not isinstance(meant, Refusal):
            return Moved(seat, meant)
        refused = with_catalogues(error_of(meant), rules.folders)
    except Exception as error:
        raise rules.blame(error) from error
    raise refused


def meant_ending(moment: Moment, reason: object, forfeit: object) -> Ended:
    """The host's ending, if it makes sense now. It needn't wait for a deal that is due."""
    _check_not_over(moment)
    return checked_ending(reason, forfeit, moment.rules.setup.players)


def checked_ending(reason: object, forfeit: object, players: int) -> Ended:
    """The ending with this reason and these seats. Raises `UsageError`."""
    if not isinstance(forfeit, Iterable):
        raise UsageError(f"forfeit must be a list of seats, not {brief(forfeit)}")
    seats = list(map(native, forfeit))
    if problem := ending_problem(reason, seats, players):
        raise UsageError(problem)
    return Ended(str(reason), tuple(sorted(set(seats))))


def meant_take_back(moment: Moment, to: object) -> TakenBack:
    """The host's take-back, if `to` is an earlier version. The log checks who was to move."""
    _check_not_over(moment)
    if not 0 <= as_index(to) < moment.version:
        raise UsageError(
            f"can't take back to {brief(to)}: give a version before the game's {moment.version}"
        )
    return TakenBack(as_index(to))


def ending_problem(reason: object, forfeit: Sequence[object], players: int) -> str | None:
    """What is wrong with a host's ending, if anything."""
    if not is_text(reason, _LONGEST_REASON):
        return Worded("the reason must be text of at most {most} characters", most=_LONGEST_REASON)
    for seat in forfeit:
        if type(seat) is not int or not 0 <= seat < players:
            return Worded("there is no seat {seat} to forfeit", seat=brief(seat))
    return None


def admit(moment: Moment, names: Sequence[str], recorded: object) -> Event:
    """The event that a record gives next, if it is valid. Raises `RecordError`."""
    rules = moment.rules
    known = rules.known_lines.get(recorded) if type(recorded) is str else None
    if known is not None and known.seat in moment.to_move:
        try:
            state = moment.state
            if not state._due and rules.is_surely_legal(state, known.seat, known.move):
                return known
        except Exception as error:
            raise rules.blame(error) from error
        if known.move in legal_moves(moment, known.seat):
            return known
    try:
        event = _read_and_check(moment, names, recorded)
    except (IllegalMove, RecordError, UsageError) as error:
        raise RecordError(f"event {moment.version + 1}: {error}") from error
    if isinstance(event, Moved) and recorded == str(event):
        if len(rules.known_lines) >= _MOST_KNOWN_LINES:
            rules.known_lines.clear()
        rules.known_lines[str(event)] = event
    return event


def _read_and_check(moment: Moment, names: Sequence[str], recorded: object) -> Event:
    claim = read_event(recorded)
    _check_not_over(moment)
    if isinstance(claim, Drawn):
        if moment.chance is None:
            raise RecordError("a move is due here, not chance")
        drawn = accept(moment.chance, claim.name, list(map(str, claim.values)))
        if isinstance(drawn, Refusal):
            raise error_of(drawn)
        return drawn
    if isinstance(claim, Claimed):
        check_not_waiting(moment)
        return meant_move(moment, names, claim.seat, claim.move)
    if isinstance(claim, TakenBack):
        return TakenBack(meant_take_back(moment, claim.to).to, claim.shuffled)
    return meant_ending(moment, claim.reason, claim.forfeit)


def game_over() -> IllegalMove:
    """The refusal of any event in a game that is over."""
    return IllegalMove("game_over", "the game is over")


def _check_not_over(moment: Moment) -> None:
    if moment.outcome is not None:
        raise game_over()
