"""How the rounds of a `CardGame` follow each other: the deal, the score, and the next deal."""

from collections.abc import Sequence
from typing import ClassVar

import attrs

from tablegame._model.moves import Move
from tablegame._model.steps import Step
from tablegame._play.agenda import MatchChecked
from tablegame._play.card_state import CardState
from tablegame._play.card_steps import Told
from tablegame._play.flow_steps import GameEnded, RoundEnded, TurnPassed, UsualTurn
from tablegame._words.messages import Phrase

_DEALS = Phrase("{seat:name} deals")


@attrs.frozen
class DealDue(Step):
    """The pack is shuffled, so the hook `deal` is asked."""

    stage: ClassVar[str] = "next round"


@attrs.frozen
class Deals(Step):
    """A seat is drawn to deal first, or begins to deal."""

    seat: int
    text: str

    def apply(self, state: CardState) -> CardState:
        """That seat is the dealer."""
        return state.replace(dealer=self.seat)

    def tell(self, state: CardState, viewer: int | None) -> Told:
        """The effect `dealer`."""
        return [{"type": "dealer", "seat": self.seat, "text": self.text}]


@attrs.frozen
class ScoreDue(Step):
    """The round has ended, so the hook `score_round` is asked."""

    stage: ClassVar[str] = "score"

    seat: int
    reason: str
    void: bool = False


@attrs.frozen
class DroppedOut(Step):
    """In a card game, the seat gets no more turns in this round. It is dealt in again."""

    seat: int
    text: str = Phrase("{seat:name} is out of this round")

    def apply(self, state: CardState) -> CardState:
        """It keeps its cards."""
        out = [*state.out]
        out[self.seat] = out[self.seat] or -1
        return state.replace(out=tuple(out))

    def tell(self, state: CardState, viewer: int | None) -> Told:
        """The effect `drops_out`."""
        return [{"type": "drops_out", "seat": self.seat, "text": self.text}]


@attrs.frozen
class _Closed(Step):
    """Play stops for good, or until the next deal. A void round has the same number and dealer."""

    is_over: bool = False
    void: bool = False

    def apply(self, state: CardState) -> CardState:
        state = state.replace(out=tuple(max(0, out) for out in state.out))
        if self.is_over:
            return state.replace(phase="over")
        if self.void:
            return state.replace(phase="deal", round=state.round - 1)
        if (dealer := state.setup.ask("next_dealer", state)) not in range(state.setup.players):
            raise state.setup.fault("next_dealer", f"gave {dealer}, which is no seat")
        return state.replace(phase="deal", dealer=dealer)


def next_steps(
    state: CardState, ending: Step | None, seat: int | None, move: Move | None
) -> Sequence[Step] | None:
    """The `flow` of every card game."""
    match ending:
        case None:
            return [UsualTurn()] if state.out[state.turn] and state.phase == "play" else ()
        case TurnPassed() if not state.seats_in:
            return [RoundEnded(state.turn, "nobody_left")]
        case TurnPassed():
            return None
        case DealDue():
            return [
                Deals(state.dealer, _DEALS),
                *state.setup.ask("deal", state),
                TurnPassed(after=state.dealer),
            ]
        case RoundEnded():
            return [ending, ScoreDue(ending.seat, ending.reason, ending.void)]
        case ScoreDue(void=True):
            return [_Closed(void=True)]
        case ScoreDue():
            scores = state.setup.ask("score_round", state, ending.seat, ending.reason)
            return [*scores, MatchChecked()]
        case MatchChecked() if sum(out <= 0 for out in state.out) < 2 or state.setup.ask(
            "match_over", state
        ):
            return [GameEnded("match_over")]
        case MatchChecked():
            return [_Closed()]
        case GameEnded():
            return [ending, _Closed(is_over=True)]
    return None
