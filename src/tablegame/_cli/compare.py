"""`tablegame compare`."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

import click

from tablegame._cli import flags
from tablegame._cli.cluster import executor_at
from tablegame._cli.terminal import progress_bar, write, write_json, write_table
from tablegame._data.typed import Word
from tablegame._records import files
from tablegame._studies.comparison.compare import GAMES, LEAST_GAMES, compare_each
from tablegame._studies.comparison.differences import TITLES, Comparison, Difference, figure
from tablegame._studies.comparison.page import write_page

_MOST_TABLES = 24


def _read_values(_: object, __: object, given: Sequence[str]) -> list[dict[str, Word]]:
    """The options of each set-up: every way to take one value of each option."""
    values: dict[str, dict[Word, None]] = {}
    for pair in given:
        name, listed = flags.split_pair(pair)
        values.setdefault(name, {}).update(dict.fromkeys(map(Word, flags.split_list(listed))))
    if (tables := prod(map(len, values.values()))) > _MOST_TABLES:
        raise click.BadParameter(
            f"these values make {tables} set-ups, and {_MOST_TABLES} is the most"
        )
    return [dict(zip(values, some, strict=True)) for some in product(*values.values())]


@click.command("compare")
@click.argument("game")
@flags.players
@flags.variants
@click.option(
    "--option",
    "options",
    metavar="K=V,V",
    multiple=True,
    callback=_read_values,
    help="May be repeated. Several values give a row each.",
)
@click.option("--against", metavar="V", multiple=True, help="A variant of the base set-up.")
@flags.options("--against-option", "base_options", "An option of the base set-up.")
@click.option("--games", type=click.IntRange(LEAST_GAMES), default=GAMES, show_default=True)
@flags.bot_games
@click.option("--html", metavar="OUT", help="Write a page with a chart.")
@flags.as_json
@flags.plugins
def compare_tables(
    game: str,
    variants: tuple[str, ...],
    options: list[dict[str, Word]],
    against: tuple[str, ...],
    base_options: dict[str, Word],
    scheduler: str | None,
    html: str | None,
    as_json: bool,
    **rest: Any,
) -> None:
    """Show what a house rule changes. Bots play the same deals with it and without."""
    if not (variants or options[0] or against or base_options):
        raise click.UsageError(
            "say what to compare with the plain game: a --variant or an --option"
        )
    tables = [{"variants": variants, "options": some} for some in options]
    base = {"variants": against, "options": base_options}
    with executor_at(scheduler) as executor, progress_bar(f"Playing {game}") as update:
        rest["progress"] = lambda done: update(done, rest["games"])
        found = compare_each(game, tables, base, executor=executor, **rest)
    values = {name: [*dict.fromkeys(some[name] for some in options)] for name in options[0]}
    changed = _named([game, *variants], {name: ",".join(some) for name, some in values.items()})
    title = f"{changed}, against {_named([game, *against], base_options)}"
    labels = [_named([], {k: v for k, v in some.items() if values[k][1:]}) for some in options]
    by_label = dict(zip(labels, found, strict=True))
    if as_json:
        each = [one.to_data() | {"options": some} for one, some in zip(found, options, strict=True)]
        write_json(each if len(each) > 1 else each[0])
    else:
        _write_findings(title, by_label)
    if html:
        files.write_file(html, write_page(title, by_label).encode())
        if not as_json:
            write(f"Wrote {html}")


def _named(names: Sequence[str], options: Mapping[str, str]) -> str:
    return " + ".join([*names, *(f"{name}={value}" for name, value in options.items())])


def _write_findings(title: str, comparisons: Mapping[str, Comparison]) -> None:
    first, are_several = next(iter(comparisons.values())), len(comparisons) > 1
    write(f"{title}: {first.games} deals, seed {first.seed}", "bold")
    rows = [
        [TITLES[name], *[label] * are_several, *_cells(name, one.rows[name])]
        for name in first.rows
        for label, one in comparisons.items()
    ]
    figures = [">Base", ">Changed", ">Difference", ">95% interval"]
    write_table(["Measure", *["With"] * are_several, *figures, "Finding"], rows)


def _cells(name: str, row: Difference) -> list[str]:
    means = ["" if one is None else figure(name, one) for one in (row.base, row.changed)]
    gain, low, high = (
        "" if one is None else figure(name, one, is_a_difference=True)
        for one in (row.difference, row.low, row.high)
    )
    return [*means, gain, low and f"{low} to {high}", row.sentence]
