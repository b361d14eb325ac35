"""Playing on from an imagined state, to see what a move is worth."""

from collections.abc import Sequence
from random import Random

from tablegame._core.moment import Moment, step
from tablegame._core.rules import Rules
from tablegame._model.chance import draw
from tablegame._model.events import Move, Moved
from tablegame._plugins import hookspecs
from tablegame._plugins.state import State

_LONGEST = 2000


def ranked(rules: Rules, state: State, seat: int, moves: Sequence[Move]) -> list[Move]:
    """The moves as the ruleset's heuristic rates them, best first."""
    ratings = rules.ratings(state, seat, moves)
    return [moves[place] for place in sorted(range(len(moves)), key=lambda place: -ratings[place])]


def best_rated(moves: Sequence[Move], ratings: list[float]) -> Move:
    """The first of the moves with the highest rating."""
    return moves[ratings.index(max(ratings))]


class Playouts:
    """They are greedy and go once round the table, where a game has the heuristics and they are
    `trusted`. Otherwise they are random, and go to the end.

    `work` counts the moves that they have listed: a measure of time that is the same everywhere.
    """

    def __init__(self, rules: Rules, *, trusted: bool = True) -> None:
        self.is_greedy = trusted and rules.hooks.is_answered(hookspecs.rate_move)
        self.is_rated = trusted and rules.hooks.is_answered(hookspecs.rate_state)
        self.work = 0
        self._rules = rules

    def worth(self, moment: Moment, first: Moved, luck: int) -> float:
        """A seat's chance of winning after its move, from 0 to 1, with chance fixed by `luck`."""
        last = self.play_on(step(moment, first), luck, first.seat if self.is_rated else None)
        if last.outcome is not None:
            return float(first.seat in last.outcome.winners)
        rating = self._rules.hooks.rate_state(last.state, first.seat) if self.is_rated else None
        return 0.5 if rating is None else float(rating)

    def play_on(self, moment: Moment, luck: int, mover: int | None) -> Moment:
        """To the end, or until the turn has gone round from a `mover` who has just moved."""
        rules, random = self._rules, None if self.is_greedy else Random(luck)
        turns_left = _LONGEST if mover is None else rules.setup.players - 1
        is_short = mover is not None
        for count in range(_LONGEST):
            if moment.chance is not None:
                if is_short and moment.chance.picks is None:  # a new deal would add only noise
                    break
                moment = step(moment, draw(moment.chance, luck, count))
                continue
            if not moment.to_move or (turns_left := turns_left - (moment.to_move[0] != mover)) < 0:
                break
            mover = moment.to_move[0]
            move, *others = moves = rules.legal_moves(moment.state, mover)
            self.work += 1 + len(moves)
            if others and random:
                move = moves[int(random.random() * len(moves))]
            elif others:
                move = best_rated(moves, rules.ratings(moment.state, mover, moves))
            moment = step(moment, Moved(mover, move))
        return moment
