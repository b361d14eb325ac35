"""The few pieces that a ruleset needs to draw a view. Whatever goes in is escaped."""

from collections.abc import Iterable
from functools import lru_cache

from tablegame import cards
from tablegame._model.courts import PIPS
from tablegame._model.wording import printable

__all__ = ["CARD_HEIGHT", "CARD_WIDTH", "card", "document", "shape", "text"]

CARD_WIDTH = 44
CARD_HEIGHT = 62

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})


def document(width: float, height: float, title: str, parts: Iterable[str]) -> str:
    """A whole picture that scales to its container, one part to a line."""
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}"'
        f' width="{width:g}" role="img" font-family="system-ui, DejaVu Sans, sans-serif"'
        ' style="max-width:100%;height:auto">'
    )
    return "\n".join([head, f"<title>{_escape(title)}</title>", *parts, "</svg>"])


def shape(tag: str, /, **attributes: object) -> str:
    """An empty element. `stroke_width=2` becomes `stroke-width="2"`."""
    return f"<{tag}{_attributes(attributes)}/>"


def text(x: float, y: float, words: str, /, **attributes: object) -> str:
    """A line of text, with attributes as for `shape`."""
    return f"<text{_attributes({'x': x, 'y': y, **attributes})}>{_escape(words)}</text>"


@lru_cache(1024)
def card(x: float, y: float, name: str | None, language: str | None = None) -> str:
    """A card with its top left corner at (x, y). `None` is a card face down."""
    size = {"width": CARD_WIDTH, "height": CARD_HEIGHT, "rx": 5}
    if name is None:
        parts = [
            shape("rect", **size, fill="#31508c", stroke="#f4f1e8", stroke_width=1.5),
            shape("path", d="M22 16l11 15-11 15-11-15z", fill="none", stroke="#9db4e0"),
        ]
    else:
        suit = cards.suit(name)
        ink = "#6b2fa0" if name == cards.JOKER else "#c0182b" if suit in ("D", "H") else "#1c1c1c"
        index = cards.show(cards.rank(name), language)
        middle = "★" if name == cards.JOKER else PIPS.get(suit, index)
        parts = [
            shape("rect", **size, fill="#fffdf7", stroke="#777"),
            text(4, 18, index, fill=ink, font_size=16, font_weight="bold"),
            text(22, 50, middle, fill=ink, font_size=26, text_anchor="middle"),
        ]
    return f'<g transform="translate({_value(x)} {_value(y)})">{"".join(parts)}</g>'


def _attributes(attributes: dict[str, object]) -> str:
    return "".join(f' {key.replace("_", "-")}="{_value(v)}"' for key, v in attributes.items())


def _value(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, int | float) else _escape(str(value))


def _escape(words: str) -> str:
    return printable(words).translate(_ENTITIES)
