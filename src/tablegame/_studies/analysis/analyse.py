"""Going through a game's choices, here or in several processes."""

import copy
from collections.abc import Callable, Sequence
from functools import partial

from tablegame._core.admission import check_seat, legal_moves
from tablegame._core.imagining import dealer
from tablegame._core.knowing import Recollection
from tablegame._core.log import Log
from tablegame._core.veiled import as_dealt, knows_the_choice
from tablegame._core.views import Viewer
from tablegame._data.plain import as_index
from tablegame._game import Game, log_of
from tablegame._model.errors import SetupError, UsageError, checked_language
from tablegame._model.events import Moved
from tablegame._studies.analysis.judging import Judge
from tablegame._studies.analysis.verdicts import Verdict
from tablegame._studies.workers import checked_seed, in_parallel
from tablegame._words.wording import brief

_BATCH, _MOST_BATCHES = 6, 60

Batch = tuple[int, Sequence[int]]  # a seat, and versions at which it had a choice


def analyse(
    game: Game,
    seat: int | None = None,
    *,
    seed: int = 0,
    jobs: int = 1,
    progress: Callable[[int, int], object] | None = None,
    language: str | None = None,
) -> list[Verdict]:
    """A verdict on each move that a seat chose from several, judged by what it knew then.

    A choice is left out if the record doesn't know that seat's hand. Raises `SetupError` for a game
    that has no piles and no `imagine` hook.

    Args:
        seat: By default every seat's choices are judged, each by that seat's knowledge.
        seed: Fixes the verdicts, however the work is split.
        jobs: How many processes to use.
        progress: Is called with the number of choices judged so far, and their total.
        language: The language of the reasons. By default it is the game's.
    """
    log, seed = log_to_judge(game, "analyse"), checked_seed(seed)
    if as_index(jobs) < 1:
        raise UsageError(f"jobs is at least 1, not {brief(jobs)}")
    seats = range(len(game.players)) if seat is None else [check_seat(log.now, seat)]
    choices: dict[int, list[int]] = {one: [] for one in seats}
    for before, event, _ in as_dealt(log).standing_changes():
        match event:
            case Moved(mover) if mover in choices and knows_the_choice(log, before.version):
                if len(legal_moves(before, mover)) > 1:
                    choices[mover].append(before.version)
    total = sum(map(len, choices.values()))
    size = max(_BATCH, total // _MOST_BATCHES)  # each batch replays the game
    batches = [
        (one, versions[first : first + size])
        for one, versions in choices.items()
        for first in range(0, len(versions), size)
    ]
    game = copy.copy(game)
    game.language = checked_language(language or game.language)
    work = partial(judge_batch, game, seed)
    verdicts: list[Verdict] = []
    for verdict in in_parallel(work, batches, max(1, min(as_index(jobs), len(batches))), None):
        verdicts.append(verdict)
        if progress is not None:
            progress(len(verdicts), total)
    return sorted(verdicts, key=lambda verdict: verdict.version)


def log_to_judge(game: Game, caller: str) -> Log:
    """The log of a game whose moves can be judged. Raises `UsageError` or `SetupError`."""
    if not isinstance(game, Game):
        raise UsageError(f"{caller} takes a game, not {brief(game)}")
    if not (log := log_of(game)).opening.rules.can_imagine:
        problem = "can't be analysed, since it has no piles and no imagine hook"
        raise SetupError(f"{game.ruleset} {problem}")
    return log


def judge_batch(game: Game, seed: int, batch: Batch) -> list[Verdict]:
    """The verdicts on the moves that a seat made at these versions."""
    (seat, versions), log = batch, log_of(game)
    dealt = as_dealt(log)
    rules, viewer, verdicts = dealt.opening.rules, Viewer(seat, game.players), []
    recollection = Recollection(log, [seat])
    for version in versions:
        moment, event = dealt.moment_at(version), dealt.events(version, version + 1)[0]
        assert isinstance(event, Moved)
        view, moves = viewer.view(log.moment_at(version)), legal_moves(moment, seat)
        with rules.blaming():
            judge = Judge(rules, view, dealer(log, seat, recollection, version), event.move, seed)
            verdicts.append(judge.verdict(moves, game.language))
    return verdicts
