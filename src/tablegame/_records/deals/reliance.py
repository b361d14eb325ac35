"""No result may rest on a guess. An event that scores is tried again with other guesses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from tablegame._core.moment import Moment, step
from tablegame._core.veiled import Unsure
from tablegame._model.errors import TablegameError
from tablegame._model.events import Drawn, Event, Moved
from tablegame._model.piles import OUT_OF_PLAY, places_of, with_cards
from tablegame._play.masking import cards_of
from tablegame._plugins import hookspecs
from tablegame._records.deals.wording import Wording

_TRIES, _TRIES_IN_DOUBT = 3, 24


def lacking(
    before: Moment, event: Event, after: Moment, unsure: Sequence[Unsure], words: Wording
) -> str | None:
    """What the record must add, if an event's result rests on cards that are `unsure` around it."""
    if not (isinstance(event, Moved | Drawn) and any(unsure)):
        return None
    in_sight = [pile for pile in unsure[1] if pile.seen_by == "all"]
    is_new = any(len(unsure[1][pile]) > len(unsure[0].get(pile, ())) for pile in in_sight)
    is_an_end = not after.to_move and isinstance(event, Moved)
    scores, kept = _results(after)
    may_rest = in_sight and before.state.memory != after.state.memory
    if not (is_an_end or is_new or may_rest or scores != _scores(before)):
        return None
    seats, is_other = set[int](), False
    is_in_doubt = may_rest or (is_an_end and any(p.seen_by != "nobody" for p in unsure[0]))
    tries = _TRIES_IN_DOUBT if is_in_doubt else _TRIES
    for twin in _twins(before, event, after, unsure, tries):
        other_scores, other_kept = _results(twin)
        seats |= {seat for seat, score in enumerate(scores) if other_scores[seat] != score}
        is_other = is_other or other_kept != kept
    if not (seats or is_other):
        return None
    hands = [pile for pile in unsure[0] if pile.seen_by == "owner"]
    own = [pile for pile in hands if pile.index in seats] if is_an_end else []
    piles = own or in_sight or hands or [p for p in unsure[1] if p is not OUT_OF_PLAY][:1]
    lines = " and ".join(words.line_for(pile, is_shown=is_an_end) for pile in piles)
    is_above = isinstance(event, Drawn) or (piles == hands and not is_an_end)
    where = "above" if is_above else "after"
    what = "the score" if seats else "what happens"
    return f"{what} here rests on unknown cards; add {lines} {where} this line"


def _scores(moment: Moment) -> tuple[int, ...]:
    with moment.rules.blaming():
        return tuple(moment.rules.ask(hookspecs.scores, moment.state))


def _results(moment: Moment) -> tuple[tuple[int, ...], object]:
    state = moment.state
    memory = [one.get(state) for one in moment.rules.memories]
    sizes = [len(pile.get(state)) for pile in places_of(state)]
    return _scores(moment), (moment.outcome, memory, sizes)


def _twins(
    before: Moment, event: Moved | Drawn, after: Moment, unsure: Sequence[Unsure], tries: int
) -> Iterator[Moment]:
    """What the event leads to if the guesses change places."""
    random, state = Random(before.version), before.state
    lying = {pile: [*pile.get(state)] for pile in unsure[0]}
    spots = [(lying[pile], depth) for pile in lying for depth in unsure[0][pile]]
    if isinstance(event, Drawn) and before.chance and before.chance.picks is None:
        guessed = Counter(pile.get(after.state)[n] for pile in unsure[1] for n in unsure[1][pile])
        order, lying = [*event.values], {}
        sure = Counter(order) - guessed
        spots = [(order, depth) for depth, card in enumerate(order) if not sure[card]]
    elif isinstance(event, Moved):
        named = cards_of(event.move, state.setup.pack)
        spots = [(cards, depth) for cards, depth in spots if cards[depth] not in named]
    for _ in range(tries if spots[1:] else 0):
        values = random.sample([cards[depth] for cards, depth in spots], len(spots))
        for (cards, depth), value in zip(spots, values, strict=True):
            cards[depth] = value
        with suppress(TablegameError):  # such a deal may break what the event says of a hand
            twin = before.in_state(with_cards(state, lying.items()))
            yield step(twin, event if lying else Drawn(event.name, tuple(order)))  # type: ignore[union-attr]
