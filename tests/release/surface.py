"""All that the manual shows, and so a program or a plugin may rely on, one promise to a line.

Run this file from the project's root to write `surface.txt` again. A line that goes is a break.
"""

import importlib
import inspect
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import attrs
import click
import pluggy

import tablegame
from tablegame._cli.main import commands
from tablegame._plugins import hookspecs

ROOT = Path(__file__).parents[2]
PROMISES = Path(__file__).with_name("surface.txt")
ENGINE = [
    "tablegame",
    "tablegame.cards",
    "tablegame.dealing",
    "tablegame.svg",
    "tablegame.testing",
    "tablegame.pettingzoo",
    "tablegame.web",
]
MADE_BY_THE_ENGINE = {"Game", "Store", "Setup", "Decision", "Environment", "LawBroken", "State"}
MADE_BY_THE_ENGINE |= {"Change", "Look", "Snapshot", "Summary", "Table", "Verdict"}
INTERNAL = {
    "tablegame_rami": {"settings", "fixed", "hands", "notes", "untold"},
    "tablegame_keezen": {"settings", "entered", "last", "last_seen", "endings", "placing"},
}
SOURCES = {
    "engine": ["src/tablegame/_core"],
    "rami": ["plugins/tablegame_rami*"],
    "keezen": ["plugins/tablegame_keezen*"],
}
BUNDLED = {
    p.name: p.module for p in distribution("tablegame").entry_points.select(group="tablegame")
}


@cache
def words_in_the_manual():
    """Each word of code in the manual's pages, and in its examples."""
    pages = "".join(p.read_text("utf-8") for p in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    code = re.findall(r"(?s)```.*?```|`[^`]+`", pages)
    code += [path.read_text("utf-8") for path in ROOT.glob("docs/examples/**/*.py")]
    return set(re.findall(r"\w+", " ".join(code)))


def bundled_plugins():
    return [plugin for plugin in tablegame.installed() if plugin.name in BUNDLED]


def signature(label, function):
    """A line for each parameter, so that an optional one can be added. A required one can't."""
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    required = [p for p in parameters if p.default is p.empty]
    yield f"{label} requires ({', '.join(p.name for p in required)})"
    for place, p in enumerate(parameters):
        where = p.kind.description + ("" if p.kind is p.KEYWORD_ONLY else f" {place}")
        plain = p.default is None or type(p.default) in (bool, int, str, tuple)
        if p.name in words_in_the_manual():
            yield f"{label} takes {p.name}{f'={p.default!r}' if plain else ''}, {where}"


def members(label, cls):
    """Those that our own classes define, with each one's object if it has one."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("tablegame")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    internal = INTERNAL.get(cls.__module__.split(".")[0], ()) if cls.__name__ == "State" else ()
    for name in sorted(names.difference(internal)):
        if not name.startswith("_") and name != "replace":
            yield f"{label}.{name}", getattr(cls, name, None)


def public_objects():
    for module in map(importlib.import_module, [*ENGINE, "tablegame_rami", "tablegame_keezen"]):
        for name in module.__all__:
            yield (label := f"{module.__name__}.{name}"), (value := getattr(module, name))
            if inspect.isclass(value):
                yield from members(label, value)
    for name in ("by_seat", "length", "failures"):
        kind = attrs.fields_dict(tablegame.Report)[name].type
        yield from members(f"tablegame.Report.{name}", getattr(kind, "__args__", [kind])[0])
    yield "tablegame.State.replace", tablegame.State.replace


def hooks():
    marks = pluggy.PluginManager("tablegame")
    modules = {p.name: p.hooks for p in bundled_plugins() if getattr(p, "hooks", None)}
    for owner, module in {"engine": hookspecs, **modules}.items():
        for name, function in vars(module).items():
            if not name.startswith("_") and (options := marks.parse_hookspec_opts(module, name)):
                yield owner, name, function, options["firstresult"]


def is_called_by_users(value):
    if inspect.isclass(value):
        return attrs.has(value) and value.__name__ not in MADE_BY_THE_ENGINE
    return callable(value) and inspect.isfunction(inspect.unwrap(value))


def codes_and_effects(*patterns):
    """The refusal codes and the effect types in some of the source, as it declares them."""
    source = "".join(
        path.read_text("utf-8") for p in patterns for path in ROOT.glob(f"{p}/**/*.py")
    )
    codes = re.findall(r'(?:Refusal|IllegalMove)\(\s*"(\w+)"', source)
    effects = re.findall(r"\w+", " ".join(re.findall(r"\btype: Literal\[(.*)\]", source)))
    return sorted(set(codes)), sorted(set(effects))


def all_commands(group=commands, prefix=""):
    context = click.Context(group)
    for name in group.list_commands(context):
        yield prefix + name, (command := group.get_command(context, name))
        if isinstance(command, click.Group):
            yield from all_commands(command, f"{name} ")


def surface():
    for owner, patterns in SOURCES.items():
        codes, effects = codes_and_effects(*patterns)
        yield from (f"{owner} refuses with {code}" for code in codes)
        yield from (f"{owner} tells the effect {effect}" for effect in effects)
    for label, value in public_objects():
        if label.rpartition(".")[2] not in words_in_the_manual():
            continue
        yield label
        if inspect.isclass(value):
            bases = [base.__name__ for base in value.__mro__[1:-1]]
            yield from (
                f"{label} is a {base}"
                for base in bases
                if base in (*tablegame.__all__, "ValueError")
            )
        if is_called_by_users(value):
            yield from signature(label, value)
    for owner, name, function, has_one_answer in hooks():
        answer = re.sub(
            r"(\w+\.)+(?=\w)", "", inspect.formatannotation(function.__annotations__["return"])
        )
        how = "one answer" if has_one_answer else "every answer"
        yield f"hook {owner}.{name} takes {how}: {answer}"
        yield from (
            f"hook {owner}.{name} gives {p}" for p in inspect.signature(function).parameters
        )
    for name, command in all_commands():
        for p in command.params:
            kind = (
                "argument" if isinstance(p, click.Argument) else "flag" if p.is_flag else "option"
            )
            dots = "..." if p.multiple else ""
            yield from (f"command {name} {kind} {opt}{dots}" for opt in p.opts)
    for plugin in bundled_plugins():
        game = tablegame.new(
            getattr(plugin, "extends", plugin.name),
            variants=[plugin.name] if hasattr(plugin, "extends") else [],
        )
        yield from (f"{plugin.name} option {key}={value!r}" for key, value in game.options.items())
        yield from (f"{plugin.name} view {key}" for key in game.view(0))
        yield from (f"{plugin.name} position {key}" for key in game.position())


if __name__ == "__main__":
    PROMISES.write_text("".join(f"{line}\n" for line in sorted(set(surface()))), "utf-8")
