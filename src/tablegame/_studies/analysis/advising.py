"""Ranking the moves of a position, in states that agree with what the seat has seen."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

from tablegame._bots.players import choose
from tablegame._core.admission import check_not_waiting, check_seat, legal_moves
from tablegame._core.imagining import dealer
from tablegame._core.knowing import Recollection
from tablegame._core.veiled import NO_MOVES, as_dealt, is_a_result_alone, knows_own_cards
from tablegame._game import Game, log_of
from tablegame._model.errors import UsageError, checked_language
from tablegame._model.moves import Move
from tablegame._studies.analysis.analyse import log_to_judge
from tablegame._studies.analysis.reasons import Reason, reason_for
from tablegame._studies.analysis.rollouts import Rollouts
from tablegame._studies.analysis.screening import Screening
from tablegame._studies.analysis.verdicts import Advice, stated
from tablegame._studies.estimates import Estimate
from tablegame._studies.workers import checked_seed

_WORK_FOR_ADVICE, _WORK_FOR_A_HINT = 400_000, 50_000
_TO_SCREEN = 0.2
_MOST_SCREENED, _MOST_RANKED, _FINALISTS = 48, 16, 3
_LEAST_ROLLOUTS, _MOST_ROLLOUTS = 8, 1000

Progress = Callable[[int, int], object]


def advise(
    game: Game,
    seat: int,
    *,
    seed: int | None = None,
    progress: Progress | None = None,
    language: str | None = None,
) -> list[Advice]:
    """A seat's moves, best first, judged by what that seat knows. Of many, the best sixteen.

    Raises `UsageError` if the seat isn't to move, and `SetupError` for a game that has no piles and
    no `imagine` hook.

    Args:
        seed: Fixes the advice.
        progress: Is called with the work done so far, and its total.
        language: The language of the reasons. By default it is the game's.
    """
    log_to_judge(game, "advise")
    language = checked_language(language or game.language)
    rollouts, chances = _chances(game, seat, seed, _WORK_FOR_ADVICE, progress)
    with rollouts.rules.blaming():
        return _with_reasons(rollouts, chances, game.players, language)


def hint(game: Game, seat: int, progress: Progress | None = None) -> Move:
    """The first move of quicker advice, or any move if the game can't be judged.

    Asking again gives the same.
    """
    if not log_of(game).opening.rules.can_imagine or len(game.legal_moves(seat)) < 2:
        return choose(game, seat, "random", seed=game.version)
    _, chances = _chances(game, seat, 0, _WORK_FOR_A_HINT, progress)
    return next(iter(chances))


def _chances(
    game: Game, seat: int, seed: int | None, work: int, progress: Progress | None
) -> tuple[Rollouts, dict[Move, Estimate]]:
    """The rollouts of a seat's moves, and each move's chance, best first."""
    log = log_of(game)
    if is_a_result_alone(log):
        raise UsageError(NO_MOVES)
    now = as_dealt(log).now
    check_not_waiting(now)
    if not (moves := legal_moves(now, seat := check_seat(now, seat))):
        why = (
            "the game is over, so pick an earlier version"
            if game.over
            else f"{game.players[seat]} isn't to move"
        )
        why += "".join(f", but {game.players[one]} is" for one in now.to_move[:1])
        raise UsageError(f"there is no move to advise on: {why}")
    if not knows_own_cards(log, seat, now.version):
        lack = f"the record doesn't have all of {game.players[seat]}'s cards here"
        raise UsageError(f"{lack}: a `hand` line can give them")
    random = Random(None if seed is None else f"advice/{checked_seed(seed):x}/{now.version}")
    with now.rules.blaming():
        table = now.rules, dealer(log, seat, Recollection(log, [seat])), seat, random
        screening, rollouts = Screening(*table), Rollouts(*table)
        order = screening.by_the_heuristic(moves)
        order = screening.in_order(order, _MOST_SCREENED, _TO_SCREEN * work)[:_MOST_RANKED]
    for _ in _heats(rollouts, order, work - screening.work):
        if progress is not None:
            progress(min(work, screening.work + rollouts.work), work)
    chances = {move: _chance(rollouts, move, order[0]) for move in order}
    return rollouts, dict(sorted(chances.items(), key=lambda item: -item[1].value))


def _heats(rollouts: Rollouts, moves: Sequence[Move], work: float) -> Iterator[None]:
    """Yields after each deal. After a heat the worse half drops out, but never the first move."""
    usual, *rivals = moves
    heats = 1 + max(0, math.ceil(math.log2(len(moves) / _FINALISTS)))
    for heat in range(1, heats + 1):
        while (count := rollouts.count(usual)) < _LEAST_ROLLOUTS or (
            count < _MOST_ROLLOUTS and rollouts.work < work * heat / heats
        ):
            with rollouts.rules.blaming():
                rollouts.extend([usual, *rivals], count + 1)
            yield
        rivals.sort(key=lambda rival: -rollouts.lead(rival, usual).high)
        del rivals[max(_FINALISTS - 1, len(rivals) // 2) :]


def _with_reasons(
    rollouts: Rollouts, chances: Mapping[Move, Estimate], names: Sequence[str], language: str | None
) -> list[Advice]:
    best, *others = chances
    losses, reasons = {best: (0.0, 0.0)}, {}
    for move in others:
        loss, lead = chances[best].value - chances[move].value, rollouts.lead(best, move)
        losses[move] = stated(loss, math.hypot(lead.error, lead.value - loss))
        reasons[move] = reason_for(rollouts, (move, best), losses[move], names, language)

    def beside_the_second(language: str) -> str:
        say = rollouts.rules.translator(language, names)
        if not others:
            return say("It is the only move.")
        second = say("Ranked above {move:cards}.", move=others[0])
        return f"{second} {reasons[others[0]].in_each[language]}"

    reasons[best] = Reason.worded(beside_the_second, language)
    return [
        Advice(str(m), *stated(chances[m].value, chances[m].error), reasons[m], *losses[m])
        for m in (best, *others)
    ]


def _chance(rollouts: Rollouts, move: Move, usual: Move) -> Estimate:
    """A move's chance, by its lead over the `usual` move, which has met every deal.

    Among many moves one is always ahead by luck, so a lead of under half its noise counts as none.
    """
    chance = rollouts.chance(usual)
    if move == usual:
        return chance
    lead = rollouts.lead(move, usual)
    gain = 0 if 0 < lead.value < lead.noise / 2 else lead.value
    noise = math.hypot(chance.noise, lead.noise, lead.value - gain)
    bias = max(chance.bias, rollouts.chance(move).bias)
    return Estimate(min(max(chance.value + gain, 0), 1), noise, bias)
