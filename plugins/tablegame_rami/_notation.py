"""Reading moves as they are typed: cards in any order, and jokers bare or named."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, product

from tablegame import Refusal, hookimpl
from tablegame.cards import JOKER, PACK
from tablegame_rami._hands import HAND_SIZE
from tablegame_rami._melds import Meld, Shape, with_jokers
from tablegame_rami._moves import PASS, Add, Lay, Move, Swap
from tablegame_rami._state import State

_WRITTEN = {*PACK, JOKER, *(f"{JOKER}={card}" for card in PACK)}


@hookimpl
def parse_move(state: State, seat: int, text: str) -> Sequence[Move] | Refusal | None:
    """`swap CARD PILE`, `meld CARDS`, `add NUMBER CARDS` or `pass`."""
    verb, _, rest = text.partition(" ")
    if text == "pass":
        return [PASS]
    if verb == "swap":
        card, _, pile = rest.upper().partition(" ")
        if card in _WRITTEN and "=" not in card and pile in ("STOCK", "DISCARD"):
            return [Swap(card, "stock" if pile == "STOCK" else "discard")]
        return _looks_like("an exchange", "swap 7H stock or swap 7H discard")
    if verb == "meld":
        readings = read_melds(state, rest)
        return [Lay(melds) for melds in readings] or _looks_like("a meld", "meld 9H 10H JK=JH")
    if verb == "add":
        found = re.fullmatch(r"([0-9]{1,4}) (.+)", rest)
        if not found or not (typed := read_cards(found[2])):
            return _looks_like("an addition", "add 2 7H 8H, with the meld's number first")
        number = int(found[1])
        known = 1 <= number <= len(state.melds)
        additions = state.tables.growth(state.melds[number - 1]).additions if known else {}
        return [Add(number, added) for added in _readings(typed, additions.values())]
    return None


def read_cards(text: str) -> Meld | None:
    """Typed cards in the order given, or `None` if a word is no card."""
    words = re.sub(r" ?= ?", "=", text.upper()).replace(",", " ").split()
    return Meld(words) if words and _WRITTEN.issuperset(words) else None


def read_melds(state: State, text: str) -> list[tuple[Meld, ...]]:
    """Every reading of melds typed between slashes: none if a word is no card.

    Cards that make no meld are one reading as they stand, for the validators to explain.
    """
    choices = []
    for part in text.split("/"):
        if (typed := read_cards(part)) is None:
            return []
        choices.append(_readings(typed, state.tables.shapes.values()))
    too_many = sum(len(melds[0]) for melds in choices) > HAND_SIZE
    return list(islice(product(*choices), 1 if too_many or len(choices) > 2 else None))


def _readings(typed: Meld, shapes: Iterable[Shape]) -> list[Meld]:
    """The shapes that typed cards fill, with their bare jokers in the gaps."""
    named = [card for card in typed.values if card != JOKER]
    wanted = set(named)
    fitting = [
        with_jokers(shape, [card for card in shape if card not in typed])
        for shape in shapes
        if len(shape) == len(typed) and len(wanted) == len(named) and wanted.issubset(shape)
    ]
    return fitting or [typed]


def _looks_like(what: str, example: str) -> Refusal:
    return Refusal("bad_notation", f"that can't be read: {what} looks like {example}")
