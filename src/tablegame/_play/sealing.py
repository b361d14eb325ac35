"""A state as one seat sees it, so that a rule can't let a hidden card decide what is legal."""

from collections.abc import Callable
from itertools import cycle
from operator import is_
from typing import Any

import attrs

from tablegame._model.piles import Pile, places_of
from tablegame._model.setup import Setup
from tablegame._model.state import State, with_values
from tablegame._model.unseen import UNSEEN, Peeked, face_down
from tablegame.dealing import unlisted

_ENGINES = "memory", "_due"


def sealed(state: State, seat: int | None) -> State:
    """The state with a stand-in for each card that a seat can't see."""
    values = {}
    for pile in state.setup.table(_hidden_piles):
        lying = pile.stored(state)
        if type(pile) is not Pile or (any(lying) if pile.per_seat else lying):
            values[pile.name] = pile.sealed(state, seat)
    return with_values(state, values) if values else state


def _hidden_piles(setup: Setup) -> list[Pile]:
    return [pile for pile in setup.piles if pile.seen_by != "all"]


def foreseen(change: Callable[[State], State], state: State, seat: int) -> State:
    """The state after a change to a sealed state, as far as the seat can foresee it.

    If the change needs the unseen cards, it is made with two made-up deals. Whatever differs
    between the two results is unseen.
    """
    try:
        after = change(state)
        return after if _is_still_sealed(state, after, seat) else sealed(after, seat)
    except Peeked:
        one, other = (change(_made_up(state, backward)) for backward in (False, True))
    for place in places_of(one):
        if place.is_seen_by(seat) and place in places_of(other):
            cards = place.get(one)
            one = one if cards == place.get(other) else place.set(one, face_down(len(cards)))
    piles, ours, theirs = {pile.name for pile in state.setup.piles}, _values(one), _values(other)
    unsure = [name for name in ours if name not in piles and ours[name] != theirs.get(name)]
    return sealed(with_values(one, dict.fromkeys(unsure, UNSEEN)), seat)


def _is_still_sealed(before: State, after: State, seat: int) -> bool:
    """Whether every pile that the seat can't see is as it was."""
    for pile in before.setup.table(_hidden_piles):
        old, new = pile.stored(before), pile.stored(after)
        if old is not new and not (
            type(pile) is Pile
            and pile.seen_by == "owner"
            and all(map(is_, old[:seat] + old[seat + 1 :], new[:seat] + new[seat + 1 :]))
        ):
            return False
    return all(type(pile) is Pile for pile in before.setup.table(_hidden_piles))


def _made_up(state: State, backward: bool) -> State:
    """A sealed state with real cards in place of the unseen, in the pack's order or backward."""
    lying = {place: place.get(state) for place in places_of(state)}
    seen = [card for cards in lying.values() for card in cards if card is not UNSEEN]
    spare = cycle(unlisted(state.setup.pack, seen)[:: -1 if backward else 1] or state.setup.pack)
    for place, cards in lying.items():
        if any(card is UNSEEN for card in cards):
            state = place.set(state, [next(spare) if card is UNSEEN else card for card in cards])
    return state


def _values(state: State) -> dict[str, Any]:
    fields = [f.name for f in attrs.fields(type(state)) if f.eq and f.name not in _ENGINES]
    return {name: getattr(state, name) for name in fields} | dict(state.memory)
