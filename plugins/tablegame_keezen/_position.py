"""A game to and from its position."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

import attrs

from tablegame import Setup, SetupError, hookimpl
from tablegame_keezen._board import PAWNS, Pawns, lane
from tablegame_keezen._deals import deliver_gifts, left_of_dealer, next_deal
from tablegame_keezen._state import State, set_out
from tablegame_keezen._tables import DEALS, Tables

Cards = tuple[str, ...]


@attrs.frozen
class LastMove:
    """The last card played or hand folded, for the picture."""

    seat: int
    move: str


@attrs.frozen
class Position:
    """The keys of a position."""

    pawns: Pawns
    hands: tuple[Cards, ...]
    turn: int = 0
    phase: Literal["give", "play"] = "play"
    dealer: int | None = None
    deal: int = len(DEALS)
    stock: Cards = ()
    discard: Cards = ()
    gifts: tuple[str | None, ...] | None = None
    last: LastMove | None = None


def written_pawns(state: State) -> Pawns:
    """Each colour's pawns along its lane, with `*` for a guard."""
    return tuple(
        tuple(
            square + "*" * state.is_guard(square)
            for square in sorted(squares, key=lane(len(state.pawns), colour).index)
        )
        for colour, squares in enumerate(state.pawns)
    )


def placed(setup: Setup, written: Sequence[Sequence[str]]) -> State:
    """A state with pawns on the written squares."""
    state = set_out(setup)
    try:
        for colour, squares in enumerate(written):
            state = state.with_pawns(colour, map(str.lower, squares))
    except ValueError as error:
        raise _bad(str(error)) from None
    return state


def last_move(state: State) -> LastMove | None:
    """The last move in notation. Only its cards are in upper case, however it was typed."""
    if state.last is None:
        return None
    words = str(state.last[1]).lower().split()
    cased = [word.upper() if word.upper() in state.tables.order else word for word in words]
    return LastMove(state.last[0], " ".join(cased))


@hookimpl
def write_position(state: State) -> Position:
    """A game that is over needs no mark: its pawns say so."""
    return Position(
        pawns=written_pawns(state),
        hands=state.hands,
        turn=state.turn,
        phase="give" if state.phase == "give" else "play",
        dealer=state.dealer,
        deal=state.deal,
        stock=state.stock,
        discard=state.discard,
        gifts=state.gifts,
        last=last_move(state),
    )


@hookimpl
def read_position(setup: Setup, position: Position) -> State:
    """Cards that a position doesn't list count as already discarded."""
    tables, players = setup.table(Tables), setup.players
    dealer = players - 1 if position.dealer is None else position.dealer
    gifts = (None,) * players if position.gifts is None else position.gifts
    if not len(position.pawns) == len(gifts) == players:
        raise _bad("pawns, hands and gifts each need one entry for each seat")
    if not (0 <= position.turn < players and 0 <= dealer < players):
        raise _bad(f"turn and dealer are seats, 0 to {players - 1}")
    if not 1 <= position.deal <= len(DEALS):
        raise _bad("deal is 1, 2 or 3")
    state = placed(setup, position.pawns).replace(
        hands=tuple(tables.sorted_hand(_cards(tables, hand)) for hand in position.hands),
        gifts=tuple(gift if gift is None else _cards(tables, (gift,))[0] for gift in gifts),
        stock=_cards(tables, position.stock),
        discard=_cards(tables, position.discard),
        phase=position.phase,
        turn=position.turn,
        dealer=dealer,
        deal=position.deal,
        last=_last(position.last, players),
    )
    _check_cards(state)
    finished = [team for team in setup.teams if all(state.at_home(s) == PAWNS for s in team)]
    if len(finished) > 1:
        raise _bad("two teams have all their pawns home")
    if finished:
        return state.replace(phase="over", gifts=state.gifts if all(gifts) else (None,) * players)
    if state.phase == "give":
        return deliver_gifts(state.replace(turn=left_of_dealer(state)))
    holding = [seat for seat in tables.clockwise[state.turn] if state.hands[seat]]
    return state.replace(turn=holding[0]) if holding else next_deal(state)


def _check_cards(state: State) -> None:
    tables, giving = state.tables, state.phase == "give"
    if (giving or any(state.gifts)) and not tables.has_gifts:
        raise _bad("this game has no gifts")
    if giving and not all(
        hand or gift for hand, gift in zip(state.hands, state.gifts, strict=True)
    ):
        raise _bad("in the give phase every seat needs a card to give")
    if not giving and any(state.gifts) and not all(state.gifts):
        raise _bad("once play has begun, gifts lists every seat's gift or none")
    listed = Counter(card for cards in (*state.hands, state.stock, state.discard) for card in cards)
    listed.update(gift for gift in state.gifts if gift and giving)
    for card in listed - Counter(tables.pack):
        raise _bad(
            f"it has {card} {listed[card]} times, and the pack has {tables.pack.count(card)}"
        )
    needed = sum(DEALS[state.deal :]) * len(state.hands)
    if len(state.stock) < needed:
        raise _bad(f"the deals to come need {needed} cards, and the stock has {len(state.stock)}")


def _cards(tables: Tables, written: Cards) -> Cards:
    cards = tuple([card.upper() for card in written])
    for card in cards:
        if card not in tables.order:
            raise _bad(f"the pack has no card {card[:20]!r}")
    return cards


def _last(last: LastMove | None, players: int) -> tuple[int, str] | None:
    if last is None:
        return None
    if not (0 <= last.seat < players and last.move.isprintable() and len(last.move) <= 200):
        raise _bad("last needs a seat and a move")
    return last.seat, last.move


def _bad(problem: str) -> SetupError:
    return SetupError(f"bad position: {problem}")
