"""Listing and making moves, with each hand carried along as bits."""

from bisect import insort
from collections.abc import Sequence

import tablegame
from tablegame import Accelerator, Refusal, Setup, dealing
from tablegame.cards import JOKER, SUITS
from tablegame_rami import hooks
from tablegame_rami._fast.deposits import deposits_for
from tablegame_rami._masks import ALL_RANKS, BIT, JOKER_SHIFT, Mask, cards_of, mask_of
from tablegame_rami._rules import listing, resolve, turns
from tablegame_rami._rules.moves import PASS, Add, Discard, Draw, Lay, Move, Pass, Swap
from tablegame_rami._rules.settings import PLACE, Settings
from tablegame_rami._rules.state import State

_SWAPS = {card: tuple([Swap(card, pile) for pile in listing.PILES]) for card in PLACE}
_DRAWS = tuple(map(Draw, listing.PILES))
_DISCARDS = {card: Discard(card) for card in PLACE}
_PASS = (PASS,)
_TWO_JOKERS = 2 << JOKER_SHIFT
_place = PLACE.__getitem__
_exchanged = Accelerator.replacer(State, "hands", "stock", "discard", "phase", "progress")
_passed = Accelerator.replacer(State, "phase", "turn", "idle", "progress")
_laid = Accelerator.replacer(State, "hands", "melds", "phase", "turn", "idle", "progress")


# For each suit, the exchanges of its cards by their 13 bits.
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = _BY_SUIT = [dict[int, tuple[Swap, ...]]() for _ in SUITS]


def _learn_swaps(mask: Mask) -> None:
    for suit, known in enumerate(_BY_SUIT):
        cards = cards_of(mask & ALL_RANKS << 13 * suit)
        known[mask >> 13 * suit & ALL_RANKS] = tuple([s for card in cards for s in _SWAPS[card]])


class Player:
    """A playout asks about the hands that its last moves left, so each seat's last mask is kept."""

    def __init__(self, setup: Setup) -> None:
        self._settings = settings = setup.table(Settings)
        self._deposits = deposits_for(settings.shapes).of
        self._draws, self._first_phase = settings.draws, settings.first_phase
        self._stock_return, self._idle_limit = settings.stock_return, settings.idle_limit
        self._vetoes = settings.draws or setup.is_changed(hooks.validate_meld)
        self._all_are_in = not setup.is_changed(hooks.seats_in)
        self._left_of = dealing.clockwise(1, setup.players)
        self._last: list[tuple[object, Mask]] = [(None, 0)] * setup.players

    def list_moves(self, state: State, seat: int) -> Sequence[Move]:
        """The exchanges or the draws, or else the deposits and what ends a turn."""
        hand = state.hands[seat]
        known, mask = self._last[seat]
        if known is not hand:
            self._last[seat] = hand, (mask := mask_of(hand))
        if state.phase == "deposit":
            found = self._deposits(mask, state.melds)
            if found and self._vetoes:
                found = self._sifted(state, len(hand), found)
            if self._draws:
                return (*found, *map(_DISCARDS.__getitem__, dict.fromkeys(hand)))
            return found + _PASS if found else _PASS
        if not (state.stock and state.discard and state.phase == self._first_phase):
            return listing.list_moves(state, seat)
        if self._draws:
            return _DRAWS
        try:
            swaps = _CLUBS[mask & ALL_RANKS] + _DIAMONDS[mask >> 13 & ALL_RANKS]
            swaps += _HEARTS[mask >> 26 & ALL_RANKS] + _SPADES[mask >> 39 & ALL_RANKS]
        except KeyError:  # a plain dict is quicker than one that fills itself
            _learn_swaps(mask)
            return self.list_moves(state, seat)
        return swaps + _SWAPS[JOKER] if mask >> JOKER_SHIFT else swaps

    def is_listed(self, state: State, seat: int, move: tablegame.Move) -> bool:
        """Exchanges and passes, which are most of a record, need no list."""
        if type(move) is Swap and state.stock and state.discard:
            return state.phase == "swap" and move.card in state.hands[seat]
        if move is PASS:
            return state.phase == "deposit" and not self._draws
        return move in self.list_moves(state, seat)

    def apply_move(self, state: State, seat: int, move: tablegame.Move) -> State:
        """Exchanges, and what ends a turn but not its round. The rules make all other moves."""
        stock = state.stock
        if type(move) is Swap:
            discard, given, progress = state.discard, move.card, state.progress
            if move.pile == "discard":
                taken, discard = discard[0], (given,) + discard[1:]  # noqa: RUF005 (twice as fast)
            elif self._stock_return == "top":
                taken, stock = stock[0], (given, *stock[1:])
            else:
                taken, stock, progress = stock[0], stock[1:], True
                if self._stock_return == "discard":
                    discard = (given, *discard)
            hands = [*state.hands]
            known, mask = self._last[seat]
            cards = [*hands[seat]]
            cards.remove(given)
            insort(cards, taken, key=_place)
            hand = tuple(cards)
            if known is hands[seat] and mask.bit_count() == len(hand) and mask < _TWO_JOKERS:
                mask ^= BIT[given]  # it was the only copy, as each card had a bit of its own
                self._last[seat] = hand, mask + BIT[taken] if taken == JOKER else mask | BIT[taken]
            hands[seat] = hand
            return _exchanged(state, tuple(hands), stock, discard, "deposit", progress)
        if stock and self._all_are_in:
            if type(move) is Pass:
                idle = 0 if state.progress else state.idle + 1
                if idle < self._idle_limit and state.hands[seat]:
                    return _passed(state, self._first_phase, self._left_of[seat], idle, False)
            elif (after := self._deposited(state, seat, move)) is not None:
                return after
        steps = resolve.resolve_move(state, seat, move, True)
        if isinstance(steps, Refusal):
            raise ValueError(f"{move} is listed, but {steps.message}")
        return turns.apply_move(state, seat, move, steps or ())

    def _deposited(self, state: State, seat: int, move: tablegame.Move) -> State | None:
        if not ((type(move) is Lay or type(move) is Add) and self._settings.deposit_ends_turn):
            return None
        hands, melds = [*state.hands], [*state.melds]
        hands[seat] = dealing.without(hands[seat], move.cards)
        if not hands[seat] or hands[seat] == state.hands[seat]:
            return None
        if isinstance(move, Lay):
            melds += move.melds
        else:
            number = move.number - 1
            melds[number] = self._settings.shapes.arranged(melds[number] + move.added)
        turn = self._left_of[seat]
        return _laid(state, tuple(hands), tuple(melds), self._first_phase, turn, 0, False)

    def _sifted(self, state: State, held: int, moves: Sequence[Lay | Add]) -> tuple[Lay | Add, ...]:
        settings, passed = self._settings, []
        for move in moves:
            if isinstance(move, Lay):
                laid = meld = move.melds[0]
            else:
                laid = move.added
                meld = settings.shapes.arranged(state.melds[move.number - 1] + laid)
            if settings.refusal(meld) is None and not (self._draws and len(laid) == held):
                passed.append(move)
        return tuple(passed)
