"""Dealing a whole state that agrees with what one seat has seen."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from tablegame import Setup, hookimpl
from tablegame_keezen._rules.position import placed
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State

Data = Mapping[str, Any]


@hookimpl
def imagine(setup: Setup, view: Data, feed: Sequence[Data]) -> Callable[[Random], State]:
    """The partner holds the gift until it plays a card of that rank. The rest are shuffled."""
    settings, me, giving = setup.table(Settings), view["seat"], view["phase"] == "give"
    table = placed(setup, view["pawns"]).replace(
        discard=tuple(view["discard"]),
        last=view["last"] and (view["last"]["seat"], view["last"]["move"]),
        **{key: view[key] for key in ("phase", "turn", "dealer", "deal")},
    )
    known: list[list[str]] = [[] for _ in range(setup.players)]
    known[me] = view["hand"]
    if not giving and _still_held(view["gave"], settings.partner[me], feed):
        known[settings.partner[me]] = [view["gave"]]
    unseen = Counter(settings.pack) - Counter(
        [*table.discard, *(c for hand in known for c in hand)]
    )
    if giving and view["gave"]:
        unseen[view["gave"]] -= 1

    def deal(random: Random) -> State:
        pool = list(unseen.elements())
        random.shuffle(pool)
        hands = [
            settings.sorted_hand((*hand, *(pool.pop() for _ in range(size - len(hand)))))
            for hand, size in zip(known, view["hand_sizes"], strict=True)
        ]
        gifts = [view["gave"] if seat == me else None for seat in range(setup.players)]
        for seat, given in enumerate(view["given"]):
            if given and seat != me:
                arrived = (
                    view["got"] if settings.partner[seat] == me else random.choice(settings.pack)
                )
                gifts[seat] = pool.pop() if giving else arrived
        stock = tuple(pool[: view["stock_size"]])
        return table.replace(hands=tuple(hands), gifts=tuple(gifts), stock=stock)

    return deal


def _still_held(gift: str | None, partner: int, feed: Sequence[Data]) -> bool:
    """Whether the feed shows the gift arriving, and not leaving since."""
    for entry in reversed(feed if gift else ()):
        for effect in entry["effects"]:
            if effect["type"] == "gifts_arrive":
                return True
            spent = effect["type"] == "fold" or (
                effect["type"] in ("card", "discard") and effect.get("card") == gift
            )
            if spent and effect["seat"] == partner:
                return False
    return False
