"""What is counted in a rollout, so that a reason can compare two moves."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from tablegame._core.moment import Moment
from tablegame._model.piles import Pile
from tablegame._model.state import State
from tablegame._play.card_words import is_a_hand
from tablegame._plugins import hookspecs
from tablegame._words.messages import Phrase
from tablegame._words.wording import brief

_POINTS = Phrase("{seat:name} gets {better} points, against {played}")
_THEIR_POINTS = Phrase("the others get {better} points in all, against {played}")
_TAKES = Phrase("{seat:name} takes {pile} {better} times, against {played}")
_CARDS = Phrase("{seat:name} gets {better} more cards, against {played}")
_FAULT = "must give numbers by clauses that have {better}, {played} and at most {seat}, not "

Fact = tuple[str, Pile | None]  # a clause, and the pile that it names


def counts_in(before: State, path: Sequence[Moment], seat: int) -> dict[Fact, float]:
    """The plugins' counts, and the engine's own if the ruleset has none."""
    rules, states = path[0].rules, [moment.state for moment in path]
    counts: dict[Fact, float] = {}
    for answer in rules.ask_all(hookspecs.count_playout, states, seat):
        for clause, count in answer.items():
            if not _is_a_clause(clause) or not isinstance(count, int | float):
                raise rules.fault(hookspecs.count_playout, _FAULT + brief({clause: count}))
            counts[clause, None] = count
    if not rules.leaves_to_the_engine(hookspecs.count_playout):
        return counts
    end = next((place for place, moment in enumerate(path) if moment.awaits_a_deal), len(path))
    states = [before, *states[: end + 1]]
    old, new = (rules.ask(hookspecs.scores, state) for state in (before, states[-1]))
    others = set(range(len(new))) - set(rules.setup.team_of(seat))
    counts[_POINTS, None] = new[seat] - old[seat]
    counts[_THEIR_POINTS, None] = sum(new[other] - old[other] for other in others)
    return counts | _cards_got(states, seat)


@lru_cache(256)
def _is_a_clause(key: object) -> bool:
    fields = set(re.findall(r"\{(\w*)", str(key)))
    return isinstance(key, str) and fields - {"seat"} == {"better", "played"}


def _cards_got(states: Sequence[State], seat: int) -> dict[Fact, float]:
    """The cards that come to a seat's hand, and how often it takes a pile such as a trick."""
    piles, count = states[0].setup.piles, Counter[Fact]()
    for own in (pile[seat] for pile in piles if pile.per_seat):
        sizes = [len(own.get(state)) for state in states]
        for place, (old, new) in enumerate(pairwise(sizes)):
            if new > old and is_a_hand(own):
                count[_CARDS, None] += new - old
            elif new > old:
                before, after = states[place : place + 2]
                emptied = (p for p in piles if _has_cards(p, before) > _has_cards(p, after))
                count.update((_TAKES, pile) for pile in emptied if not is_a_hand(pile))
    return dict(count)


def _has_cards(pile: Pile, state: State) -> bool:
    return any(place.get(state) for place in pile.places(state))
