"""Ranking the moves of a position, in states that are dealt to agree with what the seat has seen."""

import math
from collections.abc import Sequence
from random import Random

from tablegame._core.admission import check_not_waiting, check_seat, legal_moves
from tablegame._core.imagining import dealer
from tablegame._core.knowing import Recollection
from tablegame._core.veiled import NO_MOVES, as_dealt, is_a_result_alone, knows_own_cards
from tablegame._game import Game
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


def advise(
    game: Game, seat: int, *, seed: int | None = None, language: str | None = None
) -> list[Advice]:
    """A seat's moves, best first, judged by what that seat knows. Of many, the best sixteen.

    Raises `UsageError` if the seat isn't to move, and `SetupError` for a game that has no piles and
    no `imagine` hook.

    Args:
        seed: Fixes the advice.
        language: The language of the reasons. By default it is the game's.
    """
    return _advice(game, seat, seed, language, _WORK_FOR_ADVICE)


def hint(game: Game, seat: int) -> Advice:
    """The first move of quicker advice. Asking again gives the same."""
    return _advice(game, seat, 0, None, _WORK_FOR_A_HINT)[0]


def _advice(game: Game, seat: int, seed: int | None, language: str | None, work: int) -> list[Advice]:
    log = log_to_judge(game, "advise")
    if is_a_result_alone(log):
        raise UsageError(NO_MOVES)
    now, language = as_dealt(log).now, checked_language(language or game.language)
    check_not_waiting(now)
    if not (moves := legal_moves(now, seat := check_seat(now, seat))):
        why = "the game is over" if game.over else f"{game.players[seat]} isn't to move"
        raise UsageError(f"there is no move to advise on: {why}")
    if not knows_own_cards(log, seat, now.version):
        raise UsageError(f"the record doesn't have all of {game.players[seat]}'s cards here")
    random = Random(None if seed is None else f"advice/{checked_seed(seed):x}/{now.version}")
    with now.rules.blaming():
        table = now.rules, dealer(log, seat, Recollection(log, [seat])), seat, random
        screening, rollouts = Screening(*table), Rollouts(*table)
        order = screening.by_the_heuristic(moves)
        order = screening.in_order(order, _MOST_SCREENED, _TO_SCREEN * work)[:_MOST_RANKED]
        _hold_heats(rollouts, order, work - screening.work)
        return _ranked(rollouts, order, game.players, language)


def _hold_heats(rollouts: Rollouts, moves: Sequence[Move], work: float) -> None:
    """After each heat the worse half of the moves drops out, but never the first move."""
    usual, *rivals = moves
    heats = 1 + max(0, math.ceil(math.log2(len(moves) / _FINALISTS)))
    rollouts.extend(moves, _LEAST_ROLLOUTS)
    for heat in range(1, heats + 1):
        while rollouts.work < work * heat / heats and rollouts.count(usual) < _MOST_ROLLOUTS:
            rollouts.extend([usual, *rivals], rollouts.count(usual) + 1)
        rivals.sort(key=lambda rival: -rollouts.lead(rival, usual).high)
        del rivals[max(_FINALISTS - 1, len(rivals) // 2) :]


def _ranked(
    rollouts: Rollouts, moves: Sequence[Move], names: Sequence[str], language: str | None
) -> list[Advice]:
    chances = {move: _chance(rollouts, move, moves[0]) for move in moves}
    best, *others = sorted(moves, key=lambda move: -chances[move].value)

    def beside_the_second(language: str) -> str:
        say = rollouts.rules.translator(language, names)
        if not others:
            return say("It is the only move.")
        return say("Next best: {move:cards}.", move=others[0]) + f" {reasons[0].in_each[language]}"

    reasons = [reason_for(rollouts, move, best, names, language) for move in others]
    figures = stated(chances[best].value, chances[best].error)
    advice = [Advice(str(best), *figures, Reason.worded(beside_the_second, language), 0, 0)]
    for move, reason in zip(others, reasons, strict=True):
        loss, lead = chances[best].value - chances[move].value, rollouts.lead(best, move)
        figures = stated(chances[move].value, chances[move].error)
        behind = stated(loss, lead.error + abs(lead.value - loss))
        advice.append(Advice(str(move), *figures, reason, *behind))
    return advice


def _chance(rollouts: Rollouts, move: Move, usual: Move) -> Estimate:
    """A move's chance, by its lead over the `usual` move, which has met every deal.

    Among many moves one is always ahead by luck. So a lead counts only by what it has over half its
    noise, and the rest of it goes into the error.
    """
    chance = rollouts.chance(usual)
    if move == usual:
        return chance
    lead = rollouts.lead(move, usual)
    doubted = min(max(lead.value, 0), lead.noise / 2)
    value = min(max(chance.value + lead.value - doubted, 0), 1)
    noise = math.hypot(chance.noise, lead.noise, doubted)
    return Estimate(value, noise, max(chance.bias, rollouts.chance(move).bias))
