"""The hooks that Keezen offers to its variants, besides the engine's. Each answer is kept."""

from collections.abc import Sequence

from tablegame import Setup, hookspec
from tablegame_keezen._actions import Action


@hookspec
def extra_cards(setup: Setup) -> Sequence[str] | None:
    """More cards for the pack, each named by a word in upper case."""


@hookspec(firstresult=True)
def card_actions(setup: Setup, card: str) -> Sequence[Action] | None:
    """The things that a card can do, of which its player picks one."""


@hookspec(firstresult=True)
def pawn_path(setup: Setup, colour: int, square: str, steps: int) -> tuple[str, ...]:
    """The squares that a pawn steps on, on an empty board: none if it can't go that far.

    `steps` is negative for backward.
    """


@hookspec(firstresult=True)
def has_gifts(setup: Setup) -> bool:
    """Whether partners exchange a card after each deal."""


@hookspec(firstresult=True)
def guards_on_arrival(setup: Setup) -> bool:
    """Whether a pawn on its own start is a guard however it got there."""
