"""Piles as a view has them, and those that a ruleset doesn't draw as text and as a strip."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from tablegame import felt, svg
from tablegame._data.plain import Data
from tablegame._model.piles import Pile
from tablegame._play.card_state import STOCK
from tablegame._play.card_words import is_a_hand
from tablegame._words.messages import Translator

_WIDTH = 390  # the strip is laid out for this width, and then scaled to the picture's
_CELLS, _CELL, _ROW, _MARGIN, _PITCH = 4, 93, 110, 9, 22
_FELT, _INK = "#17583b", "#ffffff"

JUST_GONE = "just gone"
"""A view's key, for the picture alone: the cards that the last event took off each pile."""


class Lying(NamedTuple):
    """A pile as the viewer sees it. A card face down is `None`."""

    pile: Pile
    label: str
    cards: tuple[Any, ...]
    is_spread: bool

    @property
    def mark(self) -> str:
        """The pile's mark."""
        return self.pile.mark


def keys_of(pile: Pile) -> set[str]:
    """The keys that a pile may have in a view."""
    return {pile.name, pile.singular, f"{pile.name}_size", f"{pile.singular}_sizes", pile.faces_key}


def lying(piles: Sequence[Pile], view: Data, say: Translator) -> list[Lying]:
    """These piles, with each seat's apart."""
    found = []
    for pile in (pile for pile in piles if pile.mark and not keys_of(pile).isdisjoint(view)):
        for place, cards in places(pile, view):
            title = label = name_of(pile, say)
            if place.per_seat:
                owner = say("{seat:name}", seat=place.index)
                title = owner if is_a_hand(pile) else f"{label} ({owner})"
            is_spread = pile.lies == "spread" and (None not in cards or any(cards))
            found.append(Lying(place, title, cards, is_spread))
    return found


def places(pile: Pile, view: Data) -> Iterator[tuple[Pile, tuple[Any, ...]]]:
    """A pile, or each seat's, with its cards as a view has them. One face down is `None`."""
    if keys_of(pile).isdisjoint(view):
        return
    if pile.has_places:
        faces = view[pile.faces_key]
        rows = (
            [(pile[seat], row) for seat, row in enumerate(faces)]
            if pile.per_seat
            else [(pile, faces)]
        )
        yield from ((place, tuple(row)) for place, row in rows)
        return
    if not pile.per_seat:
        is_open = pile.seen_by == "all"
        yield pile, tuple(view[pile.name]) if is_open else (None,) * view[f"{pile.name}_size"]
        return
    for seat in range(len(view["players"])):
        if pile.seen_by == "all":
            yield pile[seat], tuple(view[pile.name][seat])
        elif pile[seat].is_seen_by(view["seat"]):
            yield pile[seat], tuple(view[pile.singular])
        else:
            yield pile[seat], (None,) * view[f"{pile.singular}_sizes"][seat]


def name_of(pile: Pile, say: Translator) -> str:
    """A pile's label, with a capital."""
    label = say("Stock") if pile is STOCK else say(pile.label)
    return label[:1].upper() + label[1:]


def count_of(cards: Sequence[Any], say: Translator) -> str:
    """The number of some cards, in words."""
    return say("{count} {count:card|cards}", count=len(cards))


def faces_of(cards: Sequence[Any], say: Translator) -> list[str]:
    """Those of some cards that are seen, as a person reads them."""
    return [say("{card:faces}", card=str(card)) for card in cards if card is not None]


def as_lines(piles: Sequence[Lying], say: Translator) -> list[str]:
    """A line for each pile, with its cards from the top, or else their number."""
    return [say("{pile}: {cards}", pile=one.label, cards=in_words(one.cards, say)) for one in piles]


def in_words(cards: Sequence[Any], say: Translator) -> str:
    """Some cards in notation, or else their number."""
    return count_of(cards, say) if None in cards or not cards else say("{cards:cards}", cards=cards)


def as_strip(
    piles: Sequence[Lying], top: float, width: float, say: Translator
) -> tuple[list[str], float]:
    """The parts of a strip in which each pile can be touched, and the height at which it ends."""
    parts, height, used = list[str](), 0, _CELLS
    for pile in piles:
        showing = pile.cards if pile.is_spread else pile.cards[:1]
        cells = min(_CELLS, ceil((svg.CARD_WIDTH + _PITCH * len(showing)) / _CELL))
        if used + cells > _CELLS:
            height, used = height + _ROW, 0
        parts += _pile(pile, showing, _MARGIN + used * _CELL, height - _ROW, cells * _CELL, say)
        used += cells
    scale = width / _WIDTH
    ground = svg.shape("rect", width=_WIDTH, height=height, rx=12, fill=_FELT)
    opening = f'<g transform="translate(0 {top:g}) scale({scale:.3f})">'
    return [opening, ground, *parts, "</g>"], round(top + scale * height)


def _pile(
    pile: Lying, showing: Sequence[Any], x: float, y: float, width: float, say: Translator
) -> Iterator[str]:
    middle, count = x + width / 2, count_of(pile.cards, say)
    spoken = [pile.label, count, *faces_of(showing, say)]
    span = svg.CARD_WIDTH + _PITCH * max(0, len(showing) - 1)
    drawn = [svg.card(_PITCH * n, 0, card, say.language) for n, card in enumerate(showing)]
    if pile.is_spread:
        marks = tuple(pile.pile.mark_of(card, place) for place, card in enumerate(showing))
        drawn = [svg.mark(mark, "", [card]) for mark, card in zip(marks, drawn, strict=True)]
        if span > width:
            span = int(width)
            drawn = [*felt.tiles(marks, tuple(showing), felt.Box(0, 0, span, svg.CARD_HEIGHT), say)]
    if not drawn:
        box = {"width": svg.CARD_WIDTH, "height": svg.CARD_HEIGHT, "rx": 5}
        drawn = [svg.shape("rect", **box, fill=_FELT, stroke=_INK, stroke_dasharray=4)]
    where = f"translate({middle - span / 2:g} {y + 30:g})"
    style = {"least": svg.least_size(_WIDTH), "fill": _INK, "text_anchor": "middle"}
    yield felt.fitted(middle, y + 20, pile.label, width - 4, lines=2, **style)
    yield svg.mark(pile.mark, ", ".join(spoken), drawn, transform=where)
    yield felt.fitted(middle, y + 105, count, width - 4, **style)
