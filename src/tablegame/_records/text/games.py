"""Finding each game in a text that holds several, without playing any of them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tablegame._model.errors import RecordError
from tablegame._records.text.decoding import as_seen, decode
from tablegame._records.text.footers import opens_a_footer, with_footer_as_comments
from tablegame._records.text.prose import is_play, names_in
from tablegame._records.text.rows import from_sheet
from tablegame._records.text.syntax import ENDING_WORDS, META_KEYS, DataReader, Line, lines_of
from tablegame._words.wording import folded, nearest

_GAME_LINE = re.compile(r"game[^\w:：\n]*+[:：]", re.IGNORECASE)
_ONE_GAME = re.compile(r"(?im)^[^\w\n]*+game *+[:：] *+[\w-]++(?: \d++)?[^\w#\n]*+(?:#|$)")
_NUMBERED = re.compile(r"[^\w#]*+([0-9]++(?![^\W\d]))?[\s.);,|]*+(.*)")
_TITLE = re.compile(r"\W*+(?:game|table|round|match|partie|manche|spel|partij|ronde|tafel) ?#?\d")
_AGAINST = re.compile(r" (?:v|vs|-|against|contre|tegen)\.? [^\W\d]{2,}$")
_END = re.compile(r"(?i)[\W\d]*+end\b")
_DASHES = ("\n--\n", "\n-- \n")  # the line above a signature
_REMARKS = ("note", "notes", "result", "digest")


class GameText(NamedTuple):
    """One game's part of a text, and the number of its first line in the whole."""

    text: str
    number: int


def games_in(text: str) -> list[GameText]:
    """A text's games, at least one. A game starts at its header, or at a title above the header."""
    text = from_sheet(as_seen(text))
    several = len(_GAME_LINE.findall(text)) > 1
    starts = [(0, 1), *(_later_starts(text) if several else ())]
    ends = [*(start for start, _ in starts[1:]), len(text)]
    return [
        GameText(with_footer_as_comments(text[start:end]), number)
        for (start, number), end in zip(starts, ends, strict=True)
    ]


def names_a_game(data: bytes) -> bool:
    """Whether a file has a record's `game` line, and so is no other kind of text."""
    with suppress(RecordError):
        return bool(_ONE_GAME.search(from_sheet(as_seen(decode(data))[:100_000])))
    return False


def _later_starts(text: str) -> Iterator[tuple[int, int]]:
    """The offset and line number at which each game after the first starts.

    `opening` collects lines that may begin the next game. They do if a `game` line is among them.
    """
    keys: set[str] = set()  # the kinds of line that the current game has had so far
    names: list[str] = []
    opening: list[Line] = []
    clings = False  # whether no blank line has come since the last game
    is_closed = False  # whether a `result` or `digest` has come since the last event
    is_signed = False  # whether a mail's footer has begun
    for line, follows_a_gap in _outside_positions(text):
        key = None if line.key in names else line.header_key
        if follows_a_gap and clings and all(_may_trail(one, is_signed) for one in opening):
            opening = []  # these lines touch the last game and not the next, so they stay with it
        clings = not follows_a_gap and (clings or not opening)
        is_apart = bool(opening) or follows_a_gap or is_closed
        if key is not None and (opening or _is_for_next_game(key, keys, follows_a_gap)):
            opening.append(line)
        elif key is not None:
            keys.add(key)
        elif line.key in _REMARKS:
            opening = opening if any(one.header_key for one in opening[-50:]) else []
            keys.add(line.key)
            is_closed = is_closed or line.key in ("result", "digest")
        elif _is_event(line, names, is_apart, is_over=is_closed or "end" in keys):
            keys |= {"moves"} if "game" in keys else set()
            keys |= {"end"} if _END.match(line.label) else set()
            opening, is_closed = [], False
        elif opens_a_footer(line) or text.endswith(_DASHES, 0, line.start):
            opening = opening if any(one.header_key for one in opening[-50:]) else []
            is_closed, is_signed, clings = False, True, True
        elif {"moves", "position", "result"} & keys:
            opening += [line] if is_apart or _TITLE.match(line.text.lower()) else []
        if key == "players":
            names = names_in(line)
        if key == "game" and opening:
            yield opening[0].start, opening[0].number
            keys = {one.header_key or "" for one in opening}
            names, opening = names if "players" in keys else [], []
            is_closed = is_signed = False


def _may_trail(line: Line, is_signed: bool) -> bool:
    """Whether a line right under a game may belong to that game."""
    return line.key in META_KEYS or (is_signed and line.header_key is None)


def _is_for_next_game(key: str, keys: set[str], follows_a_gap: bool) -> bool:
    """Whether a header line can't be the current game's, which has had lines with these `keys`."""
    if "game" not in keys or "moves" in keys:
        return "game" in keys
    if "result" in keys and follows_a_gap and key in META_KEYS:
        return True
    return key in keys and not keys.isdisjoint(["position", "result"])


def _outside_positions(text: str) -> Iterator[tuple[Line, bool]]:
    """Each line, and whether a blank line or a comment comes before it.

    The later lines of a position are skipped: a key such as `round` would look like a header line.
    """
    lines, last, has_position = lines_of(text), 0, False
    while (line := next(lines, None)) is not None:
        yield line, line.number > last + 1
        last = line.number
        is_first = line.key == "position" and not has_position
        has_position = is_first or (has_position and line.key != "game")
        if is_first and line.value.count("{") > line.value.count("}"):
            following = _GAME_LINE.search(text, line.start)
            rest = text[line.start : following.start() if following else None]
            reader = DataReader(rest, len(line.text) - len(line.value))
            with suppress(RecordError):
                reader.mapping()
                last += text.count("\n", line.start, line.start + reader.at)
                lines = lines_of(text, line.start + reader.at, last)


def _is_event(line: Line, names: list[str], is_apart: bool, *, is_over: bool) -> bool:
    """Whether a line may be an event.

    A doubtful line counts, so that a typo in a game's last move isn't taken for the next title.
    """
    found = _NUMBERED.match(folded(line.text[:200]))
    number, rest = found.groups() if found else ("", "")
    if line.key is not None and not (number and line.key.isdigit() and len(number) > 1):
        is_known = re.match(r"(?:chance|end|seat ?\d+)\b", rest) or ENDING_WORDS.search(line.key)
        is_initial = len(line.key) == 1 and any(name.startswith(line.key) for name in names)
        is_named = is_known or number or is_initial or line.key in names
        return bool(is_named or nearest(line.key, names) or is_play(line, names))
    if _AGAINST.search(rest):
        return False
    if line.key is None and is_play(line, names):
        return True
    if is_over or (sum(name in rest for name in names) > 1 and not number):
        return False
    if re.match(r"(?:chance|end forfeit|seat ?\d+)\b", rest) or rest.startswith(tuple(names)):
        return True
    return bool(number) and not (is_apart and line.text.lstrip()[len(number) :][:1] in " :")
