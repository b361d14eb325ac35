"""The hooks that a `CardGame` has besides the engine's."""

from collections.abc import Sequence

from tablegame._model.steps import Step
from tablegame._play.card_state import CardState
from tablegame._plugins.markers import hookspec, required


@hookspec(firstresult=True)
@required
def deal(state: CardState) -> Sequence[Step]:
    """The steps that begin a round. The whole pack lies shuffled in `STOCK`.

    Unless one of them passes the turn, it goes to the seat that comes after the dealer.
    """


@hookspec(firstresult=True)
def score_round(state: CardState, seat: int, reason: str) -> Sequence[Step]:
    """The steps that score a round. `seat` and `reason` are those of its `RoundEnded`."""


@hookspec(firstresult=True)
def next_dealer(state: CardState) -> int:
    """The seat that deals the next round."""
