"""Keezen: a 10 may make the next player lose a card at random, by `10 strike`."""

from collections.abc import Generator

import attrs

from tablegame import Chance, Drawn, Variant, hookimpl
from tablegame_keezen import Discarded, Move, State

plugin = Variant("ten-strikes", extends="keezen", summary="A 10 may cost the next player a card")


@attrs.frozen
class Strike(Move):
    """Keezen spends the card, and passes the turn to the next seat that has one."""

    def __str__(self) -> str:
        return f"{self.card} strike"


@hookimpl
def add_moves(state: State, seat: int) -> list[Strike]:
    """Somebody else must have a card to lose."""
    others = sum(map(len, state.hands)) - len(state.hands[seat])
    return [Strike("10")] if state.phase == "play" and others and "10" in state.hands[seat] else []


@hookimpl(wrapper=True)
def apply_move(move: Move) -> Generator[None, State, State]:
    """In a phase of the variant's own nobody is to move, so chance is asked for."""
    state = yield
    return state.replace(phase="struck") if isinstance(move, Strike) else state


@hookimpl
def next_chance(state: State) -> Chance | None:
    """One of the cards of the seat whose turn it now is."""
    return Chance.pick("lost", state.hands[state.turn]) if state.phase == "struck" else None


@hookimpl
def apply_chance(state: State, event: Drawn) -> State | None:
    """The card goes face up on the discard pile, and the feed says so."""
    if state.phase != "struck":
        return None
    return state.replace(phase="play").after([Discarded(state.turn, event.values[0])])
