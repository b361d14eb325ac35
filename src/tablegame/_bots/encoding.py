"""Views and moves as numbers, for a game with piles that has no `encoding` of its own."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from tablegame import cards
from tablegame._core.rules import Rules
from tablegame._core.sample import Sample
from tablegame._model.encoding import Encoding
from tablegame._model.moves import Move, fields_of_several, type_of
from tablegame._model.piles import pack_order
from tablegame._model.state import Memory, is_per_seat
from tablegame._play.move_words import Role, roles_of
from tablegame._show.piles import places

View = Mapping[str, Any]

_MOST_OF_A_KIND, _LEAST_SPARE = 4096, 256


def by_the_piles(rules: Rules) -> Encoding:
    """Seats are counted from the observer's. A move of several cards gets a spare action."""
    coder = _Coder(rules)
    return Encoding(
        observe=coder.observe, actions=coder.actions, action=coder.key, spare=coder.spare
    )


def squashed(number: float) -> float:
    """A number with no known bound, as one from 0 to 1: 0 becomes 1/2, and 1 becomes 3/4."""
    return (1 + number / (1 + abs(number))) / 2


class _Coder:
    def __init__(self, rules: Rules) -> None:
        setup, self._sample = rules.setup, rules.kept(Sample)
        self._rules, self._players, self._cards = rules, setup.players, setup.table(pack_order)
        self._ranks = [*dict.fromkeys(cards.rank(str(card)) for card in self._cards)]
        self._words = {word: n for n, word in enumerate([*cards.SUITS, *self._ranks])}
        self._memories = [
            m for m in rules.ruleset.memory if m.shown != "none" and m in setup.memories
        ]
        self.actions = [key for kind in rules.due_text.moves for key in self._keys_of(kind)]
        known, first = set(self.actions), {"seat": 0}
        unkeyed = (sum(self.key(first, m) not in known for m in c) for c in self._sample.choices)
        self.spare = max(_LEAST_SPARE, 4 * max(unkeyed, default=0))

    def key(self, view: View, move: Move) -> Hashable:
        kind: Any = type(move)
        values = ((role, getattr(move, name)) for name, role in roles_of(kind).items())
        return type_of(kind), *(
            (value - view["seat"]) % self._players
            if role == "seat" and type(value) is int
            else value
            for role, value in values
        )

    def _keys_of(self, kind: Any) -> Iterator[Hashable]:
        if not fields_of_several(kind):
            values = [self._values(kind, name, role) for name, role in roles_of(kind).items()]
            if math.prod(map(len, values)) <= _MOST_OF_A_KIND:
                yield from product([type_of(kind)], *values)

    def _values(self, kind: type, name: str, role: Role) -> list[Hashable]:
        """All that a field's role allows, and whatever else it has held in the sample."""
        moves = (move for choice in self._sample.choices for move in choice if type(move) is kind)
        seen = dict.fromkeys(getattr(move, name) for move in moves)
        numbers = range(max((value + 1 for value in seen if type(value) is int), default=0))
        usual: dict[Role, Sequence[Hashable]] = {
            "card": [*self._cards],
            "suit": cards.SUITS,
            "rank": self._ranks,
            "seat": range(self._players),
        }
        return [*dict.fromkeys([*usual.get(role, numbers[:_MOST_OF_A_KIND]), *seen])]

    def observe(self, view: View) -> list[float]:
        seat, numbers = view["seat"], list[float]()
        for pile in self._rules.piles:
            most = self._sample.most(pile)
            lying = [lying for _, lying in places(pile, {**view})]
            for place, held in enumerate(self._from(seat, lying) if pile.per_seat else lying):
                numbers.append(len(held) / len(self._rules.setup.pack))
                if pile.seen_by == "all" or (pile.seen_by == "owner" and place == 0):
                    numbers += self._counted(held)
                for card in [*held, *[None] * most][:most] if pile.has_places else ():
                    numbers += self._counted([] if card is None else [card])
                if pile.seen_by == "all":
                    numbers += self._counted(held[:1])
        for seats in (view["to_move"], [view.get("dealer")]):
            numbers += self._from(seat, [one in seats for one in range(self._players)])
        for key in (key for key in ("scores", "old_totals", "out") if key in view):
            numbers += [squashed(value / 10) for value in self._from(seat, view[key])]
        numbers += [squashed(view["round"] / 10)] if self._rules.is_card_game else []
        for memory in self._memories:
            numbers += self._remembered(memory, view)
        return numbers

    @staticmethod
    def _from(seat: int, values: list[Any]) -> list[Any]:
        return values[seat:] + values[:seat]

    def _counted(self, held: Sequence[Any]) -> list[float]:
        """For each card of the pack: 0 if it isn't there, 1/2 for one copy, 3/4 for two."""
        numbers = [0.0] * len(self._cards)
        for card in held:
            numbers[self._cards[card]] = (numbers[self._cards[card]] + 1) / 2
        return numbers

    def _remembered(self, memory: Memory[Any], view: View) -> Iterator[float]:
        """Whether each value is set, its number, and any suit and rank that it names."""
        is_a_list = is_per_seat(memory) and memory.shown == "all"
        has_words = "str" in str(memory.kind)
        for value in (
            self._from(view["seat"], view[memory.name]) if is_a_list else [view[memory.name]]
        ):
            yield value not in (None, "", [])
            yield squashed(value) if isinstance(value, int | float) else 0.5
            if has_words:
                named = (cards.suit(value), cards.rank(value)) if isinstance(value, str) else ()
                yield from (word in named for word in self._words)
