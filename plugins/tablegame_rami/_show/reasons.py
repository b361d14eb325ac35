"""The moves that a player may mean by touching cards, piles and melds."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from tablegame import Refusal, Translator, hookimpl
from tablegame_rami._rules.listing import PILES, candidates
from tablegame_rami._rules.melds import SHORTEST
from tablegame_rami._rules.moves import Add, Discard, Draw, Lay, Move, Swap
from tablegame_rami._rules.notation import read_addition, read_cards, read_melds
from tablegame_rami._rules.settings import PLACE
from tablegame_rami._rules.state import State

Meant = Sequence[Move | Refusal]


@hookimpl
def parse_marks(state: State, seat: int, marks: Sequence[str]) -> Meant | None:
    """Cards of the hand, and perhaps a pile or a meld."""
    cards = [mark.removeprefix("card:") for mark in marks if mark.startswith("card:")]
    places = [mark for mark in marks if mark.startswith(("pile:", "meld:"))]
    if len(places) > 1 or len(cards) + len(places) < len(marks) or not set(cards) <= PLACE.keys():
        return None
    kind, _, name = "".join(places).partition(":")
    if name in PILES:
        return _at_a_pile(state, seat, cards, name)
    if kind == "pile" and name != "table":
        return None
    if state.phase != "deposit":
        return [Lay(())]  # it is refused for coming too soon
    if kind == "meld" and cards:
        added = read_addition(state, f"{name} {' '.join(cards)}")
        return None if isinstance(added, Refusal) else added
    if kind != "meld" and (len(cards) >= SHORTEST or (cards and kind == "pile")):
        return [Lay(melds) for melds in read_melds(state, " ".join(cards))]
    return _deposits(state, seat, cards, kind, name)


def _at_a_pile(state: State, seat: int, cards: list[str], name: str) -> Meant:
    pile: Literal["stock", "discard"] = "discard" if name == "discard" else "stock"
    if len(cards) > 1:
        return [Refusal("one_card", "you give up only one card at a time")]
    if not state.settings.draws:
        return [Swap(card, pile) for card in cards or state.hand(seat)]
    if cards and pile == "stock" and state.phase == "deposit":
        return [Refusal("not_on_the_stock", "a card is discarded face up, and not on the stock")]
    if pile == "discard" and (cards or state.phase == "deposit"):
        return [Discard(card) for card in cards or state.hand(seat)]
    return [Draw(pile)]


def _deposits(state: State, seat: int, cards: list[str], kind: str, name: str) -> Meant:
    """The deposits that the touches may be part of, or else why there is none."""
    if not set(cards) <= set(state.hand(seat)):
        return [Discard(card) for card in cards if not state.holds(seat, card)]
    moves = [move for move in candidates(state, seat) if set(cards) <= set(move.cards)]
    if kind == "meld":
        fitting = [move for move in moves if isinstance(move, Add) and str(move.number) == name]
        return fitting or [Refusal("does_not_fit", "none of your cards fits that meld")]
    if kind == "pile":
        lays = [move for move in moves if isinstance(move, Lay)]
        return lays or [Refusal("not_a_meld", "your cards make no run and no set")]
    problem = "no meld that you can lay has {cards:faces}, and none on the table takes that"
    return moves or [Refusal("not_a_meld", problem, {"cards": cards})]


@hookimpl
def word_facts(facts: Mapping[str, Any], say: Translator) -> dict[str, Any]:
    """Cards have their suit symbols."""

    def worded(value: Any) -> Any:
        words = [value] if isinstance(value, str) else value
        are_texts = isinstance(words, list) and all(isinstance(word, str) for word in words)
        is_cards = are_texts and words and read_cards(" ".join(words), PLACE) == tuple(words)
        return say("{cards:faces}", cards=words) if is_cards else value

    return {name: worded(value) for name, value in facts.items()}
