"""Dealing a whole state that agrees with what one seat has seen."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from tablegame import Setup, hookimpl
from tablegame_rami._rules.melds import Meld
from tablegame_rami._rules.state import ScoredRound, State, set_out, sorted_hand

Data = Mapping[str, Any]

_PARTS_WITH_A_CHOSEN_CARD = 0.1  # the chance that a face-down card was picked up face up earlier


@hookimpl
def imagine(setup: Setup, view: Data, feed: Sequence[Data]) -> Callable[[Random], State]:
    """Put the cards that were seen to move where they may now be, and shuffle the rest."""
    me, last = view["seat"], view["last_round"]
    table = set_out(setup).replace(
        totals=tuple(view["totals"]),
        discard=tuple(view["discard"]),
        melds=tuple(map(Meld, view["melds"])),
        last_round=last and ScoredRound(tuple(map(tuple, last["hands"])), tuple(last["points"])),
        **{key: view[key] for key in ("phase", "turn", "dealer", "idle", "progress", "round")},
    )
    pack = Counter(table.pack)
    unseen = pack.copy()
    unseen.subtract([*view["hand"], *table.discard, *(c for m in table.melds for c in m.cards)])
    effects = _this_round(feed)

    def deal(random: Random) -> State:
        trail = _Trail(setup.players, me, pack, random)
        for effect in effects:
            trail.follow(effect)
        left = unseen.copy()

        def claim(cards: Sequence[str]) -> list[str]:
            claimed = []
            for card in cards:
                if left[card] > 0:
                    left[card] -= 1
                    claimed.append(card)
            return claimed

        stock = claim([trail.top[1]] if trail.top else [])
        hands = [claim(cards) for cards in trail.held]
        hands[me] = list(view["hand"])
        gone = claim(trail.buried)
        for hand, count in zip(hands, view["hand_sizes"], strict=True):
            gone += hand[: max(0, len(hand) - count)]
            del hand[: max(0, len(hand) - count)]
        pool = list(left.elements())
        random.shuffle(pool)
        pool = gone + pool  # dealt from the end, so these come last, if ever
        stock += [pool.pop() for _ in range(view["stock_size"] - len(stock))]
        for hand, count in zip(hands, view["hand_sizes"], strict=True):
            hand += [pool.pop() for _ in range(count - len(hand))]
        return table.replace(hands=tuple(map(sorted_hand, hands)), stock=tuple(stock))

    return deal


def _this_round(feed: Sequence[Data]) -> list[Data]:
    effects: list[Data] = []
    for entry in reversed(feed):
        if any(effect.get("type") == "deal" for effect in entry["effects"]):
            break
        effects[:0] = entry["effects"]
    return effects


class _Trail:
    """One guess at where the cards that a seat has seen have gone."""

    def __init__(self, players: int, me: int, pack: Counter[str], random: Random) -> None:
        self.held: list[list[str]] = [[] for _ in range(players)]
        self.buried: list[str] = []
        self.top: tuple[int, str] | None = None  # who put which card on top of the stock
        self._me = me
        self._pack = pack
        self._random = random

    def follow(self, effect: Data) -> None:
        """Variants' effects are followed too, by their keys `gave`, `took` and `cards`."""
        if effect.get("type") == "reshuffle":
            self.buried, self.top = [], None
        seat = effect.get("seat")
        if seat is None:
            return
        for card in filter(
            None, [effect.get("gave"), effect.get("card"), *effect.get("cards", ())]
        ):
            self._forget(card, seat)
        if effect.get("took") and seat != self._me:
            self.held[seat].append(effect["took"])
        if effect.get("to") in ("under", "top"):
            self._face_down(seat, effect["gave"], effect["to"])

    def _forget(self, card: str, seat: int) -> None:
        if card in self.held[seat]:
            self.held[seat].remove(card)
        elif (
            self._pack[card] == 1
        ):  # there is one such card, so an earlier guess about it was wrong
            for cards in (*self.held, self.buried):
                if card in cards:
                    cards.remove(card)
            if self.top and self.top[1] == card and seat != self._me:
                self.top = None

    def _face_down(self, seat: int, card: str | None, to: str) -> None:
        held = self.held[seat]
        if card is None and held and self._random.random() < _PARTS_WITH_A_CHOSEN_CARD:
            card = held.pop(self._random.randrange(len(held)))
        if to == "under":
            self.buried += [card] if card else []
            return
        if self.top:
            giver, drawn = self.top
            holder = giver if seat == self._me else seat  # the viewer sees its own draws
            if holder != self._me:
                self.held[holder].append(drawn)
        self.top = (seat, card) if card else None
