"""A copy of a move or a step without the cards that a viewer mustn't see."""

import copy
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import attrs

from tablegame._data.guesses import Guess
from tablegame._model.moves import Move, type_of
from tablegame._model.piles import Pile
from tablegame._model.setup import Setup
from tablegame._model.state import Memory, State
from tablegame._model.unseen import UNSEEN
from tablegame._play.card_steps import Shown, Transfer, pile_of
from tablegame._play.counting import counted_pack
from tablegame._words.courts import UNKNOWN

T = TypeVar("T")
CardSteps = Sequence[tuple[Transfer | Shown, bool]]
"""Each step, with whether it was found by comparing two states."""


def cards_named(value: Any, *, is_a_card: bool = False) -> Iterator[Any]:
    """All in a move or step that may be a card: any text, and a number in `card` or `cards`."""
    if isinstance(value, str) or value is UNSEEN or (is_a_card and type(value) is int):
        yield value
    elif isinstance(value, tuple | list | frozenset):
        for item in value:
            yield from cards_named(item, is_a_card=is_a_card)
    elif _has_fields(value):
        for name in _fields(value):
            yield from cards_named(getattr(value, name), is_a_card=name in ("card", "cards"))


def cards_of(move: Move, pack: Collection[str]) -> list[str]:
    """The cards of a pack that a move names. A wild card is itself, not what it stands for."""
    words = (str(word).partition("=")[0] for word in cards_named(move))
    return [word for word in words if word in pack]


def masked(thing: T, hidden: Collection[Any], blank: object) -> T:
    """A copy with `blank` in place of each of these cards, and of each that is unseen already."""
    result: T = replaced(thing, lambda card: blank if card is UNSEEN or card in hidden else card)
    return result


def without_guesses(thing: T) -> T:
    """A copy with `?` in place of each card that a record's reader has guessed."""
    result: T = replaced(thing, lambda card: UNKNOWN if type(card) is Guess else card)
    return result


def replaced(value: Any, swap: Callable[[Any], Any], *, is_a_card: bool = False) -> Any:
    """A copy of a move or a step, with what `swap` gives for all that may be a card."""
    if isinstance(value, str) or value is UNSEEN or (is_a_card and type(value) is int):
        return swap(value)
    if isinstance(value, tuple | list | frozenset):
        items = [replaced(item, swap, is_a_card=is_a_card) for item in value]
        return getattr(type(value), "_make", type(value))(items)
    if not _has_fields(value):
        return value
    twin = copy.copy(value)  # `evolve` would run validators, which a blank doesn't pass
    for name in _fields(value):
        part = replaced(getattr(value, name), swap, is_a_card=name in ("card", "cards"))
        object.__setattr__(twin, name, part)
    return twin


def _has_fields(value: object) -> bool:
    return hasattr(type(value), "__attrs_attrs__") and not isinstance(value, Memory)


def _fields(value: Any) -> list[str]:
    return [field.name for field in value.__attrs_attrs__]


def doubtful(
    setup: Setup, thing: object, hidden: Collection[Any], seen: Collection[Any]
) -> set[Any]:
    """The cards to mask in a move or a step that has hidden cards, and perhaps some that are seen.

    Masking only the hidden ones would betray when another field has the same card. So a card stays
    only if it is seen to move, and the pack has no copy of it.
    """
    in_pack, named = setup.table(counted_pack), _of_the_pack(setup, thing) if hidden else ()
    return {card for card in named if card not in seen or in_pack[card] > 1}


def _of_the_pack(setup: Setup, thing: object) -> list[Any]:
    """The cards of the pack that a move or a step names."""
    in_pack = setup.table(counted_pack)
    return [card for card in cards_named(thing) if card is not UNSEEN and card in in_pack]


def cards_by_sight(
    state: State, seat: int, move: Move, own: CardSteps, every: Callable[[], CardSteps]
) -> tuple[list[Any], list[Any], list[Any]]:
    """A move's `hidden`, `laid` and `taken` cards. `every` gives its steps with all that follow.

    If any of those is secret, so is a card that the move names and that isn't seen to move. It
    isn't compared with that step's cards: a mask would then betray a card that happens to equal it.
    """
    put, shown, laid, taken = (Counter[Any]() for _ in range(4))
    for step, is_found in own:
        is_own, cards = _is_private(pile_of(step), seat), _cards_of(step)
        if step.is_seen_by(None):
            (laid if is_own and isinstance(step, Transfer) else taken).update(cards)
        elif is_own and not is_found:
            (shown if isinstance(step, Shown) else put).update(cards)
    hidden, named = put | shown, Counter(_of_the_pack(state.setup, move))
    unseen = named - hidden - laid - taken
    if unseen and (_has_a_secret(own) or _has_a_secret(every())):
        hidden += unseen
    if not (named or hidden) and attrs.fields(type(move)):  # a field may be a card in some code
        hidden.update(_picked_in_secret(state, seat, every()))
    return [*hidden.elements()], [*laid.elements()], [*taken.elements()]


def _picked_in_secret(state: State, seat: int, steps: CardSteps) -> list[Any]:
    """The seat's own cards that go or are shown in secret. A whole pile is not a choice."""
    picked: dict[Pile, list[Any]] = {}
    for step, _ in steps:
        if _is_private(pile := pile_of(step), seat) and not step.is_seen_by(None):
            picked.setdefault(pile, []).extend(_cards_of(step))
    choices = [cards for pile, cards in picked.items() if len(cards) != len(pile.get(state))]
    return [card for cards in choices for card in cards]


def _cards_of(step: Transfer | Shown) -> list[Any]:
    return [c for c in step.cards if c is not UNSEEN] if isinstance(step.cards, tuple) else []


def _is_private(pile: Pile, seat: int) -> bool:
    return pile.is_seen_by(seat) and not pile.is_seen_by(None)


def _has_a_secret(steps: CardSteps) -> bool:
    return not all(step.is_seen_by(None) for step, _ in steps)


def masked_notation(
    setup: Setup, move: Move, hidden: Sequence[Any], laid: Sequence[Any], taken: Sequence[Any]
) -> str | None:
    """What other seats see of a move that has hidden cards, or `None` if they see it all.

    `laid` are the player's own cards that it moves face up, and `taken` those that were in sight
    already. If the move's fields don't hold the player's cards plainly, any field may stand for
    one, so only the kind of move is left.
    """
    if not hidden or not attrs.fields(type(move)):
        return None
    if Counter([*hidden, *laid]) <= Counter(cards_named(move)):
        with suppress(Exception):  # its notation may work something out from a card
            return str(masked(move, doubtful(setup, move, hidden, [*laid, *taken]), "?"))
    return f"{type_of(type(move))} ?"
