"""Ratings through a season, as SVG. Lines stretch to any width, and words keep their size."""

import math
from collections.abc import Callable, Sequence
from html import escape
from itertools import groupby

from tablegame._studies.standings.ratings import NEWCOMER, Stage

COLOURS = 6  # the style sheet has this many
_WIDTH, _HEIGHT = 1000, 400

_Points = list[tuple[int, float]]
_Shape = tuple[str, _Points]  # the start of an element, and its games and ratings


class Chart:
    """The charts of one game. Games run across, and `label` says when a stage was."""

    def __init__(self, stages: Sequence[Stage], label: Callable[[Stage], str], title: str) -> None:
        self._stages = [Stage(0, None, {}), *stages]
        self._labels = escape(label(stages[0])), escape(label(stages[-1]))
        self._title = escape(title)

    def of_all(self, best_first: Sequence[str]) -> str:
        """Everybody's line. The best few have a colour each, and are drawn over the others."""
        lines = [
            (f"polyline class={f'c{place}' if place < COLOURS else 'rest'}", self._course(name))
            for place, name in enumerate(best_first)
        ]
        return self._drawn(lines[::-1], most_steps=6)

    def of_one(self, name: str) -> str:
        """One player's line, in the band of its uncertainty."""
        band = self._course(name, 1) + self._course(name, -1)[::-1]
        shapes = [("polygon", band), ("polyline class=c0", self._course(name))]
        return self._drawn(shapes, most_steps=3)

    def _course(self, name: str, deviations: int = 0) -> _Points:
        """A player's ratings from the stage before their first game, with no point to spare."""
        first = next(i for i, stage in enumerate(self._stages) if name in stage.ratings)
        points: _Points = []
        for rating, same in groupby(self._stages[first - 1 :], lambda one: one.ratings.get(name)):
            (value, uncertainty), games = rating or NEWCOMER, [stage.games for stage in same]
            points += [(x, value + deviations * uncertainty) for x in sorted({games[0], games[-1]})]
        return points

    def _drawn(self, shapes: Sequence[_Shape], most_steps: int) -> str:
        values = [value for _, points in shapes for _, value in points]
        low, high = min(values) - 0.5, max(values) + 0.5
        step = 5 * math.ceil((high - low) / 5 / most_steps)
        bottom, top = step * math.floor(low / step), step * math.ceil(high / step)
        across, down = _WIDTH / self._stages[-1].games, 1 / (top - bottom)
        grid = drawing = ""
        for tick in range(bottom, top + 1, step):
            y = f"{(top - tick) * down:.1%}"
            grid += f'<line x2="100%" y1="{y}" y2="{y}"/><text x="-6" y="{y}" dy="4">{tick}</text>'
        for element, points in shapes:
            pairs = (f"{x * across:.0f},{(top - y) * down * _HEIGHT:.0f}" for x, y in points)
            drawing += f'<{element} points="{" ".join(pairs)}"/>'
        first, last = self._labels
        return (
            f'<svg class="chart" role="img" aria-label="{self._title}">{grid}'
            f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" preserveAspectRatio="none">{drawing}</svg>'
            f'<text class="first" y="100%" dy="20">{first if first != last else ""}</text>'
            f'<text x="100%" y="100%" dy="20">{last}</text></svg>'
        )
