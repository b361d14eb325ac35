"""A game to and from its position."""

from collections.abc import Sequence
from typing import Literal

import attrs

from tablegame import Phrase, Setup, SetupError, hookimpl
from tablegame_keezen._rules import flow
from tablegame_keezen._rules.board import STARTS, Pawns
from tablegame_keezen._rules.fields import Gift
from tablegame_keezen._rules.moves import Enter, Fold, Swap, Walk
from tablegame_keezen._rules.piles import as_gift, cards_in
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State, set_out

Cards = tuple[str, ...]


class _Unsaid(int):
    """Marks a `deal` that a position leaves out. It then means the last deal of a shuffle."""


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
    phase: Literal["give", "play", "over"] = "play"
    dealer: int | None = None
    deal: int = _Unsaid(3)
    stock: Cards = ()
    discard: Cards = ()
    gifts: tuple[Gift, ...] | None = None
    last: LastMove | None = None
    last_seen: str = attrs.field(default="", metadata={"is_rare": True})
    turn_leads: bool = attrs.field(default=False, metadata={"is_rare": True})
    """Whether `turn` plays first after the gifts, though it isn't on the dealer's left."""
    goes_on: bool = attrs.field(default=False, metadata={"is_rare": True})
    """Whether a variant has cancelled the ending, though a team is all home."""


def written_pawns(state: State) -> Pawns:
    """Each colour's pawns along its lane, with `*` for a guard."""
    written = []
    for squares, places, start in zip(state.pawns, state.settings.places, STARTS, strict=False):
        in_order = sorted(squares, key=places.__getitem__)
        if start in squares and state.is_guard(start):  # a lane begins at its start
            in_order[0] += "*"
        written.append(tuple(in_order))
    return tuple(written)


def placed(setup: Setup, written: Sequence[Sequence[str]]) -> State:
    """A state with pawns on the written squares."""
    state = set_out(setup)
    try:
        for colour, squares in enumerate(written):
            state = state.placing(colour, map(str.lower, squares))
    except ValueError as error:
        raise _bad(error.args[0]) from None
    return state


def last_move(state: State) -> LastMove | None:
    """The last move in notation. Only its cards are in upper case, however it was typed."""
    if state.last is None:
        return None
    seat, move = state.last
    if type(move) in (Walk, Enter, Swap, Fold):
        return LastMove(seat, str(move))
    words = str(move).lower().split()
    cased = [word.upper() if word.upper() in state.settings.order else word for word in words]
    return LastMove(seat, " ".join(cased))


@hookimpl
def write_position(state: State) -> Position:
    """The phase is written as `over` only if the pawns alone may not show that the game is."""
    may_differ = state.settings.seats_may_leave or state.setup.is_changed("match_over")
    may_differ = may_differ or (state.phase == "over" and len(_finished(state)) > 1)
    is_marked = any(may_differ or reason != flow.BY_THE_RULES for reason in state.endings)
    return Position(
        pawns=written_pawns(state),
        hands=state.hands,
        turn=state.turn,
        phase="over" if is_marked else "give" if state.phase == "give" else "play",
        dealer=state.dealer,
        deal=state.deal,
        stock=state.stock,
        discard=state.discard,
        gifts=state.gifts,
        last=last_move(state),
        last_seen=state.last_seen,
        turn_leads=state.phase == "give" and state.turn != state.left_of(state.dealer),
        goes_on=state.phase != "over" and _pawns_end_the_game(state),
    )


def _finished(state: State) -> list[tuple[int, ...]]:
    return [team for team in state.setup.teams if state.has_finished(team[0])]


def _pawns_end_the_game(state: State) -> bool:
    may_end = not state.settings.seats_may_leave and _finished(state)
    return bool(may_end and state.setup.ask("match_over", state))


@hookimpl
def read_position(setup: Setup, position: Position) -> State:
    """Cards that a position doesn't list count as already discarded."""
    settings, players = setup.table(Settings), setup.players
    dealer = players - 1 if position.dealer is None else position.dealer
    gifts = (None,) * players if position.gifts is None else position.gifts
    if not len(position.pawns) == len(gifts) == players:
        raise _bad(Phrase("pawns, hands and gifts each need one entry for each seat"))
    if not (0 <= position.turn < players and 0 <= dealer < players):
        raise _bad(Phrase("turn and dealer are seats, 0 to {last}").filled(last=players - 1))
    deal = len(settings.deals) if isinstance(position.deal, _Unsaid) else position.deal
    if deal == 0 and not any((*position.hands, *gifts, position.stock, position.discard)):
        return placed(setup, position.pawns).replace(dealer=dealer)  # as a walkover leaves it
    if not (1 <= deal <= len(settings.deals) or (deal == 0 and position.stock)):
        raise _bad(Phrase("deal is 1 to {most}").filled(most=len(settings.deals)))
    state = placed(setup, position.pawns).replace(
        hands=tuple(settings.sorted_hand(_cards(settings, hand)) for hand in position.hands),
        gifts=tuple(_gift(settings, gift) for gift in gifts),
        stock=_cards(settings, position.stock),
        discard=_cards(settings, position.discard),
        phase=position.phase if deal or position.phase == "over" else "shuffle",
        turn=position.turn,
        dealer=dealer,
        deal=deal,
        last=_last(position.last, position.last_seen, players),
        last_seen=position.last_seen,
    )
    _check_cards(state)
    if state.phase == "over":
        return flow.Closed("position").apply(state)
    if position.goes_on and not setup.is_changed("follow_step"):
        raise _bad(Phrase("goes_on is only for a variant that cancels the end of a game"))
    if not position.goes_on and _pawns_end_the_game(state):
        if len(_finished(state)) > 1:
            raise _bad(Phrase("two teams have all their pawns home"))
        state = state.replace(gifts=state.gifts if all(gifts) else (None,) * players)
        return flow.Closed(flow.BY_THE_RULES).apply(state)
    if state.phase == "give" and not position.turn_leads:
        has_cards = [seat for seat, hand in enumerate(state.hands) if hand or gifts[seat]]
        first = (seat for seat in settings.clockwise[dealer + 1] if seat in has_cards)
        state = state.replace(turn=next(first, state.turn))
    return state


def _check_cards(state: State) -> None:
    settings, giving = state.settings, state.phase == "give"
    if (giving or any(state.gifts)) and not settings.largest_gift:
        raise _bad(Phrase("this game has no gifts"))
    has_cards = [hand or gift for hand, gift in zip(state.hands, state.gifts, strict=True)]
    all_are_in = not (settings.seats_may_leave or state.phase == "over")
    if giving and all_are_in and not all(has_cards):
        raise _bad(Phrase("in the give phase every seat needs a card to give"))
    if not giving and all_are_in and any(state.gifts) and not all(state.gifts):
        raise _bad(Phrase("once play has begun, gifts lists every seat's gift or none"))
    needed = sum(settings.deals[state.deal :]) * (len(state.hands) if all_are_in else 1)
    if len(state.stock) < needed:
        problem = Phrase("the deals to come need {needed} cards, and the stock has {size}")
        raise _bad(problem.filled(needed=needed, size=len(state.stock)))


def _gift(settings: Settings, written: Gift) -> Gift:
    try:
        return as_gift(settings, _cards(settings, cards_in(written)))
    except ValueError as error:
        raise _bad(error.args[0]) from None


def _cards(settings: Settings, written: Cards) -> Cards:
    cards = tuple([card.upper() for card in written])
    for card in cards:
        if card not in settings.order:
            raise _bad(Phrase("the pack has no card {card!r}").filled(card=card[:20]))
    return cards


def _last(last: LastMove | None, seen: str, players: int) -> tuple[int, str] | None:
    if last is None:
        return None
    is_notation = all(text.isprintable() and len(text) <= 200 for text in (last.move, seen))
    if not (0 <= last.seat < players and is_notation):
        raise _bad(Phrase("last needs a seat and a move"))
    return last.seat, last.move


def _bad(problem: str) -> SetupError:
    return SetupError(Phrase("bad position: {problem}"), problem=problem)
