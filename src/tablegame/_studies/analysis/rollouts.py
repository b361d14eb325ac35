"""Playing on under the real rules, until the game is over or its ruleset can foresee the rest."""

import math
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from tablegame._bots.playouts import Playouts
from tablegame._core.imagining import Dealer
from tablegame._core.moment import Moment, moment_in, step
from tablegame._core.rules import Rules
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._model.state import State
from tablegame._studies.analysis.outlook import outlook_of
from tablegame._studies.estimates import Estimate, mean_of

_WORK_TO_BEGIN, _WORK_TO_END_A_ROUND = 20, 130
_PATHS_KEPT, _LONGEST_PATH = 128, 300
# The outlier to allow for: among foreseen chances, among their differences, and among real results.
_ODD_CHANCE, _ODD_LEAD, _ODD_RESULT = 0.2, 0.15, 1.3
_BIAS_IN_PROPORTION = 0.15
_NEVER_SURER = 0.02


class Rollout(NamedTuple):
    """A seat's `chance` where play stopped, in the state `end`. The `path` follows the move."""

    chance: float
    is_foreseen: bool
    end: State
    path: Sequence[Moment]


class Rollouts:
    """One seat's moves, played on in states that are dealt to agree with what it has seen.

    Every move meets the same deals and the same luck, in the same order.
    """

    def __init__(self, rules: Rules, deal: Dealer, seat: int, random: Random) -> None:
        self.rules, self._deal, self.seat, self._random = rules, deal, seat, random
        self._outlook, self._playouts = outlook_of(rules), Playouts(rules)
        self._starts: list[tuple[Moment, int]] = []
        self._made: defaultdict[Move, list[Rollout]] = defaultdict(list)

    @property
    def work(self) -> int:
        """What they have cost so far, in the measure of `Playouts.work`."""
        return self._playouts.work

    @property
    def first_deal(self) -> State:
        """One of the imagined states, before any move."""
        return self._starts[0][0].state

    def count(self, move: Move) -> int:
        """How often a move has been played on."""
        return len(self._made[move])

    def extend(self, moves: Sequence[Move], count: int) -> None:
        """Play each move on until it has been played so often."""
        while len(self._starts) < count:
            moment = moment_in(self.rules, self._deal(self._random))
            self._starts.append((moment, self._random.getrandbits(64)))
        for move in moves:
            made = self._made[move]
            made += [self._rollout(move, number) for number in range(len(made), count)]

    def pairs(self, move: Move, rival: Move) -> list[tuple[Rollout, Rollout]]:
        """The rollouts of two moves in each deal that both have met."""
        return list(zip(self._made[move], self._made[rival], strict=False))

    def chance(self, move: Move) -> Estimate:
        """The seat's chance of winning after a move."""
        made = self._made[move]
        mean = mean_of([one.chance for one in made], _surprise(made, _ODD_CHANCE))
        return mean._replace(bias=self._outlook.errors[0] * _reliance(made))

    def lead(self, rival: Move, move: Move) -> Estimate:
        """How much greater the chance is after `rival` than after `move`."""
        pairs = self.pairs(move, rival)
        made = [one for pair in pairs for one in pair]
        gains = [theirs.chance - ours.chance for ours, theirs in pairs]
        mean = mean_of(gains, _surprise(made, _ODD_LEAD))
        steady = self._outlook.errors[1] * _reliance(made)
        growing = _BIAS_IN_PROPORTION * mean.value * fmean(one.is_foreseen for one in made)
        return mean._replace(bias=math.hypot(steady, growing))

    def _rollout(self, move: Move, number: int) -> Rollout:
        (start, luck), foresee, seat = self._starts[number], self._outlook.foresee, self.seat
        random, path = Random(luck), list[Moment]()
        longest = _LONGEST_PATH if number < _PATHS_KEPT else 0
        self._playouts.work += _WORK_TO_BEGIN
        for moves, last in enumerate(self._playouts.moments(step(start, Moved(seat, move)), luck)):
            if moves < longest:
                path.append(last)
            if last.chance is not None:
                self._playouts.work += _WORK_TO_END_A_ROUND
            if last.outcome is not None:
                return Rollout(float(seat in last.outcome.winners), False, last.state, path)
            if foresee and (chance := foresee(last.state, seat, moves, random)) is not None:
                return Rollout(chance, True, last.state, path)
        return Rollout(0.0, False, last.state, path)  # nobody wins a game that never ends


def _surprise(made: Sequence[Rollout], if_foreseen: float) -> float:
    ended = fmean(not one.is_foreseen for one in made)
    return if_foreseen + (_ODD_RESULT - if_foreseen) * math.sqrt(ended)


def _reliance(made: Sequence[Rollout]) -> float:
    """How much rests on foresight: 1 if all is foreseen and the game is even."""
    if not (chances := [one.chance for one in made if one.is_foreseen]):
        return 0.0
    mean = min(max(fmean(chances), _NEVER_SURER), 1 - _NEVER_SURER)
    return 2 * math.sqrt(mean * (1 - mean)) * len(chances) / len(made)
