"""Exchanging the stand-ins for unknown cards, so that a state fits the next line of a record."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from tablegame._core.moment import Moment
from tablegame._model.moves import Move
from tablegame._model.piles import Pile, with_cards
from tablegame._model.state import State
from tablegame._records.deals.network import Network


def hand_of(state: State, seat: int) -> Pile | None:
    """A seat's hand, in a game that has hands."""
    own = [pile for pile in state.setup.piles if pile.seen_by == "owner"]
    return min(own, key=lambda pile: pile.name != "hands")[seat] if own else None


def holding(
    network: Network,
    state: State,
    hand: Pile,
    wanted: Sequence[str],
    allowed: Collection[str] | None = None,
) -> State:
    """The state with the `wanted` cards in a hand and only `allowed` ones, as far as may be."""
    cards = [*hand.get(state)]
    spare, missing = [*cards], []
    for card in wanted:
        if card in spare:
            spare.remove(card)
        else:
            missing.append(card)
    barred = [] if allowed is None else [card for card in spare if card not in allowed]
    if not (missing or barred):
        return state
    spare = [*(Counter(spare) - Counter(_sure(network, hand, wanted))).elements()]
    spare.sort(key=barred.__contains__)
    lying: dict[Pile, list[str]] = {}
    spots = [*_loose(network, state, hand, lying)]
    changed = {hand: cards}

    def exchange(fitting: Collection[str]) -> None:
        found = [spot for spot in spots if lying[spot[0]][spot[1]] in fitting] if spare else []
        if found:
            count, leaving = network.tallies.count, spare.pop()
            pile, depth, _ = spot = max(found, key=lambda one: count(one[2], leaving) > 0)
            spots.remove(spot)
            cards[cards.index(leaving)], lying[pile][depth] = lying[pile][depth], leaving
            changed[pile] = lying[pile]

    for card in missing:
        exchange([card])
    for _ in [card for card in spare if card in barred]:
        exchange(allowed or ())
    return with_cards(state, changed.items())


def _sure(network: Network, hand: Pile, but: Sequence[str]) -> list[str]:
    tallies = network.tallies
    return tallies.listed(tallies.beyond(network.known(hand), tallies.of(but)))


def _loose(
    network: Network, state: State, but: Pile, lying: dict[Pile, list[str]]
) -> Iterator[tuple[Pile, int, int]]:
    """The pile and depth of each stand-in, with a tally of the cards that may be there."""
    least, most = network.bounds.least, network.bounds.most
    for pile, bundles in network.piles.items():
        if pile is not but and any(least[bundle] != most[bundle] for bundle in bundles):
            cards = lying[pile] = [*pile.get(state)]
            for bundle, depths in network.spans(bundles):
                if least[bundle] != most[bundle]:
                    sure = network.tallies.listed(least[bundle])
                    for depth in depths:
                        if cards[depth] in sure:
                            sure.remove(cards[depth])
                        else:
                            yield pile, depth, most[bundle]


def neighbours(network: Network, state: State, hand: Pile) -> Iterator[Sequence[str]]:
    """Ways to fill a hand with cards that follow one another, for a move that needs good cards."""
    possible = [*dict.fromkeys(network.tallies.listed(network.most(hand)))]
    size = len(hand.get(state))
    for first in range(0 if network.is_known(hand) else len(possible)):
        yield possible[first : first + size]


def with_hand(moment: Moment, hand: Pile, cards: Sequence[str]) -> Moment:
    """A moment for asking the rules about a hand. Its cards needn't be the pack's."""
    return moment.in_state(hand.set(moment.state, cards))


def allowed_beside(
    moment: Moment, hand: Pile, move: Move, named: Sequence[str], kinds: Sequence[str]
) -> set[str]:
    """The cards that a hand may have for a move to be legal. A fold allows no playable one."""
    others = len(hand.get(moment.state)) - len(named)

    def allows(*cards: str) -> bool:
        with suppress(Exception):  # no real hand has so many copies of a card
            state = hand.set(moment.state, [*named, *cards])
            return move in moment.rules.legal_moves(state, hand.index or 0)
        return False

    harmless = [card for card in kinds if allows(*[card] * others)]
    if not harmless:
        return {*kinds}
    rest = harmless[:1] * (others - 1)
    return {*named, *harmless, *(c for c in kinds if c not in harmless and allows(c, *rest))}


def other_tops(network: Network, moment: Moment, pile: Pile) -> Iterator[Moment]:
    """Moments for asking the rules, with each card that may be the unknown top of a pile."""
    _, *rest = pile.get(moment.state)
    for card in network.tallies.listed(network.bounds.most[network.bundles(pile)[0]]):
        yield moment.in_state(pile.set(moment.state, [card, *rest]))
