"""Putting moves in order by short playouts and the game's rough rating.

That is quick, and says where to look. No figure from here is ever stated: a rough rating can't be
held to an error, and the luckiest of many moves always looks better than it is.
"""

from collections.abc import Sequence
from random import Random

from tablegame._bots.playouts import Playouts, ranked
from tablegame._core.imagining import Dealer
from tablegame._core.moment import moment_in
from tablegame._core.rules import Rules
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._studies.estimates import Estimate, mean_of

_WORK_TO_BEGIN_AND_END = 12
_LEAST_STATES, _MOST_STATES = 3, 64
_FINALISTS = 2
_ODD_LEAD = 0.02


class Screening:
    """The short playouts for one choice."""

    def __init__(self, rules: Rules, deal: Dealer, seat: int, random: Random) -> None:
        self._rules, self._deal, self._seat, self._random = rules, deal, seat, random
        self._playouts = Playouts(rules)

    @property
    def work(self) -> int:
        """What they have cost so far, in the measure of `Playouts.work`."""
        return self._playouts.work

    def by_the_heuristic(self, moves: Sequence[Move]) -> list[Move]:
        """The moves as the game's heuristic likes them, or else shuffled."""
        if self._playouts.is_greedy:
            return ranked(self._rules, self._deal(self._random), self._seat, moves)
        return sorted(moves, key=lambda _: self._random.random())

    def in_order(self, moves: Sequence[Move], most: int, work: float) -> list[Move]:
        """The moves of `by_the_heuristic`, with the first `most` of them put in a better order.

        The heuristic's choice stays first unless another move is ahead by more than luck explains.
        """
        if len(moves) == 1:
            return list(moves)
        usual, goal = moves[:1] if self._playouts.is_greedy else [], self.work + work
        worths = self._worths(moves[:most], 1, goal - work / 2)
        order = sorted(worths, key=lambda move: -sum(worths[move]))
        if not usual:
            worths = self._worths(order[: max(_FINALISTS, len(order) // 3)], 1, goal)
            order[: len(worths)] = sorted(worths, key=lambda move: -sum(worths[move]))
            return [*order, *moves[most:]]
        order.remove(usual[0])
        worths = self._worths([*usual, *order[:_FINALISTS]], _LEAST_STATES, goal)
        leads = {move: _lead(worths[move], worths[usual[0]]) for move in order[:_FINALISTS]}
        order[:_FINALISTS] = sorted(leads, key=lambda move: -leads[move].value)
        is_beaten = leads[order[0]].value > leads[order[0]].noise / 2
        order.insert(int(is_beaten), usual[0])
        return [*order, *moves[most:]]

    def lead(self, rival: Move, move: Move, work: float) -> Estimate:
        """A rival's rough lead over a move, in fresh states."""
        worths = self._worths([rival, move], _LEAST_STATES, self.work + work)
        return _lead(worths[rival], worths[move])

    def _worths(self, moves: Sequence[Move], least: int, goal: float) -> dict[Move, list[float]]:
        """Each move's worth in the same states, as many as bring the work to its `goal`."""
        worths: dict[Move, list[float]] = {move: [] for move in moves}
        for count in range(_MOST_STATES):
            if count >= least and self.work >= goal:
                break
            moment = moment_in(self._rules, self._deal(self._random))
            luck = self._random.getrandbits(64)
            for move, found in worths.items():
                found.append(self._playouts.worth(moment, Moved(self._seat, move), luck))
            self._playouts.work += _WORK_TO_BEGIN_AND_END * len(moves)
        return worths


def _lead(rival: Sequence[float], played: Sequence[float]) -> Estimate:
    return mean_of([theirs - ours for theirs, ours in zip(rival, played, strict=True)], _ODD_LEAD)
