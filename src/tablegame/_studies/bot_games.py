"""Numbered games between bots, which any worker can play from the number alone."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from tablegame._bots.players import Player
from tablegame._core.log import Log
from tablegame._core.opening import open_game
from tablegame._data.plain import as_index
from tablegame._game import Game, log_of, new
from tablegame._model.errors import TablegameError, UsageError
from tablegame._plugins.discovery import PluginFinder
from tablegame._plugins.sources import portable
from tablegame._studies.course import Course
from tablegame._studies.workers import BATCHES_IN_FLIGHT, WorkersFailed, checked_seed, in_parallel
from tablegame._words.wording import brief

if TYPE_CHECKING:
    from concurrent.futures import Executor

R = TypeVar("R")

_LARGEST_BATCH = 16


@attrs.frozen
class Plan:
    """A set-up, and the seed of its games."""

    name: str
    table: dict[str, Any]
    seed: int
    plugins: tuple[object, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return Plan, (self.name, self.table, self.seed, portable(self.plugins))

    def seed_of(self, number: int) -> int:
        """The seed of a game. The first has the plan's own."""
        if not number:
            return self.seed
        return int.from_bytes(hashlib.sha256(f"{self.seed:x}/{number}".encode()).digest()[:6])

    def play(self, number: int, bots: Sequence[str]) -> tuple[Game, Course]:
        """Play a game to its end, with a bot for each seat."""
        seed = self.seed_of(number)
        game = new(self.name, seed=seed, plugins=self.plugins, **self.table)
        random, finder = Random(f"bots/{seed:x}"), PluginFinder(self.plugins)
        seated = [Player(bot, game, seat, random, finder) for seat, bot in enumerate(bots)]
        log, course = log_of(game), Course()
        with log.opening.rules.blaming():
            while (now := log.now).outcome is None:
                move = seated[seat := now.to_move[0]].choose()
                game.play(seat, move)
                course.note(now, seat, move)
        return game, course


def plan_for(
    name: str, table: Mapping[str, Any], seed: int, plugins: Iterable[object]
) -> tuple[Plan, Game]:
    """The plan for a set-up as `new` takes it, and an undealt game of it. Raises `SetupError`."""
    extras = PluginFinder(plugins).extras
    model = Game(Log(open_game(name, plugins=extras, **table)), seed)
    checked = {"players": model.players, "variants": model.variants, "options": model.options}
    return Plan(name, checked, seed, extras), model


def seed_or_any(seed: int | None) -> int:
    """The seed that is given, or else a new one."""
    return int.from_bytes(os.urandom(6)) if seed is None else checked_seed(seed)


def check_counts(games: int, jobs: int, least_games: int = 1) -> None:
    """Raise `UsageError` for too few games or jobs."""
    for name, given, least in (("games", games, least_games), ("jobs", jobs, 1)):
        if as_index(given) < least:
            raise UsageError(f"{name} is at least {least}, not {brief(given)}")


def for_each_number(
    play: Callable[[int], R], games: int, seed: int, jobs: int, executor: "Executor | None"
) -> Iterator[R]:
    """What `play` gives for each game's number, in any order."""
    is_shared = jobs > 1 or executor is not None
    size = max(1, min(_LARGEST_BATCH, games // BATCHES_IN_FLIGHT)) if is_shared else 1
    batches = (range(first, min(games, first + size)) for first in range(0, games, size))
    try:
        yield from in_parallel(partial(_batch, play), batches, min(jobs, games), executor)
    except WorkersFailed as error:
        raise TablegameError(f"{error} (with the seed {seed})") from error


def _batch(play: Callable[[int], R], numbers: range) -> list[R]:
    return [*map(play, numbers)]
