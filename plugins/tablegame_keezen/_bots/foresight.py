"""Where a rollout may stop: once a move's threats have played out, and the end is still far."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from tablegame import TOTALS, Setup, hookimpl, hooks
from tablegame_keezen._bots.prospects import rate_state
from tablegame_keezen._rules.board import PAWNS, SIDE, Board
from tablegame_keezen._rules.state import State

_TURNS_EACH = 3
_GAMES_CHECKED = 8
_SIDES_ALIKE = 2  # squares more or fewer
# As games played to the end have shown them.
_ERRORS, _ERRORS_ON_OTHER_SIDES = (0.09, 0.04), (0.11, 0.05)
_DECIDING = "merit", "match_over", "follow_move", "follow_step", "apply_move", "resolve_move"


@hookimpl
def foresee(setup: Setup, games: Iterator[Sequence[State]]) -> "Foresight | None":
    """The rating knows only the race home on about the usual board. Other games go to the end."""
    board = Board.of(setup)
    if TOTALS in setup.memories or board.pawns != PAWNS or abs(board.side - SIDE) > _SIDES_ALIKE:
        return None
    if any(map(setup.is_changed, _DECIDING)) and not all(
        map(_is_won_by_the_first_home, islice(games, _GAMES_CHECKED))
    ):
        return None
    return Foresight(_ERRORS if board.side == SIDE else _ERRORS_ON_OTHER_SIDES)


class Foresight(NamedTuple):
    """Rates a state after a few turns each, unless a team has only one pawn left to bring home."""

    errors: tuple[float, float]

    def __call__(self, state: State, seat: int, moves: int, random: Random) -> float | None:
        """The seat's chance of winning, or `None` for play to go on."""
        if moves < _TURNS_EACH * len(state.hands):
            return None
        teams, pawns = state.setup.teams, state.board.pawns
        to_go = min(sum(pawns - state.at_home(colour) for colour in team) for team in teams)
        return None if to_go <= 1 else rate_state(state, seat)


def _is_won_by_the_first_home(states: Sequence[State]) -> bool:
    last, seats = states[-1], range(len(states[0].hands))
    merits = [last.setup.ask(hooks.merit, last, seat) for seat in seats]
    first = next(filter(None, map(_finished, states)), [])
    return bool(first) and max(merits) == max(merits[seat] for seat in first)


def _finished(state: State) -> list[int]:
    return [seat for seat in range(len(state.hands)) if state.has_finished(seat)]
