"""The `tablegame` command: its subcommands, and how errors become exit statuses."""

import atexit
import gc
import importlib
import io
import os
import sys
from contextlib import suppress
from typing import Any, NoReturn

import click

from tablegame._cli.terminal import complain
from tablegame._model.errors import SetupError, TablegameError, UsageError, for_a_programmer
from tablegame._words.wording import unknown

_COMMANDS = {
    "advise": "advise.advise_on_a_position",
    "analyse": "analyse.analyse_game",
    "compare": "compare.compare_tables",
    "convert": "records.convert",
    "export": "export.export",
    "list": "listing.list_plugins",
    "new-plugin": "scaffold.new_plugin",
    "play": "play.play",
    "replay": "records.replay",
    "rules": "rules.how_to_play",
    "schema": "schema.schema",
    "serve": "serve.serve",
    "simulate": "simulate.simulate_games",
    "standings": "standings.standings",
    "store": "store.store",
    "verify": "records.verify",
}


class _Commands(click.Group):
    """Imports only the command that is asked for, so that each starts sooner."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(unknown("command", cmd_name, self.list_commands(ctx)))
        name, function = _COMMANDS[cmd_name].split(".")
        module = importlib.import_module(f"tablegame._cli.{name}")
        command: click.Command = getattr(module, function)
        return command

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
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="tablegame")
def commands() -> None:
    """Play, simulate and replay card and board games."""


def main() -> None:
    """Run the command line. A character that the console can't show is printed as an escape."""
    # Games make few cycles. By default, the search for them takes a quarter of a short command.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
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
