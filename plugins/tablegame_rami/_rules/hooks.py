"""The hooks that Rami offers to its variants, besides the engine's."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from tablegame import Move, Refusal, Setup, State, Step, hookspec
from tablegame_rami._rules.melds import Meld

_State = TypeVar("_State", bound=State)

# The cards


@hookspec(firstresult=True)
def pack_cards(setup: Setup) -> Sequence[str]:
    """The pack, in which a card may come more than once. Asked once."""


@hookspec
def extra_cards(setup: Setup) -> Sequence[str] | None:
    """More jokers for the pack. Asked once."""


@hookspec
def wild_cards(setup: Setup) -> Sequence[str] | None:
    """Cards that may stand for any other, as a joker does: `2C=JH`. Asked once."""


@hookspec(firstresult=True)
def card_points(setup: Setup, card: str) -> int | None:
    """What a card left in a hand costs. Asked once for each card."""


@hookspec(firstresult=True)
def run_order(setup: Setup) -> Sequence[str]:
    """The ranks from low to high. A run is a stretch of them with no rank twice. Asked once."""


@hookspec(firstresult=True)
def jokers_per_meld(setup: Setup) -> int:
    """The most jokers, and other wild cards, in one meld. Asked once."""


@hookspec
def validate_meld(setup: Setup, meld: Meld) -> Refusal | None:
    """Veto a meld, be it new, grown or in a position. The answer is kept, so it sees no state."""


# The deal and the turn


@hookspec(firstresult=True)
def deal_size(setup: Setup) -> int:
    """How many cards each seat is dealt. Asked once."""


@hookspec(firstresult=True)
def seats_in(state: State) -> Sequence[int]:
    """The seats that still play. The others get no cards, no turn, no deal and no points."""


@hookspec(firstresult=True)
def turn_style(setup: Setup) -> Literal["swap", "draw"]:
    """A turn is an exchange and a deposit, or a draw, deposits and a discard. Asked once."""


@hookspec(firstresult=True)
def deposit_ends_turn(setup: Setup) -> bool:
    """Whether a turn allows only one deposit. Asked once."""


@hookspec(firstresult=True)
def renews_stock(state: State) -> bool:
    """Whether the stock, which has just run out, is renewed by the chance event `reshuffle`."""


@hookspec
def follow_move(
    state: State, seat: int, move: Move, steps: Sequence[Step]
) -> Sequence[Step] | None:
    """More steps, once a move's own `steps` have led to `state`, and before its turn can end."""


@hookspec(firstresult=True)
def spreads_discard(setup: Setup) -> bool:
    """Whether the table shows every card of the discard, each where it can be touched."""


# Scoring


@hookspec(firstresult=True)
def high_is_good(setup: Setup) -> bool:
    """Whether the highest total wins, and not the lowest. Asked once."""


@hookspec(firstresult=True)
def score_round(state: State, move: Move) -> tuple[int, ...]:
    """Each seat's points for the round that `move` has just ended. `plus` gives their reasons."""


@hookspec(firstresult=True)
def settle_round(state: _State) -> _State:
    """The state once a round's points are in the totals, whether or not the match goes on."""


@hookspec(firstresult=True)
def match_over(state: State) -> bool:
    """Whether the match ends, now that the round's points are in the totals."""


@hookspec(firstresult=True)
def carry_over(state: _State) -> _State:
    """The state from which the next round is dealt, when the match goes on."""
