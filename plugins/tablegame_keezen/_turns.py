"""A turn: one card, and its move in full."""

from collections.abc import Sequence

import tablegame
from tablegame import Setup, hookimpl
from tablegame_keezen._actions import Action, Enters, Splits, Swaps, Walks
from tablegame_keezen._board import ALL_HOMES, is_home, lane, track
from tablegame_keezen._deals import give, next_deal, still_to_give
from tablegame_keezen._moves import FOLD, Enter, Fold, Give, Move, Swap, Walk
from tablegame_keezen._pawns import enter, swap, walk
from tablegame_keezen._state import State, after_homecoming

_ACTIONS: dict[str, tuple[Action, ...]] = {
    "A": (Enters(), Walks(1)),
    "K": (Enters(), Walks(13)),
    "Q": (Walks(12),),
    "J": (Swaps(),),
    "7": (Walks(7), Splits(7)),
    "4": (Walks(-4),),
    **{str(steps): (Walks(steps),) for steps in (2, 3, 5, 6, 8, 9, 10)},
}


@hookimpl
def card_actions(setup: Setup, card: str) -> tuple[Action, ...] | None:
    """What each rank does."""
    return _ACTIONS.get(card)


@hookimpl
def pawn_path(setup: Setup, colour: int, square: str, steps: int) -> tuple[str, ...]:
    """Forward, a pawn turns into its home, by exact count. Backward, it stays on the track."""
    if steps < 0:
        if is_home(square):
            return ()
        ring = track(setup.players)
        return tuple(ring[(ring.index(square) - n) % len(ring)] for n in range(1, 1 - steps))
    squares = lane(setup.players, colour)
    ahead = squares[squares.index(square) + 1 :]
    return ahead[:steps] if steps <= len(ahead) else ()


@hookimpl
def guards_on_arrival(setup: Setup) -> bool:
    """Only entering makes a guard."""
    return False


@hookimpl
def to_move(state: State) -> tuple[int, ...]:
    """One seat plays at a time, but all choose their gifts at once."""
    if state.phase == "play":
        return (state.turn,)
    if state.phase == "give":
        return still_to_give(state.gifts)
    return ()


@hookimpl
def list_moves(state: State, seat: int) -> Sequence[Move]:
    """A move is listed once, however many cards of its rank the hand holds."""
    if state.phase == "give":
        return state.listing.gifts(state.hands[seat])
    return state.listing.moves(state.pawns, state.walls, state.playing[seat], state.hands[seat])


@hookimpl
def is_listed(state: State, seat: int, move: tablegame.Move) -> bool:
    """Only the moves of the card played need listing."""
    if not isinstance(move, Move) or move.card not in state.hands[seat]:
        return False
    if state.phase == "give":
        return type(move) is Give
    pawns, walls, colour = state.pawns, state.walls, state.playing[seat]
    if type(move) is Walk and state.listing.is_plain_walk(pawns, walls, colour, move):
        return True
    moves = state.listing.moves(pawns, walls, colour, (move.card,))
    for listed in moves:
        if listed is move:
            return True
    return move in moves


@hookimpl
def fallback_move(state: State, seat: int) -> Fold | None:
    """A seat with no move must fold."""
    return FOLD if state.phase == "play" else None


@hookimpl
def apply_move(state: State, seat: int, move: tablegame.Move) -> State:
    """The card leaves the hand and its move is made. The game ends when a team is all home."""
    layout, tables = (state.pawns, state.walls, state.taken), state.tables
    if isinstance(move, Walk):
        for leg in move.legs:
            layout = walk(layout, state.playing[seat], leg.origin, leg.target, tables.walls_of)
    elif isinstance(move, Give):
        return give(state, seat, move.card)
    elif isinstance(move, Enter):
        layout = enter(layout, state.playing[seat])
    elif isinstance(move, Swap):
        layout = swap(layout, move.own, move.other, tables.walls_of)
    elif not isinstance(move, (Fold, Move)):
        raise TypeError(f"the variant that lists a {type(move).__name__} needs apply_move for it")

    hands = [*state.hands]
    if isinstance(move, Fold):
        spent, hands[seat] = hands[seat], ()
    else:
        kept = [*hands[seat]]
        kept.remove(move.card)
        spent, hands[seat] = (move.card,), tuple(kept)
    for turn in tables.clockwise[seat + 1]:
        if hands[turn]:
            break
    else:
        turn = seat

    pawns, walls, taken = layout
    after = state.replace(
        pawns=pawns,
        walls=walls,
        taken=taken,
        hands=tuple(hands),
        discard=state.discard + spent,
        turn=turn,
        last=(seat, move),
    )
    if walls is not state.walls and (walls ^ state.walls) & ALL_HOMES:
        after = after_homecoming(after)
        if after.phase == "over":
            return after
    return after if hands[turn] else next_deal(after)
