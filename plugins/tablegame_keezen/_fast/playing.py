"""Listing and making moves, with the walls and the taken squares carried along as bits."""

from collections.abc import Sequence

import tablegame
from tablegame import Accelerator, Refusal
from tablegame_keezen._fast.deals import Dealer
from tablegame_keezen._fast.listing import Listing
from tablegame_keezen._fast.masks import Lazy
from tablegame_keezen._rules import flow, resolve, turns
from tablegame_keezen._rules.actions import Splits, Walks
from tablegame_keezen._rules.board import PAWNS, STARTS, Pawns
from tablegame_keezen._rules.moves import Discard, Enter, Fold, Give, Move, Swap, Walk
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State

Layout = tuple[Pawns, frozenset[str], int, int]  # the pawns, the entered, the walls and the taken

_with_move = Accelerator.replacer(State, "pawns", "entered", "hands", "discard", "turn", "last")


class Player:
    """A playout asks about the layout that its last move left, so that one is kept."""

    def __init__(self, settings: Settings, listing: Listing) -> None:
        self._listing = listing
        self._dealer = Dealer(settings)
        self._masks = masks = listing.masks
        self._bit, self._walls_of, self._homes = masks.bit, masks.walls_of, sum(masks.homes)
        self._clockwise = settings.clockwise
        self.sweeping = {
            card
            for card, actions in settings.actions.items()
            if any(getattr(action, "sweeps", False) for action in actions)
        }
        self._settings = settings
        self._passed = Lazy(self._squares_passed)
        self._last: Layout = (), frozenset(), 0, 0

    def list_moves(self, state: State, seat: int) -> Sequence[Move]:
        """The gifts, or the moves on the board."""
        if state.phase == "give":
            return self._listing.gifts(state.hands[seat])
        layout = self._last
        if layout[0] is not state.pawns or layout[1] is not state.entered:
            layout = self._layout(state)
        return self._listing.moves(layout[0], layout[2], state.playing[seat], state.hands[seat])

    def is_listed(self, state: State, seat: int, move: tablegame.Move) -> bool:
        """Only the moves of the card played need listing."""
        if not isinstance(move, Move) or move.card not in state.hands[seat]:
            return False
        if state.phase == "give":
            return type(move) is Give
        pawns, walls, colour = state.pawns, self._layout(state)[2], state.playing[seat]
        if type(move) is Walk and self._listing.is_plain_walk(pawns, walls, colour, move):
            return True
        moves = self._listing.moves(pawns, walls, colour, (move.card,))
        return id(move) in map(id, moves) or move in moves

    def apply_move(self, state: State, seat: int, move: tablegame.Move) -> State:
        """Keezen's own kinds of move. The rules make all others."""
        if type(move) is Give:
            return self._dealer.given(state, seat, move.card)
        layout = self._last
        if layout[0] is not state.pawns or layout[1] is not state.entered:
            layout = self._layout(state)
        walls = layout[2]
        if type(move) is Walk and move.card not in self.sweeping:
            for leg in move.legs:
                layout = self._walked(layout, state.playing[seat], leg.origin, leg.target)
        elif type(move) is Enter and len(state.pawns[state.playing[seat]]) < PAWNS:
            layout = self._entered(layout, state.playing[seat])
        elif type(move) is Swap:
            layout = self._swapped(layout, move.own, move.other)
        elif type(move) is Walk and (swept := self._swept(layout, state.playing[seat], move)):
            layout = swept
        elif type(move) is not Fold and type(move) is not Discard:
            return _by_the_rules(state, seat, move)

        hands = [*state.hands]
        if type(move) is Fold:
            spent, hands[seat] = hands[seat], ()
        else:
            kept = [*hands[seat]]
            kept.remove(card := move.card)  # type: ignore[union-attr]
            spent, hands[seat] = (card,), tuple(kept)
        for turn in self._clockwise[seat + 1]:
            if hands[turn]:
                break
        self._last = layout
        discard = state.discard + spent
        after = _with_move(state, layout[0], layout[1], tuple(hands), discard, turn, (seat, move))
        if layout[2] is not walls and (layout[2] ^ walls) & self._homes:
            after = flow.after_homecoming(after)
        return after if hands[turn] else self._dealer.next_deal(after)

    def _layout(self, state: State) -> Layout:
        layout = self._last
        if layout[0] is not state.pawns or layout[1] is not state.entered:
            taken = self._masks.bits(square for pawns in state.pawns for square in pawns)
            layout = self._last = state.pawns, state.entered, self._masks.walls_in(state), taken
        return layout

    def _walked(self, layout: Layout, colour: int, origin: str, target: str) -> Layout:
        """`colour` is tried first, to save a search."""
        pawns, entered, walls, taken = layout
        if origin not in pawns[colour]:
            colour = _colour_on(pawns, origin)
        left, reached = self._bit[origin], self._bit[target]
        taken ^= left
        moved = _without(pawns, target) if taken & reached else [*pawns]
        squares = [*moved[colour]]
        squares[squares.index(origin)] = target
        squares.sort()
        moved[colour] = tuple(squares)
        if origin in entered or target in entered:
            entered = entered - {origin, target}
        if walls & left or walls & reached:
            walls &= ~(left | reached)
        if reached & self._walls_of[colour]:
            walls |= reached
        return tuple(moved), entered, walls, taken | reached

    def _swept(self, layout: Layout, colour: int, move: Walk) -> Layout | None:
        """A walk of the colour's own pawns, if each leg has just one way to go."""
        for leg in move.legs:
            pawns, _, walls, taken = layout
            passed = self._passed[move.card, colour, leg.origin, leg.target, len(move.legs) > 1]
            if passed is None or leg.origin not in pawns[colour] or passed & walls:
                return None
            if hit := passed & taken:
                left = [tuple([s for s in squares if not self._bit[s] & hit]) for squares in pawns]
                layout = tuple(left), layout[1], walls, taken ^ hit
            layout = self._walked(layout, colour, leg.origin, leg.target)
        return layout

    def _squares_passed(self, key: tuple[str, int, str, str, bool]) -> int | None:
        """Those that a leg sweeps, if all the card's ways to make it agree."""
        card, colour, origin, target, is_split = key
        if origin not in self._settings.board.lane(colour):
            return None
        ways = {
            route.needs & ~self._bit[target] if action.sweeps else 0
            for action in self._settings.actions[card]
            if isinstance(action, Walks | Splits) and isinstance(action, Splits) == is_split
            for steps in (range(1, action.steps) if is_split else [action.steps])
            for guard in (False, origin == STARTS[colour])
            for route in self._masks.routes[colour, origin, steps, guard]
            if route.leg.target == target
        }
        return ways.pop() if len(ways) == 1 else None

    def _entered(self, layout: Layout, colour: int) -> Layout:
        pawns, entered, walls, taken = layout
        start = STARTS[colour]
        reached = self._bit[start]
        moved = _without(pawns, start) if taken & reached else [*pawns]
        moved[colour] = tuple(sorted((*moved[colour], start)))
        return tuple(moved), entered | {start}, walls | reached, taken | reached

    def _swapped(self, layout: Layout, one: str, other: str) -> Layout:
        pawns, entered, walls, taken = layout
        moved, bit = [*pawns], self._bit
        walls &= ~(bit[one] | bit[other])
        for origin, target in ((one, other), (other, one)):
            colour = _colour_on(pawns, origin)
            squares = [*moved[colour]]
            squares[squares.index(origin)] = target
            moved[colour] = tuple(sorted(squares))
            walls |= bit[target] & self._walls_of[colour]
        return tuple(moved), entered - {one, other}, walls, taken


def _by_the_rules(state: State, seat: int, move: tablegame.Move) -> State:
    steps = resolve.resolve_move(state, seat, move, True)
    if isinstance(steps, Refusal):
        raise ValueError(f"{move} is listed, but {steps.message}")
    return turns.apply_move(state, seat, move, steps or ())


def _colour_on(pawns: Pawns, square: str) -> int:
    for colour, squares in enumerate(pawns):
        if square in squares:
            return colour
    raise ValueError(f"there is no pawn on {square}")


def _without(pawns: Pawns, square: str) -> list[tuple[str, ...]]:
    rest, colour = [*pawns], _colour_on(pawns, square)
    place = rest[colour].index(square)
    rest[colour] = rest[colour][:place] + rest[colour][place + 1 :]
    return rest
