"""The game that a record's readers get: the same events, with each guessed card marked as one."""

from collections.abc import Sequence

from tablegame._core.log import Log
from tablegame._core.moment import moment_in, step
from tablegame._core.positions import read_position, write_position
from tablegame._core.rules import Rules
from tablegame._core.veiled import Unsure, VeiledLog
from tablegame._data.guesses import Guess
from tablegame._model.events import Drawn, Event, Moved
from tablegame._model.piles import OUT_OF_PLAY, with_cards
from tablegame._model.state import State
from tablegame._play.masking import replaced
from tablegame._plugins import hookspecs
from tablegame._records.deals.bounds import Bounds
from tablegame._records.deals.network import Layout, Network, is_unordered


def unsure_in(state: State, layout: Layout, network: Network, bounds: Bounds) -> Unsure:
    """Where a state has guesses. In a face-down pile, a card is sure only if its depth is."""
    unsure, least, most = {}, bounds.least, bounds.most
    for pile, bundles in layout.items():
        is_blind = pile.seen_by == "nobody" and not is_unordered(pile)
        if not is_blind and all(least[bundle] == most[bundle] for bundle in bundles):
            continue
        cards, depths = pile.get(state), list[int]()
        for bundle, span in network.spans(bundles):
            sure = [] if is_blind and len(span) > 1 else network.tallies.listed(least[bundle])
            for depth in span:
                if cards[depth] in sure:
                    sure.remove(cards[depth])
                else:
                    depths.append(depth)
        if depths:
            unsure[pile] = tuple(depths)
    return unsure


def veiled(dealt: Log, unsure: Sequence[Unsure | None], blanks: dict[int, list[str]]) -> VeiledLog:
    """Play a game again. `blanks` has, by version, the cards of a move that are guesses."""
    opening = dealt.opening
    rules = opening.rules.kept(_rule_book)
    with rules.blaming():
        if opening.from_position:
            position = write_position(opening.rules, opening.state, None)
            state = read_position(rules, position, is_recorded=True)[0]
        else:
            state = rules.ask(hookspecs.start, rules.setup)
    state = marked(state, unsure[0])[0]
    moments, events = [moment_in(rules, state, ended=opening.ended)], []
    for version, event in enumerate(dealt.events()):
        before, event = moments[-1], _with_guesses(event, blanks.get(version, []), rules)
        after = step(before, event)
        state, learnt = marked(after.state, unsure[version + 1])
        if learnt:  # a card that is sure where it arrives is told as it is dealt or drawn
            moments[-1] = before.in_state(_face_down_as_learnt(before.state, learnt))
            if isinstance(event, Drawn):
                event = Drawn(event.name, tuple(learnt.get(id(v), v) for v in event.values))
        events.append(event)
        moments.append(after if state is after.state else after.in_state(state))
    opening = opening._replace(rules=rules, state=marked(moments[0].state, unsure[0])[0])
    return VeiledLog(opening, events, moments, dealt, [one or {} for one in unsure])


def _rule_book(rules: Rules) -> Rules:
    """The same rules with no accelerator, which would make its own cards of the marked ones."""
    plain = Rules(rules.agreement)
    plain.has_guesses = True
    return plain


def _with_guesses(event: Event, blanks: list[str], rules: Rules) -> Event:
    if isinstance(event, Drawn) and (blanks or len(event.values) > 1):
        are_cards = {*event.values} <= {*rules.setup.pack}
        return Drawn(event.name, tuple(map(Guess, event.values))) if are_cards else event
    if not (isinstance(event, Moved) and blanks):
        return event
    left = [*blanks]

    def swap(card: str) -> str:
        return Guess(left.pop(left.index(card))) if card in left else card

    return Moved(event.seat, replaced(event.move, swap))


def marked(state: State, unsure: Unsure | None) -> tuple[State, dict[int, str]]:
    """The state with guesses just there, and by its `id` each guess that has become a card."""
    changes, learnt = [], {}
    for whole in state.setup.piles if unsure is not None else ():
        for pile in whole.places(state):
            cards, depths = pile.get(state), (unsure or {}).get(pile, ())
            if tuple([n for n, card in enumerate(cards) if type(card) is Guess]) == depths:
                continue
            new = [str.__str__(card) for card in cards]
            for depth, card in enumerate(cards):
                if depth in depths:
                    new[depth] = card if type(card) is Guess else Guess(card)
                elif type(card) is Guess:
                    learnt[id(card)] = new[depth]
            changes.append((pile, new))
    return with_cards(state, changes), learnt


def _face_down_as_learnt(state: State, learnt: dict[int, str]) -> State:
    piles = [pile for pile in state.setup.piles if pile.seen_by == "nobody"]
    places = [place for pile in piles for place in pile.places(state) if place is not OUT_OF_PLAY]
    return with_cards(state, [(p, [learnt.get(id(c), c) for c in p.get(state)]) for p in places])
