"""The hooks that Rami offers to its variants, besides the engine's."""

from collections.abc import Sequence
from typing import TypeVar

from tablegame import Move, Refusal, Setup, State, hookspec
from tablegame_rami._melds import Meld

_State = TypeVar("_State", bound=State)


@hookspec
def extra_cards(setup: Setup) -> Sequence[str] | None:
    """More jokers for the pack, which has 52 cards and one joker. Asked once."""


@hookspec(firstresult=True)
def card_points(setup: Setup, card: str) -> int | None:
    """What a card left in a hand costs. Asked once for each card."""


@hookspec(firstresult=True)
def run_order(setup: Setup) -> Sequence[str]:
    """The ranks from low to high. A run is a stretch of them with no rank twice. Asked once."""


@hookspec
def validate_meld(setup: Setup, meld: Meld) -> Refusal | None:
    """Veto a meld, be it new, grown or in a position. The answer is kept, so it sees no state."""


@hookspec(firstresult=True)
def score_round(state: State, move: Move) -> tuple[int, ...]:
    """Each seat's points for the round that `move` has just ended."""


@hookspec(firstresult=True)
def match_over(state: State) -> bool:
    """Whether the match ends, now that the round's points are in the totals."""


@hookspec(firstresult=True)
def carry_over(state: _State) -> _State:
    """The state from which the next round is dealt, when the match goes on."""
