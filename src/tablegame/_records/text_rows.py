"""A record that was kept in a spreadsheet, with a line's parts in the cells of a row."""

import csv
import re

from tablegame._model.wording import folded
from tablegame._records.text_syntax import LONGEST_EVENT, SETUP_KEYS

_SHEET = re.compile(
    r'(?im)^"?game(?:"?(\t)|:?"?([;,])|:[^\t;,\n]*+([;,])[;,]*+$|:[^"\n]*+"([\t;,]))'
)
_GAME_LINE = re.compile(r"(?im)^[^\w\n]*+game[^\w:\n]*+:")
_NUMBER = re.compile(r"[0-9]++[.)]?")
_NOTES = {"note", "notes", "comment", "comments", "remarque", "commentaire", "opmerking"}
_MOVES = {"move", "moves", "action", "play", "coup", "zet", "actie"}
_SEATS = {"player", "seat", "who", "name", "joueur", "qui", "nom", "speler", "wie", "naam"}


def from_sheet(text: str) -> str:
    """A text whose header is in cells too, with each of its rows as an ordinary line."""
    if (found := _SHEET.search(text)) is None:
        return text
    gap = found[found.lastindex or 0]
    if ":" not in found[0] and _GAME_LINE.search(text):  # so that was a title
        return text
    return "\n".join([_as_line(row, gap) for row in text.split("\n")])


def _as_line(row: str, gap: str) -> str:
    first, *rest = cells = list(filter(None, _cells(row, gap))) or [""]
    if not rest or ":" in first[:-1] or first.startswith("#"):
        return f"{gap} ".join(cells)
    if _NUMBER.fullmatch(first) or is_heading(cells):
        return "\t".join(_cells(row, gap))
    key = first.rstrip(": ")
    return f"{key}: {(', ' if folded(key) in SETUP_KEYS else ' ').join(rest)}"


def cells_of(row: str) -> list[str]:
    """The cells of a row among the events: just one if it is an ordinary line."""
    gap = re.search(r"\t|[;|,]", row)
    cells = _cells(row.strip(" |"), "\t" if "\t" in row else gap[0]) if gap else [row]
    return cells if any(cells) else [row]


def _cells(row: str, gap: str) -> list[str]:
    if len(row) > LONGEST_EVENT:
        return [row]
    return [cell.strip() for cell in next(csv.reader([row], delimiter=gap), [])]


def is_heading(cells: list[str]) -> bool:
    """Whether a row names the columns of the events."""
    names = set(map(folded, cells))
    return bool(names & _MOVES and names & _SEATS)


def by_heading(heading: list[str], cells: list[str]) -> tuple[str, str, str]:
    """A row's player, move and note. A move may spill into cells that have no heading."""
    names = list(map(folded, heading + [""] * (len(cells) - len(heading))))

    def under(words: set[str]) -> str:
        return " ".join(cell for name, cell in zip(names, cells, strict=False) if name in words)

    return under(_SEATS), under(_MOVES | {""} if names[0] else _MOVES).strip(), under(_NOTES)
