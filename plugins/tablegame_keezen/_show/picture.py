"""A view as text and as a picture."""

import math
import re
import textwrap
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from tablegame import Setup, cards, hookimpl, svg
from tablegame_keezen._rules.board import COLOURS, HOMES, PAWNS, STARTS, Board, is_home
from tablegame_keezen._rules.paths import home_is_off_the_start
from tablegame_keezen._rules.position import placed
from tablegame_keezen._rules.settings import Settings

View = Mapping[str, Any]
Point = tuple[float, float]

_PAINTS = ("#c62828", "#1565c0", "#2e7d32", "#a85f00", "#7b1fa2", "#00796b", "#c2185b", "#455a64")
_WOOD, _RIM, _HOLE, _INK, _FAINT = "#f1e3c3", "#dfc898", "#fffaf0", "#2b2118", "#6b5a40"
_PITCH, _SQUARE, _BORDER, _TRAY = 29, 13, 50, 92


@hookimpl
def draw_text(setup: Setup, view: View, language: str | None) -> str:
    """A line of track for each colour's side, and then a line for each seat."""
    marks = {
        pawn.rstrip("*"): COLOURS[colour].upper() + "*" * pawn.endswith("*")
        for colour, pawns in enumerate(view["pawns"])
        for pawn in pawns
    }
    squares = range(Board.of(setup).side)
    lines = [
        f"{_deal(setup, view)}, by {view['players'][view['dealer']]}",
        "    " + "".join(f"{n:<3}" for n in squares) + "  h1 h2 h3 h4  nest",
    ]
    for colour, letter in enumerate(COLOURS[: setup.players]):
        side = "".join(f"{marks.get(f'{letter}{n}', '.'):<3}" for n in squares)
        home = "".join(f"{marks.get(square, '.'):<3}" for square in HOMES[colour])
        lines.append(f"  {letter} {side}  {home} {PAWNS - len(view['pawns'][colour])}")
    width = max(map(len, view["players"]))
    for seat, name in enumerate(view["players"]):
        shown = view["hand"] if seat == view["seat"] else ["?"] * view["hand_sizes"][seat]
        mark = ">" if seat in view["to_move"] else " "
        hand = cards.show(" ".join(shown), language)
        lines.append(f"{mark} {COLOURS[seat].upper()} {name:<{width}}  {_team(view, seat)}  {hand}")
    if last := view["last"]:
        lines.append(f"Last: {view['players'][last['seat']]}, {cards.show(last['move'], language)}")
    return "\n".join(line.rstrip() for line in [*lines, _gifts(view, language)] if line)


@hookimpl
def draw_picture(setup: Setup, view: View, language: str | None) -> str:
    """A round board with colour `a` at the bottom, and the seat's hand under it."""
    board = setup.table(_Layout)
    height = board.size + (0 if view["seat"] is None else _TRAY)
    parts = [svg.shape("rect", width=board.size, height=height, rx=18, fill=_WOOD), *board.drawn]
    for seat in range(setup.players):
        plate = board.point(board.side * seat + board.side / 2 - 1, 22 + 80 * board.zoom)
        parts += _enlarged(plate, board.zoom, _seat(view, seat))
    parts += _enlarged((board.middle, board.middle), board.zoom, _centre(setup, view, language))
    parts += _last_move(setup, board, view)
    for colour, pawns in enumerate(view["pawns"]):
        for pawn in pawns:
            parts += _pawn_on(board, colour, pawn)
    if view["seat"] is not None:
        parts += _tray(board, view, language)
    return svg.document(board.size, height, "A game of Keezen", parts)


class _Layout:
    """Where everything is on the board for a number of seats, and the empty board drawn."""

    def __init__(self, setup: Setup) -> None:
        ring, self.side = Board.of(setup).track, Board.of(setup).side
        self._way_in = 0 if home_is_off_the_start(setup) else -1
        self._length = len(ring)
        self.radius = max(270, round(len(ring) * _PITCH / math.tau))
        self.size = 2 * (self.radius + _BORDER)
        self.middle = self.size / 2
        self.zoom = (self.radius / 270) ** 0.8  # so that names stay legible on a large board
        self.places = {square: self.point(n, 0) for n, square in enumerate(ring)}
        self.labels = {square: self.point(n, -32) for n, square in enumerate(ring)}
        for colour, home in enumerate(HOMES[: setup.players]):
            for depth, square in enumerate(home, 1):
                self.places[square] = self.point(
                    self.side * colour + self._way_in, 4 + _PITCH * depth
                )
        self.drawn = list(self._draw(setup.players))

    def point(self, along: float, inward: float) -> Point:
        """The point so many squares along the track from `a0`, and so far inside it."""
        angle, radius = math.tau * along / self._length, self.radius - inward
        return self.middle - radius * math.sin(angle), self.middle + radius * math.cos(angle)

    def _draw(self, players: int) -> Iterator[str]:
        centre = (self.middle, self.middle)
        yield _disc(centre, self.radius, fill="none", stroke=_RIM, stroke_width=36)
        for colour in range(players):
            ends = self.point(self.side * colour + self._way_in, 0), self.places[HOMES[colour][-1]]
            yield _stroke(*ends, stroke=_PAINTS[colour], stroke_width=32, opacity=0.25)
        for square, (x, y) in self.places.items():
            owned = is_home(square) or square in STARTS
            paint = _PAINTS[COLOURS.index(square[0])] if owned else _FAINT
            edge = 2.5 if owned else 0.6
            yield _disc((x, y), _SQUARE, fill=_HOLE, stroke=paint, stroke_width=edge)
            yield _words(x, y + 3.5, square, size=10, fill=paint)


@lru_cache(4096)
def _disc(centre: Point, radius: float, **style: object) -> str:
    return svg.shape("circle", cx=centre[0], cy=centre[1], r=radius, **style)


def _stroke(start: Point, end: Point, **style: object) -> str:
    (x1, y1), (x2, y2) = start, end
    return svg.shape("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke_linecap="round", **style)


@lru_cache(4096)
def _words(x: float, y: float, words: str, *, size: float, **style: object) -> str:
    return svg.text(
        x, y, words, **{"font_size": size, "text_anchor": "middle", "fill": _INK, **style}
    )


def _pawn(centre: Point, colour: int, radius: float, label: str = "") -> str:
    disc = _disc(centre, radius, fill=_PAINTS[colour], stroke="#fff", stroke_width=1.5)
    letter = COLOURS[colour].upper() + label
    x, y = centre[0], centre[1] + radius * 0.38
    return disc + _words(x, y, letter, size=radius * 1.1, fill="#fff", font_weight="bold")


def _pawn_on(board: _Layout, colour: int, written: str) -> Iterator[str]:
    """A guard stands on a dark square, and has a star. The square's name moves outside."""
    square, guard = written.rstrip("*"), written.endswith("*")
    x, y = board.places[square]
    if guard:
        yield svg.shape("rect", x=x - 16, y=y - 16, width=32, height=32, rx=4, fill=_INK)
    yield _pawn((x, y), colour, 14, "*" * guard)
    if square in board.labels:
        x, y = board.labels[square]
        yield _words(x, y + 4, square, size=11, font_weight="bold")


def _enlarged(centre: Point, zoom: float, parts: Iterator[str]) -> list[str]:
    """Parts that were drawn round the origin, moved to their place."""
    return [
        f'<g transform="translate({centre[0]:.0f} {centre[1]:.0f}) scale({zoom:.2f})">',
        *parts,
        "</g>",
    ]


def _seat(view: View, seat: int) -> Iterator[str]:
    """A seat's plate, with its nest."""
    moving = seat in view["to_move"]
    won = bool(view["outcome"]) and seat in view["outcome"]["winners"]
    edge = {"stroke": _PAINTS[seat], "stroke_width": 4 if moving or won else 1}
    yield svg.shape("rect", x=-66, y=-44, width=132, height=88, rx=12, fill=_HOLE, **edge)
    name = view["players"][seat]
    name = ("▶ " if moving else "★ " if won else "") + (name if len(name) < 12 else name[:10] + "…")
    yield _words(0, -25, name, size=14, font_weight="bold")
    for place in range(PAWNS):
        centre = (26 * place - 39, -4)
        nested = place < PAWNS - len(view["pawns"][seat])
        yield _pawn(centre, seat, 11) if nested else _disc(centre, 10, fill="none", stroke=_RIM)
    count = view["hand_sizes"][seat]
    held = f"{count} card{'s' * (count != 1)}"
    gave = "gave" if view["phase"] == "give" and view["given"][seat] else ""
    yield _words(0, 22, " · ".join(filter(None, [held, gave])), size=12, fill=_FAINT)
    roles = [_team(view, seat) or COLOURS[seat].upper(), "dealer" if seat == view["dealer"] else ""]
    yield _words(0, 36, " · ".join(filter(None, roles)), size=11, fill=_FAINT)


def _deal(setup: Setup, view: View) -> str:
    return f"Deal {view['deal']} of {len(setup.table(Settings).deals)}"


def _centre(setup: Setup, view: View, language: str | None) -> Iterator[str]:
    yield _words(0, -58, _deal(setup, view), size=15, font_weight="bold")
    top = view["discard"][-1] if view["discard"] else None
    yield svg.card(-svg.CARD_WIDTH / 2, -44, top, language)
    if last := view["last"]:
        move = f"{COLOURS[last['seat']].upper()}: {cards.show(last['move'], language)}"
        for row, line in enumerate(textwrap.wrap(move, 24, break_on_hyphens=False)):
            yield _words(0, 42 + 18 * row, line, size=15)


def _last_move(setup: Setup, board: _Layout, view: View) -> Iterator[str]:
    """A dashed line from where each pawn came, and a ring round where it went."""
    move = view["last"]["move"] if view["last"] else ""
    squares = [square for square in re.split("[ -]", move) if square in board.places]
    for origin, target in zip(squares[::2], squares[1::2], strict=False):
        (x1, y1), (x2, y2) = board.places[origin], board.places[target]
        bend = 0.12 if is_home(target) else 0.28
        cx, cy = (a + (board.middle - a) * bend for a in ((x1 + x2) / 2, (y1 + y2) / 2))
        curve = f"M{x1:.1f} {y1:.1f}Q{cx:.1f} {cy:.1f} {x2:.1f} {y2:.1f}"
        yield svg.shape(
            "path", d=curve, fill="none", stroke=_INK, stroke_width=2, stroke_dasharray=5
        )
        yield _disc((x1, y1), 15, fill="none", stroke=_INK, stroke_width=2, stroke_dasharray=3)
    targets = squares if "swap" in move else squares[1::2]
    if move.endswith("enter"):
        playing = placed(setup, view["pawns"]).playing
        targets = [STARTS[playing[view["last"]["seat"]]]]
    for target in targets:
        yield _disc(board.places[target], 21, fill="#ffd23f", stroke=_INK, stroke_width=2)


def _tray(board: _Layout, view: View, language: str | None) -> Iterator[str]:
    top = board.size + 6
    yield svg.shape("rect", x=12, y=top - 2, width=board.size - 24, height=78, rx=12, fill=_RIM)
    yield svg.text(
        26, top + 32, f"Hand of {COLOURS[view['seat']].upper()}", fill=_INK, font_size=15
    )
    yield svg.text(26, top + 52, _gifts(view, language), fill=_INK, font_size=12)
    left = board.middle - 25 * len(view["hand"])
    for place, card in enumerate(view["hand"]):
        yield svg.card(left + 50 * place, top + 6, card, language)


def _team(view: View, seat: int) -> str:
    team = next(team for team in view["teams"] if seat in team)
    partners = "".join(f"+{COLOURS[colour].upper()}" for colour in team if colour != seat)
    return partners and COLOURS[seat].upper() + partners


def _gifts(view: View, language: str | None) -> str:
    told = [f"{verb} {cards.show(view[verb], language)}" for verb in ("gave", "got") if view[verb]]
    return "You " + ", ".join(told) if told else ""
