"""The differences between two set-ups' games, in figures and in words."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean, pstdev
from typing import Any

import attrs

from tablegame._model.results import Result
from tablegame._studies.estimates import mean_of

Measures = dict[str, float]
"""What one deal has shown at one set-up. A row is missing if the games say nothing of it."""

COUNTS, SHARES = ("turns", "rounds"), ("first_seat", "skill", "comebacks")
TITLES = {
    "turns": "Turns",
    "rounds": "Rounds",
    "first_seat": "First seat",
    "skill": "Skill",
    "comebacks": "Comebacks",
}
_LEAST_MEASURED = 4
_SENTENCES = {
    "turns": "Games are {percent} {longer}: {changed} turns, against {base}.",
    "rounds": "Games have {percent} {fewer} rounds: {changed}, against {base}.",
    "first_seat": "Going first is worth {less}: an advantage of {changed}, against {base}.",
    "skill": "Skill counts for {less}: greedy beats casual in {changed} of games, against {base}.",
    "comebacks": "There are {fewer} comebacks: the side behind wins {changed}, against {base}.",
}


@attrs.frozen
class Difference(Result):
    """One measure at both set-ups. Its figures are `None` if too few games have shown it.

    Attributes:
        base: Its mean at the base set-up, and `changed` at the other.
        difference: `changed` less `base`, with its 95% interval from `low` to `high`.
        sentence: What that means, which may be that no difference was found.
    """

    base: float | None
    changed: float | None
    difference: float | None
    low: float | None
    high: float | None
    sentence: str


@attrs.frozen
class Comparison:
    """What `compare` has found.

    Attributes:
        games: How many deals each set-up played.
        seed: The seed that gives this comparison again.
        rows: The `turns` and `rounds` of a game; the share of wins that the `first_seat` to play
            has over its fair share; `skill`, which is how often `greedy` beats `casual`; and
            `comebacks`, which is how often the side that is last at half-time wins.
    """

    games: int
    seed: int
    rows: Mapping[str, Difference]

    def to_data(self) -> dict[str, Any]:
        """The comparison as JSON-ready data."""
        rows = {name: row.to_data() for name, row in self.rows.items()}
        return {"games": self.games, "seed": self.seed, "rows": rows}


def differences(base: Sequence[Measures], changed: Sequence[Measures]) -> dict[str, Difference]:
    """Each row, from both set-ups' measures deal by deal."""
    return {name: _difference(name, base, changed) for name in (*COUNTS, *SHARES)}


def figure(name: str, number: float, *, is_a_difference: bool = False) -> str:
    """A figure of the row with this name."""
    sign = "+" if is_a_difference or name == "first_seat" else ""
    return f"{number:{sign}.1{'%' if name in SHARES else 'f'}}"


def _difference(name: str, *tables: Sequence[Measures]) -> Difference:
    found = [[deal[name] for deal in deals if name in deal] for deals in tables]
    if (measured := min(map(len, found))) < _LEAST_MEASURED:
        return Difference(None, None, None, None, None, "Too few games show this.")
    base, changed = map(fmean, found)
    pairs = [pair for pair in zip(*tables, strict=True) if any(name in deal for deal in pair)]
    # How far each deal pulls the two means apart. A deal that lacks the row pulls nothing.
    pulls = [
        (new.get(name, changed) - changed) * len(pairs) / len(found[1])
        - (old.get(name, base) - base) * len(pairs) / len(found[0])
        for old, new in pairs
    ]
    # A rule may matter only in a game that none of these deals led to.
    surprise = len(pairs) / measured if name in SHARES else pstdev(found[0])
    gain, error = changed - base, mean_of(pulls, surprise).error
    sentence = _sentence(name, base, changed) if abs(gain) > error else "No difference found."
    most = 1.0 if name in ("skill", "comebacks") else math.inf
    return Difference(
        base, changed, gain, max(gain - error, -most), min(gain + error, most), sentence
    )


def _sentence(name: str, base: float, changed: float) -> str:
    is_up, part = changed > base, abs(changed / base - 1) if name in COUNTS else 0
    return _SENTENCES[name].format(
        base=figure(name, base),
        changed=figure(name, changed),
        percent=f"{part:.{int(part < 0.01)}%}",
        longer="longer" if is_up else "shorter",
        fewer="more" if is_up else "fewer",
        less="more" if is_up else "less",
    )
