"""Taking Python's spellings out of a message that was written as one piece of text."""

import ast
import re

from tablegame._words.messages import in_players_english
from tablegame._words.wording import brief

_ESCAPE = r"\\(?:x[0-9a-f]{2}|u[0-9a-f]{4}|U00(?:0[0-9a-f]|10)[0-9a-f]{4})"
_INSIDE = rf"""(?:[^'\\\x00-\x1f\ud800-\udfff]|\\[\\'ntr]|{_ESCAPE}){{0,200}}"""
_LITERAL = rf"(?<![\w'])'{_INSIDE}'(?![\w'])"


def without_literals(message: str) -> str:
    """The message on one line, with each quoted `repr` as a player reads it, and no escape."""
    message = re.sub(_LITERAL, lambda m: in_players_english(brief(ast.literal_eval(m[0]))), message)
    lines = re.sub(_ESCAPE, "\ufffd", message).splitlines()
    return " — ".join(filter(None, map(str.strip, lines)))
