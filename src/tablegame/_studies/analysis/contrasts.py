"""Why one move is better than another, from the steps that follow each until the round is over."""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from tablegame._bots.playouts import Playouts
from tablegame._core.imagining import Dealer
from tablegame._core.moment import Moment, moment_in
from tablegame._core.rules import Rules
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._model.piles import Pile
from tablegame._model.steps import Step
from tablegame._play.card_steps import Transfer
from tablegame._play.card_words import in_words, is_a_hand
from tablegame._play.flow_steps import Scored
from tablegame._play.following import with_parts
from tablegame._play.table_steps import Gathered
from tablegame._words.messages import Phrase, Translator

_CLEAR = 2  # standard errors
_POINTS = Phrase("{seat:name} gets {better} points, against {played}")
_THEIR_POINTS = Phrase("the others get {better} points in all, against {played}")
_TAKES = Phrase("{seat:name} takes {pile} {better} times, against {played}")
_CARDS = Phrase("{seat:name} gets {better} more cards, against {played}")

Fact = tuple[Phrase, Pile | None]


class Contrast(NamedTuple):
    """The mean of a count after each of the two moves, and how many standard errors they differ."""

    fact: Fact
    played: float
    better: float
    errors: float


def contrasts(
    rules: Rules, deal: Dealer, seat: int, moves: tuple[Move, Move], pairs: int, random: Random
) -> list[Contrast]:
    """The counts that clearly differ: the points first, and then the clearest other."""
    counts = []
    for _ in range(pairs):
        moment, luck = moment_in(rules, deal(random)), random.getrandbits(64)
        counts.append([_counted(moment, Moved(seat, move), luck) for move in moves])
    facts = dict.fromkeys(fact for pair in counts for count in pair for fact in count)
    found = sorted((_contrast(fact, counts) for fact in facts), key=lambda one: -one.errors)
    clear = [one for one in found if one.errors >= _CLEAR and abs(one.better - one.played) >= 0.1]
    points = [one for one in clear if one.fact[0] in (_POINTS, _THEIR_POINTS)]
    return [*points[:1], *[one for one in clear if one not in points][:1]]


def in_a_sentence(found: Sequence[Contrast], seat: int, say: Translator) -> str:
    """What the better move changes."""
    clauses = []
    for (phrase, pile), played, better, _ in found:
        means = {"played": f"{played:.1f}", "better": f"{better:.1f}"}
        if say.language in ("fr", "nl"):
            means = {key: mean.replace(".", ",") for key, mean in means.items()}
        clauses.append(say(phrase, seat=seat, pile=pile and in_words(pile), **means))
    start = "on average over the rest of the round, after the better move {what}"
    return say(start, what=say("; ").join(clauses))


def _contrast(fact: Fact, counts: Sequence[Sequence[Counter[Fact]]]) -> Contrast:
    played, better = ([pair[side][fact] for pair in counts] for side in (0, 1))
    gains = [theirs - ours for ours, theirs in zip(played, better, strict=True)]
    error = max(pstdev(gains), 0.1) / math.sqrt(len(gains))
    return Contrast(fact, fmean(played), fmean(better), abs(fmean(gains)) / error)


def _counted(moment: Moment, first: Moved, luck: int) -> Counter[Fact]:
    rules, seat, count = moment.rules, first.seat, Counter[Fact]()
    for before, event in Playouts(rules).events_of_the_round(moment, first, luck):
        for taken in rules.tracer.trail(before.state, event)[0]:
            for step in with_parts(taken.step, taken.before):
                if isinstance(step, Transfer):
                    step = step.in_full(taken.before)[0] if step.cards is None else step
                count.update(_facts_in(step, seat, rules.setup.team_of(seat)))
    return count


def _facts_in(step: Step, seat: int, team: Sequence[int]) -> dict[Fact, int]:
    match step:
        case Scored() if step.seat == seat or step.seat not in team:
            return {(_POINTS if step.seat == seat else _THEIR_POINTS, None): step.points}
        case Gathered(pile, target) if target.per_seat and target.index == seat:
            return {(_TAKES, pile.whole): 1}
        case Transfer(_, target, cards) if is_a_hand(target) and target.index == seat:
            return {(_CARDS, None): cards if isinstance(cards, int) else len(cards)}
    return {}
