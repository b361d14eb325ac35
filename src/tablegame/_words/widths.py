"""How wide words are in a picture, and how they are cut or wrapped to fit.

The widths are those of DejaVu Sans, in units of the font's size. A phone's own font is narrower.
"""

import unicodedata
from functools import lru_cache

_HUNDREDTHS = {
    30: "'ijlIJ",
    32: " ,.·",
    36: "/:;\\|f-",
    41: "()[]t!r",
    53: '"*_`sz?',
    59: "cLFkvxy",
    62: "PTYaoe",
    64: "ESbdghnpqu$0123456789{}",
    70: "KAVXZBRC",
    79: "UHNDG&OQ",
    90: "w#+<=>^~−→M★♠♥♦♣",
    100: "%mW@…",
}
_WIDTHS = {sign: width / 100 for width, signs in _HUNDREDTHS.items() for sign in signs}


def _width_of_sign(sign: str) -> float:
    bare = unicodedata.normalize("NFD", sign)[0]
    if bare in _WIDTHS:
        return _WIDTHS[bare]
    if unicodedata.category(sign) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(sign) in "WF":
        return 1.25
    return 0.75 if sign.islower() else 1


@lru_cache(4096)
def width_of(words: str, size: float = 1, *, bold: bool = False) -> float:
    """About how wide a line is at a font size."""
    width = sum(map(_width_of_sign, words))
    return size * (1.06 * width + 0.05 * len(words) if bold else width)


def wrapped(words: str, room: float, lines: int, *, bold: bool) -> list[str]:
    """At most so many lines of a width. If the words need more, the last line ends in "…"."""
    if width_of(words, bold=bold) <= room:
        return [words]
    head = _start_of(words, room, bold=bold)
    space = words.rfind(" ", 0, len(head) + 1)
    if lines > 1 and space > 0:
        return [words[:space], *wrapped(words[space + 1 :], room, lines - 1, bold=bold)]
    head = _start_of(words, room - width_of("…", bold=bold), bold=bold)
    return [f"{head.rstrip(' ·,')}…"]


def _start_of(words: str, room: float, *, bold: bool) -> str:
    for count, sign in enumerate(words):
        room -= width_of(sign, bold=bold)
        if room < 0:
            return words[:count]
    return words
