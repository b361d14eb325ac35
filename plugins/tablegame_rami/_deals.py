"""The lot and the deal."""

from tablegame import Chance, Drawn, Setup, hookimpl
from tablegame.cards import RANKS
from tablegame_rami._hands import HAND_SIZE, hand_of
from tablegame_rami._state import State, set_out


@hookimpl
def start(setup: Setup) -> State:
    """A match opens with the lot for the first dealer."""
    return set_out(setup)


@hookimpl
def run_order(setup: Setup) -> tuple[str, ...]:
    """The ace is low only."""
    return RANKS


@hookimpl
def next_chance(state: State) -> Chance | None:
    """The lot, and then a shuffle before each round."""
    return {"lot": state.tables.lot, "deal": state.tables.shuffle}.get(state.phase)


@hookimpl
def apply_chance(state: State, event: Drawn) -> State:
    """Deal seven each, one at a time from the dealer's left, and turn up the next card."""
    if state.phase == "lot":
        return state.replace(dealer=event.values[0], phase="deal")
    players, first = state.setup.players, state.tables.left_of[state.dealer]
    pack, dealt = tuple(map(str, event.values)), HAND_SIZE * players
    return state.replace(
        packed_hands=tuple(
            [hand_of(pack[(seat - first) % players : dealt : players]) for seat in range(players)]
        ),
        discard=pack[dealt : dealt + 1],
        stock=pack[dealt + 1 :],
        melds=(),
        phase="swap",
        turn=first,
        idle=0,
        progress=False,
        round=state.round + 1,
    )
