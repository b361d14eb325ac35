"""Piles as a view has them, and those that a ruleset doesn't draw as text and as a strip."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from tablegame import svg
from tablegame._data.plain import Data
from tablegame._model.piles import Pile
from tablegame._play.card_state import STOCK
from tablegame._play.card_words import is_a_hand
from tablegame._words.messages import Translator

_WIDTH = 390  # the strip is laid out for this width, and then scaled to the picture's
_CELLS, _CELL, _ROW, _MARGIN, _PITCH = 4, 93, 106, 9, 22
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
    felt = svg.shape("rect", width=_WIDTH, height=height, rx=12, fill=_FELT)
    opening = f'<g transform="translate(0 {top:g}) scale({scale:.3f})">'
    return [opening, felt, *parts, "</g>"], round(top + scale * height)


def _pile(
    pile: Lying, showing: Sequence[Any], x: float, y: float, width: float, say: Translator
) -> Iterator[str]:
    middle, style = x + width / 2, {"fill": _INK, "text_anchor": "middle"}
    size, count = min(12, 1.8 * (width - 4) / len(pile.label)), count_of(pile.cards, say)
    spoken = [pile.label, count, *faces_of(showing, say)]
    gaps = max(0, len(showing) - 1)
    pitch = min(_PITCH, (width - svg.CARD_WIDTH - 4) / (gaps or 1))
    drawn = [svg.card(round(pitch * n), 0, card, say.language) for n, card in enumerate(showing)]
    if pile.is_spread:
        marks = [pile.pile.mark_of(card, place) for place, card in enumerate(showing)]
        drawn = [svg.mark(mark, "", [card]) for mark, card in zip(marks, drawn, strict=True)]
    if not drawn:
        box = {"width": svg.CARD_WIDTH, "height": svg.CARD_HEIGHT, "rx": 5}
        drawn = [svg.shape("rect", **box, fill=_FELT, stroke=_INK, stroke_dasharray=4)]
    where = f"translate({middle - (svg.CARD_WIDTH + pitch * gaps) / 2:g} {y + 22:g})"
    yield svg.text(middle, y + 16, pile.label, font_size=size, **style)
    yield svg.mark(pile.mark, ", ".join(spoken), drawn, transform=where)
    yield svg.text(middle, y + 99, count, font_size=11, **style)
