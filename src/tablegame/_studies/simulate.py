"""Playing many games, here or on any executor."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from random import Random
from typing import TYPE_CHECKING, Any

import attrs

from tablegame._bots.players import Player, find_bot
from tablegame._core.log import Log
from tablegame._core.opening import open_game
from tablegame._data.plain import as_index
from tablegame._game import Game, new
from tablegame._model.errors import SetupError, TablegameError, UsageError
from tablegame._plugins.discovery import PluginFinder
from tablegame._plugins.sources import portable
from tablegame._records import files
from tablegame._studies.report import Failure, Report, Tally
from tablegame._studies.workers import BATCHES_IN_FLIGHT, WorkersFailed, in_parallel
from tablegame._words.wording import brief

if TYPE_CHECKING:
    from concurrent.futures import Executor

_LARGEST_BATCH = 16


@attrs.frozen
class _Result:
    number: int
    bots: tuple[str, ...]
    winners: tuple[int, ...]
    moves: int
    record: bytes | None


@attrs.frozen
class _Plan:
    """All that a worker needs to play any of the games, each from its number alone."""

    name: str
    table: dict[str, Any]
    bots: tuple[str, ...]
    rotate: bool
    seed: int
    keep: bool
    plugins: tuple[object, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _Plan, (*attrs.astuple(self, recurse=False)[:-1], portable(self.plugins))


def simulate(
    name: str,
    *,
    games: int = 100,
    players: int | Sequence[str] | None = None,
    variants: Iterable[str] = (),
    options: Mapping[str, Any] | None = None,
    bots: Sequence[str] = ("random",),
    rotate: bool = False,
    seed: int | None = None,
    jobs: int = 1,
    executor: "Executor | None" = None,
    out: str | os.PathLike[str] | None = None,
    plugins: Iterable[object] = (),
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Play games between bots and report on them. The table is given as for `new`.

    Args:
        bots: Names as for `choose`, repeated round the table.
        rotate: Move the bots one seat on after each game.
        seed: Fixes the results, however the work is split. The first game uses the seed as it is.
        jobs: How many processes to use, if there is no `executor`.
        executor: Where to play the games. It is left open.
        out: A folder for the records. A different file of the same name is never replaced.
        progress: Is called with the number of games done so far.
    """
    if as_index(games) < 1 or as_index(jobs) < 1:
        raise UsageError(f"games and jobs are at least 1, not {brief(games)} and {brief(jobs)}")
    if isinstance(bots, str) or not bots:
        raise SetupError(f"bots must be a list of names, not {brief(bots)}")
    finder = PluginFinder(plugins)
    seed = int.from_bytes(os.urandom(6)) if seed is None else seed
    opening = open_game(
        name, players=players, variants=variants, options=options, plugins=finder.extras
    )
    model = Game(Log(opening), seed)
    if len(bots) > len(model.players):
        raise SetupError(f"there are {len(bots)} bots for {len(model.players)} seats")
    for bot in bots:
        find_bot(bot, model, finder)
    table = {"players": model.players, "variants": model.variants, "options": model.options}
    plan = _Plan(name, table, tuple(bots), rotate, int(seed), out is not None, finder.extras)
    if out is not None:
        files.make_folder(out)

    tally = Tally(plan.seed, model.teams, bots)
    for done, result in enumerate(_results(plan, int(games), int(jobs), executor), 1):
        if isinstance(result, Failure):
            tally.count_failure(result)
        else:
            tally.count(result.bots, result.winners, result.moves)
            if out is not None and result.record is not None:
                _keep(os.path.join(out, f"{name}-{result.number + 1:05}"), result.record)
        if progress is not None:
            progress(done)
    return tally.report()


def _results(
    plan: _Plan, games: int, jobs: int, executor: "Executor | None"
) -> Iterator[_Result | Failure]:
    is_shared = jobs > 1 or executor is not None
    size = max(1, min(_LARGEST_BATCH, games // BATCHES_IN_FLIGHT)) if is_shared else 1
    batches = (range(first, min(games, first + size)) for first in range(0, games, size))
    try:
        yield from in_parallel(partial(_play_batch, plan), batches, min(jobs, games), executor)
    except WorkersFailed as error:
        raise TablegameError(f"{error} (with the seed {plan.seed})") from error


def _play_batch(plan: _Plan, numbers: range) -> list[_Result | Failure]:
    return [_play(plan, number) for number in numbers]


def _play(plan: _Plan, number: int) -> _Result | Failure:
    seed = plan.seed
    if number:
        seed = int.from_bytes(hashlib.sha256(f"{seed:x}/{number}".encode()).digest()[:6])
    seats = len(plan.table["players"])
    shift = number if plan.rotate else 0
    bots = tuple(plan.bots[(seat - shift) % seats % len(plan.bots)] for seat in range(seats))
    try:
        game = new(plan.name, seed=seed, plugins=plan.plugins, **plan.table)
        random, finder = Random(f"bots/{seed:x}"), PluginFinder(plan.plugins)
        seated = [Player(bot, game, seat, random, finder) for seat, bot in enumerate(bots)]
        moves = 0
        while game.outcome is None:
            seat = game.to_move[0]
            moves += 1
            game.play(seat, seated[seat].choose())
        game.meta["bots"] = ", ".join(bots)
        record = game.to_bytes() if plan.keep else None
        return _Result(number, bots, game.outcome.winners, moves, record)
    except TablegameError as error:
        return Failure(number + 1, seed, bots, str(error))


def _keep(stem: str, record: bytes) -> None:
    for copy in count(1):
        path = f"{stem}.tgr" if copy == 1 else f"{stem}-{copy}.tgr"
        if not os.path.exists(path):
            return files.write_file(path, record)
        if os.path.isfile(path) and files.read_file(path) == record:
            return None
