"""Judging one choice, in states that are dealt to agree with what its seat had seen.

Every move gets a first look beside its likeliest rival. More work goes only where it may settle the
verdict: on a move that looks like a mistake, or on one that looks better than all its rivals.
"""

import math
from collections.abc import Sequence
from functools import partial
from random import Random

from tablegame._core.imagining import Dealer
from tablegame._core.rules import Rules
from tablegame._data.plain import Data
from tablegame._model.moves import Move
from tablegame._plugins import hookspecs
from tablegame._studies.analysis.outlook import outlook_of
from tablegame._studies.analysis.reasons import reason_for
from tablegame._studies.analysis.rollouts import Rollouts
from tablegame._studies.analysis.screening import Screening
from tablegame._studies.analysis.verdicts import SMALLEST_MISTAKE, Verdict, stated, verdict_on
from tablegame._studies.estimates import Estimate

# Work is counted in moves listed. A choice gets its share of a typical game's, within limits.
_WORK_FOR_A_GAME, _LEAST_SHARE, _GREATEST_SHARE = 2_000_000, 3000, 6500
# Parts of that share, for short playouts.
_TO_ORDER, _FOR_A_ROUGH_LEAD = 0.15, 0.1
# The parts at which rollouts stop, counting all that came before.
_FOR_A_LOOK, _FOR_A_CHANCE, _TO_CLEAR, _FOR_RESULTS = 0.45, 0.75, 1.3, 2
# A suspect move gets work in proportion to its likely loss.
_WORK_FOR_A_LOSS, _LEAST_WORK, _MOST_WORK = 2_500_000, 30_000, 400_000
_MUCH_NOISE = 0.18
_RIVALS_SCREENED, _UNRANKED_RIVALS_SCREENED = 7, 24
_LEAST_PAIRS, _LEAST_FOR_A_MISTAKE, _MOST_PAIRS = 7, 32, 1000
_ENOUGH_FORESEEN, _LEAST_TO_THE_END = 12, 14


class Judge:
    """Judges one choice in imagined states. It never sees the real state."""

    def __init__(self, rules: Rules, view: Data, deal: Dealer, played: Move, seed: int) -> None:
        self._rules, self._view, self._played = rules, view, played
        table = rules, deal, view["seat"], Random(f"analysis/{seed:x}/{view['version']}")
        self._screening, self._fresh_rollouts = Screening(*table), partial(Rollouts, *table)
        self._rollouts = self._fresh_rollouts()
        share = _WORK_FOR_A_GAME / outlook_of(rules).choices
        self._share = min(max(share, _LEAST_SHARE), _GREATEST_SHARE)

    def verdict(self, moves: Sequence[Move], language: str | None) -> Verdict:
        """The verdict on the move that was played, given all the legal `moves`."""
        others = [move for move in moves if move != self._played]
        liked = self._screening.by_the_heuristic([self._played, *others])
        rivals = self._in_order([move for move in liked if move != self._played])
        rival, is_cleared = rivals[0], False
        self._look_at(rival)
        is_in_doubt = liked[0] != self._played or self._lead(rival).noise > _MUCH_NOISE
        rough_loss = self._rough_loss(rival) if is_in_doubt else 0
        if not (likely_loss := rough_loss or self._suspected_loss(rival)):
            rival, is_cleared = self._strongest(rivals)
            likely_loss = 0 if is_cleared else self._suspected_loss(rival)
        if likely_loss:
            self._look_again(rival, likely_loss)
        self._steady_the_chance()
        return self._stated(rival, is_cleared or len(rivals) == 1, language)

    def _lead(self, rival: Move) -> Estimate:
        return self._rollouts.lead(rival, self._played)

    def _play_on(self, rival: Move) -> None:
        """A few more rollouts of the move played and a rival."""
        count = self._rollouts.count(rival)
        self._rollouts.extend([self._played, rival], max(_LEAST_PAIRS, count + 1 + count // 6))

    def _in_order(self, rivals: Sequence[Move]) -> list[Move]:
        is_ranked = self._rules.is_answered(hookspecs.rate_move)
        most = _RIVALS_SCREENED if is_ranked else _UNRANKED_RIVALS_SCREENED
        work = self._share * (_TO_ORDER if is_ranked else 1)
        return self._screening.in_order(rivals, most, work)

    def _look_at(self, rival: Move) -> None:
        self._play_on(rival)
        while self._is_within(_FOR_A_LOOK):
            self._play_on(rival)

    def _rough_loss(self, rival: Move) -> float:
        """The loss by the rough rating, if a closer look might confirm it, and otherwise 0."""
        lead = self._lead(rival)
        if not self._rules.is_answered(hookspecs.rate_state) or lead.high < SMALLEST_MISTAKE:
            return 0
        rough = self._screening.lead(rival, self._played, _FOR_A_ROUGH_LEAD * self._share)
        least = max(SMALLEST_MISTAKE, lead.bias, rough.noise)
        return rough.value if least <= rough.value <= 2 * lead.high else 0

    def _suspected_loss(self, rival: Move) -> float:
        """The loss by the rollouts so far, if it looks real, and otherwise 0."""
        lead = self._lead(rival)
        is_suspect = lead.value >= max(SMALLEST_MISTAKE, math.hypot(lead.bias, 0.55 * lead.noise))
        return max(SMALLEST_MISTAKE, lead.value - lead.noise / 2) if is_suspect else 0

    def _strongest(self, rivals: Sequence[Move]) -> tuple[Move, bool]:
        """The first rival that may be better by a mistake's worth, or the closest if none is.

        Also returns whether every rival is ruled out.
        """
        for rival in rivals:
            while not self._rollouts.count(rival) or self._lead(rival).high >= SMALLEST_MISTAKE:
                if self._rollouts.count(rival) and not self._may_be_ruled_out(rival):
                    return rival, False
                if not self._is_within(_TO_CLEAR):
                    return max(rivals[: rivals.index(rival)], key=self._highest_lead), False
                self._play_on(rival)
        return max(rivals, key=self._highest_lead), True

    def _highest_lead(self, rival: Move) -> float:
        return self._lead(rival).high

    def _may_be_ruled_out(self, rival: Move) -> bool:
        """Whether the rest of the work would be enough, if the lead stayed as it is."""
        lead, spent = self._lead(rival), self._rollouts.work / (_TO_CLEAR * self._share)
        return spent < 1 and lead._replace(noise=lead.noise * spent**0.5).high < SMALLEST_MISTAKE

    def _look_again(self, rival: Move, likely_loss: float) -> None:
        """Measure a loss afresh, since the rollouts that raised the suspicion were often unlucky.

        They go on until the loss is beyond doubt, or hopeless to show, or the work is spent.
        """
        work = min(max(likely_loss * _WORK_FOR_A_LOSS, _LEAST_WORK), _MOST_WORK)
        rollouts = self._rollouts = self._fresh_rollouts()
        while True:
            self._play_on(rival)
            lead, pairs = self._lead(rival), rollouts.count(rival)
            spent = max(pairs / _MOST_PAIRS, rollouts.work / work)
            at_best = lead.value + (1 - spent) * lead.noise / 2
            is_hopeless = at_best < max(SMALLEST_MISTAKE, lead.bias)
            is_settled = lead.value > 2 * lead.error or lead.noise < lead.bias / 2
            if pairs >= _LEAST_FOR_A_MISTAKE and (is_hopeless or is_settled or spent >= 1):
                return

    def _steady_the_chance(self) -> None:
        """More rollouts of the move played, above all where each is a whole win or a loss."""
        rollouts, played = self._rollouts, self._played
        if outlook_of(self._rules).foresee is None:
            rollouts.extend([played], _LEAST_TO_THE_END)
        while rollouts.count(played) < _ENOUGH_FORESEEN and self._is_within(_FOR_A_CHANCE):
            rollouts.extend([played], rollouts.count(played) + 1)
        while self._is_within(_FOR_RESULTS):
            if (chance := rollouts.chance(played)).noise < _MUCH_NOISE or chance.bias:
                return
            rollouts.extend([played], rollouts.count(played) + 1)

    def _is_within(self, part: float) -> bool:
        return self._rollouts.work < part * self._share

    def _stated(self, rival: Move, has_no_other: bool, language: str | None) -> Verdict:
        """`has_no_other` says that no other rival may be better by a mistake's worth."""
        chance, lead = self._rollouts.chance(self._played), self._lead(rival)
        loss, error = stated(min(lead.value, 1 - chance.value), lead.error)
        if loss <= 0:  # the error then says how much better a rival may be
            loss, error = stated(0, lead.high)
        if not has_no_other and loss + error < SMALLEST_MISTAKE:
            loss, error = 0, SMALLEST_MISTAKE
        if (verdict := verdict_on(loss, error)) == "sound":
            loss, error = stated(0, loss + error)
        best, reason = self._played, ""
        if loss:
            best, names = rival, self._view["players"]
            reason = reason_for(
                self._rollouts, (self._played, best), (loss, error), names, language
            )
        facts = self._view["version"] + 1, self._view["seat"], str(self._played), str(best)
        own, own_error = stated(chance.value, chance.error)
        return Verdict(*facts, own, loss, error, verdict, reason, own_error)
