"""The state that the engine keeps for a `CardGame`."""

from collections.abc import Sequence
from typing import Any, Literal

import attrs

from tablegame._model.piles import Cards, Pile
from tablegame._model.setup import Setup
from tablegame._model.state import State
from tablegame._words.wording import Worded

HANDS = Pile("hands", per_seat=True, seen_by="owner", label="hand")
"""In a `CardGame`, each seat's hand is `HANDS[seat]`."""

STOCK = Pile("stock")
"""In a `CardGame`, the whole pack lies here, shuffled, when a round is dealt."""


def limit_of(setup: Setup) -> int | None:
    """The option `limit`, if the game has it."""
    declared = setup._rules.ruleset  # noqa: SLF001
    if getattr(declared, "limit", None) is None or setup.is_dropped("limit"):
        return None
    return int(setup.options(declared.options).limit)


def _noughts(state: State) -> tuple[int, ...]:
    return (0,) * state.setup.players


@attrs.frozen
class CardState(State):
    """The state of a `CardGame`. Its other piles and its memories are read with their `get`.

    Attributes:
        round: Counts from 1.
        totals: Each seat's points.
        old_totals: The totals when this round began.
        out: 1 for the first seat that has `Left`, 2 for the next, and 0 for a seat that is in. A
            seat that has `DroppedOut` of this round has -1.
    """

    hands: tuple[Cards, ...]
    stock: Cards = ()
    phase: Literal["lot", "deal", "play", "over"] = "play"
    turn: int = 0
    dealer: int = 0
    round: int = 1
    totals: tuple[int, ...] = attrs.Factory(_noughts, takes_self=True)
    old_totals: tuple[int, ...] = attrs.Factory(lambda state: state.totals, takes_self=True)
    out: tuple[int, ...] = attrs.Factory(_noughts, takes_self=True)

    def hand(self, seat: int) -> tuple[Any, ...]:
        """A seat's cards, in the order of the pack."""
        return self.hands[seat]

    @property
    def limit(self) -> int | None:
        """The option `limit`, if the game has it."""
        return limit_of(self.setup)

    @property
    def seats_in(self) -> Sequence[int]:
        """The seats that haven't left the game, or dropped out of this round."""
        return (
            [s for s, out in enumerate(self.out) if not out]
            if any(self.out)
            else range(len(self.out))
        )

    def left_of(self, seat: int) -> int:
        """The next seat clockwise that is in."""
        left = (seat + 1) % len(self.out)
        return super().left_of(seat) if self.out[left] else left

    def is_out_of_game(self, seat: int) -> bool:
        """Whether a seat has left."""
        return self.out[seat] > 0

    def flaw(self) -> str | None:
        """Its seats and its lists must fit the number of players."""
        players = self.setup.players
        for key in ("totals", "old_totals", "out"):
            if len(getattr(self, key)) != players:
                return Worded("{key} needs one entry for each seat", key=key)
        for key in ("turn", "dealer"):
            if not 0 <= getattr(self, key) < players:
                return Worded("{key} is a seat from 0 to {last}", key=key, last=players - 1)
        return Worded("the round can't be negative") if self.round < 0 else None


SHOWN = "phase", "turn", "dealer", "round", "totals", "old_totals", "out", "scores"
