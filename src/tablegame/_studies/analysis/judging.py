"""Judging one choice, in states that are dealt to agree with what its seat had seen.

Short playouts with the game's rough rating only pick out suspect moves. The chance of winning, and
any mistake, come from rollouts under the real rules.
"""

import math
from collections.abc import Sequence
from random import Random
from statistics import fmean

from tablegame._bots.playouts import Playouts
from tablegame._core.imagining import Dealer
from tablegame._core.moment import moment_in
from tablegame._core.rules import Rules
from tablegame._data.plain import Data
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._model.state import State
from tablegame._plugins import hookspecs
from tablegame._show.narration import as_sentence
from tablegame._studies.analysis.contrasts import contrasts, in_a_sentence
from tablegame._studies.analysis.rollouts import outlook_of, rollout
from tablegame._studies.analysis.screening import Lead, Screening, lead_in
from tablegame._studies.analysis.verdicts import SMALLEST_MISTAKE, Reason, Verdict, verdict_on
from tablegame._words.courts import LANGUAGES

# Work is counted in moves listed. These two budgets are divided among a typical game's choices.
_WORK_TO_SCREEN, _WORK_FOR_CHANCES = 1_000_000, 800_000
# A suspect move gets work in proportion to its rough loss.
_WORK_FOR_A_LOSS, _LEAST_WORK, _MOST_WORK = 4_000_000, 50_000, 450_000
_LEAST_FORESEEN, _LEAST_TO_THE_END, _MOST_FOR_A_CHANCE = 3, 24, 12
_LEAST_PAIRS, _MOST_PAIRS = 32, 1000
_SUSPECT, _DISPUTED, _SURELY = 0.008, 0.04, 1.3
_SLIP, _SLIP_IN_PROPORTION = 0.003, 0.25  # how far a foreseen loss may be from a played-out one
_MOST_MAGNIFIED = 10
_PAIRS_FOR_A_MISTAKE, _PAIRS_FOR_A_DOUBT = 48, 8


class Judge:
    """Judges one choice in imagined states. It never sees the real state."""

    def __init__(self, rules: Rules, view: Data, deal: Dealer, played: Move, seed: int) -> None:
        self._rules, self._view, self._seat, self._played = rules, view, view["seat"], played
        self._deal = deal
        self._random = Random(f"analysis/{seed:x}/{view['version']}")
        self._outlook = outlook_of(rules)
        self._trials = Playouts(rules)
        self._ends: list[tuple[State, State]] = []

    def verdict(self, moves: Sequence[Move], language: str | None) -> Verdict:
        """The verdict on the move that was played, given all the legal `moves`."""
        rival, lead, is_suspect = self._screened(moves)
        if is_suspect:
            lead = self._confirmed(
                rival, min(_MOST_WORK, max(_LEAST_WORK, abs(lead.gain) * _WORK_FOR_A_LOSS))
            )
        gain, error, chance = (round(number, 4) for number in lead)
        if not is_suspect:  # a rough rating can clear a move, but it can't measure a loss
            error = max(error, gain)
        verdict, facts = verdict_on(gain, error), (self._view["version"] + 1, self._seat)
        if verdict == "sound" or gain <= 0:
            return Verdict(*facts, str(self._played), str(self._played), chance, 0, error, verdict)
        gain = min(gain, round(1 - chance, 4))
        reason = self._reason(rival, chance, gain, verdict == "mistake", language)
        return Verdict(*facts, str(self._played), str(rival), chance, gain, error, verdict, reason)

    def _screened(self, moves: Sequence[Move]) -> tuple[Move, Lead, bool]:
        """A rival, its rough lead, and whether the move played needs a closer look."""
        work, played = _WORK_TO_SCREEN / self._outlook.choices, Moved(self._seat, self._played)
        screening = Screening(self._rules, self._deal, played, self._random, work)
        rival, chance = screening.best_rival(moves), self._chance()
        lead = _at_the_real_chance(screening.lead_of(rival), chance)
        is_suspect = lead.gain >= max(_SUSPECT, 0.75 * lead.error)
        if not is_suspect and (favourite := screening.favourite(moves)) != self._played:
            other = lead
            if favourite != rival:
                other = _at_the_real_chance(screening.lead_of(favourite), chance)
            if abs(other.gain) >= _DISPUTED:  # the heuristic or the rating misjudges these rules
                return favourite, other, True
        return rival, lead, is_suspect

    def _roll(self, *moves: Move) -> list[tuple[float, State]]:
        moment = moment_in(self._rules, self._deal(self._random))
        luck = self._random.getrandbits(64)
        return [rollout(self._trials, moment, Moved(self._seat, move), luck) for move in moves]

    def _chance(self) -> float:
        least = _LEAST_FORESEEN if self._outlook.foresee else _LEAST_TO_THE_END
        work, found = _WORK_FOR_CHANCES / self._outlook.choices, list[float]()
        while len(found) < least or (len(found) < _MOST_FOR_A_CHANCE and self._trials.work < work):
            found.append(self._roll(self._played)[0][0])
        return fmean(found)

    def _confirmed(self, rival: Move, work: float) -> Lead:
        """The rival's lead by rollouts, which go on until it is clear or the `work` is spent.

        Both moves are tried in the same states and with the same luck.
        """
        played, better, is_foreseen = [], [], self._outlook.foresee is not None
        while True:
            for _ in range(8):
                (ours, our_end), (theirs, their_end) = self._roll(self._played, rival)
                played.append(ours)
                better.append(theirs)
                self._ends.append((our_end, their_end))
            gain, error, chance = lead_in(played, better, 0.15 if is_foreseen else 1)
            slip = _SLIP + _SLIP_IN_PROPORTION * abs(gain) if is_foreseen else 0
            spent = max(len(played) / _MOST_PAIRS, self._trials.work / work)
            hope = gain + (1 - spent) * error  # what the rest of the work might yet show
            is_clear = gain > _SURELY * error + SMALLEST_MISTAKE or hope < SMALLEST_MISTAKE
            if len(played) >= _LEAST_PAIRS and (is_clear or spent >= 1):
                return Lead(gain, math.hypot(error, slip), chance)

    def _reason(
        self, better: Move, chance: float, gain: float, is_a_mistake: bool, language: str | None
    ) -> Reason:
        rules, names, state = self._rules, self._view["players"], self._deal(self._random)
        in_each, found = {}, []
        if rules.leaves_to_the_engine(hookspecs.compare_moves):
            pairs = _PAIRS_FOR_A_MISTAKE if is_a_mistake else _PAIRS_FOR_A_DOUBT
            moves = self._played, better
            found = contrasts(rules, self._deal, self._seat, moves, pairs, self._random)
        for one in LANGUAGES:
            say = rules.translator(one, names)
            told = rules.ask(
                hookspecs.compare_moves, state, self._seat, self._played, better, self._ends, say
            )
            told = told or (in_a_sentence(found, self._seat, say) if found else None)
            plain = "played on, the better move wins {better} times in 100, against {played}"
            told = told or say(
                plain, better=round(100 * (chance + gain)), played=round(100 * chance)
            )
            in_each[one] = as_sentence(told, names)
        reason = Reason(in_each[language or "en"])
        reason.in_each = in_each
        return reason


def _at_the_real_chance(rough: Lead, chance: float) -> Lead:
    """Scale up a rough lead if the game is more open than the rough rating thinks.

    A rating that takes the game as decided sees too little difference between the moves.
    """
    at_stake, thought = chance * (1 - chance), rough.chance * (1 - rough.chance)
    scale = min(_MOST_MAGNIFIED, max(1, at_stake / (thought + 0.002)))
    return Lead(scale * rough.gain, scale * rough.error, chance)
