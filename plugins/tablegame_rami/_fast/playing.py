"""Listing and making moves, with each hand carried along as bits."""

from bisect import insort
from collections.abc import Sequence
from typing import cast

import tablegame
from tablegame import Accelerator, TurnPassed, dealing
from tablegame.cards import JOKER, RANKS
from tablegame_rami._fast.deposits import deposits_for
from tablegame_rami._fast.tallies import DOUBLES, Tally, tallies_for
from tablegame_rami._masks import BIT, ONE_JOKER, Mask, cards_of, mask_of, next_on
from tablegame_rami._rules import hooks, listing
from tablegame_rami._rules.melds import Cards
from tablegame_rami._rules.moves import PASS, Add, Discard, Draw, Lay, Move, Pass, Swap
from tablegame_rami._rules.settings import OUT, PLACE, Settings
from tablegame_rami._rules.state import State, sorted_hand

Held = tuple[Cards, Mask, Tally]  # a hand, with its mask and its tally

_SWAPS = {card: tuple([Swap(card, pile) for pile in listing.PILES]) for card in PLACE}
_DRAWS = tuple(map(Draw, listing.PILES))
_DISCARDS = {card: Discard(card) for card in PLACE}
_exchanged = Accelerator.replacer(State, "hands", "stock", "discard", "phase", "progress")
_passed = Accelerator.replacer(State, "phase", "turn", "idle", "progress")
_discarded = Accelerator.replacer(State, "hands", "discard", "phase", "turn", "idle", "progress")
_place = PLACE.__getitem__
_laid = Accelerator.replacer(State, "hands", "melds", "phase", "turn", "idle", "progress")


def midway(state: State, seat: int, after: State) -> tuple[State, State]:
    """The state after a move's own steps, before the turn has passed."""
    if after.phase != "deposit":
        progress = state.progress or after.melds is not state.melds
        after = _passed(after, "deposit", seat, state.idle, progress)
    return after, after


class Player:
    """Lists and makes moves. Each seat's latest hand is kept, as a playout asks about it next."""

    def __init__(self, settings: Settings) -> None:
        self._settings, setup = settings, settings.setup
        self.is_wrapped = setup.is_changed_for(
            "resolve_move", (Swap, Draw, Discard, Lay, Add, Pass)
        )
        self._wild = mask_of([*settings.wild - {JOKER}])
        self._deposits = deposits_for(settings.shapes, settings.most_wilds, settings.wild)
        self._tallies = tallies = tallies_for(settings.shapes)
        self._worth, self._top_bits = tallies.worth, tallies.top_bits
        self._draws, self._first_phase = settings.draws, settings.first_phase
        self._stock_return, self._idle_limit = settings.stock_return, settings.idle_limit
        self._vetoes = settings.draws or setup.is_changed(hooks.validate_meld)
        self._vetoes |= setup.is_changed(hooks.jokers_per_meld)
        self._judges_melds = setup.is_changed(hooks.validate_meld)
        self._all_are_in = not settings.seats_may_sit_out
        self._only_leavers_sit_out = not setup.is_changed(hooks.seats_in)
        self._left_of = dealing.clockwise(1, setup.players)
        self._last: list[Held] = [((), 0, tallies.of(()))] * setup.players
        self._table: tuple[object, Mask] = None, 0  # the last melds, and the cards that fit them

    def sifted_moves(self, state: State, seat: int) -> list[Move]:
        """The moves where a variant changes `resolve_move`, and so has the last word on each."""
        return listing.not_refused(state, seat, self.list_moves(state, seat))

    def is_among_sifted(self, state: State, seat: int, move: tablegame.Move) -> bool:
        """Only the move itself needs resolving."""
        is_suggested = isinstance(move, Move) and self.is_listed(state, seat, move)
        return is_suggested and bool(listing.not_refused(state, seat, [cast(Move, move)]))

    def list_moves(self, state: State, seat: int) -> list[Move]:
        """The exchanges or the draws, or else the deposits and what ends a turn."""
        hand, mask, tally = self._last[seat]
        if hand is not state.hands[seat]:
            hand, mask, tally = self._look_at(state.hands[seat], seat)
        if state.phase == "deposit":
            melds, fitting = self._table
            if melds is not state.melds:
                fitting = next_on(self._settings.shapes, state.melds)
                fitting |= self._wild
                self._table = state.melds, fitting
            if not (mask & fitting or tally & self._top_bits or self._draws):
                return [PASS]
            found: tuple[Lay | Add, ...] = ()
            if (wild := mask & self._wild) and any(hand.count(c) > 1 for c in cards_of(wild)):
                return listing.list_moves(state, seat)  # a mask can't count two copies
            if wild or tally & self._top_bits:
                found = self._deposits.lays(mask)
                if found and self._vetoes and (self._judges_melds or len(hand) <= len(RANKS)):
                    found = self._sifted(state, len(hand), found)
            if mask & fitting:
                added = self._deposits.additions(mask, state.melds)
                found += self._sifted(state, len(hand), added) if added and self._vetoes else added
            if self._draws:
                return [*found, *map(_DISCARDS.__getitem__, dict.fromkeys(hand))]
            return [*found, PASS]
        if state.phase == "swap" and state.stock and not (state.discard or self.is_wrapped):
            return [_SWAPS[card][0] for card in dict.fromkeys(hand)]
        if not (state.phase == self._first_phase and state.stock and state.discard):
            return listing.list_moves(state, seat)
        if self._draws:
            return [*_DRAWS]
        swaps: list[Move] = []
        for card in dict.fromkeys(hand) if tally == DOUBLES else hand:
            swaps += _SWAPS[card]  # quicker than a table by suit, which the processor can't cache
        return swaps

    def is_listed(self, state: State, seat: int, move: tablegame.Move) -> bool:
        """Exchanges and passes, which are most of a record, are checked without listing moves."""
        if type(move) is Swap and state.stock and state.discard:
            is_held = move.card in state.hands[seat]
            return is_held and state.phase == "swap" and move.pile in listing.PILES
        if move is PASS:
            return state.phase == "deposit" and not self._draws
        return move in self.list_moves(state, seat)

    def apply_move(self, state: State, seat: int, move: tablegame.Move) -> State | None:
        """The state after a usual move. `None` for other moves, and any that may end a round."""
        stock = state.stock
        if type(move) is Swap:
            discard, given, progress = state.discard, move.card, state.progress
            if move.pile == "discard":
                taken, discard = discard[0], (given,) + discard[1:]  # noqa: RUF005 (twice as fast)
            elif move.pile != "stock":
                return None
            elif self._stock_return == "top":
                taken, stock = stock[0], (given, *stock[1:])
            else:
                taken, stock, progress = stock[0], stock[1:], True
                if self._stock_return == "discard":
                    discard = (given, *discard)
            hands = [*state.hands]
            hand, mask, tally = self._last[seat]
            if hand is not hands[seat]:
                hand, mask, tally = self._look_at(hands[seat], seat)
            cards = [*hand]
            cards.remove(given)
            bit = BIT[taken]
            if tally == DOUBLES or mask & bit:
                hands[seat] = sorted_hand([*cards, taken])
            else:  # each card has a bit of its own, in the order of a sorted hand
                mask ^= BIT[given]
                lower_cards = mask & (bit - 1)
                cards.insert(lower_cards.bit_count(), taken)
                hands[seat] = hand = tuple(cards)
                tally += self._worth[taken] - self._worth[given]
                self._last[seat] = hand, mask | bit, tally
            return _exchanged(state, tuple(hands), stock, discard, "deposit", progress)
        if type(move) is Draw or type(move) is Discard:
            return self._drawn_or_discarded(state, seat, move)
        if not (stock and (self._all_are_in or self._nobody_has_left(state))):
            return None
        if type(move) is not Pass:
            return self._deposited(state, seat, move)
        idle = 0 if state.progress else state.idle + 1
        if idle < self._idle_limit and state.hands[seat]:
            return _passed(state, self._first_phase, self._left_of[seat], idle, False)
        return None

    def _nobody_has_left(self, state: State) -> bool:
        return self._only_leavers_sit_out and not any(OUT.get(state))

    def apply_in_order(self, state: State, seat: int, move: tablegame.Move) -> State | None:
        """`apply_move` where a variant says who is next."""
        after = self.apply_move(state, seat, move)
        if after is None or after.phase == "deposit":
            return after
        passing = TurnPassed(after=seat).to(midway(state, seat, after)[0], self._left_of)
        return after.replace(turn=passing.seat)

    def _drawn_or_discarded(self, state: State, seat: int, move: Draw | Discard) -> State | None:
        hands, stock, discard = [*state.hands], state.stock, state.discard
        hand, mask, _ = self._last[seat]
        if hand is not hands[seat]:
            hand, mask, _ = self._look_at(hands[seat], seat)
        cards = [*hand]
        if isinstance(move, Draw):
            if move.pile == "stock":
                card, stock, progress = stock[0], stock[1:], True
            elif move.pile == "discard":
                card, discard, progress = discard[0], discard[1:], state.progress
            else:
                return None
            insort(cards, card, key=_place)
            hands[seat] = hand = tuple(cards)
            mask = mask + ONE_JOKER if card == JOKER else mask | BIT[card]
            self._last[seat] = hand, mask, DOUBLES
            return _exchanged(state, tuple(hands), stock, discard, "deposit", progress)
        cards.remove(card := move.card)
        idle = 0 if state.progress else state.idle + 1
        all_are_in = self._all_are_in or self._nobody_has_left(state)
        if not (cards and stock and all_are_in and idle < self._idle_limit):
            return None
        hands[seat] = hand = tuple(cards)
        holds_a_copy = card != JOKER and card in hand
        self._last[seat] = hand, mask if holds_a_copy else mask - BIT[card], DOUBLES
        turn, phase = self._left_of[seat], self._first_phase
        return _discarded(state, tuple(hands), (card, *discard), phase, turn, idle, False)

    def _look_at(self, hand: Cards, seat: int) -> Held:
        held = self._last[seat] = hand, mask_of(hand), self._tallies.of(hand)
        return held

    def _deposited(self, state: State, seat: int, move: tablegame.Move) -> State | None:
        if not (type(move) is Lay or type(move) is Add):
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
        if not self._settings.deposit_ends_turn:
            return _laid(
                state, tuple(hands), tuple(melds), state.phase, state.turn, state.idle, True
            )
        turn = self._left_of[seat]
        return _laid(state, tuple(hands), tuple(melds), self._first_phase, turn, 0, False)

    def _sifted(self, state: State, held: int, moves: Sequence[Lay | Add]) -> tuple[Lay | Add, ...]:
        settings, passed = self._settings, []
        for move in moves:
            if isinstance(move, Lay):
                laid = move.melds[0]
                is_refused: object = self._judges_melds and settings.refusal(laid)
            else:
                laid, meld = move.added, state.melds[move.number - 1]
                in_doubt = self._judges_melds or laid.jokers
                is_refused = in_doubt and settings.refusal(settings.shapes.arranged(meld + laid))
            if self.is_wrapped:  # the rule book suggests every valid meld, and every addition
                is_refused = is_refused and isinstance(move, Lay)
            elif self._draws and len(laid) == held:
                is_refused = True
            if not is_refused:
                passed.append(move)
        return tuple(passed)
