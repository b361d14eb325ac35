"""Printing to the terminal, with any control codes in users' text made harmless."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tablegame._words.wording import printable

_RED_CARD = re.compile(r"\b(?:10|[2-9AJQKVDRBH])(?:[DH]\b|[♦♥])")
_MOVER = re.compile(r"^> .*", re.MULTILINE)


def console(*, stderr: bool = False) -> Console:
    """A console with no styles under `NO_COLOR`, and in a pipe no line width either."""
    stream = sys.stderr if stderr else sys.stdout
    return Console(
        stderr=stderr,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        width=None if stream.isatty() else 10_000,
        highlight=False,
    )


def write(text: str = "", style: str = "") -> None:
    """Print lines."""
    console().print(Text(_safe(text), style), soft_wrap=True)


def complain(text: str) -> None:
    """Print lines on standard error."""
    console(stderr=True).print(Text(_safe(text)), soft_wrap=True)


def write_game(picture: str, *, bold: str = "") -> None:
    """Print a game's table or moves, with red cards in red.

    The line of the seat to move is bold, and so is the text given as `bold`.
    """
    text = Text(_safe(picture))
    text.highlight_regex(_MOVER, "bold")
    text.highlight_regex(re.escape(bold), "bold")
    text.highlight_regex(_RED_CARD, "red")
    console().print(text, soft_wrap=True)


def write_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table. A heading that starts with `>` aligns its column to the right."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in headings:
        justify_right = heading.startswith(">")
        table.add_column(
            heading.lstrip(">"), justify="right" if justify_right else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    console().print(table)


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, if that is a terminal. Yields `update(done, total)`."""
    from rich.progress import MofNCompleteColumn, Progress, TextColumn  # most commands have no bar

    bar = Progress(
        TextColumn("{task.description}", markup=False),
        *Progress.get_default_columns()[1:],
        MofNCompleteColumn(),
        console=console(stderr=True),
        transient=True,
        auto_refresh=False,  # a thread that draws would be unsafe to fork
        disable=not sys.stderr.isatty(),
    )
    task = bar.add_task(printable(doing), total=None)

    def update(done: int, total: int) -> None:
        has_moved = 200 * done // total != 200 * int(bar.tasks[0].completed) // total
        bar.update(task, completed=done, total=total, refresh=has_moved)

    with nullcontext() if bar.disable else bar:
        yield update


def clear_screen() -> None:
    """Clear a terminal, and what has scrolled out of it."""
    if not sys.stdout.isatty():
        return
    if sys.platform == "win32":  # a Windows console may print an escape code literally
        sys.stdout.flush()
        os.system("cls")
    else:
        print(end="\n" * 100 if console().is_dumb_terminal else "\x1b[H\x1b[2J\x1b[3J")


def write_json(data: object) -> None:
    """Print JSON, in ASCII."""
    print(json.dumps(data, indent=2))


def _safe(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))
