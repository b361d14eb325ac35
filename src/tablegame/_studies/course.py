"""The course of a game, in turns and rounds."""

from tablegame._core.moment import Moment, step
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._model.state import State
from tablegame._play.ranking import Team, standing


class Course:
    """Follows a game's moves.

    A turn is all that a seat does before the turn passes. An answer to a question is no turn, and
    nor is a move of a phase in which seats move at once, such as a gift.
    """

    def __init__(self) -> None:
        self.moves = self.rounds = 0
        self.first_seat = 0
        """The seat that had the first turn."""
        self._turns: list[State] = []
        self._previous: tuple[Moment, int, Move] | None = None
        self._joint_phase: object = None
        self._last_in_turn: tuple[Moment, int, Move] | None = None

    @property
    def turns(self) -> int:
        """How many turns have begun. In a game that has none, each move counts as one."""
        return len(self._turns) or self.moves

    def note(self, before: Moment, seat: int, move: Move) -> None:
        """Count a move."""
        state, self.moves = before.state, self.moves + 1
        if self._previous is None or _ended_a_round(*self._previous, before):
            self.rounds, self._last_in_turn = self.rounds + 1, None
        self._previous = before, seat, move
        if state._due:
            return
        phase = getattr(state, "phase", None)
        if len(before.to_move) > 1 or (phase is not None and phase == self._joint_phase):
            self._joint_phase = phase
            return
        if (
            self._last_in_turn is None
            or self._last_in_turn[1] != seat
            or _ends_a_turn(*self._last_in_turn)
        ):
            self.first_seat = self.first_seat if self._turns else seat
            self._turns.append(state)
        self._joint_phase, self._last_in_turn = None, (before, seat, move)

    def behind_at_half_time(self) -> Team | None:
        """The team that was last by itself once half of the turns were played."""
        if not self._turns:
            return None
        state = self._turns[len(self._turns) // 2]
        standings = {team: standing(state, team, None) for team in state.setup.teams}
        last = [team for team, own in standings.items() if own == min(standings.values())]
        return last[0] if len(last) == 1 < len(standings) else None


def _ends_a_turn(before: Moment, seat: int, move: Move) -> bool:
    return any(one.ends_turn for one in before.rules.tracer.steps(before.state, seat, move))


def _ended_a_round(before: Moment, seat: int, move: Move, now: Moment) -> bool:
    if (key := now.state.round_key()) != before.state.round_key():
        return True
    if key is None or now.draws == before.draws:
        return False
    after = step(before, Moved(seat, move))  # a match's next game may begin with the same key
    return after.chance is not None and not after.state._due
