"""A game to and from its position."""

from collections.abc import Sequence
from typing import Literal

import attrs

from tablegame import Setup, SetupError, dealing, hookimpl
from tablegame_keezen._rules import flow
from tablegame_keezen._rules.board import PAWNS, Pawns
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State, set_out

Cards = tuple[str, ...]


class _Unsaid(int):
    """The deal of a position that gives none: the last of a shuffle, however many that gives."""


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
    deal: int = _Unsaid(3)
    stock: Cards = ()
    discard: Cards = ()
    gifts: tuple[str | None, ...] | None = None
    last: LastMove | None = None


def written_pawns(state: State) -> Pawns:
    """Each colour's pawns along its lane, with `*` for a guard."""
    return tuple(
        tuple(
            square + "*" * state.is_guard(square)
            for square in sorted(squares, key=state.board.lane(colour).index)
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
    cased = [word.upper() if word.upper() in state.settings.order else word for word in words]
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
    settings, players = setup.table(Settings), setup.players
    dealer = players - 1 if position.dealer is None else position.dealer
    gifts = (None,) * players if position.gifts is None else position.gifts
    if not len(position.pawns) == len(gifts) == players:
        raise _bad("pawns, hands and gifts each need one entry for each seat")
    if not (0 <= position.turn < players and 0 <= dealer < players):
        raise _bad(f"turn and dealer are seats, 0 to {players - 1}")
    deal = len(settings.deals) if isinstance(position.deal, _Unsaid) else position.deal
    if deal == 0 and not any((*position.hands, *gifts, position.stock, position.discard)):
        return placed(setup, position.pawns).replace(dealer=dealer)  # as a walkover leaves it
    if not 1 <= deal <= len(settings.deals):
        raise _bad(f"deal is 1 to {len(settings.deals)}")
    state = placed(setup, position.pawns).replace(
        hands=tuple(settings.sorted_hand(_cards(settings, hand)) for hand in position.hands),
        gifts=tuple(gift if gift is None else _cards(settings, (gift,))[0] for gift in gifts),
        stock=_cards(settings, position.stock),
        discard=_cards(settings, position.discard),
        phase=position.phase,
        turn=position.turn,
        dealer=dealer,
        deal=deal,
        last=_last(position.last, players),
    )
    _check_cards(state)
    finished = [team for team in setup.teams if all(state.at_home(s) == PAWNS for s in team)]
    if len(finished) > 1:
        raise _bad("two teams have all their pawns home")
    if finished:
        return state.replace(phase="over", gifts=state.gifts if all(gifts) else (None,) * players)
    if state.phase == "give":
        state = state.replace(turn=flow.left_of_dealer(state))
    return flow.settled(state)


def _check_cards(state: State) -> None:
    settings, giving = state.settings, state.phase == "give"
    if (giving or any(state.gifts)) and not settings.has_gifts:
        raise _bad("this game has no gifts")
    if giving and not all(
        hand or gift for hand, gift in zip(state.hands, state.gifts, strict=True)
    ):
        raise _bad("in the give phase every seat needs a card to give")
    if not giving and any(state.gifts) and not all(state.gifts):
        raise _bad("once play has begun, gifts lists every seat's gift or none")
    under_way = [gift for gift in state.gifts if gift and giving]
    dealing.check_pack(settings.pack, *state.hands, state.stock, state.discard, under_way)
    needed = sum(settings.deals[state.deal :]) * len(state.hands)
    if len(state.stock) < needed:
        raise _bad(f"the deals to come need {needed} cards, and the stock has {len(state.stock)}")


def _cards(settings: Settings, written: Cards) -> Cards:
    cards = tuple([card.upper() for card in written])
    for card in cards:
        if card not in settings.order:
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
