"""The log and its fold: the only code that changes a game."""

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

from tablegame._game.event_data import Claimed, read_event
from tablegame._game.notation import interpret
from tablegame._game.opening import Opening, ending_problem
from tablegame._model.chance import Chance, accept, draw
from tablegame._model.errors import IllegalMove, RecordError, SetupError, UsageError
from tablegame._model.events import Drawn, Ended, Event, Move, Moved, Outcome, Refusal
from tablegame._model.wording import brief, printable
from tablegame._plugins.state import State

_STRIDE = 64  # events between the states that are kept for looking back
_MOST_DRAWS_IN_A_ROW = 10_000
_NOBODY = object()


class Log:
    """A game's events, and the state that they fold to.

    Each change works on local values and then commits them, so one that fails changes nothing.
    A move is logged as its seat and the move, which games share: that is 16 bytes, and no object
    is built for it until somebody reads the events.
    """

    _state: State
    _to_move: tuple[int, ...]
    _chance: Chance | None
    _ended: Ended | None
    _outcome: Outcome | None
    _listed_for: object  # the seat whose legal moves `_listed` holds

    def __init__(self, opening: Opening, seed: int | None) -> None:
        if seed is not None and (isinstance(seed, bool) or not hasattr(seed, "__index__")):
            raise SetupError(f"a seed is a whole number, not {brief(seed)}")
        self._opening = opening
        self._rules = opening.rules
        self._seed = None if seed is None else operator.index(seed)
        self._entries: list[Move | Drawn | Ended] = []
        self._seats: list[int] = []  # for each entry, who made it if it is a move
        self._frozen_events: tuple[Event, ...] = ()
        self._milestones = [opening.state]
        self._draws = 0
        self._listed: tuple[Move, ...] = ()
        self._commit([], opening.state, ended=opening.ended)

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that may move: several when they choose at once, none when it is over."""
        return self._to_move

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._outcome is not None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""
        return self._outcome

    @property
    def version(self) -> int:
        """The number of events so far."""
        return len(self._entries)

    @property
    def events(self) -> tuple[Event, ...]:
        """The events so far. They hold every secret, and are the host's alone."""
        if (known := len(self._frozen_events)) < self.version:
            self._frozen_events += tuple(self._events_from(known))
        return self._frozen_events

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        """The moves that `play` accepts, in a stable order: none for a seat that isn't to move."""
        if seat is not self._listed_for:
            if type(seat) is not int:
                seat = as_index(seat)
            if seat not in self._to_move:
                return ()
            rules = self._rules
            try:
                moves = rules.open_moves(self._state, seat)
                self._listed = tuple(moves or rules.last_resort(self._state, seat))
            except Exception as error:
                raise rules.hooks.blame(error) from error
            self._listed_for = seat
        return self._listed

    def parse(self, seat: int, text: Move | str) -> Move:
        """The legal move that a text means. Raises `IllegalMove` as `play` would."""
        return self._resolve(seat, text).move

    def play(self, seat: int, move: Move | str) -> int:
        """Make a move, given as such or in notation, and return the new version.

        Any chance that follows is drawn at once. Raises `IllegalMove`, and then changes nothing.
        """
        if seat is self._listed_for:
            for listed in self._listed:
                if listed is move:
                    return self._move(seat, listed, True)
        meant = self._resolve(seat, move)
        return self._move(meant.seat, meant.move, True)

    def end(self, reason: str, *, forfeit: Iterable[int] = ()) -> int:
        """End the game as its host, and return the new version.

        Seats that forfeit rank last with their teams, and the best of the rest win. With no
        forfeit nobody wins.
        """
        self._refuse_if_over()
        if not isinstance(forfeit, Iterable):
            raise UsageError(f"forfeit must be a list of seats, not {brief(forfeit)}")
        seats = list(forfeit)
        if problem := ending_problem(reason, seats, self._rules.setup.players):
            raise UsageError(problem)
        self._refuse_if_waiting()
        ended = Ended(str(reason), tuple(sorted(set(seats))))
        return self._commit([ended], self._state, ended=ended)

    def apply(self, event: Event | Mapping[str, Any] | str) -> int:
        """Check and add one recorded event, and return the new version.

        It takes an event, its `to_data()` or its `str`. It draws no chance: where chance is due
        nobody is to move until that event is applied too, or `resume` draws it. Raises
        `RecordError`, and then changes nothing.
        """
        rules = self._rules
        if type(event) is str and (known := rules.known_lines.get(event)):
            seat, move = known
            try:
                listed = seat in self._to_move and rules.is_legal(self._state, seat, move)
            except Exception as error:
                raise rules.hooks.blame(error) from error
            if listed or move in self.legal_moves(seat):
                return self._move(seat, move, False)
        try:
            return self._apply(event)
        except (IllegalMove, RecordError, UsageError) as error:
            raise RecordError(f"event {self.version + 1}: {error}") from error

    def resume(self) -> int:
        """Draw any chance that is due after `apply`, and return the new version."""
        return self._commit([], self._state, drawing=True) if self._chance else self.version

    def _apply(self, event: object) -> int:
        claim = read_event(event)
        self._refuse_if_over()
        if isinstance(claim, Drawn):
            if self._chance is None:
                raise RecordError("a move is due here, not chance")
            drawn = accept(self._chance, claim.name, list(map(str, claim.values)))
            return self._commit([drawn], self._state_after(self._state, drawn))
        self._refuse_if_waiting()
        if not isinstance(claim, Claimed):
            return self.end(claim.reason, forfeit=claim.forfeit)
        moved = self._resolve(claim.seat, claim.move)
        if isinstance(event, str) and event == str(moved):
            self._rules.remember_line(event, moved)
        return self._move(moved.seat, moved.move, False)

    def _resolve(self, seat: int, move: object) -> Moved:
        self._refuse_if_over()
        legal = self.legal_moves(seat)
        if not legal:
            self._refuse_if_waiting()
            names = self._opening.names
            due = " or ".join(printable(names[other]) for other in self._to_move)
            raise IllegalMove("not_your_turn", f"it is not your turn: {due} is to move")
        seat = as_index(seat)
        try:
            meant = interpret(self._rules, self._state, seat, legal, move)
        except Exception as error:
            raise self._rules.hooks.blame(error) from error
        if isinstance(meant, Refusal):
            raise IllegalMove(meant.code, printable(meant.message))
        return Moved(seat, meant)

    def _move(self, seat: int, move: Move, drawing: bool) -> int:
        rules = self._rules
        try:
            state = rules.apply_move(self._state, seat, move)
            to_move = rules.to_move(state)
        except Exception as error:
            raise rules.hooks.blame(error) from error
        if not to_move:
            return self._commit([Moved(seat, move)], state, drawing=drawing)
        self._entries.append(move)
        self._seats.append(seat)
        self._state = state
        self._to_move = to_move
        self._listed_for = _NOBODY
        return len(self._entries)

    def _commit(
        self,
        events: list[Event],
        state: State,
        *,
        drawing: bool = False,
        ended: Ended | None = None,
    ) -> int:
        """Add `events`, which led to `state`, and with `drawing` the chance that follows."""
        rules = self._rules
        draws = self._draws + sum(isinstance(event, Drawn) for event in events)
        try:
            while True:
                to_move = () if ended else rules.to_move(state)
                chance = None if to_move or ended else rules.next_chance(state)
                if chance is None or not drawing:
                    break
                if len(events) > _MOST_DRAWS_IN_A_ROW:
                    raise rules.hooks.fault("next_chance", "never stops asking for chance")
                events.append(draw(chance, self._seed, draws))
                state = rules.after(state, events[-1])
                draws += 1
            outcome = None if to_move or chance else rules.outcome(state, ended)
        except Exception as error:
            raise rules.hooks.blame(error) from error
        for event in events:
            self._entries.append(event.move if isinstance(event, Moved) else event)
            self._seats.append(event.seat if isinstance(event, Moved) else -1)
        self._state = state
        self._to_move = to_move
        self._chance = chance
        self._ended = ended
        self._outcome = outcome
        self._draws = draws
        self._listed_for = _NOBODY
        return len(self._entries)

    def _events_from(self, start: int, stop: int | None = None) -> list[Event]:
        entries = zip(self._seats[start:stop], self._entries[start:stop], strict=True)
        return [Moved(seat, e) if isinstance(e, Move) else e for seat, e in entries]

    def _refuse_if_over(self) -> None:
        if self._outcome is not None:
            raise IllegalMove("game_over", "the game is over")

    def _refuse_if_waiting(self) -> None:
        if self._chance is not None:
            raise UsageError(f"chance must first decide the {self._chance.name}")

    def _state_after(self, state: State, event: Event) -> State:
        try:
            return self._rules.after(state, event)
        except Exception as error:
            raise self._rules.hooks.blame(error) from error

    def _state_at(self, version: int) -> State:
        """Fold from the nearest milestone. Play lays none: only looking back pays for them."""
        if version == self.version:
            return self._state
        milestones = self._milestones
        nearest = min(version // _STRIDE, len(milestones) - 1)
        state = milestones[nearest]
        start = nearest * _STRIDE
        for reached, event in enumerate(self._events_from(start, version), start + 1):
            state = self._state_after(state, event)
            if reached == len(milestones) * _STRIDE:
                milestones.append(state)
        return state

    def _is_stale(self, seat: int, version: int) -> bool:
        """Whether, since a version, a seat has moved or has at some point not been to move."""
        if not 0 <= version < self.version:
            return version != self.version
        state = self._state_at(version)
        for index, event in enumerate(self._events_from(version), version):
            seen_by_players = index == version or not isinstance(event, Drawn)
            if seen_by_players and seat not in self._rules.to_move(state):
                return True
            if isinstance(event, Moved) and event.seat == seat:
                return True
            state = self._state_after(state, event)
        return seat not in self._to_move

    def _checkpoint(self) -> Callable[[], None]:
        """A function that takes back all that happens from now on, at no cost for a long log."""
        fields, version = vars(self).copy(), self.version

        def take_back() -> None:
            vars(self).update(fields)
            del self._entries[version:], self._seats[version:]
            del self._milestones[version // _STRIDE + 1 :]

        return take_back

    def _cut(self, version: int) -> Self:
        """An independent copy with the first `version` events."""
        state = self._state_at(version)
        copy = object.__new__(type(self))
        vars(copy).update(vars(self))
        copy._entries, copy._seats = self._entries[:version], self._seats[:version]
        copy._milestones = self._milestones[: version // _STRIDE + 1]
        if version < self.version:
            copy._frozen_events = self._frozen_events[:version]
            copy._draws -= sum(isinstance(entry, Drawn) for entry in self._entries[version:])
            copy._commit([], state)
        return copy


def as_index(number: Any) -> int:
    """A NumPy integer as an `int`, and anything that is no integer as -1."""
    try:
        return -1 if isinstance(number, bool) else operator.index(number)
    except TypeError:
        return -1
