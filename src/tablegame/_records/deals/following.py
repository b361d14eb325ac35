"""Following the card steps of events in a `Network`, without trusting the cards that they name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from tablegame._model.errors import RecordError
from tablegame._model.piles import OUT_OF_PLAY, Pile, places_of
from tablegame._model.state import State
from tablegame._model.steps import Taken
from tablegame._play.card_steps import CardStep, Dealt, Holds, Lacks, Shown, Shuffled, Transfer
from tablegame._play.comparing import Changed, changed_piles
from tablegame._play.trails import card_steps_of
from tablegame._records.deals.entries import Faces
from tablegame._records.deals.network import Network, comes_and_goes, is_unordered, place_of
from tablegame._records.deals.wording import NAME_THEM


class RestsOn(Exception):
    """What an event does depends on the unknown cards of a pile."""

    def __init__(self, pile: Pile) -> None:
        self.pile = pile


class Follower:
    """A card is a fact only if its line names it. Any other is a stand-in for an unknown card.

    Attributes:
        guessed: The bundle of each stand-in for a `?` in the last event.
        shuffled: The bundle that each shuffle has made.
        shown: The bundle of each whole hand that has been shown or given up.
        next_order: What the record says of the next shuffle.
    """

    def __init__(self, network: Network) -> None:
        self._network, self._tallies = network, network.tallies
        self.is_dealt = False
        self.guessed: list[tuple[str, int]] = []
        self.shuffled: list[int] = []
        self.shown: dict[Pile, int] = {}
        self.next_order: Faces = ()
        self._mover: int | None = None
        self._named, self._unknown = Counter[str](), Counter[str]()
        self._drawn: dict[int, str | None] = {}  # with the stand-in of each that was in sight
        self._turned_up: set[int] = set()
        self._lying: dict[Pile, list[str]] = {}
        self._to_come: list[CardStep] = []

    def lay_out(self, piles: Iterable[tuple[Pile, Faces]]) -> None:
        """Start from a position."""
        for pile, cards in piles:
            if cards:
                self._network.put(pile, self._network.take_any(OUT_OF_PLAY, cards), None)
        self.is_dealt = True

    def follow(
        self,
        leaves: Iterable[Taken],
        mover: int | None,
        named: Iterable[str],
        unknown: Iterable[str],
    ) -> None:
        """Follow one event. Of its cards, the line has `named` some, and others are `unknown`."""
        self._mover, self._named, self._unknown = mover, Counter(named), Counter(unknown)
        self.guessed, self._drawn = [], {}
        self.shown = self.shown if mover is None else {}
        every = [(leaf, card_steps_of(leaf)) for leaf in leaves]
        self._to_come = [step for _, steps in every for step in steps][::-1]
        for leaf, steps in every:
            self._lying = {}
            if self.is_dealt and isinstance(leaf.step, Dealt):
                self._network.open_up(leaf.step.source, 0, len(steps))
            for step in steps:
                if self.is_dealt or isinstance(step, Shuffled):
                    self._step(step, leaf.before)
                self._to_come.pop()
            if self.is_dealt and isinstance(leaf.step, Changed):
                self._rearrange(leaf)

    def unknown_top(self) -> Pile | None:
        """A pile whose top card the rules have turned up, if the record doesn't say which it is."""
        least, most = self._network.bounds.least, self._network.bounds.most
        for pile, (top, *_) in (item for item in self._network.piles.items() if item[1]):
            if pile.seen_by == "all" and top in self._turned_up and least[top] != most[top]:
                return pile
        return None

    def state_top(self, pile: Pile, cards: Faces) -> None:
        """Say which cards are at the top of a pile that lies in order."""
        span = self._network.open_up(pile, 0, len(cards))
        for bundle, card in zip(self._network.piles[pile][span], cards, strict=True):
            if card is not None:
                self._network.limit(bundle, self._tallies.one[card])

    def _step(self, step: CardStep, before: State) -> None:
        network = self._network
        match step:
            case Transfer(source, target, cards) if cards:
                moving = self._take(source, cards, step.place, before)
                least, most = network.bounds.sums(moving)
                if comes_and_goes(target) and least != most:
                    raise RecordError(NAME_THEM)
                depth = None if step.under or is_unordered(target) else step.at
                network.put(target, moving if depth is None else moving[::-1], depth)
                if not is_unordered(target):
                    lying = self._cards(target, before)
                    at = len(lying) if depth is None else depth
                    lying[at:at] = cards if depth is None else cards[::-1]
                if source.seen_by == "nobody":
                    self._drawn |= dict.fromkeys(moving)
                    self._turned_up.update(moving if target.seen_by == "all" else ())
                elif not is_unordered(source):
                    self._drawn |= zip(moving, cards, strict=True)
            case Shown(pile, cards) if cards and is_unordered(pile):
                network.put(pile, self._take(pile, cards, None, before), None)
            case Lacks(pile, cards) | Holds(pile, cards) if network.bundles(pile):
                if pile.per_seat and pile.index != self._mover and not network.is_known(pile):
                    raise RestsOn(pile)
                if not (self.guessed or +self._unknown):  # else a stand-in may be the cause
                    self._lacks_or_holds(pile, self._tallies.all_of(cards), isinstance(step, Holds))
            case Shuffled():
                self._shuffle(step, before)

    def _lacks_or_holds(self, pile: Pile, cards: int, holds: bool) -> None:
        network = self._network
        if not holds:
            for bundle in network.bundles(pile):
                network.limit(bundle, high=self._tallies.pack - cards)
        elif is_unordered(pile):
            network.put(pile, one := network.take_any(pile, [None]), None)
            network.limit(one[0], high=cards)

    def _shuffle(self, step: Shuffled, before: State) -> None:
        network = self._network
        if len(step.cards) == len(before.setup.pack):
            bundles = [bundle for some in network.piles.values() for bundle in some]
            network.piles.clear()
        else:
            gathered = step.gathered(before)
            bundles = [*network.bundles(step.pile)]
            bundles += self._take(OUT_OF_PLAY, gathered, None, before) if gathered else ()
        network.piles[step.pile] = network.split(bundles, [network.size(bundles)])
        self.shuffled += network.piles[step.pile]
        self.is_dealt = True
        self.state_top(step.pile, self.next_order)
        self.next_order = ()

    def _cards(self, pile: Pile, before: State) -> list[str]:
        """The stand-ins in a pile, part of the way through a leaf."""
        if pile not in self._lying:
            self._lying[pile] = [*pile.get(before)]
        return self._lying[pile]

    def _take(
        self, pile: Pile, cards: Sequence[str], place: int | None, before: State
    ) -> Sequence[int]:
        if is_unordered(pile):
            return self._take_by_name(pile, cards)
        lying, taken = self._cards(pile, before), list[int]()
        for card in cards:
            depth = lying.index(card) if place is None else place % len(lying)
            del lying[depth]
            taken += self._network.take_at(pile, depth, 1)
            if pile.is_seen_by(self._mover) and self._is_named_here(card):
                self._named[card] -= 1
                self._network.limit(taken[-1], self._tallies.one[card])
            elif place is None and _use(self._unknown, card):
                self.guessed.append((card, taken[-1]))
        return taken

    def _is_named_here(self, card: str) -> bool:
        """A stand-in may happen to equal a card that the move names, and plays from a hand."""
        later = [step for step in self._to_come if isinstance(step, Transfer)]
        played = (step.cards for step in later if step.source.is_sorted)
        return self._named[card] > sum(cards.count(card) for cards in played)

    def _take_by_name(self, pile: Pile, cards: Sequence[str]) -> Sequence[int]:
        network, is_in_reach = self._network, self._mover is None or pile.is_seen_by(self._mover)
        are_named = [is_in_reach and _use(self._named, card) for card in cards]
        are_unknown = [
            not is_named and is_in_reach and _use(self._unknown, card)
            for card, is_named in zip(cards, are_named, strict=True)
        ]
        triples = [*zip(cards, are_named, are_unknown, strict=True)]
        by_rule = [card for card, is_named, is_unknown in triples if not (is_named or is_unknown)]
        if len(by_rule) == network.size(network.bundles(pile)):
            self.shown[pile] = network.joined(pile)
            return network.piles.pop(place_of(pile))
        if self._tallies.beyond(self._tallies.of(by_rule), network.known(pile)):
            if not self._is_emptied(pile):
                raise RestsOn(pile)
            return network.take_any(pile, [None] * len(cards))
        # A move names cards that its player held before it, or else one that it takes in sight.
        faces = [None if is_unknown else card for card, _, is_unknown in triples]
        new = [bundle for bundle, card in self._drawn.items() if not card or card not in faces]
        held = network.size(bundle for bundle in network.bundles(pile) if bundle not in new)
        taken = network.take_any(pile, faces, () if by_rule or held < len(cards) else new)
        self.guessed += [(c, b) for c, b, face in zip(cards, taken, faces, strict=True) if not face]
        return taken

    def _is_emptied(self, pile: Pile) -> bool:
        """Whether the steps to come take all of a pile's cards, before any others arrive."""
        transfers = [step for step in self._to_come[::-1] if isinstance(step, Transfer)]
        leaving = takewhile(lambda step: step.target is not pile, transfers)
        count = sum(len(step.cards) for step in leaving if step.source is pile)
        return count >= self._network.size(self._network.bundles(pile))

    def _rearrange(self, leaf: Taken) -> None:
        """A plugin that has changed piles directly may have put their cards in any order."""
        if isinstance(leaf.step, Changed) and leaf.step.by_a_shuffle:
            raise RestsOn(places_of(leaf.after)[0])
        for pile, _, new in changed_piles(leaf.before, leaf.after):
            if not is_unordered(pile) and (lying := self._cards(pile, leaf.before)) != [*new]:
                bundles = self._network.take_at(pile, 0, len(lying))
                by_card: dict[str, list[int]] = {}
                for card, bundle in zip(lying, bundles, strict=True):
                    by_card.setdefault(card, []).append(bundle)
                self._network.put(pile, [by_card[card].pop(0) for card in new], None)


def _use(cards: Counter[str], card: str) -> bool:
    """Take a card off a count, if it is there."""
    is_there = cards[card] > 0
    cards[card] -= is_there
    return is_there
