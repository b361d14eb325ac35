"""Where the squares and the seats are drawn.

The track is a star with an arm for each seat: it goes out along one edge of the arm, round its tip
and back, and the home runs inward from the tip. So eight seats take little more room than four.
"""

import math
from functools import lru_cache

from tablegame import Setup, svg
from tablegame_keezen._rules.board import Board
from tablegame_keezen._rules.paths import home_is_off_the_start

Point = tuple[float, float]

PITCH = 30
_EDGE = 21.0  # from the middle of the outermost square
_NARROWEST = 17 * PITCH


class Layout:
    """The places on one board, with the arm of the seat `bottom` pointing down.

    `plate` is the width and height of a seat's plate, and `room` is the free radius in the middle.
    `least` is the smallest font size, and `dot` the radius of a dot that stands for a partner.
    """

    def __init__(self, board: Board, way_in: int, bottom: int) -> None:
        self.track, self.pawns, self.home = board.track, board.pawns, board.home
        self._players = players = len(board.track) // board.side
        self._bottom = bottom
        arm = _arm(players, board.side, board.pawns)
        tip = arm[0][1]
        self.tips = [self._turned(seat, 0, tip) for seat in range(players)]
        self.places = {
            board.track[(board.side * seat + way_in + along) % len(board.track)]: self._turned(
                seat, *place
            )
            for seat in range(players)
            for along, place in arm.items()
        }
        for seat in range(players):
            for depth, square in enumerate(board.home(seat), 1):
                self.places[square] = self._turned(seat, 0, tip - depth)
        self.room = min(math.hypot(*place) for place in self.places.values()) - PITCH / 2
        self.plate = (152, 100) if players <= 4 else (134, 84)
        self.plates = [self._beside_the_arm(seat, tip) for seat in range(players)]

        half_width, half_height = (side / 2 + 6 for side in self.plate)
        boxes = [(x, y, _EDGE, _EDGE) for x, y in self.places.values()]
        boxes += [(x, y, half_width, half_height) for x, y in self.plates]
        self.width = round(max(_NARROWEST, *(2 * (abs(x) + dx) for x, _, dx, _ in boxes)))
        top = min(y - dy for _, y, _, dy in boxes)
        self.height = round(max(y + dy for _, y, _, dy in boxes) - top)
        self.middle = (self.width / 2, -top)
        self.least = svg.least_size(self.width)
        self.dot = max(10, 0.6 * self.least)

    def dots(self, seat: int, count: int) -> list[Point]:
        """A row of dots in a plate's outer corner. Two or more leave room for an arrow."""
        (x, y), (width, height), pitch = self.plates[seat], self.plate, 2 * self.dot + 2
        first = 1 if count > 1 else 0
        length, down = pitch * (first + count), 1 if y > 0 else -1
        left = x + width / 2 - length if x > 0 else x - width / 2
        y += down * (height / 2 + self.dot - 3)
        if not self.dot <= y + self.middle[1] <= self.height - self.dot:  # so beside the plate
            left, y = left + (length if x > 0 else -length), y - down * (2 * self.dot - 3)
        return [(left + pitch * (first + place + 0.5), y) for place in range(count)]

    def _turned(self, seat: float, across: float, outward: float) -> Point:
        """From squares across and along a seat's arm to a point, with the middle at (0, 0)."""
        angle = math.tau * (seat - self._bottom) / self._players
        sin, cos = math.sin(angle), math.cos(angle)
        x, y = -outward * sin - across * cos, outward * cos - across * sin
        return round(PITCH * x), round(PITCH * y)

    def _beside_the_arm(self, seat: int, tip: float) -> Point:
        """A seat's plate is beside its start, moved outward until it covers no square."""
        dx, dy = (side / 2 + PITCH / 2 + 2 for side in self.plate)
        outward = tip * (0.85 if self._players > 4 else 1.04 if self._players == 4 else 0.7)
        while True:
            x, y = self._turned(seat + 0.5, 0, outward)
            if all(abs(x - px) > dx or abs(y - py) > dy for px, py in self.places.values()):
                return x, y
            outward += 0.05


def _arm(players: int, side: int, pawns: int) -> dict[int, tuple[float, float]]:
    """Each square by its steps from the tip: how far across the arm it is, and how far out."""
    each_way = (side - 1) // 2
    across = min(each_way, 2 if players <= 5 else 1)
    sin, cos = math.sin(math.pi / players), math.cos(math.pi / players)
    foot = max(across * cos / sin + 1, (across * cos + 0.6) / sin)  # where two arms no longer touch
    rows = each_way - across
    tip = foot + max(rows, pawns)
    arm: dict[int, tuple[float, float]] = {}
    for steps in range(each_way + 1):
        down = (tip - foot) * (steps - across) / rows if steps > across else 0
        arm[steps], arm[-steps] = ((way * min(steps, across), tip - down) for way in (1, -1))
    if side % 2 == 0:  # one square is left for the corner between this arm and the next
        gap = foot * sin - across * cos
        corner = foot * cos + across * sin - math.sqrt(max(0, 1 - gap**2))
        arm[each_way + 1] = corner * sin, corner * cos
    return arm


_layout = lru_cache(128)(Layout)


def layout_of(setup: Setup, bottom: int) -> Layout:
    """The layout of a set-up's board, as a seat sees it."""
    return _layout(Board.of(setup), 0 if setup.table(home_is_off_the_start) else -1, bottom)
