"""What one viewer knows of the cards that it can't see, from the steps that it has watched.

Each copy of a card in the pack is a bit. Each hidden card is a slot: an integer with the bits of
all that it may be. A deal agrees with what is known if it gives every slot one of its own bits, and
each hidden bit to one slot. So a card is known to be in a hand if no slot elsewhere has its bit.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import reduce
from operator import or_
from typing import Any

from tablegame._model.moves import Move
from tablegame._model.piles import OUT_OF_PLAY, Pile, places_of
from tablegame._model.setup import Setup
from tablegame._model.state import State
from tablegame._model.steps import Taken
from tablegame._play.card_steps import CardStep, Holds, Lacks, Shown, Shuffled, Transfer
from tablegame._play.comparing import Changed, changed_piles
from tablegame._play.masking import cards_named
from tablegame._play.trails import card_steps_of

# A card that was seen to go into a hand is given up face down this often, against any other card.
_PARTS_WITH_A_KNOWN_CARD = 0.7


_APART = Pile("apart")  # for slots that one step must leave alone


class _LostTrack(Exception):
    """A plugin has moved cards in a way that no step or comparison shows."""


class Knowledge:
    """It starts from a state alone, and `watch` adds what happens.

    Attributes:
        hidden: The bits of all the cards that the viewer can't see.
        slots: The slots of each hidden pile, top first. Only their `hidden` bits count.
        likely: For a card that may have left a hand unseen, that hand and the chance that it stays.
    """

    def __init__(
        self, state: State, viewer: int | None, unsure: Mapping[Pile, Collection[int]] | None = None
    ) -> None:
        """`unsure` has the depths of cards that a record doesn't know, whoever saw them."""
        self.unsure = unsure or {}
        self.setup = state.setup
        self._viewer = viewer
        self._copies = state.setup.table(_copies_of_each_card)
        self._start_from(state)

    def watch(self, leaves: Iterable[Taken], after: State, move: Move | None = None) -> None:
        """Follow the card steps of one event, which has led to a state."""
        drawn, may_be_wrong = dict[Pile, int](), False
        try:
            for leaf in leaves:
                for step in card_steps_of(leaf):
                    if isinstance(step, Transfer):
                        self._transfer(step, leaf.before, drawn, move)
                    else:
                        drawn.clear()
                        self.follow(step, leaf.before)
                if isinstance(leaf.step, Changed):
                    for pile, _, _ in changed_piles(leaf.before, leaf.after):
                        self._mix_if_in_order(pile)
                may_be_wrong = may_be_wrong or leaf.is_applied
        except _LostTrack:
            self._start_from(after)
        for pile, slots in self.slots.items() if may_be_wrong else ():
            if pile is not OUT_OF_PLAY and len(slots) != len(pile.get(after)):
                self._start_from(after)
                break

    def follow(self, step: CardStep, before: State) -> None:
        """Follow one step that names its cards. Only cards that the viewer sees are looked at."""
        match step:
            case Transfer() if step.is_seen_by(self._viewer):
                for card in step.cards:
                    self._reveal(step.source, card, step.place)
                    self._hide(step.target, card, None if step.under else step.at)
            case Transfer():
                self._move_unseen(step, len(step.cards))
            case Shown() if step.is_seen_by(self._viewer) and step.pile in self.slots:
                self._show(step)
            case Lacks(pile, cards) if pile in self.slots:
                lacking = reduce(or_, (self._copies.get(card, 0) for card in cards), 0)
                self.slots[pile] = [slot & ~lacking for slot in self.slots[pile]]
            case Holds(pile, cards) if pile in self.slots:
                self._hold(pile, reduce(or_, (self._copies.get(card, 0) for card in cards), 0))
            case Shuffled(pile, cards) if len(cards) == len(self.setup.pack):
                self._start_from(step.apply(before))
            case Shuffled(pile):
                self.follow(Transfer(OUT_OF_PLAY, pile, step.gathered(before)), before)
                self._mix(pile)

    def keep(self, earlier: "Knowledge", piles: Iterable[Pile]) -> None:
        """Take over what the viewer knew earlier of some piles, which haven't changed since."""
        for pile in piles:
            if pile in self.slots and not (pile.has_places or pile.is_seen_by(self._viewer)):
                self.slots[pile] = [
                    sum(bits for bits in self._copies.values() if bits & slot & earlier.hidden)
                    for slot in earlier.slots[pile]
                ]

    def is_known(self, slot: int) -> bool:
        """Whether a slot can be only one card."""
        return (slot & self.hidden).bit_count() == 1

    def _transfer(
        self, step: Transfer, before: State, drawn: dict[Pile, int], move: Move | None
    ) -> None:
        """A card that a move names was chosen before its player saw what the move draws.

        `drawn` counts the slots at the top of a pile that the step before has drawn blind.
        """
        source, count = step.source, drawn.get(step.target, 0) + len(step.cards)
        slots, apart = self.slots.get(source), drawn.get(source)
        if slots and apart and source.is_sorted and {*step.cards} <= {*cards_named(move)}:
            self.slots[_APART], slots[:] = slots[:apart], slots[apart:]
            self.follow(step, before)
            slots += self.slots.pop(_APART)
        else:
            self.follow(step, before)
        drawn.clear()
        if source.seen_by == "nobody" and not (step.under or step.at):
            drawn[step.target] = count

    def _start_from(self, state: State) -> None:
        self.hidden = (1 << len(self.setup.pack)) - 1
        sizes = {}
        for pile in places_of(state):
            if not pile.is_seen_by(self._viewer) or pile in self.unsure:
                sizes[pile] = len(pile.get(state))
                continue
            for card in pile.get(state):
                self.hidden ^= _lowest(self.hidden & self._copies.get(card, 0))
        sizes[OUT_OF_PLAY] = self.hidden.bit_count() - sum(sizes.values())
        self.slots = {pile: [self.hidden] * size for pile, size in sizes.items()}
        self._stale = 0  # bits that are in sight, and that slots still have
        self.likely: dict[int, tuple[Pile, float]] = {}
        for pile in (p for p in sizes if p.has_places or p.is_seen_by(self._viewer)):
            faces = pile.faces(state) if pile.has_places else pile.get(state)
            for place, face in enumerate(faces):
                if face is not None and place not in self.unsure.get(pile, ()):
                    self._show(Shown(pile, [face], place=place))

    def _reveal(self, pile: Pile, card: Any, place: int | None) -> None:
        """A card comes out of a pile into sight, from a known place or from anywhere in it."""
        if (slots := self.slots.get(pile)) is None:
            return
        copies = self._copies.get(card, 0) & self.hidden
        if place is None or pile.is_sorted:
            self._mix_if_in_order(pile)
            fitting = [number for number, slot in enumerate(slots) if slot & copies]
        else:
            fitting = [place] if -len(slots) <= place < len(slots) and slots[place] & copies else []
        if not fitting:
            raise _LostTrack
        copies &= reduce(or_, [slots[number] for number in fitting])
        likely = sum(bit for bit, (where, _) in self.likely.items() if where is pile) & copies
        narrowest = min(fitting, key=lambda n: (not slots[n] & likely, self._width(slots[n])))
        bit = _lowest(slots[narrowest] & (likely or copies))
        # It may really have been another slot or copy. Those then take this one's part.
        for number in fitting:
            slots[number] |= slots[narrowest]
        del slots[narrowest]
        if copies != bit:
            for others in self.slots.values():
                others[:] = [slot | copies if slot & bit else slot for slot in others]
        self.hidden ^= bit
        self._stale |= bit
        self.likely.pop(bit, None)

    def _hide(self, pile: Pile, card: Any, place: int | None) -> None:
        """A card goes out of sight into a pile: at a place, or else at the bottom."""
        if (slots := self.slots.get(pile)) is None:
            return
        if not (bit := _lowest(self._copies.get(card, 0) & ~self.hidden)):
            raise _LostTrack
        if bit & self._stale:
            for others in self.slots.values():
                others[:] = [slot & self.hidden for slot in others]
            self._stale = 0
        slots.insert(len(slots) if place is None else place, bit)
        self.hidden |= bit

    def _hold(self, pile: Pile, bits: int) -> None:
        """One slot of a pile has one of these bits."""
        slots, bits = self.slots[pile], bits & self.hidden
        fitting = [number for number, slot in enumerate(slots) if slot & bits]
        if not (fitting and pile.is_sorted) or any(not s & self.hidden & ~bits for s in slots):
            return
        narrowest = min(fitting, key=lambda number: self._width(slots[number]))
        bits &= reduce(or_, [slots[number] for number in fitting])
        for number in fitting:  # it may really be another slot, which then takes this one's part
            slots[number] |= slots[narrowest]
        slots[narrowest] = bits

    def _show(self, step: Shown) -> None:
        """The cards come out one by one, and go back in the opposite order."""
        pile, place, slots = step.pile, step.place or 0, self.slots[step.pile]
        for card in step.cards:
            self._reveal(pile, card, step.place)
        for card in reversed(step.cards):
            self._hide(pile, card, place if place >= 0 else len(slots) + place + 1)
        if step.place is None:
            self._mix_if_in_order(pile)

    def _move_unseen(self, step: Transfer, count: int) -> None:
        source, target, place, slots = step.source, step.target, step.place, self.slots[step.source]
        if count > len(slots):
            raise _LostTrack
        if count == len(slots) and target.is_sorted:
            moving, slots[:] = [*slots], []
            for bit, (where, chance) in self.likely.items():
                self.likely[bit] = target if where is source else where, chance
        elif place is None or source.is_sorted:
            self._mix_if_in_order(source)
            moving = [self._any_of(source) for _ in range(count)]
        else:
            moving = [slots.pop(place) for _ in range(count)]
        there = self.slots[target]
        at = len(there) if step.under else step.at
        there[at:at] = moving if step.under else moving[::-1]

    def _any_of(self, pile: Pile) -> int:
        """The slot of a card that leaves a pile unseen, and that may be any of its cards."""
        slots = self.slots[pile]
        if pile.per_seat:
            for slot in filter(self.is_known, slots):
                self.likely[slot & self.hidden] = pile, 1.0
            stays = 1 - _PARTS_WITH_A_KNOWN_CARD / len(slots)
            for bit, (where, chance) in self.likely.items():
                self.likely[bit] = where, chance * stays if where is pile else chance
        anything = reduce(or_, slots)
        gone = min(slots, key=lambda slot: (self.is_known(slot), self._width(slot)))
        slots.remove(gone)
        slots[:] = [slot | gone for slot in slots]  # if another has left, it takes that one's part
        return anything

    def _mix(self, pile: Pile) -> None:
        if slots := self.slots.get(pile):
            slots[:] = [reduce(or_, slots)] * len(slots)

    def _mix_if_in_order(self, pile: Pile) -> None:
        if not pile.is_sorted:
            self._mix(pile)

    def _width(self, slot: int) -> int:
        return (slot & self.hidden).bit_count()


def _copies_of_each_card(setup: Setup) -> dict[Any, int]:
    copies: dict[Any, int] = {}
    for number, card in enumerate(setup.pack):
        copies[card] = copies.get(card, 0) | 1 << number
    return copies


def _lowest(bits: int) -> int:
    return bits & -bits
