"""Playing on from an imagined state, to see what a move is worth."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from tablegame._core.moment import Moment, step
from tablegame._core.rules import Rules
from tablegame._core.sample import Sample
from tablegame._model.chance import draw
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._model.state import State
from tablegame._plugins import hookspecs

_LONGEST, _LONGEST_ROUND = 5000, 300


def ranked(rules: Rules, state: State, seat: int, moves: Sequence[Move]) -> list[Move]:
    """The moves as the ruleset's heuristic rates them, best first."""
    ratings = rules.ratings(state, seat, moves)
    return [moves[place] for place in sorted(range(len(moves)), key=lambda place: -ratings[place])]


def best_rated(moves: Sequence[Move], ratings: list[float]) -> Move:
    """The first of the moves with the highest rating."""
    return moves[ratings.index(max(ratings))]


class Playouts:
    """Playouts are greedy if the game has a heuristic, and otherwise random.

    `work` counts the moves that have been listed: a measure of time that is the same on every
    machine.
    """

    def __init__(self, rules: Rules) -> None:
        self.is_greedy = rules.is_answered(hookspecs.rate_move)
        self._has_a_rating = rules.is_answered(hookspecs.rate_state)
        self._is_by_points = (
            not self._has_a_rating and rules.is_card_game and rules.kept(Sample).stake > 0
        )
        self.is_rated = self._has_a_rating or self._is_by_points
        self.work = 0
        self._rules = rules

    def worth(self, moment: Moment, first: Moved, luck: int) -> float:
        """A seat's chance of winning after its move, from 0 to 1, with chance fixed by `luck`.

        If the game can rate a state, play goes only once round the table. Otherwise a card game is
        played to the end of its round, and rated by its points.
        """
        if self._is_by_points:
            return self._by_points(step(moment, first), first.seat, luck)
        mover, turns_left = first.seat, self._rules.setup.players - 1
        for last in self.moments(step(moment, first), luck):
            if not self.is_rated:
                continue
            if last.awaits_a_deal:
                break  # a new deal would add only noise
            if last.to_move and last.to_move[0] != mover and not last.state._due:
                mover, turns_left = last.to_move[0], turns_left - 1
                if turns_left < 0:
                    break
        if last.outcome is not None:
            return float(first.seat in last.outcome.winners)
        rating = self._rules.ask(hookspecs.rate_state, last.state, first.seat)
        return 0.5 if rating is None else float(rating)

    def _by_points(self, moment: Moment, seat: int, luck: int) -> float:
        """A win counts for half, so that a lead in points still tells two wins apart."""
        for last in islice(self.moments(moment, luck), _LONGEST_ROUND):
            if last.awaits_a_deal:
                break
        setup, stake = self._rules.setup, self._rules.kept(Sample).stake
        merits = {t: setup.caller("merit")(last.state, t[0])[0] / stake for t in setup.teams}
        odds = {team: math.exp(merit - max(merits.values())) for team, merit in merits.items()}
        chance = odds[setup.team_of(seat)] / sum(odds.values())
        return (chance + (seat in last.outcome.winners)) / 2 if last.outcome else chance

    def moments(self, moment: Moment, luck: int) -> Iterator[Moment]:
        """This moment, and each that follows as the game is played to its end."""
        rules, random = self._rules, None if self.is_greedy else Random(luck)
        for _ in range(_LONGEST):
            yield moment
            if moment.chance is not None:
                moment = step(moment, draw(moment.chance, luck, moment.draws))
                continue
            if not moment.to_move:
                return
            mover = moment.to_move[0]
            move, *others = moves = rules.legal_moves(moment.state, mover)
            self.work += 1 + len(moves)
            if others and random:
                move = moves[int(random.random() * len(moves))]
            elif others:
                move = best_rated(moves, rules.ratings(moment.state, mover, moves))
            moment = step(moment, Moved(mover, move))
