"""Views and moves as numbers, for learning agents."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import tablegame
from tablegame import Encoding, Setup, hookimpl
from tablegame.cards import JOKER, PACK, rank
from tablegame_rami._rules.listing import PILES
from tablegame_rami._rules.melds import SHORTEST, Meld, ways_to_lay
from tablegame_rami._rules.moves import PASS, Add, Discard, Draw, Lay, Swap
from tablegame_rami._rules.settings import PLACE, Settings

View = Mapping[str, Any]


@hookimpl
def encoding(setup: Setup) -> Encoding:
    """An action for each move with a pile and each meld, and for each addition by its place."""
    settings = setup.table(Settings)
    return Encoding(
        observe=partial(_observe, settings),
        actions=list(dict.fromkeys(_actions(settings))),
        action=partial(_action, settings),
        spare=256 if settings.wild == {JOKER} else 4096,
    )


def _actions(settings: Settings) -> Iterator[Hashable]:
    shapes, everything = (
        settings.shapes,
        (*PACK, *[JOKER] * min(settings.most_wilds, settings.pack.count(JOKER))),
    )
    yield PASS
    for shape in shapes.all:
        ways = ways_to_lay(shape, everything, [JOKER]) if len(shape) <= settings.deal_size else ()
        yield from (Lay((meld,)) for meld in ways if settings.refusal(meld) is None)
    if settings.draws:
        yield from (*map(Draw, PILES), *map(Discard, PLACE))
    else:
        yield from (Swap(card, pile) for card in PLACE for pile in PILES)
    for meld in (Meld(shape) for shape in shapes.all if len(shape) == SHORTEST):
        yield from (
            _addition(settings, meld, added)
            for more in shapes.additions(meld.values)
            if len(more) <= settings.deal_size
            for added in ways_to_lay(more, everything, [JOKER])
            if settings.refusal(shapes.arranged(meld + added)) is None
        )


def _action(settings: Settings, view: View, move: tablegame.Move) -> Hashable:
    if isinstance(move, Add):
        return _addition(settings, Meld(view["melds"][move.number - 1]), move.added)
    return move


def _addition(settings: Settings, meld: Meld, added: Meld) -> Hashable:
    if _is_set(meld):
        return ("set", added)
    return ("low" if settings.shapes.arranged(meld + added)[0] == added[0] else "high", added)


def _is_set(meld: Meld) -> bool:
    return rank(meld.values[0]) == rank(meld.values[1])


def _observe(settings: Settings, view: View) -> list[float]:
    """Planes of cards, then counts. Seats are counted from the observer."""
    me, players = view["seat"], len(view["players"])
    seats = [(me + step) % players for step in range(players)]
    melds = list(map(Meld, view["melds"]))
    copies = Counter(settings.pack)

    def plane(cards: Iterable[str]) -> list[float]:
        numbers = [0.0] * len(PLACE)
        for card in cards:
            numbers[PLACE[card]] = min(1, numbers[PLACE[card]] + 1 / (copies[card] or 1))
        return numbers

    return [
        *plane(view["hand"]),
        *plane(view["discard"][:1]),
        *plane(view["discard"][1:]),
        *plane(card for meld in melds if not _is_set(meld) for card in meld.values),
        *plane(card for meld in melds if _is_set(meld) for card in meld.values),
        *plane(card for meld in melds for card in meld.jokers),
        *(min(1, view["hand_sizes"][seat] / settings.usually_held) for seat in seats),
        *(min(1, max(0, view["totals"][seat] / settings.limit)) for seat in seats),
        *(float(seat == view["turn"]) for seat in seats),
        float(view["phase"] == "deposit"),
        float(view["progress"]),
        min(1, view["stock_size"] / (len(PLACE) * (copies[PACK[0]] or 1))),
        min(1, view["idle"] / settings.idle_limit),
    ]
