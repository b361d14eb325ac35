"""A record that was kept in a spreadsheet, with a line's parts in the cells of a row."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablegame._records.text.column import from_cell, from_column
from tablegame._records.text.prose import HAND_WORDS, PILE_WORDS
from tablegame._records.text.syntax import LONGEST_EVENT, META_KEYS, SETUP_KEYS
from tablegame._words.wording import folded

_SHEET = re.compile(
    r'(?im)^"?game(?:"?(\t)|:?"?([;,])|:[^\t;,\n]*+([;,])[;,]*+$|:[^"\n]*+"([\t;,]))'
    r'|^(?:""|(?!\t++"?game[ "]*+:))([\t;,])[\t;,"]*+game[ "]*+[:\t;,]'  # after empty columns
)
_GAME_LINE = re.compile(r"(?im)^[^\w\n]*+game[^\w:\n]*+:")
_WRAPPING = re.compile(r'(?im)^[ \t]*+(?:(?:```|~~~)[`~]*+ ?\w*+|"?sep=[\t;,|]"?[\t;,]*+)[ \t]*+$')
_NUMBER = re.compile(r"[0-9]++[.)]?")
_NOTES = {"note", "notes", "comment", "comments", "remarque", "commentaire", "opmerking"}
_MOVES = {"move", "moves", "action", "play", "coup", "zet", "actie"}
_SEATS = {"player", "seat", "who", "name", "joueur", "qui", "nom", "speler", "wie", "naam"}
_HEADING = re.compile(rf"(?im)^(?=.{{,400}}?\b(?:{'|'.join(_SEATS)})\b).{{,400}}$")
_KEYS = {*SETUP_KEYS, *META_KEYS, *HAND_WORDS, *PILE_WORDS, "note", "result", "digest"}
_CLAUSE = re.compile(r"(?i)(?:^|, )(winners?|scores|ranks|reason)\b,?")
_TALLEST_ROW = 50  # lines
_BREAK = "\v"  # stands for a line break in a cell, so that a row stays one line


class Heading(NamedTuple):
    """The names of the columns of the events, and what separates them."""

    names: list[str]
    gap: str


def from_sheet(text: str) -> str:
    """A text with each row on one line, and without a Markdown fence or Excel's `sep=` line.

    If the header is in cells too, its rows become ordinary lines. Every line keeps its number.
    """
    text = _WRAPPING.sub("", text)
    found = _SHEET.search(text)
    if found and (":" in found[0] or not _GAME_LINE.search(text)):  # else the match is a title
        gap = found[found.lastindex or 0]
        return "\n".join(_as_lines(text, gap))
    text = _WRAPPING.sub("", from_column(text))
    for line in _HEADING.finditer(text) if '"' in text else ():
        if heading := heading_in(line[0]):
            return text[: line.start()] + "\n".join(_rows(text[line.start() :], heading.gap))
    return text


def _rows(text: str, gap: str) -> Iterator[str]:
    """The lines, with a row that spans several joined on its first line and the rest blank."""
    lines, at = text.split("\n"), 0
    while at < len(lines):
        height = _height(lines[at : at + _TALLEST_ROW], gap) if lines[at].count('"') % 2 else 1
        yield _BREAK.join(lines[at : at + height])
        yield from [""] * (height - 1)
        at += height


def _height(lines: Sequence[str], gap: str) -> int:
    reader = csv.reader(lines, delimiter=gap, strict=True)
    try:
        next(reader)
    except csv.Error:  # a quote that is never closed
        return 1
    return reader.line_num


def _as_lines(text: str, gap: str) -> Iterator[str]:
    """A sheet's rows as ordinary lines. A heading and its events become cells between tabs."""
    names: list[str] = []
    heading = Heading([""], gap)
    for row in _rows(text, gap):
        whole = _cells(row, gap)
        first, *rest = cells = list(filter(None, whole)) or [""]
        key = folded(first[:200]).rstrip(": ")
        names = [folded(name[:200]) for name in rest[:20]] if key == "players" else names
        heading = Heading(whole, gap) if rest and is_heading(cells) else heading
        if not rest:
            yield from_cell(first.replace(_BREAK, "\n")).replace("\n", " ")
        elif ":" in first[:-1] or first.startswith("#"):
            yield f"{gap} ".join(cells).replace(_BREAK, " ")
        elif _NUMBER.fullmatch(first) or is_heading(cells) or _is_under(heading, whole, key):
            csv.writer(line := io.StringIO(), delimiter="\t").writerow(whole)
            yield line.getvalue().rstrip("\r\n")
        else:
            yield _keyed(first.rstrip(": "), rest, "" if key in names else key).replace(_BREAK, " ")


def _is_under(heading: Heading, cells: list[str], key: str) -> bool:
    """Whether a row's first filled cell, which folds to `key`, names who acts."""
    return key not in _KEYS and folded(by_heading(heading, cells)[0]).rstrip(": ") == key


def _keyed(label: str, cells: list[str], key: str) -> str:
    """A row such as `players,Anne,Bruno` or `hand,Anne,A 2 6` as a line with a colon."""
    if key in (*HAND_WORDS, *PILE_WORDS) and len(cells) > 1:
        return f"{label} {cells[0].rstrip(':')}: {' '.join(cells[1:])}"
    if key == "result":
        return f"{label}: " + _CLAUSE.sub(r"; \1", ", ".join(cells)).lstrip("; ")
    return f"{label}: {(', ' if key in SETUP_KEYS else ' ').join(cells)}"


def heading_in(row: str) -> Heading | None:
    """The row as a `Heading`, or `None` if it doesn't name the columns of the events."""
    cells = cells_of(row, None)
    return Heading(cells, _gap_in(row)) if is_heading(cells) else None


def cells_of(row: str, heading: Heading | None) -> list[str]:
    """The cells of a row among the events: just one if it is an ordinary line."""
    for gap in filter(None, [heading and heading.gap, _gap_in(row)]):
        cells = _cells(row.strip(" |"), gap)
        if len(cells) > 2 or gap == _gap_in(row):
            return cells if any(cells) else [row]
    return [row]


def _gap_in(row: str) -> str:
    return "\t" if "\t" in row else found[0] if (found := re.search("[;|,]", row)) else ""


def _cells(row: str, gap: str) -> list[str]:
    if len(row) > LONGEST_EVENT:
        return [row]
    return [cell.strip() for cell in next(csv.reader([row], delimiter=gap), [])]


def is_heading(cells: list[str]) -> bool:
    """Whether a row names the columns of the events."""
    names = set(map(folded, cells))
    return bool(names & _MOVES and names & _SEATS)


def by_heading(heading: Heading, cells: list[str]) -> tuple[str, str, str]:
    """A row's player, move and note. A move may spill into cells that have no heading."""
    names = list(map(folded, heading.names + [""] * (len(cells) - len(heading.names))))

    def under(words: set[str]) -> str:
        return " ".join(cell for name, cell in zip(names, cells, strict=False) if name in words)

    move = under(_MOVES | {""} if names[0] else _MOVES).replace(_BREAK, " ").strip()
    return under(_SEATS), move, under(_NOTES).replace(_BREAK, "\n")
