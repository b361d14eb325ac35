"""CSV in which users' text stays text."""

import csv
import io
import sys
from collections.abc import Iterable, Sequence

from tablegame._words.wording import printable, tidy


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[object]], *, excel: bool) -> None:
    """Print a table in UTF-8, whatever the locale.

    With `excel` it is as Excel wants it in France and the Netherlands: with a byte order mark,
    semicolons and decimal commas.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    if excel:
        sys.stdout.write("\ufeff")
    delimiter, line_end = (";", "\r\n") if excel else (",", "\n")
    writer = csv.writer(sys.stdout, delimiter=delimiter, lineterminator=line_end)
    writer.writerow(map(_as_text, columns))
    writer.writerows([_cell(value, excel) for value in row] for row in rows)


def _cell(value: object, excel: bool) -> object:
    if isinstance(value, float) and excel:
        return str(value).replace(".", ",")
    if isinstance(value, bool):
        return str(value).lower()
    return _as_text(value) if isinstance(value, str) else value


def _as_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    is_a_formula = tidy(text.lstrip()[:1000]).startswith(("=", "+", "-", "@"))
    return printable(f"'{text}" if is_a_formula else text)
