"""Playing many games, here or on any executor."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any

from tablegame._bots.players import find_bot
from tablegame._model.errors import SetupError, TablegameError
from tablegame._plugins.discovery import PluginFinder
from tablegame._records import files
from tablegame._studies.bot_games import Plan, check_counts, for_each_number, plan_for, seed_or_any
from tablegame._studies.report import Failure, Finished, Report, Tally
from tablegame._words.wording import brief

if TYPE_CHECKING:
    from concurrent.futures import Executor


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
    """Play games between bots and report on them. The set-up is given as for `new`.

    Args:
        bots: Names as for `choose`, repeated round the table.
        rotate: Move the bots one seat on after each game.
        seed: Fixes the results, however the work is split. The first game uses the seed as it is.
        jobs: How many processes to use, if there is no `executor`.
        executor: Where to play the games. It is left open.
        out: A folder for the records. A different file of the same name is never replaced.
        progress: Is called with the number of games done so far.
    """
    check_counts(games, jobs)
    if isinstance(bots, str) or not bots:
        raise SetupError(f"bots must be a list of names, not {brief(bots)}")
    table = {"players": players, "variants": variants, "options": options}
    plan, model = plan_for(name, table, seed_or_any(seed), plugins)
    if len(bots) > len(model.players):
        raise SetupError(f"there are {len(bots)} bots for {len(model.players)} seats")
    for bot in bots:
        find_bot(bot, model, PluginFinder(plan.plugins))
    if out is not None:
        files.make_folder(out)

    tally = Tally(plan.seed, model.teams, bots)
    play = partial(_play, plan, tuple(bots), rotate, out is not None)
    for done, result in enumerate(
        for_each_number(play, int(games), plan.seed, int(jobs), executor)
    ):
        if isinstance(result, Failure):
            tally.count_failure(result)
        else:
            tally.count(result)
            if out is not None and result.record is not None:
                _keep(os.path.join(out, f"{name}-{result.number:05}"), result.record)
        if progress is not None:
            progress(done + 1)
    return tally.report()


def _play(
    plan: Plan, named: Sequence[str], rotate: bool, keep: bool, number: int
) -> Finished | Failure:
    seats, shift = len(plan.table["players"]), number if rotate else 0
    bots = tuple(named[(seat - shift) % seats % len(named)] for seat in range(seats))
    try:
        game, course = plan.play(number, bots)
        game.meta["bots"] = ", ".join(bots)
        winners = game.outcome.winners if game.outcome else ()
        lengths = course.moves, course.turns, course.rounds
        return Finished(number + 1, bots, winners, lengths, game.to_bytes() if keep else None)
    except TablegameError as error:
        return Failure(number + 1, plan.seed_of(number), bots, str(error))


def _keep(stem: str, record: bytes) -> None:
    for copy in count(1):
        path = f"{stem}.tgr" if copy == 1 else f"{stem}-{copy}.tgr"
        if not os.path.exists(path):
            return files.write_file(path, record)
        if os.path.isfile(path) and files.read_file(path) == record:
            return None
