"""The game that a record's readers get: the same events, with each guessed card marked as one."""

from collections.abc import Sequence

from tablegame._core.log import Log
from tablegame._core.moment import Moment, moment_in, step
from tablegame._core.positions import read_position, write_position
from tablegame._core.rules import Rules
from tablegame._core.veiled import Guesswork, Unsure, VeiledLog
from tablegame._data.guesses import Guess
from tablegame._model.events import Drawn, Event, Moved
from tablegame._model.piles import places_of, with_cards
from tablegame._model.state import State
from tablegame._play.masking import replaced
from tablegame._plugins import hookspecs
from tablegame._records.deals.bounds import Bounds
from tablegame._records.deals.network import Layout, Network, is_unordered


def unsure_in(state: State, layout: Layout, network: Network, bounds: Bounds) -> Unsure:
    """Where a state has guesses. In a pile that lies in order, a card's depth must be sure too."""
    unsure, least, most = {}, bounds.least, bounds.most
    for pile, bundles in layout.items():
        depths: list[int] = []
        for bundle, span in network.spans(bundles):
            is_shuffled = pile.seen_by == "nobody" and len(span) > 1 and not is_unordered(pile)
            if least[bundle] == most[bundle] and not is_shuffled:
                continue
            sure = network.tallies.listed(least[bundle]) if is_unordered(pile) else []
            cards = pile.get(state) if sure else ()
            for depth in span:
                if sure and cards[depth] in sure:
                    sure.remove(cards[depth])
                else:
                    depths.append(depth)
        if depths:
            unsure[pile] = tuple(depths)
    return unsure


def veiled(
    dealt: Log, unsure: Sequence[Unsure | None], blanks: dict[int, list[str]], *, knows_dealer: bool
) -> VeiledLog:
    """Play a game again. `blanks` has, by version, the cards of a move that are guesses."""
    opening = dealt.opening
    rules = opening.rules.kept(_rule_book if knows_dealer else _rule_book_without_dealer)
    with rules.blaming():
        if opening.from_position:
            position = write_position(opening.rules, opening.state, None)
            state = read_position(rules, position, is_recorded=True)[0]
        else:
            state = rules.ask(hookspecs.start, rules.setup)
    opening = opening._replace(rules=rules, state=_marked(state, unsure[0]))
    moments, events, told = [moment_in(rules, opening.state, ended=opening.ended)], [], []
    for version, event in enumerate(dealt.events()):
        events.append(event := _with_guesses(event, blanks.get(version, []), rules))
        after = step(moments[-1], event)
        sure = _sure_arrivals(moments[-1].state, after.state, unsure[version + 1] or {})
        told.append(_as_told(moments[-1], event, sure))
        moments.append(after.in_state(_marked(after.state, unsure[version + 1])))
    return VeiledLog(opening, events, moments, Guesswork(dealt, [u or {} for u in unsure], told))


def _rule_book(rules: Rules) -> Rules:
    """The same rules with no accelerator, which would make its own cards of the marked ones."""
    plain = Rules(rules.agreement)
    plain.has_guesses = True
    return plain


def _rule_book_without_dealer(rules: Rules) -> Rules:
    plain = _rule_book(rules)
    plain.has_guessed_dealer = True
    return plain


def _with_guesses(event: Event, blanks: list[str], rules: Rules) -> Event:
    if isinstance(event, Drawn):
        may_be_guessed = blanks or len(event.values) > 1
        guessed_cards = may_be_guessed and {*event.values} <= {*rules.setup.pack}
        if guessed_cards or (rules.has_guessed_dealer and event.name == "dealer"):
            return Drawn(event.name, tuple(map(Guess, event.values)))
    if not (isinstance(event, Moved) and blanks):
        return event
    left = [*blanks]

    def swap(card: str) -> str:
        return Guess(left.pop(left.index(card))) if card in left else card

    return Moved(event.seat, replaced(event.move, swap))


def _marked(state: State, unsure: Unsure | None) -> State:
    """The state with a `Guess` at just those depths."""
    changes = []
    for pile in places_of(state) if unsure is not None else ():
        cards, depths = pile.get(state), (unsure or {}).get(pile, ())
        if tuple([n for n, card in enumerate(cards) if type(card) is Guess]) != depths:
            plain = map(str.__str__, cards)
            changes.append((pile, [Guess(c) if n in depths else c for n, c in enumerate(plain)]))
    return with_cards(state, changes)


def _sure_arrivals(before: State, after: State, unsure: Unsure) -> set[int]:
    """The `id` of each `Guess` that is sure to be the card that an event has brought to a pile.

    In a hand that holds an older guess too, nothing tells which of the two has just come.
    """
    sure: set[int] = set()
    for pile in places_of(after):
        cards, depths = pile.get(after), unsure.get(pile, ())
        new = [c for n, c in enumerate(cards) if type(c) is Guess and n not in depths]
        if new and pile.is_sorted:
            old = pile.get(before)
            is_all_new = {*map(id, old)}.isdisjoint(map(id, cards))
            is_clear = is_all_new or Guess not in map(type, old)
            new = [card for card in new if is_clear and (is_all_new or card not in old)]
        sure.update(map(id, new))
    return sure


def _as_told(before: Moment, event: Event, sure: set[int]) -> tuple[Moment, Event]:
    """What to tell an event from, so that its words name the cards that are sure to have come."""
    if not sure:
        return before, event

    def plain(card: str) -> str:
        return str.__str__(card) if id(card) in sure else card

    piles = [pile for pile in places_of(before.state) if pile.seen_by == "nobody"]
    state = with_cards(before.state, [(p, map(plain, p.get(before.state))) for p in piles])
    return before.in_state(state), replaced(event, plain) if isinstance(event, Drawn) else event
