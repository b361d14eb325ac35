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
    *("GAP", "INNER", "LEAST", "MARGIN", "TILE", "SMALL_TILE", "Box", "Player"),
    *("document", "label", "fitted", "placed", "tile_face"),
    *("seat_boxes", "plate", "held", "open_hand", "hand", "slot", "stock", "stack", "tiles"),
]

MARGIN, GAP = 8, 6
INNER = 420 - 2 * MARGIN
"""The width of the table within its margins."""

TILE = 33, 42
"""The room for a card that is drawn as a tile, at its usual size."""

LEAST = svg.least_size(INNER + 2 * MARGIN)
"""The smallest font size on the table."""

SMALL_TILE = 0.7, 27
"""The smallest scale at which a tile can be read, and the least width that it needs unscaled."""

_TILE_ROW = SMALL_TILE[0] * TILE[1]
_TILE_PITCH = SMALL_TILE[0] * SMALL_TILE[1] - 0.01  # less a little, against rounding
_FOOT = 15  # the line for the labels, on a plate that is less wide than the table
_ONE_ROW, _ONE_TIGHT_ROW = 9, 10  # the most cards of an open hand that fit on half the width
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
    return svg.text(x, y, words, **{"fill": _FAINT, "font_size": LEAST, **style})


def fitted(x: float, y: float, words: str, room: float, **style: Any) -> str:
    """Words on the felt that are at most `room` wide, with attributes as for `svg.fitted`."""
    return svg.fitted(x, y, words, room, **{"fill": _FAINT, "least": LEAST, **style})


@lru_cache(4096)
def placed(x: float, y: float, scale: float) -> str:
    """The `transform` that puts a part's top left corner at (x, y)."""
    return f"translate({x:.0f} {y:.0f}) scale({scale:g})"


# The seats


@lru_cache(64)
def seat_boxes(seats: int, most: int, *, face_up: bool, top: float = 28) -> list[Box]:
    """Rows of plates for seats that hold at `most` so many cards."""
    if face_up:
        columns = 1 if most > (_ONE_ROW if seats <= 4 else _ONE_TIGHT_ROW) else 2
    else:
        columns = seats if seats <= 3 else min(4, math.ceil(seats / 2))
    width = (INNER + GAP) / columns - GAP
    if face_up:
        height = 66 if columns > 1 else 58 if seats <= 4 else 52
        height += 30 * (most * _TILE_PITCH > width - 10)
    else:
        height = 54 if columns <= 2 else 66 if seats > 3 else 70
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
    badge = {"x": x + width - 9, "y": min(y + height - 1, _middle(_room_for_cards(box)))}
    return [
        svg.mark(f"seat:{seat}", player.names[seat], [panel]),
        svg.mark(f"badge:{seat}", "", [svg.shape("rect", **badge, width=1, height=1, fill="none")]),
        "".join(_words_on_a_plate(player, box, say)),
    ]


def _words_on_a_plate(player: Player, box: Box, say: Translator) -> Iterator[str]:
    left, right, top = box.x + 6, box.x + box.width - 6, box.y + 16
    total = "" if player.total is None else say("total {total}", total=player.total)
    notes = " · ".join([*player.labels, say("dealer")] if player.is_dealer else player.labels)
    if _is_narrow(box):
        yield fitted(left, top + 14, total, right - left, fill=_INK)
    else:
        yield label(right, top, total, fill=_INK, text_anchor="end")
        right -= svg.width_of(total, LEAST) + 8
    room, star = right - left, "★ " if player.has_won else ""
    if box.width == INNER and notes:
        room = max(100, room - svg.width_of(notes, LEAST) - 10)
    for_name = room - svg.width_of(star, LEAST, bold=True)
    name = star + svg.fitted_name(player.names, player.seat, for_name, LEAST)
    yield fitted(left, top, name, room, size=14, bold=True, fill=_INK)
    if box.width == INNER:
        room = right - left - min(room, svg.width_of(name, 14, bold=True)) - 8
        yield fitted(right, top, notes, room, fill=_GOLD, text_anchor="end")
    else:
        yield fitted(left, box.y + box.height - 4, notes, box.width - 9, fill=_GOLD)


def _room_for_cards(plate: Box) -> Box:
    top, foot = 34 if _is_narrow(plate) else 21, 3 if plate.width == INNER else _FOOT
    return Box(plate.x + 6, plate.y + top, plate.width - 10, plate.height - top - foot)


def _middle(box: Box) -> float:
    """The height of the middle of the first row of cards in a box."""
    return box.y + min(box.height, _TILE_ROW) / 2


def _is_narrow(box: Box) -> bool:
    return box.width < INNER / 2 - GAP


@svg.reused
def held(seat: int, hand: Cards, box: Box, say: Translator) -> Iterator[str]:
    """Another seat's cards on its plate. The last is marked `pile:hand-N`, to show one arriving."""
    room, mark = _room_for_cards(box), f"pile:hand-{seat}"
    if any(card is not None for card in hand):
        if room.height >= _TILE_ROW:
            yield from _in_rows(seat, hand, room, say)
            return
        faces = " ".join("?" if c is None else say("{card:faces}", card=c) for c in hand)
        line = fitted(room.x, _middle(room) + 5, faces, room.width, fill=_INK)
        yield svg.mark(mark, faces, [line])
        return
    # The number comes first, so that a badge on the right covers only the backs.
    scale, left = round(min(room.height, _TILE_ROW) / svg.CARD_HEIGHT, 2), room.x + 20
    pitch = min(scale * 26, (room.width - 22 - scale * svg.CARD_WIDTH) / max(1, len(hand) - 1))
    count = say("{count} {count:card|cards}", count=len(hand))
    for place in range(len(hand)):
        name, spoken = (mark, count) if place == len(hand) - 1 else ("held", "")
        yield _card(name, None, placed(left + pitch * place, room.y, scale), say, spoken)
    if hand:
        yield label(room.x + 8, _middle(room) + 5, str(len(hand)), text_anchor="middle")


@svg.reused
def open_hand(seat: int, hand: Cards, box: Box, say: Translator) -> Iterator[str]:
    """A seat's cards where all hands are open. They are tiles, which can be read when small."""
    foot = 1 if box.width == INNER else _FOOT
    room = Box(box.x + 6, box.y + 21, box.width - 10, box.height - 21 - foot)
    return _in_rows(seat, tuple(card for card in hand if card is not None), room, say)


def _in_rows(seat: int, hand: Cards, room: Box, say: Translator) -> Iterator[str]:
    """A hand as tiles. Cards for which there is no room are counted at its end."""
    most = int(room.width / _TILE_PITCH)
    rows = max(1, min(int(room.height / _TILE_ROW), math.ceil(len(hand) / most)))
    showing = hand if len(hand) <= rows * most else hand[: rows * most - 2]
    in_a_row = min(most, max(1, math.ceil(len(hand) / rows)))
    largest = min(0.9, room.height / rows / TILE[1], room.width / in_a_row / TILE[0])
    scale = round(max(SMALL_TILE[0], largest), 2)
    width = min(TILE[0], int(room.width / in_a_row / scale + 0.1))

    def corner(place: int) -> tuple[float, float]:
        row, column = divmod(place, in_a_row)
        return room.x + column * width * scale, room.y + row * TILE[1] * scale

    for place, card in enumerate(showing):
        name = f"pile:hand-{seat}" if place == len(showing) - 1 else "held"
        known = {} if card is None else {"data_seat": seat, "data_card": card}
        yield _tile(name, card, corner(place), scale, width, say, **known)
    if len(showing) < len(hand):
        x, y = corner(len(showing))
        yield label(x + 2, y + 19, f"+{len(hand) - len(showing)}")


@svg.reused
def hand(own: Cards, box: Box, rows: int, say: Translator) -> Iterator[str]:
    """The viewer's cards, each marked `card:NAME`. The box is 62 high, and 52 more for each row."""
    scale, in_a_row = 1.25, max(7, math.ceil(len(own) / rows))
    width = scale * svg.CARD_WIDTH
    pitch = min(width + 2, (box.width - 12 - width) / (in_a_row - 1))
    left = box.x + (box.width - width - pitch * (min(in_a_row, len(own)) - 1)) / 2
    for place, card in enumerate(own):
        row, column = divmod(place, in_a_row)
        where = placed(left + pitch * column, box.y + 31 + 52 * row, scale)
        yield _card(f"card:{card}", card, where, say)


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
    yield fitted(x + 27, y + 12, name, 82, text_anchor="middle")
    yield svg.mark("pile:stock", f"{name}, {count}", [drawn], transform=placed(x, y + 18, 1.2))
    yield fitted(x - 5, y + 60, count, 52, lines=2, text_anchor="end")


@svg.reused
def stack(
    mark: str,
    name: str,
    pile: Cards,
    corner: tuple[float, float],
    say: Translator,
    room: float = 82,
) -> Iterator[str]:
    """A pile's top card under its name. The next card lies beneath, for when the top flies in."""
    x, y = corner
    yield fitted(x + 26, y + 12, name, room, text_anchor="middle")
    for part, lying in (("under", pile[1:2]), (mark, pile[:1])):
        faces = [say("{card:faces}", card=card) for card in lying if card is not None]
        drawn = svg.card(0, 0, lying[0], say.language) if lying else slot()
        spoken = "" if part == "under" else ", ".join([name, *faces])
        yield svg.mark(part, spoken, [drawn], transform=placed(x, y + 18, 1.2))


@svg.reused
def tiles(
    marks: tuple[str, ...], pile: Cards, box: Box, say: Translator, largest: float = 1
) -> Iterator[str]:
    """Cards side by side, each with its own mark, at the `largest` scale that the box allows.

    Every card must stay within reach, so if even small tiles don't fit, they get smaller still.
    """
    scale, (width, height), (small, narrow) = largest, TILE, SMALL_TILE
    while int(box.width / width / scale) * int(box.height / height / scale + 0.01) < len(pile):
        if scale > small:
            scale = max(small, scale - 0.05)
        elif width > narrow:
            width -= 1
        else:
            scale *= 0.95
    in_a_row = int(box.width / width / scale)
    for place, (mark, card) in enumerate(zip(marks, pile, strict=True)):
        row, column = divmod(place, in_a_row)
        corner = box.x + column * width * scale, box.y + row * height * scale
        yield _tile(mark, card, corner, round(scale, 2), width, say)


@lru_cache(8192)
def _card(mark: str, card: Any, where: str, say: Translator, spoken: str = "") -> str:
    spoken = spoken if card is None else say("{card:faces}", card=card)
    return svg.mark(mark, spoken, [svg.card(0, 0, card, say.language)], transform=where)


@lru_cache(8192)
def _tile(
    mark: str,
    card: Any,
    corner: tuple[float, float],
    scale: float,
    width: int,
    say: Translator,
    **more: object,
) -> str:
    spoken = say("a card") if card is None else say("{card:faces}", card=card)
    face = tile_face(card, say, width, scale)
    return svg.mark(mark, spoken, face, transform=placed(*corner, scale), **more)


@svg.reused
def tile_face(card: Any, say: Translator, width: int = TILE[0], scale: float = 1) -> list[str]:
    """A card as a tile at (0, 0), with its rank over its suit. It will be drawn at `scale`."""
    height, suit, middle = TILE[1] - 3, cards.suit(str(card)), width / 2 - 1
    size = {"width": width - 2, "height": height, "rx": 4}
    if card is None or card == UNKNOWN:
        return [svg.shape("rect", **size, fill="#31508c", stroke="#f4f1e8")]
    face = "★" if card == cards.JOKER else say("{card:faces}", card=card)
    ink = {"fill": "#c0182b" if suit in ("D", "H") else "#1c1c1c", "text_anchor": "middle"}
    paper = svg.shape("rect", **size, fill="#fffdf7")
    if suit:
        tight = {"letter_spacing": -1.5, "dx": -0.7} if len(face) > 2 else {}
        return [
            paper,
            label(middle, 18, face[:-1], font_size=19, font_weight=700, **ink, **tight),
            label(middle, 36, f"{face[-1]}\ufe0e", font_size=19, **ink),
        ]
    least = LEAST / max(scale, SMALL_TILE[0])
    if svg.width_of(face, least) <= width - 3:
        return [paper, fitted(middle, 27, face, width - 3, least=least, size=20, **ink)]
    upward = {"least": least, "transform": "rotate(-90)", **ink}
    return [paper, fitted(-height / 2, middle + 0.3 * least, face, height - 1, **upward)]
