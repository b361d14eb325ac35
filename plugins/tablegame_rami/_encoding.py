"""Views and moves as numbers, for learning agents."""

from collections.abc import Hashable, Iterable, Mapping
from functools import partial
from typing import Any

import tablegame
from tablegame import Encoding, Setup, hookimpl
from tablegame.cards import JOKER, PACK, rank
from tablegame_rami._hands import HAND_SIZE, UNIT, hand_of
from tablegame_rami._listing import Listing, swaps, ways_to_lay
from tablegame_rami._melds import SHORTEST, Meld
from tablegame_rami._moves import PASS, Add
from tablegame_rami._tables import Tables

View = Mapping[str, Any]


@hookimpl
def encoding(setup: Setup) -> Encoding:
    """An action for each exchange and meld, and for each addition by what it is laid against."""
    tables = setup.table(Tables)
    everything = hand_of(tables.pack)
    actions: list[Hashable] = [*setup.table(Listing).deposits(everything, ()), *swaps(everything)]
    for shape in tables.shapes.values():
        if len(shape) == SHORTEST:
            meld = Meld(shape)
            actions += [
                _addition(tables, meld, added)
                for more in tables.growth(meld).additions.values()
                if len(more) <= HAND_SIZE
                for added in ways_to_lay(more, everything)
                if tables.refusal(tables.arranged(meld + added)) is None
            ]
    return Encoding(
        observe=partial(_observe, tables),
        actions=list(dict.fromkeys([PASS, *actions])),
        action=partial(_action, tables),
        spare=256,
    )


def _action(tables: Tables, view: View, move: tablegame.Move) -> Hashable:
    if isinstance(move, Add):
        return _addition(tables, Meld(view["melds"][move.number - 1]), move.added)
    return move


def _addition(tables: Tables, meld: Meld, added: Meld) -> Hashable:
    if _is_set(meld):
        return ("set", added)
    return ("low" if tables.arranged(meld + added)[0] == added[0] else "high", added)


def _is_set(meld: Meld) -> bool:
    return rank(meld.values[0]) == rank(meld.values[1])


def _observe(tables: Tables, view: View) -> list[float]:
    """Planes of cards, then counts. Seats are counted from the observer."""
    me, players = view["seat"], len(view["players"])
    seats = [(me + step) % players for step in range(players)]
    melds = list(map(Meld, view["melds"]))
    jokers = tables.pack.count(JOKER)

    def plane(cards: Iterable[str]) -> list[float]:
        listed = list(cards)
        return [*(float(card in listed) for card in PACK), min(1, listed.count(JOKER) / jokers)]

    return [
        *plane(view["hand"]),
        *plane(view["discard"][:1]),
        *plane(view["discard"][1:]),
        *plane(card for meld in melds if not _is_set(meld) for card in meld.values),
        *plane(card for meld in melds if _is_set(meld) for card in meld.values),
        *plane(card for meld in melds for card in meld.jokers),
        *(view["hand_sizes"][seat] / HAND_SIZE for seat in seats),
        *(min(1, max(0, view["totals"][seat] / tables.limit)) for seat in seats),
        *(float(seat == view["turn"]) for seat in seats),
        float(view["phase"] == "deposit"),
        float(view["progress"]),
        view["stock_size"] / len(UNIT),
        min(1, view["idle"] / tables.idle_limit),
    ]
