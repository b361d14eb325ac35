"""The parts of a card table: seats, hands and piles. Each function gives parts of a picture.

A card is its name, or `None` if it lies face down. Arguments must be hashable, so give tuples.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

from tablegame import cards, svg
from tablegame._words.courts import UNKNOWN
from tablegame._words.messages import Translator

__all__ = [
    *("GAP", "INNER", "MARGIN", "TILE", "Box", "Player", "document", "label", "placed"),
    *("seat_boxes", "plate", "held", "open_hand", "hand", "slot", "stock", "stack", "tiles"),
]

MARGIN, GAP = 8, 6
INNER = 420 - 2 * MARGIN
"""The width of the table within its margins."""

TILE = 33, 42
"""The room for a card that is drawn as a tile, at its usual size."""

_ONE_ROW = 9  # the most cards of an open hand that fit on half the width
_FELT, _PANEL, _INK, _FAINT, _GOLD = "#17583b", "#0f432d", "#ffffff", "#c5e2d2", "#ffd76a"

Cards = tuple[Any, ...]


class Box(NamedTuple):
    """A part of the table, from its top left corner."""

    x: float
    y: float
    width: float
    height: float


class Player(NamedTuple):
    """What a seat's plate shows. A game with no totals has `None`."""

    seat: int
    names: tuple[str, ...]
    total: int | None
    labels: tuple[str, ...]
    is_dealer: bool
    is_to_move: bool
    has_won: bool

    @classmethod
    def of(cls, view: Mapping[str, Any], seat: int, labels: Sequence[str]) -> Self:
        """A seat as a view has it. The view's `scores` and `dealer` are shown if it has them."""
        total = view["scores"][seat] if "scores" in view else None
        has_won = bool(view["outcome"]) and seat in view["outcome"]["winners"]
        standing = seat == view.get("dealer"), seat in view["to_move"], has_won
        return cls(seat, tuple(view["players"]), total, tuple(labels), *standing)


def document(height: float, title: str, parts: Iterable[str]) -> str:
    """A whole table, whose parts end at this height."""
    width = INNER + 2 * MARGIN
    return svg.document(width, height + MARGIN, title, [*_felt(height + MARGIN), *parts])


@svg.reused
def _felt(height: float) -> Iterator[str]:
    yield svg.shape("rect", width=INNER + 2 * MARGIN, height=height, rx=14, fill=_FELT)


def label(x: float, y: float, words: str, **style: object) -> str:
    """Words on the felt, with attributes as for `svg.text`."""
    return svg.text(x, y, words, **{"fill": _FAINT, "font_size": 12, **style})


@lru_cache(4096)
def placed(x: float, y: float, scale: float) -> str:
    """The `transform` that puts a part's top left corner at (x, y)."""
    return f"translate({x:.0f} {y:.0f}) scale({scale:g})"


# The seats


@lru_cache(64)
def seat_boxes(seats: int, most: int, *, face_up: bool, top: float = 28) -> list[Box]:
    """Rows of plates for seats that hold at `most` so many cards."""
    if face_up:
        columns = 1 if most > _ONE_ROW else 2
    else:
        columns = seats if seats <= 3 else min(4, math.ceil(seats / 2))
    width = (INNER + GAP) / columns - GAP
    height, is_crowded = (58, columns > 1) if face_up else (62, columns > 2)
    if is_crowded:
        height += 14
    places = [divmod(place, columns) for place in range(seats)]
    return [
        Box(MARGIN + column * (width + GAP), top + row * (height + GAP), width, height)
        for row, column in places
    ]


@svg.reused
def plate(player: Player, box: Box, say: Translator) -> list[str]:
    """A seat's name, total and labels, marked `seat:N`. A narrow plate has a line for the total."""
    (x, y, width, height), seat, won = box, player.seat, player.has_won
    edge = {"stroke": _GOLD, "stroke_width": 2.5} if won or player.is_to_move else {}
    panel = svg.shape("rect", x=x, y=y, width=width, height=height, rx=9, fill=_PANEL, **edge)
    is_narrow, is_wide = _is_narrow(box), width == INNER
    total = "" if player.total is None else say("total {total}", total=player.total)
    notes = " · ".join([*player.labels, say("dealer")] if player.is_dealer else player.labels)
    kept_free = 8 if is_narrow else 75 + (110 if is_wide and notes else 0)
    name = svg.short_names(player.names, int((width - kept_free) / 9.5))[seat]
    badge = {"x": x + width - 8, "y": y + (28 if is_narrow else min(36, height))}
    right = {"text_anchor": "end"}
    parts = [
        svg.mark(f"seat:{seat}", player.names[seat], [panel]),
        svg.mark(f"badge:{seat}", "", [svg.shape("rect", **badge, width=1, height=1, fill="none")]),
        label(
            x + 7, y + 17, f"★ {name}" if won else name, fill=_INK, font_size=14, font_weight=700
        ),
        label(x + 7, y + 32, total, fill=_INK)
        if is_narrow
        else label(x + width - 7, y + 17, total, fill=_INK, font_size=13, **right),
    ]
    if is_wide:
        room = max(90, width - 100 - 9 * len(name))
        fitting = {"font_size": 1.8 * room / len(notes)} if 6.7 * len(notes) > room else {}
        return [*parts, label(x + width - 84, y + 17, notes, fill=_GOLD, **right, **fitting)]
    size = min(11, 1.9 * (width - 10) / max(1, len(notes)))
    return [*parts, label(x + 7, y + height - 4, notes, fill=_GOLD, font_size=size)]


def _is_narrow(box: Box) -> bool:
    return box.width < INNER / 2 - GAP


@svg.reused
def held(seat: int, hand: Cards, box: Box, say: Translator) -> Iterator[str]:
    """Another seat's cards on its plate. The last is marked `pile:hand-N`, to show one arriving."""
    top, is_open = box.y + (37 if _is_narrow(box) else 23), any(c is not None for c in hand)
    scale = round(
        (box.y + box.height - top - (5 if box.width == INNER else 15)) / svg.CARD_HEIGHT, 2
    )
    room = box.width - (14 if is_open else 34) - scale * svg.CARD_WIDTH
    pitch = min(scale * (46 if is_open else 22), room / max(1, len(hand) - 1))
    count = say("{count} {count:card|cards}", count=len(hand))
    for place, card in enumerate(hand):
        name, spoken = (f"pile:hand-{seat}", count) if place == len(hand) - 1 else ("held", "")
        yield _card(name, card, placed(box.x + 7 + pitch * place, top, scale), say, spoken)
    if hand and not is_open:
        end = box.x + 11 + pitch * (len(hand) - 1) + scale * svg.CARD_WIDTH
        yield label(end, top + scale * 31 + 5, str(len(hand)), font_size=13)


@svg.reused
def open_hand(seat: int, hand: Cards, box: Box, say: Translator) -> Iterator[str]:
    """A seat's cards where all hands are open. They are tiles, which can be read when small."""
    pitch = min(0.9 * TILE[0], (box.width - 10) / max(1, len(hand)))
    for place, card in enumerate(card for card in hand if card is not None):
        name = f"pile:hand-{seat}" if place == len(hand) - 1 else "held"
        where = placed(box.x + 6 + pitch * place, box.y + 22, round(pitch / TILE[0], 2))
        yield _tile(name, card, where, say, data_seat=seat, data_card=card)


@svg.reused
def hand(own: Cards, box: Box, rows: int, say: Translator) -> Iterator[str]:
    """The viewer's cards, each marked `card:NAME`. The box is 68 high, and 52 more for each row."""
    scale, in_a_row = 1.25, max(7, math.ceil(len(own) / rows))
    width = scale * svg.CARD_WIDTH
    pitch = min(width + 2, (box.width - 12 - width) / (in_a_row - 1))
    overlaps = len(own) > in_a_row or pitch < width - 2
    left = box.x + (box.width - width - pitch * (min(in_a_row, len(own)) - 1)) / 2
    for place, card in enumerate(own):
        row, column = divmod(place, in_a_row)
        where = placed(left + pitch * column, box.y + 35 + 52 * row, scale)
        yield _card(f"card:{card}", card, where, say, **({"data_overlaps": ""} if overlaps else {}))


# The piles


def slot(width: float = svg.CARD_WIDTH) -> str:
    """The outline of an empty place."""
    edge = {"stroke": "#5d9a7c", "stroke_dasharray": 4}
    return svg.shape("rect", width=width, height=svg.CARD_HEIGHT, rx=5, fill=_FELT, **edge)


@svg.reused
def stock(name: str, size: int, corner: tuple[float, float], say: Translator) -> Iterator[str]:
    """The stock under its name, with the number of its cards on its left."""
    (x, y), count = corner, say("{count} left", count=size)
    drawn = svg.card(0, 0, None) if size else slot()
    yield label(x + 27, y + 13, name, text_anchor="middle")
    yield svg.mark("pile:stock", f"{name}, {count}", [drawn], transform=placed(x, y + 20, 1.2))
    yield label(x - 7, y + 62, count, text_anchor="end", font_size=min(12, 96 / len(count)))


@svg.reused
def stack(
    mark: str, name: str, pile: Cards, corner: tuple[float, float], say: Translator
) -> Iterator[str]:
    """A pile's top card under its name. The next card lies beneath, for when the top flies in."""
    (x, y), size = corner, min(12, 200 / len(name))
    yield label(x + 26, y + 13, name, text_anchor="middle", font_size=size)
    for part, lying in (("under", pile[1:2]), (mark, pile[:1])):
        faces = [say("{card:faces}", card=card) for card in lying if card is not None]
        drawn = svg.card(0, 0, lying[0], say.language) if lying else slot()
        spoken = "" if part == "under" else ", ".join([name, *faces])
        yield svg.mark(part, spoken, [drawn], transform=placed(x, y + 20, 1.2))


@svg.reused
def tiles(
    marks: tuple[str, ...], pile: Cards, box: Box, say: Translator, largest: float = 1
) -> Iterator[str]:
    """Cards side by side, each with its own mark, at the `largest` scale that the box allows."""
    scale, (width, height) = largest, TILE
    while int(box.width / width / scale) * int(box.height / height / scale) < len(pile):
        scale -= 0.05 if scale > 0.2 else scale / 10
    in_a_row = int(box.width / width / scale)
    for place, (mark, card) in enumerate(zip(marks, pile, strict=True)):
        row, column = divmod(place, in_a_row)
        x, y = box.x + column * width * scale, box.y + row * height * scale
        yield _tile(mark, card, placed(x, y, round(scale, 2)), say)


@lru_cache(8192)
def _card(mark: str, card: Any, where: str, say: Translator, spoken: str = "", **more: str) -> str:
    spoken = spoken if card is None else say("{card:faces}", card=card)
    return svg.mark(mark, spoken, [svg.card(0, 0, card, say.language)], transform=where, **more)


@lru_cache(8192)
def _tile(mark: str, card: Any, where: str, say: Translator, **more: object) -> str:
    spoken = say("a card") if card is None else say("{card:faces}", card=card)
    return svg.mark(mark, spoken, _tile_face(card, spoken), transform=where, **more)


@svg.reused
def _tile_face(card: Any, spoken: str) -> list[str]:
    (width, height), suit = TILE, cards.suit(str(card))
    size = {"width": width - 2, "height": height - 3, "rx": 4}
    if card is None or card == UNKNOWN:
        return [svg.shape("rect", **size, fill="#31508c", stroke="#f4f1e8")]
    face, middle = "★" if card == cards.JOKER else spoken, width / 2 - 1
    ink = {"fill": "#c0182b" if suit in ("D", "H") else "#1c1c1c", "text_anchor": "middle"}
    paper = svg.shape("rect", **size, fill="#fffdf7")
    if not suit:
        return [paper, label(middle, 27, face, font_size=min(20, 46 / len(face)), **ink)]
    return [
        paper,
        label(middle, 19, face[:-1], font_size=20, font_weight=700, **ink),
        label(middle, 36, f"{face[-1]}\ufe0e", font_size=19, **ink),
    ]
