"""The pack, the lot, the deal, and a new stock."""

from collections.abc import Sequence
from typing import cast

from tablegame import Chance, Drawn, Setup, dealing, hookimpl
from tablegame.cards import JOKER, PACK, RANKS
from tablegame_rami._rules import hooks
from tablegame_rami._rules.settings import OUT
from tablegame_rami._rules.state import State, set_out, sorted_hand


@hookimpl
def pack_cards() -> tuple[str, ...]:
    """52 cards and one joker."""
    return (*PACK, JOKER)


@hookimpl
def run_order() -> tuple[str, ...]:
    """The ace is low only."""
    return RANKS


@hookimpl
def deal_size() -> int:
    """Seven each."""
    return 7


@hookimpl
def seats_in(state: State) -> Sequence[int]:
    """Everybody plays who hasn't left."""
    seats = range(state.setup.players)
    return [s for s in seats if not OUT.get(state)[s]] if state.settings.seats_may_leave else seats


@hookimpl
def start(setup: Setup) -> State:
    """A match opens with the lot for the first dealer."""
    return set_out(setup)


@hookimpl
def next_chance(state: State) -> Chance | None:
    """The lot, a shuffle before each round, and another for a stock that is renewed."""
    if state.phase == "reshuffle":
        return Chance.shuffle("reshuffle", for_a_new_stock(state))
    return {"lot": state.settings.lot, "deal": state.settings.shuffle}.get(state.phase)


@hookimpl
def apply_chance(state: State, event: Drawn) -> State | None:
    """Apply the lot, a deal or a reshuffle. Any other chance is left to its variant."""
    if state.phase == "lot":
        return state.replace(dealer=event.values[0], phase="deal")
    cards = cast(tuple[str, ...], event.values)
    if state.phase == "reshuffle":
        phase = state.settings.first_phase
        return state.replace(stock=cards, discard=state.discard[:1], phase=phase)
    return _deal(state, cards) if state.phase == "deal" else None


def _deal(state: State, pack: tuple[str, ...]) -> State:
    """Deal one card at a time from the dealer's left, and turn up the next."""
    state = state.forget("round").replace(round=state.round + 1, trail=())
    seats = _seats_after(state, state.dealer)
    hands, rest = dealing.deal(pack, state.settings.deal_size, seats)
    return state.replace(
        hands=tuple([sorted_hand(hands.get(seat, ())) for seat in range(len(state.hands))]),
        discard=rest[:1],
        stock=rest[1:],
        melds=(),
        phase=state.settings.first_phase,
        turn=seats[0],
        idle=0,
        progress=False,
    )


def for_a_new_stock(state: State) -> list[str]:
    """Every card that is in no hand or meld, except the top of the discard."""
    on_the_table = (meld.cards for meld in state.melds)
    return dealing.unlisted(state.pack, *state.hands, *on_the_table, state.discard[:1])


def left_of(state: State, seat: int) -> int:
    """The next seat that is still in."""
    if not state.settings.seats_may_sit_out:
        return (seat + 1) % len(state.hands)
    return _seats_after(state, seat)[0]


def _seats_after(state: State, seat: int) -> list[int]:
    playing = state.seats_in
    seats = [other for other in dealing.clockwise(seat + 1, len(state.hands)) if other in playing]
    if not seats:
        raise state.setup.fault(hooks.seats_in, "leaves no seat in a match that isn't over")
    return seats
