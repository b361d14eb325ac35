"""Knowing a game that has been counted already, at the same cost however many there are."""

from collections import Counter
from collections.abc import Hashable
from itertools import product
from pathlib import Path

import attrs

from tablegame._game import Game, log_of, record_of
from tablegame._records.digests import history_digest
from tablegame._studies.dates import Period
from tablegame._studies.standings.results import Side, Source
from tablegame._words.wording import folded

_ANY = object()


class Copies:
    """The games seen so far."""

    def __init__(self) -> None:
        self._played: dict[Hashable, Source] = {}
        self._bare: dict[Hashable, list[Source]] = {}
        self._file: Path | None = None
        self._bare_in_file: Counter[Hashable] = Counter()

    def add(
        self, source: Source, game: Game, when: Period | None, sides: tuple[Side, ...]
    ) -> str | None:
        """Note a game, or say what it is a copy of. The games of one file come together."""
        stands = attrs.evolve(record_of(game), events=tuple(log_of(game).standing(game.events)))
        history = history_digest(stands, game.version)
        about: dict[str, Hashable] = {key: folded(text) for key, text in game.meta.items()}
        about |= {"date": when} if when else {}
        if game.events:
            first = self._add_played(
                source, (history, sides), about.get("date"), about.get("round")
            )
            return f"a copy of {first}" if first else None
        scores = game.outcome and game.outcome.scores
        first = self._add_bare(source, (history, sides, scores, *sorted(about.items())))
        return f"a copy of {first}; if it isn't, give it a `round` line" if first else None

    def _add_played(
        self, source: Source, history: Hashable, date: Hashable, round: Hashable
    ) -> Source | None:
        """Games with the same events are one, unless two dates or two rounds tell them apart."""
        fitting = [[_ANY] if value is None else [value, None] for value in (date, round)]
        for key in product([history], *fitting):
            if key in self._played:
                return self._played[key]
        for key in product([history], [date, _ANY], [round, _ANY]):
            self._played.setdefault(key, source)
        return None

    def _add_bare(self, source: Source, facts: Hashable) -> Source | None:
        """Equal results without moves are several games in one file, and copies in another.

        A file's third such result is a copy only if an earlier file had three.
        """
        if source.path != self._file:
            self._file, self._bare_in_file = source.path, Counter()
        counted, earlier = self._bare.setdefault(facts, []), self._bare_in_file[facts]
        self._bare_in_file[facts] += 1
        if earlier < len(counted):
            return counted[earlier]
        counted.append(source)
        return None
