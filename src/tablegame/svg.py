"""The few pieces that a ruleset needs to draw a view. Whatever goes in is escaped."""

import html
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, wraps
from itertools import takewhile
from typing import ParamSpec, cast

from tablegame import cards
from tablegame._model.pictures import joined
from tablegame._words.courts import PIPS, UNKNOWN
from tablegame._words.widths import width_of, wrapped
from tablegame._words.wording import printable

__all__ = [
    "CARD_HEIGHT",
    "CARD_WIDTH",
    "card",
    "document",
    "fitted",
    "fitted_name",
    "least_size",
    "mark",
    "reused",
    "shape",
    "short_names",
    "text",
    "width_of",
]

CARD_WIDTH = 44
CARD_HEIGHT = 62

_P = ParamSpec("_P")
_NOT_AS_EMOJI = "\ufe0e"
_LEADING = 1.1


def document(width: float, height: float, title: str, parts: Iterable[str]) -> str:
    """A whole picture that scales to its container, one part to a line."""
    return joined([*_head(width, height, title), *parts, "</svg>"])


@lru_cache(64)
def _head(width: float, height: float, title: str) -> tuple[str, str]:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}"'
        f' width="{width:g}" role="img" font-family="system-ui, DejaVu Sans, sans-serif"'
        ' style="max-width:100%">'
    )
    return opening, f"<title>{_escape(title)}</title>"


def shape(tag: str, /, **attributes: object) -> str:
    """An empty element. `stroke_width=2` becomes `stroke-width="2"`."""
    return f"<{tag}{_attributes(attributes)}/>"


def text(x: float, y: float, words: str, /, **attributes: object) -> str:
    """A line of text, with attributes as for `shape`."""
    return f"<text{_attributes({'x': x, 'y': y, **attributes})}>{_escape(words)}</text>"


def least_size(width: float) -> float:
    """The smallest font size for a picture of this width. On a phone that is 11 pixels or more."""
    return round(width * 13 / 420, 2)


def fitted(
    x: float,
    y: float,
    words: str,
    room: float,
    /,
    *,
    least: float,
    size: float = 0,
    lines: int = 1,
    bold: bool = False,
    **attributes: object,
) -> str:
    """Text that is at most `room` wide.

    It shrinks from `size` to `least`, then takes up to so many `lines`, which are centred on `y`,
    and then is cut with "…".
    """
    words = printable(words)
    size = max(least, min(size, room / (width_of(words, bold=bold) or 1)))
    rows = [words] if size > least else wrapped(words, room / size, lines, bold=bold)
    style = {"font_size": size, **({"font_weight": 700} if bold else {}), **attributes}
    top = y - _LEADING * size * (len(rows) - 1) / 2
    return "".join(text(x, top + _LEADING * size * n, row, **style) for n, row in enumerate(rows))


def mark(name: str, label: str, parts: Iterable[str], /, **attributes: object) -> str:
    """Parts that a board can find by a name such as `card:7H`, with a label for a screen reader."""
    spoken = {"aria_label": label} if label else {}
    return f"<g{_attributes({'data_mark': name, **spoken, **attributes})}>{''.join(parts)}</g>"


def reused(draw: Callable[_P, Iterable[str]]) -> Callable[_P, tuple[str, ...]]:
    """A decorator that caches the parts of a picture that a function gives, by its arguments.

    A replay draws thousands of pictures that differ little. The arguments must be hashable.
    """

    @wraps(draw)
    def parts(*arguments: _P.args, **named: _P.kwargs) -> tuple[str, ...]:
        return tuple(draw(*arguments, **named))

    return cast(Callable[_P, tuple[str, ...]], lru_cache(1024)(parts))


@lru_cache(1024)
def card(x: float, y: float, name: str | int | None, language: str | None = None) -> str:
    """A card with its top left corner at (x, y). `None` or `"?"` is a card face down."""
    size = {"width": CARD_WIDTH, "height": CARD_HEIGHT, "rx": 5}
    if name is None or name == UNKNOWN:
        parts = [
            shape("rect", **size, fill="#31508c", stroke="#f4f1e8", stroke_width=1.5),
            shape("path", d="M22 16l11 15-11 15-11-15z", fill="none", stroke="#9db4e0"),
        ]
    else:
        parts = [shape("rect", **size, fill="#fffdf7", stroke="#777"), _face(str(name), language)]
    return f'<g transform="translate({_value(x)} {_value(y)})">{"".join(parts)}</g>'


def _face(name: str, language: str | None) -> str:
    """Rank and suit are both at the left edge, so that a fanned card can be read."""
    suit, is_joker = cards.suit(name), name == cards.JOKER
    ink = "#6b2fa0" if is_joker else "#c0182b" if suit in ("D", "H") else "#1c1c1c"
    index = "★" if is_joker else cards.show(cards.rank(name), language)
    if len(index) > 2:  # a card with a name of its own, or with a large number
        return _named_face(index, ink)
    repeat = {"data_repeat": ""}  # a board may write over the large sign
    parts = [text(11, 18, index, font_size=14 if len(index) > 1 else 16, font_weight="bold")]
    if suit:
        pip = PIPS[suit] + _NOT_AS_EMOJI
        parts += [text(11, 33, pip, font_size=16), text(31, 55, pip, font_size=24, **repeat)]
    else:
        parts.append(text(23, 50, index, font_size=26, **repeat))
    return f'<g fill="{ink}" text-anchor="middle">{"".join(parts)}</g>'


def _named_face(name: str, ink: str) -> str:
    """A name that is too long for the card's width runs up its left edge."""
    x, y, room, turn = CARD_WIDTH / 2, 36, CARD_WIDTH - 3, "rotate(0)"
    if width_of(name, 13) > room:
        x, y, room, turn = -CARD_HEIGHT / 2, 15, CARD_HEIGHT - 3, "rotate(-90)"
    bold = width_of(name, 13, bold=True) <= room
    style = {"fill": ink, "text_anchor": "middle", "transform": turn}
    return fitted(x, y, name, room, least=13, size=15, lines=1, bold=bold, **style)


@lru_cache(1024)
def fitted_name(names: tuple[str, ...], seat: int, room: float, size: float) -> str:
    """As much of a seat's name as fits in bold, cut as by `short_names`."""
    longest = min(len(names[seat]), int(3 * room / size))
    while longest > 4 and width_of(_short_names(names, longest)[seat], size, bold=True) > room:
        longest -= 1
    return _short_names(names, max(4, longest))[seat]


def short_names(names: Sequence[str], longest: int) -> list[str]:
    """Names cut to a length. Those that begin alike keep the part in which they differ."""
    return list(_short_names(tuple(names), longest))


@lru_cache(256)
def _short_names(names: tuple[str, ...], longest: int) -> list[str]:
    short = []
    for name in names:
        rivals = [other for other in names if other != name]
        alike = max([_shared_start(name, other) for other in rivals], default=0)
        if len(name) <= longest:
            short.append(name)
        elif alike < longest - 1:
            short.append(f"{name[: longest - 1].rstrip()}…")
        else:
            head = longest // 2 - 1
            tail = longest - head - 1
            word = name.rfind(" ", 0, alike) + 1
            first = word if alike - word < tail else min(alike, len(name) - tail)
            end = "…" if first + tail < len(name) else ""
            start = name[: max(0, head - len(end))].rstrip(" -")
            short.append(f"{start}…{name[first : first + tail].rstrip()}{end}")
    return [
        f"{name[: longest - 2]} {seat + 1}" if short.count(name) > 1 else name
        for seat, name in enumerate(short)
    ]


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _attributes(attributes: dict[str, object]) -> str:
    try:
        return "".join(map(_known_attribute, attributes, attributes.values()))
    except TypeError:  # a value that can't be hashed
        return "".join(map(_attribute, attributes, attributes.values()))


def _attribute(key: str, value: object) -> str:
    return f' {key.replace("_", "-")}="{_value(value)}"'


_known_attribute = lru_cache(4096, typed=True)(_attribute)


def _value(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, (int, float)) else _escape(str(value))


def _escape(words: str) -> str:
    return html.escape(printable(words))
