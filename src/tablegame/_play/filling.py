"""The one way to fill in unknown cards: a random deal that agrees with what a viewer knows."""

from random import Random
from typing import Any

from tablegame._model.piles import OUT_OF_PLAY, Pile, with_cards
from tablegame._model.state import State
from tablegame._play.knowledge import Knowledge


class Filling:
    """Deals the hidden piles anew. It never looks at the cards that really lie there."""

    def __init__(self, knowledge: Knowledge) -> None:
        pack, hidden = knowledge.setup.pack, knowledge.hidden
        self._card = {1 << n: card for n, card in enumerate(pack) if hidden >> n & 1}
        self._allowed: list[int] = []
        self._spans: dict[Pile, range] = {}
        for pile, slots in knowledge.slots.items():
            self._spans[pile] = range(len(self._allowed), len(self._allowed) + len(slots))
            self._allowed += [slot & hidden for slot in slots]
        self._known = [slot if slot.bit_count() == 1 else 0 for slot in self._allowed]
        known = sum(set(self._known))
        self._pool = [bit for bit in self._card if not bit & known]
        self._unknown = hidden & ~known
        alike: dict[int, list[int]] = {}
        for number, slot in enumerate(self._allowed):
            if not self._known[number]:
                alike.setdefault(slot & ~known, []).append(number)
        self._alike = sorted(alike.items(), key=lambda group: group[0].bit_count())
        self._likely = [
            (bit, chance, [n for n in self._spans[pile] if self._allowed[n] & bit])
            for bit, (pile, chance) in knowledge.likely.items()
            if not bit & known
        ]
        del self._spans[OUT_OF_PLAY]

    def deal(self, state: State, random: Random) -> State:
        """The state with other cards in every hidden pile."""
        cards: list[Any] = [*map(self._card.__getitem__, self._bits(random))]
        spans = self._spans.items()
        return with_cards(state, [(pile, cards[at.start : at.stop]) for pile, at in spans if at])

    def _bits(self, random: Random) -> list[int]:
        """A bit for each slot. The slots that allow least choose first."""
        bits, pool, roll = [*self._known], [*self._pool], random.random
        for bit, chance, numbers in self._likely:
            free = [number for number in numbers if not bits[number]]
            if free and roll() < chance:
                bits[free[0]] = bit
                pool.remove(bit)
        for allowed, numbers in self._alike:
            if allowed & self._unknown == self._unknown:
                choice, pool = pool, []
            else:
                choice = [bit for bit in pool if bit & allowed]
                pool = [bit for bit in pool if not bit & allowed]
            for number in numbers:
                if choice and not bits[number]:
                    bits[number] = choice.pop(int(roll() * len(choice)))
            pool += choice
        for number in [number for number, bit in enumerate(bits) if not bit] if pool else ():
            if not self._mend(number, bits, pool, {number}, random):
                bits[number] = pool.pop()  # only if a step has said what wasn't true
        return bits

    def _mend(
        self, number: int, bits: list[int], pool: list[int], asked: set[int], random: Random
    ) -> bool:
        """Fill a slot from the pool, or with the bit of another slot that can then be filled."""
        allowed = self._allowed[number]
        if choice := [bit for bit in pool if bit & allowed]:
            bits[number] = choice[int(random.random() * len(choice))]
            pool.remove(bits[number])
            return True
        holders = [other for other, bit in enumerate(bits) if bit & allowed and other not in asked]
        asked.update(holders)
        for other in sorted(holders, key=lambda _: random.random()):
            bit = bits[other]
            if self._mend(other, bits, pool, asked, random):
                bits[number] = bit
                return True
        return False
