"""A short cut through the usual moves of a card game, beside the steps' own `apply`.

The flow copies the state for each step. Here the steps that are given together change one
dictionary instead. Whatever is unusual or wrong gives `None`, and the flow then makes the move.
"""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from tablegame._data.evolve import positional_evolve
from tablegame._model.moves import Move
from tablegame._model.piles import Pile, pack_order
from tablegame._model.setup import Setup
from tablegame._play.card_state import CardState
from tablegame._play.card_steps import Lacks, Transfer
from tablegame._play.flow_steps import TurnEnded, TurnPassed, UsualTurn
from tablegame._play.following import Followers
from tablegame._play.steps import Remembered
from tablegame._play.table_steps import Gathered

_KINDS = Transfer, Lacks, Remembered, Gathered, TurnEnded, TurnPassed, UsualTurn
_ENDED = -1  # in place of a seat: the turn goes to the next

Values = dict[str, Any]


class QuickMoves:
    """For a card game in which no plugin answers `apply_move`. Check `is_usable` first."""

    def __init__(self, setup: Setup, followers: Followers) -> None:
        self.is_usable = all(map(followers.ignore_step, _KINDS))
        self._setup, self._followers = setup, followers.of_moves
        self._resolve, self._next_seat = setup.caller("resolve_move"), setup.caller("next_seat")
        self._copy = positional_evolve(CardState, ("hands", "stock", "memory"))
        self._with_turn = positional_evolve(CardState, ("turn",))
        self._forgets = any(memory.lasts == "turn" for memory in setup.memories)
        self._nothing, self._seats = ((),) * setup.players, range(setup.players)
        self._piles = {
            place
            for pile in setup.piles
            if type(pile) is Pile and not pile.has_places
            for place in (map(pile.__getitem__, self._seats) if pile.per_seat else [pile])
        }

    def make(self, state: CardState, seat: int, move: Move) -> CardState | None:
        """The state after a move, if it needs nothing of the flow but the passing of the turn."""
        steps = self._resolve(state, seat, move, True)
        turns: list[int] = []
        if type(steps) is not list or (moved := self._taken(state, steps, turns)) is None:
            return None
        after: Any = moved
        for follow in self._followers:
            if (more := follow(moved, seat, move, steps)) and not (
                after := self._taken(after, more, turns)
            ):
                return None
        if any(after.out):
            return None
        if not turns:
            return after  # type: ignore[no-any-return]
        if (turn := turns[0]) == _ENDED:
            turn = self._next_seat(after, after.turn)
        after = after.forget("turn") if self._forgets else after
        return self._with_turn(after, turn) if turn in self._seats else None

    def _taken(self, state: CardState, steps: Sequence[Any], turns: list[int]) -> CardState | None:
        """The state after some steps. The seat that has the turn next is put first in `turns`."""
        values = state.memory.copy()  # type: ignore[attr-defined]
        values["hands"], values["stock"] = state.hands, state.stock
        try:
            for step in steps:
                kind = type(step)
                if kind is Transfer:
                    self._transfer(values, step)
                elif kind is TurnEnded:
                    turns.append(_ENDED)
                elif kind is Remembered:
                    self._remember(values, step, state)
                elif kind is Lacks and set(self._cards(values, step.pile)).isdisjoint(step.cards):
                    continue
                elif kind is Gathered:
                    self._gather(values, step)
                elif kind is TurnPassed and step.seat in self._seats:
                    turns.insert(len(turns) - turns.count(_ENDED), step.seat)
                else:
                    return None
        except (LookupError, TypeError, ValueError):
            return None
        hands, stock = values.pop("hands"), values.pop("stock")
        return self._copy(state, hands, stock, MappingProxyType(values))  # type: ignore[no-any-return]

    def _transfer(self, values: Values, step: Transfer) -> None:
        cards, source = step.cards, step.source
        if type(cards) is not tuple or step.place is not None or step.under or step.at:
            raise ValueError
        left = [*self._cards(values, source)]
        for card in cards:
            left.remove(card)
        self._lay(values, source, tuple(left))
        self._add(values, step.target, cards)

    def _gather(self, values: Values, step: Gathered) -> None:
        pile = step.pile
        if pile.index is not None or pile[0] not in self._piles or step.target.whole is pile:
            raise ValueError
        if cards := sum(values.get(pile.name, ()), ()):
            values[pile.name] = self._nothing
            self._add(values, step.target, cards)

    def _remember(self, values: Values, step: Remembered, state: CardState) -> None:
        name = step.memory.name
        if step.seat is None:
            values[name] = step.value
        else:
            several = [*(values[name] if name in values else step.memory.get(state))]
            several[step.seat] = step.value
            values[name] = tuple(several)

    def _cards(self, values: Values, pile: Pile) -> Any:
        if pile not in self._piles:
            raise ValueError
        if pile.index is None:
            return values.get(pile.name, ())
        return values.get(pile.name, self._nothing)[pile.index]

    def _add(self, values: Values, pile: Pile, cards: tuple[Any, ...]) -> None:
        cards = cards[::-1] + self._cards(values, pile)
        if pile.is_sorted:
            cards = tuple(sorted(cards, key=self._setup.table(pack_order).__getitem__))
        self._lay(values, pile, cards)

    def _lay(self, values: Values, pile: Pile, cards: tuple[Any, ...]) -> None:
        if pile.index is None:
            values[pile.name] = cards
        else:
            several = [*values.get(pile.name, self._nothing)]
            several[pile.index] = cards
            values[pile.name] = tuple(several)
