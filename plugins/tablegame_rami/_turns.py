"""A turn: an exchange, and then one deposit or a pass."""

import tablegame
from tablegame import hookimpl
from tablegame_rami._hands import UNIT
from tablegame_rami._listing import swaps
from tablegame_rami._moves import PASS, Add, Lay, Move, Pass, Swap
from tablegame_rami._scoring import end_round
from tablegame_rami._state import State


@hookimpl
def to_move(state: State) -> tuple[int, ...]:
    """One seat at a time."""
    return (state.turn,) if state.phase in ("swap", "deposit") else ()


@hookimpl
def list_moves(state: State, seat: int) -> tuple[Move, ...]:
    """First the exchange, then the deposit."""
    if state.phase == "swap":
        return swaps(state.packed_hands[seat])
    return state.listing.deposits(state.packed_hands[seat], state.melds)


@hookimpl
def is_listed(state: State, seat: int, move: tablegame.Move) -> bool:
    """Exchanges and passes, which are most of a record, need no list."""
    if type(move) is Swap:
        return state.phase == "swap" and state.holds(seat, move.card)
    return state.phase == "deposit" and (move is PASS or move in list_moves(state, seat))


@hookimpl
def fallback_move(state: State, seat: int) -> Move | None:
    """A seat with no deposit left to it passes."""
    return PASS if state.phase == "deposit" else None


@hookimpl
def apply_move(state: State, seat: int, move: tablegame.Move) -> State:
    """An exchange leads to the deposit, and a deposit or a pass ends the turn."""
    if type(move) is Swap:
        return _exchange(state, seat, move)
    if not isinstance(move, Pass):
        state = _deposit(state, seat, move)
    idle = 0 if state.progress else state.idle + 1
    if state.packed_hands[seat] and state.stock and idle < state.tables.idle_limit:
        turn = state.tables.left_of[seat]
        return state.replace(phase="swap", turn=turn, idle=idle, progress=False)
    return end_round(state, move)


def _deposit(state: State, seat: int, move: tablegame.Move) -> State:
    melds = list(state.melds)
    if isinstance(move, Lay):
        melds += move.melds
    elif isinstance(move, Add):
        melds[move.number - 1] = state.tables.arranged(melds[move.number - 1] + move.added)
    else:
        raise TypeError(f"the variant that lists a {type(move).__name__} needs apply_move for it")
    return state.exchanged(seat, move.cards).replace(melds=tuple(melds), progress=True)


def _exchange(state: State, seat: int, move: Swap) -> State:
    stock, discard, given = state.stock, state.discard, move.card
    if move.pile == "discard":
        taken, discard = discard[0], (given,) + discard[1:]  # noqa: RUF005 (twice as fast)
    else:
        taken, stock = stock[0], stock[1:]
        if state.tables.stock_return == "top":
            stock = (given, *stock)
        elif state.tables.stock_return == "discard":
            discard = (given, *discard)
    hands = list(state.packed_hands)
    hands[seat] += UNIT[taken] - UNIT[given]
    return state.replace(
        packed_hands=tuple(hands),
        stock=stock,
        discard=discard,
        phase="deposit",
        progress=len(stock) < len(state.stock),
    )
