"""Where everything lies on the engine's own card table.

It depends only on the set-up and on whose table it is, so nothing jumps as the cards move. Each
pile gets the room that it has needed in a sample of play, and more cards than that get smaller.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tablegame._core.rules import Rules
from tablegame._core.sample import Sample
from tablegame._model.piles import Pile
from tablegame._play.card_words import is_a_hand
from tablegame.felt import GAP, INNER, MARGIN, TILE, Box, seat_boxes

TOP = 46
"""The title and the notes are above this."""

HEAD = 18
"""The height of a pile's name."""

CARD_ROW = HEAD + 66
"""The height of a pile that is spread as whole cards. Any other is spread as tiles."""

SPOT = 61, 74
"""The room for one seat's card of a trick."""

_SIDE, _PLATE = 104, 72  # a plate beside the middle
_MIDDLE = INNER - 2 * (_SIDE + GAP)
_STACK, _STOCK, _ROW = 84, 112, 100
_MOST_SPREAD = 8  # a longer pile is drawn as tiles

# For each number of other seats: how many sit on the left, at the top and on the right.
_SIDES = {3: (1, 1, 1), 4: (1, 2, 1), 5: (1, 3, 1), 6: (2, 2, 2), 7: (2, 3, 2)}
# For each number of seats: the column and row of each one's card in the middle, from the viewer on.
_SPOTS: dict[int, Sequence[tuple[float, float]]] = {
    1: [(1, 0)],
    2: [(1, 1), (1, 0)],
    3: [(1, 1), (0.4, 0), (1.6, 0)],
    4: [(1, 1), (0, 0.5), (1, 0), (2, 0.5)],
    5: [(1, 1), (0, 1), (0.5, 0), (1.5, 0), (2, 1)],
    6: [(1, 1), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1)],
    7: [(1, 2), (0, 2), (0, 1), (0.5, 0), (1.5, 0), (2, 1), (2, 2)],
    8: [(1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1), (2, 2)],
}

_Item = tuple[float, float, dict[Pile, Box]]  # a width, a height, and boxes within those


class Layout:
    """The boxes of a table at which a seat is at the bottom, or at which all hands are open.

    Attributes:
        plates: The box of each seat, with room for its hand and its own piles.
        hands: The part of each plate that is for the seat's name and hand.
        piles: The box of each pile that is drawn.
        rows: The rows of the viewer's hand.
        fold: The height from which a wide screen shows the rest beside the picture.
    """

    def __init__(self, rules: Rules, bottom: int | None, holds_cards: bool) -> None:
        self._most, players = rules.kept(Sample).most, rules.setup.players
        self._hand = max((self._most(pile) for pile in rules.piles if is_a_hand(pile)), default=0)
        drawn = [p for p in rules.piles if p.mark and not is_a_hand(p)]
        drawn = [pile for pile in drawn if pile.name != "stock" or self._most(pile)]
        self._own = [pile for pile in drawn if pile.per_seat and pile.lies != "in front"]
        self._seats = [((bottom or 0) + place) % players for place in range(players)]
        self._is_round = bottom is not None and players in _SPOTS
        self.plates: dict[int, Box] = {}
        self.hands: dict[int, Box] = {}
        self.piles: dict[Pile, Box] = {}
        self.rows = 1 if self._hand <= 9 else 2 if self._hand <= 26 else 3
        middle = sorted((p for p in drawn if p not in self._own), key=lambda p: not p.per_seat)
        self._spread = [pile for pile in middle if pile.lies != "stacked"]
        items = [item for pile in middle for item in self._items(pile)]
        others = self._seats if bottom is None else self._seats[1:]
        is_open = any(is_a_hand(pile) and pile.seen_by == "all" for pile in rules.piles)
        is_roomy = not is_open and all(pile.lies == "stacked" for pile in self._own)
        if (
            self._is_round
            and is_roomy
            and len(others) in _SIDES
            and items
            and items[0][0] <= _MIDDLE
        ):
            y = self._round_the_middle(others, items)
        else:
            y = self.fold = self._in_rows(others, face_up=bottom is None or is_open)
        y = self._packed(items, Box(MARGIN, y, INNER, 0))
        if bottom is not None:
            held = (62 + 52 * self.rows if holds_cards else 54) if self._hand else 26
            self.fold, y = y, self._seat(bottom, Box(MARGIN, y, INNER, held), holds_cards) + GAP
        self.height = round(y - GAP)

    def _items(self, pile: Pile) -> Iterator[_Item]:
        """What a pile in the middle needs."""
        if pile.per_seat and self._is_round and self._most(pile) <= 4:
            (width, height), spots = SPOT, _SPOTS[len(self._seats)]
            boxes = [Box(column * width, row * height, width, height) for column, row in spots]
            places = [pile[seat] for seat in self._seats]
            yield _MIDDLE, boxes[0].y + height, dict(zip(places, boxes, strict=True))
            return
        stack = (_STOCK if pile.name == "stock" else _STACK), _ROW
        room = stack if pile.lies == "stacked" else self._room_to_spread(pile)
        for place in [pile[seat] for seat in self._seats] if pile.per_seat else [pile]:
            yield room[0], room[1], {place: Box(0, 0, *room)}

    def _room_to_spread(self, pile: Pile) -> tuple[float, float]:
        """Piles of about one length get the same room, and the more there are the less it is."""
        if pile.columns:
            tile = min(1.3, (INNER - 6) / (TILE[0] * pile.columns + 1))
            width, height = self._in_columns(pile, tile)
            return width + 4, height + HEAD
        lengths = sorted(self._most(one) for one in self._spread)
        usual = lengths[len(lengths) // 2]
        alike = [length for length in lengths if length <= max(_MOST_SPREAD, 1.5 * usual)]
        most = max([*alike, self._most(pile)])
        if len(alike) >= 4 and most == alike[-1] and most > 2:
            columns = 2 if len(alike) < 9 else 3
            return INNER // columns, HEAD + (42 if most * 28 * columns <= INNER else 60)
        if most > _MOST_SPREAD:
            return INNER, HEAD + 42 * (1 if most <= 14 else 2)
        return max(_STACK, 50 * most), CARD_ROW

    def _in_columns(self, pile: Pile, tile: float) -> tuple[float, float]:
        columns = pile.columns or 1
        rows = math.ceil(max(1, self._most(pile)) / columns)
        return tile * (TILE[0] * columns + 1), tile * TILE[1] * rows + 1

    def _in_rows(self, seats: Sequence[int], *, face_up: bool) -> float:
        """The seats along the top. Returns the height under them."""
        is_wide = face_up or (len(seats) > 1 and any(p.lies == "spread" for p in self._own))
        most = self._hand if face_up else 0
        boxes = seat_boxes(len(seats), most, face_up=is_wide) if seats else []
        y = bottom = float(TOP)
        for seat, box in zip(seats, boxes, strict=True):
            y = bottom if box.x == MARGIN else y
            height = box.height if self._hand else 26 if box.width == INNER else 48
            bottom = self._seat(seat, box._replace(y=y, height=height), False) + GAP
        return bottom

    def _round_the_middle(self, seats: Sequence[int], items: list[_Item]) -> float:
        """The seats on three sides of the first items. Returns the height under them all."""
        left, across, right = _SIDES[len(seats)]
        width = min(_MIDDLE - 2 * GAP, (INNER + GAP) / across - GAP)
        x = MARGIN + (INNER + GAP - across * (width + GAP)) / 2
        for place, seat in enumerate(seats[left : left + across]):
            top = self._seat(seat, Box(x + place * (width + GAP), TOP, width, _PLATE), False) + GAP
        tall, inside = top - TOP, [items.pop(0)]
        if items and inside[0][0] + items[0][0] <= _MIDDLE + 2 * GAP:
            inside.append(items.pop(0))
        needed = max(height for _, height, _ in inside) + GAP
        high = TOP + tall / 2 if across == 1 else top  # beside one plate the corners are free
        bottom = max(top + needed, high + left * tall)
        self._packed(inside, Box(MARGIN + _SIDE, (top + bottom - needed) / 2, _MIDDLE + 2 * GAP, 0))
        y = min((top + bottom - left * tall) / 2, bottom - left * tall)
        for x, side in (MARGIN, seats[:left][::-1]), (MARGIN + INNER - _SIDE, seats[-right:]):
            for place, seat in enumerate(side):
                self._seat(seat, Box(x, y + place * tall, _SIDE, _PLATE), False)
        for x in (MARGIN, MARGIN + INNER - _STOCK) if across == 1 and y >= TOP + _ROW else ():
            if items and items[0][0] <= _STOCK and items[0][1] <= _ROW:  # a free corner
                self._packed([items.pop(0)], Box(x, TOP - GAP, _STOCK, 0))
        return bottom

    def _packed(self, items: Sequence[_Item], room: Box) -> float:
        """Items in centred rows. Returns the height under them."""
        rows: list[list[_Item]] = []
        for item in items:
            if not rows or sum(width for width, _, _ in rows[-1]) + item[0] > room.width:
                rows.append([])
            rows[-1].append(item)
        y = room.y
        for row in rows:
            x = room.x + (room.width - sum(width for width, _, _ in row)) / 2
            tallest = max(height for _, height, _ in row)
            for width, height, boxes in row:
                for pile, box in boxes.items():
                    top = y + box.y + (tallest - height) / 2 * (tallest > _ROW)
                    self.piles[pile] = box._replace(x=x + box.x, y=top)
                x += width
            y += tallest + GAP
        return y

    def _seat(self, seat: int, box: Box, is_touched: bool) -> float:
        """A plate, with its own piles under its hand. Returns the height at which it ends."""
        foot = 0 if box.width == INNER else 14  # a narrower plate has its labels at its foot
        x, y, right = box.x + 6, box.y + box.height - foot, box.x + box.width - 6
        self.hands[seat], least, height = box, y, 0.0
        if self._hand == 1 and any(pile.lies == "spread" for pile in self._own):  # beside its piles
            y, right = box.y + 22, right - (64 if is_touched else 84)
            self.hands[seat] = Box(right, box.y - (0 if is_touched else 10), 70, 90)
        for pile in self._own:
            width, tall = self._room_on_a_plate(pile, right - box.x - 6, is_touched)
            if x + width > right + 0.5:
                x, y, height = box.x + 6, y + height, 0
            self.piles[pile[seat]] = Box(x, y, width, tall)
            x, height = x + width + GAP, max(height, tall + 3)
        end = max(least, y + height) + foot
        self.plates[seat] = box._replace(height=end - box.y)
        return end

    def _room_on_a_plate(self, pile: Pile, widest: float, is_touched: bool) -> tuple[float, float]:
        if pile.lies == "stacked":
            return min(124, widest), 0.7 * TILE[1]
        tile = 1.0 if is_touched else 0.7
        if pile.columns:
            tile = min(1.25 * tile, widest / (TILE[0] * pile.columns + 1))
            width, height = self._in_columns(pile, tile)
            return width, height + 13
        wanted = max(92, TILE[0] * tile * self._most(pile) + 2)
        return min(wanted, widest), TILE[1] * tile * min(2, math.ceil(wanted / widest)) + 13


@lru_cache(256)
def layout_of(rules: Rules, bottom: int | None, holds_cards: bool) -> Layout:
    """The layout with a seat at the bottom, or with `None` the one for open hands."""
    return Layout(rules, bottom, holds_cards)
