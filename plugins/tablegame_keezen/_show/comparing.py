"""Why one move is better than another: by their steps, and by what then happens to the pawns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import tablegame
from tablegame import Phrase, Step, Translator, hookimpl
from tablegame_keezen._rules.board import is_home
from tablegame_keezen._rules.state import State
from tablegame_keezen._rules.steps import Captured, Entered

_TURNS_COUNTED = 3  # for each seat
_AT_ONCE = Phrase(
    "{seat:owner} side loses a pawn within one turn each {better} times in 100, against {played}"
)
_LOST = Phrase("{seat:owner} side loses {better} pawns in the next turns, against {played}")
_TAKEN = Phrase("the opponents lose {better} pawns in the next turns, against {played}")
_HOME = Phrase("{seat:owner} side has {better} pawns home a few turns later, against {played}")
_OUT = Phrase("{seat:owner} side has {better} pawns in play a few turns later, against {played}")
_THEIR_HOME = Phrase("the opponents have {better} pawns home a few turns later, against {played}")


@hookimpl
def count_playout(states: Sequence[State], seat: int) -> dict[str, float]:
    """Captures in the next few turns, and where the pawns then stand."""
    seats, team = len(states[0].hands), states[0].settings.team[seat]
    soon, others = states[: 1 + _TURNS_COUNTED * seats], set(range(seats)) - set(team)
    return {
        _AT_ONCE: _lost(soon[:seats], team) > 0,
        _LOST: _lost(soon, team),
        _TAKEN: _lost(soon, others),
        _HOME: _at_home(soon[-1], team),
        _OUT: sum(len(soon[-1].pawns[colour]) for colour in team),
        _THEIR_HOME: _at_home(soon[-1], others),
    }


@hookimpl
def compare_moves(
    state: State,
    seat: int,
    move: tablegame.Move,
    better: tablegame.Move,
    say: Translator,
    shown: str,
) -> str:
    """The most telling difference on the board, and what the playouts show."""
    ours, theirs = (state.steps_of(seat, one) for one in (move, better))
    does = next(_differences(state, seat, ours, theirs, say), None)
    return say("; ").join(filter(None, [does, shown]))


def _differences(
    state: State, seat: int, played: Sequence[Step], better: Sequence[Step], say: Translator
) -> Iterator[str]:
    team, after, instead = state.settings.team[seat], state.take(played), state.take(better)
    lost, hit = ([s for s in steps if isinstance(s, Captured)] for steps in (played, better))
    more_home = _at_home(instead, team) - _at_home(after, team)
    for step in lost:
        if step.colour in team and step.square not in [other.square for other in hit]:
            yield say("the better move doesn't send {colour:owner} pawn back", colour=step.colour)
    if more_home > 0:
        yield say("the better move brings a pawn home")
    for step in hit:
        if step.colour not in team and step.square not in [other.square for other in lost]:
            yield say("the better move captures {colour:owner} pawn", colour=step.colour)
    if more_home == 0 and _depth(instead, team) > _depth(after, team):
        yield say("the better move goes deeper into the home, which leaves room for the others")
    if Entered in map(type, better) and Entered not in map(type, played):
        yield say("the better move brings out another pawn")
    if (gain := _to_go(after, team) - _to_go(instead, team)) > state.board.side:
        yield say("the better move leaves {gain} squares fewer to go", gain=gain)


def _lost(states: Sequence[State], colours: Iterable[int]) -> int:
    """How many pawns of these colours go back to their nests."""
    return sum(
        max(0, len(before.pawns[colour]) - len(after.pawns[colour]))
        for colour in colours
        for before, after in pairwise(states)
    )


def _at_home(state: State, colours: Iterable[int]) -> int:
    return sum(map(state.at_home, colours))


def _depth(state: State, team: Sequence[int]) -> int:
    return sum(int(square[2:]) for c in team for square in state.pawns[c] if is_home(square))


def _to_go(state: State, team: Sequence[int]) -> int:
    """The squares that a team's pawns have yet to walk, counted from their starts."""
    lap, places = len(state.board.track), state.settings.places
    gone = sum(
        min(lap, places[colour][square]) for colour in team for square in state.pawns[colour]
    )
    return lap * state.board.pawns * len(team) - gone
