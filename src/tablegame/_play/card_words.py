"""The effects of the card steps, with their sentences. A card that isn't seen is `None`."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from tablegame._data.shapes import Effect
from tablegame._model.piles import OUT_OF_PLAY, Cards, Pile
from tablegame._play.card_state import STOCK
from tablegame._words.messages import Phrase
from tablegame._words.wording import Worded
from tablegame.cards import RANKS

# A catalogue has these with their articles, and also has the other names that are usual.
_USUAL = {"discard": Phrase("the discard"), "trick": Phrase("the trick")}
NAMES = (
    Phrase("discard"),
    Phrase("trick"),
    Phrase("trump"),
    Phrase("led"),
    Phrase("suit"),
    Phrase("bid"),
)

_From = TypedDict("_From", {"from": str, "from_index": int | None})


class TransferEffect(Effect, _From):
    """Cards go from one pile to another. `seat` is whose pile they leave, or else reach."""

    type: Literal["transfer"]
    seat: int | None
    to: str
    to_index: int | None
    place: int | None
    under: bool
    at: NotRequired[int]
    count: int
    cards: Sequence[str | int] | None


class DealtEffect(Effect):
    """Each seat is dealt `count` cards. `cards` is the viewer's pile afterwards."""

    type: Literal["dealt"]
    count: int
    cards: Sequence[str | int] | None


class ShownEffect(Effect):
    """Cards of a pile are shown to the seats in `to`, or else to everybody."""

    type: Literal["shown"]
    pile: str
    seat: int | None
    to: Sequence[int] | None
    place: int | None
    count: int
    cards: Sequence[str | int] | None


class LacksEffect(Effect):
    """A pile is known to have none of these cards, or at least one."""

    type: Literal["lacks", "holds"]
    pile: str
    seat: int | None
    cards: Sequence[str | int]


class GatheredEffect(Effect):
    """All the cards of a pile go to another. `seat` is whose pile they reach."""

    type: Literal["gathered"]
    pile: str
    to: str
    seat: int | None


class RenewedEffect(Effect):
    """All the cards of a pile but its top go to the stock, to be shuffled."""

    type: Literal["renewed"]
    pile: str
    count: int


EFFECTS = TransferEffect, DealtEffect, ShownEffect, LacksEffect, GatheredEffect, RenewedEffect


def is_a_hand(pile: Pile) -> bool:
    """Whether a pile is a seat's hand: the seat itself is named, and not the pile."""
    return pile.name == "hands" and pile.per_seat


def transfer(
    source: Pile, target: Pile, cards: Cards, place: int | None, under: bool, at: int
) -> TransferEffect:
    """The effect of a `Transfer`."""
    is_own = source.index == target.index
    if (
        source is target
        and source.has_places
        and place == at
        and len(cards) == 1
        and None not in cards
    ):
        text = Phrase("{cards} is turned up at {target}")
    elif source is OUT_OF_PLAY:
        text = Phrase("{cards} {count:goes|go} to {target}")
        text = Phrase("{taker:name} gets {cards}") if is_a_hand(target) else text
    elif target is OUT_OF_PLAY:
        text = Phrase("{cards} from {source} {count:is|are} out of play")
        text = Phrase("{giver:name} puts {cards} aside") if is_a_hand(source) else text
    elif is_a_hand(source) and target.lies == "in front" and is_own:
        text = Phrase("{giver:name} plays {cards}")
    elif is_a_hand(source) and target.per_seat and target.seen_by == "all" and is_own:
        text = Phrase("{giver:name} lays down {cards}")
    elif is_a_hand(source) and target.lies == "aside":
        text = Phrase("{giver:name} puts {cards} aside")
    elif is_a_hand(target) and source.lies == "aside" and source.index not in (None, target.index):
        text = Phrase("{taker:name} gets {cards} from {giver:name}")
    elif is_a_hand(source):
        text = Phrase("{giver:name} puts {cards} on {target}")
        text = Phrase("{giver:name} puts {cards} under {target}") if under else text
        text = Phrase("{taker:name} gets {cards} from {giver:name}") if is_a_hand(target) else text
    else:
        text = Phrase("{cards} {count:goes|go} from {source} to {target}")
        text = Phrase("{cards} from {source} {count:goes|go} under {target}") if under else text
        text = Phrase("{taker:name} takes {cards} from {source}") if is_a_hand(target) else text
    piles = {
        "source": _at(source, place, cards),
        "target": _at(target, None if under else at, cards),
    }
    seats = {"giver": source.index, "taker": target.index}
    effect: TransferEffect = {
        "type": "transfer",
        "seat": _owner(source) if source.per_seat else _owner(target),
        "from": source.name,
        "from_index": source.index,
        "to": target.name,
        "to_index": target.index,
        "place": place,
        "under": under,
        "count": len(cards),
        "cards": _if_seen(cards),
        "text": Worded.later(text, cards=_spoken(cards), count=len(cards), **piles, **seats),
    }
    return effect | {"at": at} if at else effect


def dealt(
    count: int, targets: Sequence[Pile], is_everybody: bool, viewer: int | None, cards: Cards | None
) -> DealtEffect:
    """The effect of `Dealt`."""
    text = Phrase("everybody gets {count} {count:card|cards}")
    if cards:
        text = Phrase("everybody gets {count} {count:card|cards}, and {seat:name} has {cards}")
    labels = (pile.singular if pile.label == pile.name else pile.label for pile in targets)
    piles = [*map(Worded.later, dict.fromkeys(labels))]
    if not (is_everybody and all(pile.per_seat for pile in targets)):
        piles = [*map(_recipient, targets)]
        text = Phrase("{count} {count:card|cards} {count:is|are} dealt to {piles:and}")
    elif not all(map(is_a_hand, targets)):
        text = Phrase("{count} {count:card|cards} {count:is|are} dealt to each {piles:and}")
    words = Worded.later(text, count=count, seat=viewer, cards=_spoken(cards or ()), piles=piles)
    return {"type": "dealt", "count": count, "cards": cards, "text": words}


def _recipient(pile: Pile) -> Worded:
    return Worded.later("{seat:name}", seat=pile.index) if is_a_hand(pile) else in_words(pile)


def shown(pile: Pile, cards: Cards, place: int | None, to: Sequence[int] | None) -> ShownEffect:
    """The effect of `Shown`."""
    if is_a_hand(pile):
        text = Phrase("{seat:name} shows {cards}")
        text = Phrase("{seat:name} shows {cards} to {to:name}") if to else text
    else:
        text = Phrase("everybody sees {cards} in {pile}")
        text = Phrase("{cards} in {pile} {count:is|are} shown to {to:name}") if to else text
    facts = {"seat": pile.index, "to": to, "count": len(cards)}
    words = Worded.later(text, cards=_spoken(cards), pile=_at(pile, place, cards), **facts)
    return {
        "type": "shown",
        "pile": pile.name,
        "seat": _owner(pile),
        "to": to,
        "place": place,
        "count": len(cards),
        "cards": _if_seen(cards),
        "text": words,
    }


def lacks(pile: Pile, cards: Cards) -> LacksEffect:
    """The effect of `Lacks`."""
    return {"type": "lacks", "pile": pile.name, "seat": _owner(pile), "cards": cards}


def gathered(pile: Pile, target: Pile) -> GatheredEffect:
    """The effect of `Gathered`."""
    text = Phrase("the cards of {pile} go to {target}")
    if target is OUT_OF_PLAY or (target.lies == "aside" and not target.per_seat):
        text = Phrase("the cards of {pile} are cleared away")
    elif target.per_seat:
        text = Phrase("{seat:name} takes {pile}")
    seat = _owner(target)
    words = Worded.later(text, seat=seat, pile=in_words(pile), target=in_words(target))
    return {"type": "gathered", "pile": pile.name, "to": target.name, "seat": seat, "text": words}


def renewed(pile: Pile, count: int) -> RenewedEffect:
    """The effect of a stock that is renewed."""
    words = Worded.later(Phrase("a new stock is made from {pile}"), pile=in_words(pile))
    return {"type": "renewed", "pile": pile.name, "count": count, "text": words}


def in_words(pile: Pile) -> Worded:
    """A pile within a sentence."""
    label = Worded.later(pile.label)
    if pile is STOCK or (pile.index is None and pile.label in _USUAL):
        return Worded.later(_USUAL.get(pile.label, Phrase("the stock")))
    if pile.index is None:
        return Worded.later(Phrase("the {pile}"), pile=label)
    if pile.per_seat:
        return Worded.later(Phrase("{seat:owner} {pile}"), seat=pile.index, pile=label)
    return Worded.later(Phrase("{pile} {number}"), pile=label, number=pile.index + 1)


def _at(pile: Pile, place: int | None, cards: Cards) -> Worded:
    """A pile, or one card's place in a row."""
    if not pile.has_places or place is None or place < 0 or len(cards) != 1:
        return in_words(pile)
    return Worded.later(Phrase("place {number} of {pile}"), number=place, pile=in_words(pile))


def _owner(pile: Pile) -> int | None:
    return pile.index if pile.per_seat else None


def _if_seen(cards: Cards) -> Cards | None:
    return None if None in cards else cards


def _spoken(cards: Cards) -> Worded:
    if len(cards) == 1 and (
        str(cards[0]) in RANKS or str(cards[0]).isdecimal()
    ):  # a bare 2 would read as a number of cards
        return Worded.later(Phrase("{card:rank}"), card=str(cards[0]))
    if None not in cards:
        return Worded.later(Phrase("{cards:faces}"), cards=[*map(str, cards)])
    text = Phrase("a card") if len(cards) == 1 else Phrase("{count} {count:card|cards}")
    return Worded.later(text, count=len(cards))
