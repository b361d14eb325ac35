"""All that standings keep of a game."""

from pathlib import Path
from typing import NamedTuple, Protocol

from tablegame._studies.dates import Period


class Source(Protocol):
    """Where a game was read. Its `str` names it for a person."""

    @property
    def path(self) -> Path:
        """Its file."""

    @property
    def number(self) -> int | None:
        """Its number from 1, if the file holds several games."""


class Side(NamedTuple):
    """A team, or a player who plays alone, and how it ended."""

    players: tuple[str, ...]
    rank: int
    won: bool


class Result(NamedTuple):
    """A game that counts."""

    source: Source
    when: Period | None
    sides: tuple[Side, ...]


def in_order_of_play(results: list[Result]) -> list[Result]:
    """The undated results as they were read, and then the others by date, file name and number."""
    dated = [result for result in results if result.when]
    dated.sort(key=lambda result: (result.when, result.source.path))
    return [result for result in results if not result.when] + dated
