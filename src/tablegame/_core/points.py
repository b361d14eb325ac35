"""What a move's points are worth to a bot: those of its own steps, and of what follows them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from tablegame._core.moment import just_dealt
from tablegame._core.rules import Rules
from tablegame._model.moves import Move
from tablegame._model.state import State
from tablegame._model.steps import Step, take_steps
from tablegame._play.flow_steps import GameEnded, Scored
from tablegame._play.ranking import standing

Ratings = Callable[[State, int, Sequence[Move]], list[float]]

_COUNTED = Scored, GameEnded
_A_WIN = 10_000.0


def count_points(rules: Rules) -> None:
    """Have the ratings of moves count the steps that score, wherever a plugin may give some."""
    followers = rules.flow.followers
    if followers.of_steps or followers.of_moves or rules.changed_by("resolve_move"):
        rules.ratings = _Rater(rules, rules.ratings).ratings


class _Rater:
    def __init__(self, rules: Rules, usual: Ratings) -> None:
        self._rules = rules
        self._usual = usual
        self._followers = rules.flow.followers

    def ratings(self, state: State, seat: int, moves: Sequence[Move]) -> list[float]:
        ratings = self._usual(state, seat, moves)
        for place, move in enumerate(moves):
            try:
                for step in self._steps(state, seat, move):
                    if isinstance(step, _COUNTED):
                        ratings[place] += self._worth(step, seat)
            except Exception:  # what rests on a hidden card counts for nothing
                continue
        return ratings

    def _steps(self, state: State, seat: int, move: Move) -> Iterator[Step]:
        """A move's own steps, and those that follow them directly, as far as its seat can tell."""
        followers, steps = self._followers, self._rules.calls.steps_to_take(state, seat, move)
        yield from steps
        live: list[Step] = []
        for step in steps if followers.of_steps else ():
            if step.waits:
                break
            live += followers.live_parts(step, state)
        is_asked = not (move.answers or followers.ignore_move(type(move)))
        if live or is_asked:
            state = self._rules.sealed(state, seat)
            steps = self._rules.tracer.steps(state, seat, move)
            ends = next((n for n, step in enumerate(steps) if step.ends_turn), len(steps))
            state = self._rules.midway(state, seat, move) or take_steps(state, steps[:ends])
            for part in live:
                yield from followers.after_step(state, part)
            for follow in followers.of_moves if is_asked else ():
                yield from follow(take_steps(state, steps[ends:]), seat, move, steps) or ()

    def _worth(self, step: Scored | GameEnded, seat: int) -> float:
        setup = self._rules.setup
        team = setup.team_of(seat)
        if isinstance(step, GameEnded):
            return 0 if not step.winners else _A_WIN if {*step.winners} & {*team} else -_A_WIN
        share = 1 if step.seat in team else -1 / (len(setup.teams) - 1)
        return share * step.points * self._a_point

    @cached_property
    def _a_point(self) -> float:
        """What one point more is worth. It is negative where the lowest total wins."""
        state, team = self._rules.kept(just_dealt), self._rules.setup.team_of(0)
        scored = take_steps(state, [Scored(seat, 1, reason="point") for seat in team])
        before, after = standing(state, team, None), standing(scored, team, None)
        return self._rules.ruleset.point_worth * ((after > before) - (after < before))
