"""The board in a view. The engine adds the cards, from the piles."""

from collections.abc import Callable, Generator, Mapping
from random import Random
from typing import Any

from tablegame import hookimpl, hooks
from tablegame_keezen._rules.piles import as_gift, cards_in
from tablegame_keezen._rules.position import last_move, written_pawns
from tablegame_keezen._rules.state import State

Dealer = Callable[[Random], State]


@hookimpl
def view(state: State) -> dict[str, Any]:
    """Everybody sees the pawns, and the last move as the feed showed it."""
    last = last_move(state)
    return {
        "pawns": written_pawns(state),
        "teams": state.setup.teams,
        "scores": state.setup.caller(hooks.scores)(state),
        "phase": state.phase,
        "turn": state.turn,
        "dealer": state.dealer,
        "deal": state.deal,
        "last": {"seat": last.seat, "move": state.last_seen or last.move} if last else None,
    }


@hookimpl(wrapper=True)
def imagine(view: Mapping[str, Any]) -> Generator[None, Dealer, Dealer]:
    """The last move and the gifts that have arrived lie in no pile, so they come from the view."""
    deal, seat = (yield), view["seat"]
    last = view["last"] and (view["last"]["seat"], view["last"]["move"])

    def recalled(random: Random) -> State:
        state = deal(random).replace(last=last)
        if state.phase == "give":
            return state
        settings = state.settings
        gifts = [settings.pack[:1] if given else () for given in view["given"]]
        gifts[settings.giver[seat]], gifts[seat] = cards_in(view["got"]), cards_in(view["gave"])
        return state.replace(gifts=tuple([as_gift(settings, cards) for cards in gifts]))

    return recalled
