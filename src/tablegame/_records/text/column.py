"""A record in one column of a spreadsheet, with a whole line in each cell."""

import csv
import io
import re

from tablegame._model.errors import RecordError
from tablegame._records.text.syntax import write_data
from tablegame._words.wording import tidy

_QUOTED_CELL = re.compile(r'(?m)^[\t;,]*+"((?:[^"]++|"")*+)"[\t;, ]*+$')
_NEEDS_QUOTES = re.compile('[:,;\t"]')
_NOTE = re.compile(r"(?i)\s*+notes? ?:")
_FORMULA_SIGNS = ("=", "+", "-", "@")
_LONGEST_CELL = 32_767  # Excel's limit


def to_column(text: str) -> str:
    """A text as CSV or TSV.

    Every cell is quoted, so that no spreadsheet splits a line, whichever separator it expects.
    """
    writer = csv.writer(sheet := io.StringIO(), quoting=csv.QUOTE_ALL)
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        cell = f"'{line}" if _is_a_formula(line) else line
        if len(cell) > _LONGEST_CELL:
            raise RecordError(f"line {number} is too long for a cell: save to a .txt file")
        writer.writerow([cell] if cell else [])
    return sheet.getvalue()


def from_column(text: str) -> str:
    """A text without the quotes that a spreadsheet put round whole lines.

    A line such as `"8H",` proves no spreadsheet, since a position of several lines may have it.
    """
    if not any(_NEEDS_QUOTES.search(cell[1]) for cell in _QUOTED_CELL.finditer(text)):
        return text
    return _QUOTED_CELL.sub(_unquoted, text)


def _unquoted(cell: re.Match[str]) -> str:
    text = from_cell(cell[1].replace('""', '"'))
    return text + "\n" * (cell[1].count("\n") - text.count("\n"))  # later lines keep their numbers


def from_cell(cell: str) -> str:
    """The text of a cell that is alone in its row. A note of several lines becomes one line."""
    if "\n" in cell and (note := _NOTE.match(cell)):
        return f"note: {write_data(cell[note.end() :].strip())}"
    return cell[1:] if cell.startswith("'") and _is_a_formula(cell[1:]) else cell


def _is_a_formula(cell: str) -> bool:
    return tidy(cell.lstrip()[:10]).startswith(_FORMULA_SIGNS)
