"""The `tablegame` command: its subcommands, and how errors become exit statuses."""

import io
import os
import sys
from contextlib import suppress
from typing import Any, NoReturn

import click

from tablegame._cli import (
    advise,
    analyse,
    compare,
    export,
    listing,
    play,
    records,
    rules,
    scaffold,
    schema,
    serve,
    simulate,
    standings,
    store,
)
from tablegame._cli.terminal import complain
from tablegame._model.errors import SetupError, TablegameError, UsageError, for_a_programmer
from tablegame._words.wording import unknown


class _Commands(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands and not ctx.resilient_parsing:
            ctx.fail(unknown("command", cmd_name, self.list_commands(ctx)))
        return self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TablegameError as error:
            language = ctx.meta.get("language")
            problem = for_a_programmer(error, language) if isinstance(error, SetupError) else error
            complain(f"Error: {problem}")
            ctx.exit(2 if isinstance(error, SetupError | UsageError) else 1)


@click.group(
    cls=_Commands,
    commands=[
        listing.list_plugins,
        rules.how_to_play,
        simulate.simulate_games,
        compare.compare_tables,
        play.play,
        serve.serve,
        records.replay,
        analyse.analyse_game,
        advise.advise_on_a_position,
        records.verify,
        records.convert,
        standings.standings,
        export.export,
        store.store,
        schema.schema,
        scaffold.new_plugin,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="tablegame")
def commands() -> None:
    """Play, simulate and replay card and board games."""


def main() -> None:
    """Run the command line. A character that the console can't show is printed as an escape."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if (stream := getattr(sys, name)) is None:  # it was closed before the program began
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if mode == "r" else "backslashreplace")
    try:
        try:
            commands(prog_name="tablegame")
        finally:
            sys.stdout.flush()
    except OSError as error:
        _give_up(error)


def _give_up(error: OSError) -> NoReturn:
    """Report the error, unless it is a broken pipe, and exit.

    Both output streams are sent to the null device, or flushing them at exit would fail again.
    """
    if not isinstance(error, BrokenPipeError):
        doing = f"use {error.filename}" if error.filename else "write the output"
        with suppress(OSError):
            complain(f"Error: can't {doing}: {error.strerror or error}")
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(1)
