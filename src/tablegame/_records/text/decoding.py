"""From a file's bytes to the text that its writer saw."""

import math
import re

import charset_normalizer

from tablegame._model import limits
from tablegame._model.errors import RecordError
from tablegame._words.wording import format_marks, is_text

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_BREAKS = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_LEFTOVERS = re.compile(r"\x1b\[[0-9;]*+m|[\0\x1a]")  # a terminal's colours, and padding
_SPELLING_MARKS = "\u200c\u200d\U000e0020-\U000e007f"  # they shape Persian words and emoji


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252."""
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    if not readings:
        raise RecordError("this is not a tablegame record, or it is damaged: it can't be decoded")
    return str(max(readings, key=_likelihood))


def _likelihood(reading: charset_normalizer.CharsetMatch) -> tuple[bool, bool]:
    """The library's own favourite reads most like prose, and garbles unusual names in UTF-8."""
    return "game" in str(reading).lower(), reading.encoding == "utf_8"


def as_seen(text: str) -> str:
    """A text with one kind of line break, and without the characters that no editor shows.

    A saved record has all of those escaped.
    """
    limits.check_bytes(len(text))
    if not is_text(text, len(text)):
        raise RecordError("the text holds half of a surrogate pair")
    limits.check_bytes(len(text.encode()))
    if not text.isascii() and (marks := "".join(format_marks(text))):
        unseen = rf"(?![{_SPELLING_MARKS}])[{marks}]|(?<![^\0-\u05ff])[{marks}]+"
        text = re.sub(unseen, "", text)
    return _BREAKS.sub("\n", _LEFTOVERS.sub("", text))
