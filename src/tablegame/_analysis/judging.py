"""Judging one choice, in states that are dealt to agree with what its seat had seen.

The move's best rival is picked first, and then measured against it in fresh states. Measured in
the states that picked it, the luckiest of many rivals would make a sound move look bad.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from statistics import fmean

from tablegame._analysis.verdicts import Verdict, verdict_on
from tablegame._core.moment import moment_in
from tablegame._core.rules import Rules
from tablegame._model.events import Move, Moved
from tablegame._model.plain import Data
from tablegame._plugins import hookspecs
from tablegame._simulation.decision import dealer
from tablegame._simulation.playouts import Playouts, ranked

_HEATS = ((7, 10, 2500), (2, 20, 4500))  # so many rivals in so many states, up to this much work
_LEAST_STATES, _MOST_STATES, _MOST_WORK = 24, 256, 9000
_UNRANKED_RIVALS = 24
_Z = 1.96
_TEST_GAMES = 8


def judge(
    rules: Rules, view: Data, feed: list[Data], moves: Sequence[Move], played: Move, seed: int
) -> Verdict:
    """The verdict on a move that was made with this view and feed. It is given no state."""
    seat, random = view["seat"], Random(f"analysis/{seed:x}/{view['version']}")
    deal, trials = dealer(rules, view, feed), Playouts(rules, trusted=_knows_the_aim(rules))

    def sample(worths: dict[Move, list[float]]) -> None:
        moment, luck = moment_in(rules, deal(random)), random.getrandbits(64)
        for move, found in worths.items():
            found.append(trials.worth(moment, Moved(seat, move), luck))

    rivals = [move for move in moves if move != played]
    if trials.is_greedy:
        rivals = ranked(rules, deal(random), seat, rivals)[: _HEATS[0][0]]
    else:
        rivals = sorted(rivals, key=lambda _: random.random())[:_UNRANKED_RIVALS]
    worths: dict[Move, list[float]] = {move: [] for move in rivals}
    for heat, (places, states, work) in enumerate(_HEATS):
        worths = {move: worths[move] for move in (rivals[:places] if heat else rivals)}
        for count in range(states if trials.is_rated else _MOST_STATES):
            if len(worths) == 1 or (count and trials.work > work):
                break
            sample(worths)
        rivals = sorted(worths, key=lambda move: -sum(worths[move]))

    final: dict[Move, list[float]] = {played: [], rivals[0]: []}
    for count in range(1, _MOST_STATES + 1):
        sample(final)
        if count % 8 == 0:
            gain, error = _gain(*final.values(), is_rated=trials.is_rated)
            is_settled = count >= _LEAST_STATES and verdict_on(gain, error) == "sound"
            is_settled |= count >= 2 * _LEAST_STATES and verdict_on(gain, 2 * error) == "mistake"
            if is_settled or trials.work > _MOST_WORK:
                break
    best, loss = (rivals[0], round(gain, 4)) if round(gain, 4) > 0 else (played, 0.0)
    chance, version = round(fmean(final[played]), 4), view["version"] + 1
    verdict = verdict_on(gain, error)
    return Verdict(version, seat, str(played), str(best), chance, loss, round(error, 4), verdict)


def _gain(played: list[float], rival: list[float], *, is_rated: bool) -> tuple[float, float]:
    """The rival's lead, and its uncertainty. That allows for one surprise that hasn't been met."""
    gains = [theirs - ours for ours, theirs in zip(played, rival, strict=True)]
    mean, surprise = fmean(gains), 0.02 if is_rated else 1.0
    spread = surprise**2 + sum((gain - mean) ** 2 for gain in gains)
    return mean, _Z * math.sqrt(spread / len(gains) / (len(gains) - 1))


@lru_cache(maxsize=16)
def _knows_the_aim(rules: Rules) -> bool:
    """Whether the ruleset's heuristics still pick the winner, where variants say who wins."""
    hooks = rules.hooks
    aims_differ = hooks.changed_by(hookspecs.merit) or hooks.changed_by(hookspecs.scores)
    if not aims_differ or hooks.changed_by(hookspecs.rate_state):
        return True
    trials, right = Playouts(rules, trusted=False), 0
    for luck in range(_TEST_GAMES):
        end = trials.play_on(moment_in(rules, hooks.start(rules.setup)), luck, None)
        seats = range(rules.setup.players)
        favourite = max(seats, key=lambda seat: hooks.rate_state(end.state, seat) or 0)
        right += end.outcome is None or favourite in end.outcome.winners
    return hooks.is_answered(hookspecs.rate_state) and right >= 0.7 * _TEST_GAMES
