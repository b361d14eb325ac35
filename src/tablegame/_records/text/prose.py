"""Telling a game's lines from the prose around them, without playing the game.

`names` are always the players' names, folded.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from tablegame._model.errors import RecordError
from tablegame._records.text.syntax import ENDING_WORDS, SEEN_KEYS, SETUP_KEYS, Line, read_players
from tablegame._words.wording import folded, nearest

HAND_WORDS = tuple(word for word, kind in SEEN_KEYS.items() if kind != "pile")
PILE_WORDS = tuple(word for word, kind in SEEN_KEYS.items() if kind == "pile")
_DATE = r"\d\d[ ./-]\d\d?[ ./-]\d{4}\b"
_PHONE = rf"(?:\+|\b(?!{_DATE})0)\d(?:[ ./()-]{{0,2}}\d){{7}}"
CONTACT = re.compile(rf"(?i)https?://|www\.|\w@\w|{_PHONE}|^\W*+(?:t[eé]l|phone|mobile|gsm)\b")

_VERBS = (
    *("swap", "meld", "add", "pass", "draw", "discard", "give", "fold", "enter", "play"),
    *("échange", "pose", "ajoute", "passe", "pioche", "défausse", "donne", "jette", "entre"),
    *("ruil", "wissel", "leg", "pas", "pak", "geef", "gooi", "opzetten"),
)
_RANK = r"(?:10|[2-9akqjtvdrb])"
_CARD = rf"(?:{_RANK}[shdc♠♥♦♣]|[♠♥♦♣]{_RANK}|jk|joker|\?)"
_SQUARE = r"[a-h]h?\d\d?"
_CARDS = re.compile(rf"(?:(?:{_CARD}|{_RANK})(?: |$))++$")
_MOVE = re.compile(
    rf"(?:\S++ ){{,3}}(?:{_SQUARE} ?- ?{_SQUARE}|(?:pass|fold|{_RANK} enter|\S++ stock)$"
    rf"|(?:{'|'.join(_VERBS)}) (?:\d\d? )?(?:{_CARD}|{_SQUARE}|{_RANK}$))(?!\w)"
)
_KEYWORD = re.compile(r"(?:chance (?:dealer|shuffle)|end forfeit|take.?back to)\b")
_KEY = re.compile(r"[\W\d]*+(?:chance|end|result|digest|take.?back|seat ?\d++)$|\d(?:\W++\d)?$")
_NUMBER = re.compile(r"\W*+\d{1,7}[\s.);,|]++(?=[^:])")
_WORD = re.compile(r"\?|[\w♠♥♦♣][\w♠♥♦♣'-]*+|(?<=\d )-(?= )")
_LONGEST = 200  # characters of a line that are looked at


def names_in(players: Line) -> list[str]:
    """The names on a `players` line, folded."""
    with suppress(RecordError):
        return [folded(name[:_LONGEST]) for name in read_players(players.value)[:20]]
    return []


def is_play(line: Line, names: Sequence[str]) -> bool:
    """Whether a line reads as part of a game, typos and all, even in the middle of a signature."""
    if line.header_key in SETUP_KEYS or _KEY.match(line.key or ""):
        return True
    value = " ".join(_words(line.value))
    if line.key and (line.key in names or _unnumbered(line.key) in names):
        return not CONTACT.search(line.value[:30])
    words = _words(_unnumbered(line.text))
    text = " ".join(words)
    if _CARDS.match(value) or _MOVE.match(text) or _KEYWORD.match(text):
        return True
    if len(words) > 2 and words[0] in PILE_WORDS:
        return bool(line.key or _CARDS.match(words[-1]))
    if len(words) > 2 and words[0] in HAND_WORDS:
        return bool(_after_player(words[1:], names))
    move = _after_player(words, names)[:1]
    return any(re.fullmatch(_CARD, word) or nearest(word, _VERBS, cutoff=0.75) for word in move)


def may_be_play(line: Line, names: Sequence[str]) -> bool:
    """Whether a line that is not plainly play could still be, if badly mistyped."""
    text, words = line.text[:_LONGEST], _words(line.text)
    has_a_label = line.key not in (None, "club", "site") and len(line.label.split()) <= 3
    if has_a_label or _NUMBER.match(text) or ENDING_WORDS.search(text) or set(text) & set("[]{}"):
        return True
    if len("".join(words)) < 2 or _CARDS.match(" ".join(words)) or _has_a_move_word(words):
        return True
    if len(words) == 1:  # a name alone is a signature, unless a move is stuck to it
        return words[0] not in names and words[0].startswith(tuple(names))
    has_a_surname = any(word.istitle() and word.isalpha() for word in _WORD.findall(text)[1:])
    return bool(_after_player(words, names)) and not (has_a_surname and len(words[-1]) > 1)


def _has_a_move_word(words: list[str]) -> bool:
    """Whether a short line has a card, a square or a verb. `as` and `ah` don't count as cards."""
    starts = (*HAND_WORDS, *PILE_WORDS, "chance", "end", "result", "digest", "note")
    marks = [w for w in words if not w.isalpha() and w != "?"]
    return len(words) <= 8 and bool(
        nearest(words[0], starts, cutoff=0.8)
        or set(words[:3]).intersection(_VERBS)
        or (len(words) <= 4 and any(nearest(word, _VERBS, cutoff=0.75) for word in words))
        or any(re.fullmatch(f"{_CARD}|{_SQUARE}(?:-.*)?", word) for word in marks)
    )


def _after_player(words: list[str], names: Sequence[str]) -> list[str]:
    """The words after a leading name, initial or misspelt name: none if there is no such word."""
    for name in names:
        if (own := _words(name)) and words[: len(own)] == own:
            return words[len(own) :]
    first = words[0] if words else "-"
    is_initial = len(first) == 1 and any(name.startswith(first) for name in names)
    return words[1:] if is_initial or nearest(first[:40], names, cutoff=0.7) else []


def _unnumbered(text: str) -> str:
    number = _NUMBER.match(text[:_LONGEST])
    return text[number.end() :] if number else text


def _words(text: str) -> list[str]:
    return _WORD.findall(folded(text[:_LONGEST]))
