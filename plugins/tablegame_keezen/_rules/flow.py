"""What nobody chooses: gifts arrive, the turn passes, cards are dealt, a team wins."""

from typing import TYPE_CHECKING, TypeVar

from tablegame import dealing

if TYPE_CHECKING:
    from tablegame_keezen._rules.state import State

S = TypeVar("S", bound="State")


def settled(state: S) -> S:
    """The state in which somebody has a choice to make, chance is due, or the game is over."""
    if state.phase == "give" and None not in state.gifts:
        state = _with_gifts_delivered(state)
    if state.phase != "play" or state.hands[state.turn]:
        return state
    if not any(state.hands):
        return next_deal(state)
    return state.replace(turn=next_holder(state, state.turn))


def next_holder(state: "State", seat: int) -> int:
    """Play goes clockwise, and skips empty hands. If all are empty it stays with the seat."""
    for other in state.settings.clockwise[seat + 1]:
        if state.hands[other]:
            return other
    return seat


def left_of_dealer(state: "State") -> int:
    """The seat that gets the first card, and plays first."""
    return (state.dealer + 1) % len(state.hands)


def next_deal(state: S) -> S:
    """Deal one card at a time from the dealer's left, or after the last deal call for a shuffle."""
    settings, players = state.settings, len(state.hands)
    if state.deal == len(settings.deals):
        return state.replace(phase="shuffle")
    dealer = left_of_dealer(state) if state.deal and settings.deal_passes else state.dealer
    seats = settings.clockwise[dealer + 1]
    hands, stock = dealing.deal(state.stock, settings.deals[state.deal], seats)
    return state.replace(
        hands=tuple([settings.sorted_hand(hands[seat]) for seat in range(players)]),
        stock=stock,
        gifts=(None,) * players,
        deal=state.deal + 1,
        dealer=dealer,
        phase="give" if settings.has_gifts else "play",
        turn=seats[0],
    )


def _with_gifts_delivered(state: S) -> S:
    """Gifts arrive only when all have chosen, so nobody can pass one on."""
    hands = list(state.hands)
    for partner, gift in zip(state.settings.partner, state.gifts, strict=True):
        hands[partner] = state.settings.sorted_hand((*hands[partner], str(gift)))
    return state.replace(hands=tuple(hands), phase="play")


def after_homecoming(state: S) -> S:
    """A seat whose pawns are all home helps a teammate, and a team that is all home has won."""
    playing = state.settings.colours_played(state.pawns)
    if not playing:
        return state.replace(phase="over", playing=tuple(range(len(state.pawns))))
    return state if playing == state.playing else state.replace(playing=playing)
