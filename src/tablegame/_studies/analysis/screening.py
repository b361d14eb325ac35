"""Finding a move's best rival by short playouts, and whether it is worth a closer look.

The rival is picked first, and then measured in fresh states. If the same states were used for both,
the luckiest of many rivals would make a sound move look bad.
"""

import math
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from tablegame._bots.playouts import Playouts, ranked
from tablegame._core.imagining import Dealer
from tablegame._core.moment import moment_in
from tablegame._core.rules import Rules
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._studies.analysis.verdicts import verdict_on

# For each heat: how many rivals, how many states, and the share of the work at which it stops.
_HEATS = ((7, 10, 0.3), (2, 20, 0.5))
_LEAST_STATES, _MOST_STATES = 16, 256
_UNRANKED_RIVALS = 24
_Z = 1.96


class Lead(NamedTuple):
    """A rival's mean `gain` over the move played, its `error`, and the played move's `chance`."""

    gain: float
    error: float
    chance: float


def lead_in(played: Sequence[float], rival: Sequence[float], surprise: float) -> Lead:
    """The rival's lead in paired samples. The error allows for one unseen outlier of `surprise`."""
    gains = [theirs - ours for ours, theirs in zip(played, rival, strict=True)]
    mean, count = fmean(gains), len(gains)
    spread = surprise**2 + sum((gain - mean) ** 2 for gain in gains)
    return Lead(mean, _Z * math.sqrt(spread / count / (count - 1)), fmean(played))


class Screening:
    """The short playouts for one choice, within a budget of `work`."""

    def __init__(
        self, rules: Rules, deal: Dealer, played: Moved, random: Random, work: float
    ) -> None:
        self._rules, self._deal, self._random, self._work = rules, deal, random, work
        self._seat, self._played = played.seat, played.move
        self._trials = Playouts(rules)

    def favourite(self, moves: Sequence[Move]) -> Move:
        """The heuristic's choice: the move played, unless it rates another higher."""
        if not self._trials.is_greedy:
            return self._played
        in_order = [self._played, *moves]
        return ranked(self._rules, self._deal(self._random), self._seat, in_order)[0]

    def best_rival(self, moves: Sequence[Move]) -> Move:
        """The other move that does best."""
        trials, rivals = self._trials, [move for move in moves if move != self._played]
        if trials.is_greedy:
            most, _, _ = _HEATS[0]
            rivals = ranked(self._rules, self._deal(self._random), self._seat, rivals)[:most]
        else:
            rivals = sorted(rivals, key=lambda _: self._random.random())[:_UNRANKED_RIVALS]
        worths: dict[Move, list[float]] = {move: [] for move in rivals}
        for heat, (places, states, share) in enumerate(_HEATS):
            worths = {move: worths[move] for move in (rivals[:places] if heat else rivals)}
            for count in range(states if trials.is_rated else _MOST_STATES):
                if len(worths) == 1 or (count and trials.work > share * self._work):
                    break
                self._sample(worths)
            rivals = sorted(worths, key=lambda move: -sum(worths[move]))
        return rivals[0]

    def lead_of(self, rival: Move) -> Lead:
        """A rival's lead, by the game's rough rating."""
        final: dict[Move, list[float]] = {self._played: [], rival: []}
        for count in range(1, _MOST_STATES + 1):
            self._sample(final)
            if count % 4 == 0 and count > 4:
                lead = lead_in(
                    final[self._played], final[rival], 0.02 if self._trials.is_rated else 1
                )
                is_clear = verdict_on(lead.gain, lead.error) != "unclear"
                if (is_clear and count >= _LEAST_STATES) or self._trials.work > self._work:
                    break
        return lead

    def _sample(self, worths: dict[Move, list[float]]) -> None:
        moment = moment_in(self._rules, self._deal(self._random))
        luck = self._random.getrandbits(64)
        for move, found in worths.items():
            found.append(self._trials.worth(moment, Moved(self._seat, move), luck))
