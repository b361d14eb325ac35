"""Why one move is better than another: the counts that differ most clearly in their rollouts."""

import math
from collections.abc import Callable, Mapping, Sequence
from statistics import StatisticsError, correlation, fmean
from typing import NamedTuple

from tablegame._model.moves import Move
from tablegame._play.card_words import in_words
from tablegame._plugins import hookspecs
from tablegame._show.narration import as_sentence
from tablegame._studies.analysis.counts import Fact, counts_in
from tablegame._studies.analysis.rollouts import Rollouts
from tablegame._studies.estimates import Estimate, decimal, mean_of, rounded_up
from tablegame._words.courts import LANGUAGES
from tablegame._words.messages import Translator

_CLEAR = 1.2  # times the error, since the clearest of several counts is picked
_LEAST_SAID = 0.15  # so that the two means never read alike
_ODD_COUNT = 1
_LINKED, _SURELY_LINKED = 1, 2  # standard errors


class Reason(str):
    """A sentence that also has its other languages, for the replay page."""

    in_each: Mapping[str, str]

    @classmethod
    def worded(cls, sentence: Callable[[str], str], language: str | None) -> "Reason":
        """The reason in `language`, from a function that words it in any."""
        in_each = {one: sentence(one) for one in LANGUAGES}
        reason = cls(in_each[language or "en"])
        reason.in_each = in_each
        return reason


class _Contrast(NamedTuple):
    """A count's mean after each move, and the difference. A count that `is_a_share` is in 100."""

    fact: Fact
    is_a_share: bool
    played: Estimate
    better: Estimate
    gain: Estimate


def reason_for(
    rollouts: Rollouts,
    moves: tuple[Move, Move],
    loss: tuple[float, float],
    names: Sequence[str],
    language: str | None,
) -> Reason:
    """What the second of the `moves` gains or avoids. `loss` is the stated one, with its error."""
    rules, seat, (move, better) = rollouts.rules, rollouts.seat, moves
    most = 1 if rules.is_answered(hookspecs.compare_moves) else 2
    found, state = _contrasts(rollouts, move, better, most), rollouts.first_deal
    ends = [(ours.end, theirs.end) for ours, theirs in rollouts.pairs(move, better)]

    def sentence(language: str) -> str:
        say = rules.translator(language, names)
        shown = _in_words(found, *loss, seat, say)
        told = rules.ask(hookspecs.compare_moves, state, seat, move, better, ends, say, shown)
        return as_sentence(told or shown, names)

    return Reason.worded(sentence, language)


def _contrasts(rollouts: Rollouts, move: Move, better: Move, most: int) -> list[_Contrast]:
    """The counts that differ most clearly, in the way that goes with winning.

    A count that never varies after either move doesn't show which way that is, and comes last.
    """
    made = [one for pair in rollouts.pairs(move, better) for one in pair if one.path]
    counts = [counts_in(rollouts.first_deal, one.path, rollouts.seat) for one in made]
    chances, clear = [one.chance for one in made], {}
    for fact in dict.fromkeys(fact for count in counts for fact in count):
        column = [count.get(fact, 0) for count in counts]
        one = _contrast(fact, column)
        if abs(one.gain.value) < max(_CLEAR * one.gain.error, _LEAST_SAID):
            continue
        link = _link(column, chances)
        if link is None or link * math.copysign(1, one.gain.value) > _LINKED:
            is_doubtful = abs(link or 0) < _SURELY_LINKED
            clear[one] = link is None, is_doubtful, one.gain.error / abs(one.gain.value)
    clearest = sorted(clear, key=clear.__getitem__)[:most]
    return [one for one in clear if one in clearest]


def _link(column: Sequence[float], chances: Sequence[float]) -> float | None:
    """By how many standard errors a count rises with the chance, among one move's rollouts."""
    try:
        return correlation(_centred(column), _centred(chances)) * math.sqrt(len(column))
    except StatisticsError:  # one of them never varies
        return None


def _centred(column: Sequence[float]) -> list[float]:
    means = fmean(column[0::2]), fmean(column[1::2])
    return [number - means[place % 2] for place, number in enumerate(column)]


def _contrast(fact: Fact, column: Sequence[float]) -> _Contrast:
    """`column` has the count after the move played and after the better move, in turn."""
    scale = 100 if bool in map(type, column) else 1
    played, better = ([scale * count for count in column[side::2]] for side in (0, 1))
    gains = [theirs - ours for ours, theirs in zip(played, better, strict=True)]
    means = (mean_of(counts, scale * _ODD_COUNT) for counts in (played, better, gains))
    return _Contrast(fact, scale > 1, *means)


def _in_words(
    found: Sequence[_Contrast], loss: float, error: float, seat: int, say: Translator
) -> str:
    if found:
        clauses = [_clause(contrast, seat, say) for contrast in found]
        return say("after the better move {what}", what=say("; ").join(clauses))
    if loss <= error:
        return say("the playouts show no clear difference")
    more, error = 100 * loss, 100 * rounded_up(error, 3)
    wins = "played on, the better move wins {more} (± {error}) more games in 100"
    return say(wins, more=decimal(more, 1, say.language), error=decimal(error, 1, say.language))


def _clause(contrast: _Contrast, seat: int, say: Translator) -> str:
    (phrase, pile), is_a_share, played, better, gain = contrast
    places = int(not is_a_share)
    figures = (
        played.value,
        better.value,
        rounded_up(max(played.error, better.error, gain.error), places),
    )
    ours, theirs, error = (decimal(one, places, say.language) for one in figures)
    clause = say(phrase, seat=seat, pile=pile and in_words(pile), played=ours, better=theirs)
    return f"{clause} (± {error})"
