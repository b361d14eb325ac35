"""From a file's bytes to the text that its writer saw."""

import codecs
import re

from tablegame._errors import RecordError
from tablegame._model import limits
from tablegame._words.wording import format_marks, is_text

_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNDECODABLE = "this is not a tablegame record, or it is damaged: its text can't be decoded"
_STRAY = re.compile("[\udc80-\udcff]")
_WINDOWS = {0xDC00 + b: c for b in range(128, 256) if (c := bytes([b]).decode("cp1252", "ignore"))}
_SURELY_UTF8 = re.compile("[\xa0-\u017f\u2000-\u27ff\ufeff]")  # Western letters, and symbols
_BREAKS = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_LEFTOVERS = re.compile(r"\x1b\[[0-9;]*+m|[\0\x1a]")  # a terminal's colours, and padding
_SPELLING_MARKS = "\u200c\u200d\U000e0020-\U000e007f"  # they shape Persian words and emoji


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, or from UTF-8 with some of the last pasted in."""
    wide = [encoding for mark, encoding in _WIDE_MARKS if data.startswith(mark)]
    if len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        wide.append("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode(wide[0] if wide else "utf-8")
    except UnicodeDecodeError:
        if wide:
            raise RecordError(_UNDECODABLE) from None
    text = data.decode("utf-8", "surrogateescape")
    if not _is_mostly_utf8(text):
        text = data.decode("ascii", "surrogateescape")
    if stray := _STRAY.search(text := text.translate(_WINDOWS)):
        byte = ord(stray[0]) - 0xDC00
        line = 1 + _BREAKS.sub("\n", text[: stray.start()]).count("\n")
        raise RecordError(f"{_UNDECODABLE} (the byte {byte:#x} on line {line})")
    return text


def _is_mostly_utf8(text: str) -> bool:
    """Windows-1252 makes valid UTF-8 by chance, above all with the no-break space of French."""
    sound = [c for c in set(text) if c > "\x7f" and not _STRAY.match(c)]
    if any(map(_SURELY_UTF8.match, sound)):
        return True
    return sum(0xA0 not in c.encode() for c in sound) > len(set(_STRAY.findall(text)))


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
