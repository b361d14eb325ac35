"""The manual's examples run, its links lead somewhere, and its reference leaves nothing out."""

import doctest
import importlib
import os
import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

import tablegame
from playing import ROOT, played
from release.surface import SOURCES, all_commands, codes_and_effects, hooks
from tablegame.testing import check_plugin

PAGES = {page.name: page for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
GAMES = ("rami", "keezen")
SLOW_PAGES = ("replaying.md", "simulation.md", "variants.md")
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE | doctest.IGNORE_EXCEPTION_DETAIL

# The manual's `pip install` goes to a folder of the test's own, and fetches nothing.
SHELL = """
tablegame() { "$PYTHON" -m tablegame "$@"; }
pytest() { "$PYTHON" -m pytest "$@"; }
pip() {
    project=${@: -1}
    "$PYTHON" -m pip install -q --no-deps --no-index --no-build-isolation --target site \
        --root-user-action ignore --disable-pip-version-check "${project%[*}"
}
"""


def text_of(name):
    return PAGES[name].read_text("utf-8")


def output_of(command):
    env = os.environ | {"PYTHON": sys.executable, "PYTHONPATH": "site", "PYTHONUTF8": "1"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run(["bash", "-c", SHELL + command], env=env, **streams).stdout


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.slow if name in SLOW_PAGES else ())
        for name in PAGES
        if re.search("```(pycon|console)", text_of(name))
    ],
)
def test_the_examples_run(name, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    names = {}
    for kind, path, body in BLOCK.findall(text_of(name)):
        if path:
            Path(path).write_text(body, "utf-8")
            importlib.invalidate_caches()
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(body, names, name, None, 0)
            assert (
                not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            )
            names = example.globs
        elif kind == "console":
            for command, expected in re.findall(
                r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE
            ):
                found = output_of(command)
                assert doctest.OutputChecker().check_output(expected, found, FLAGS), found


@pytest.mark.parametrize("name", PAGES)
def test_the_links_lead_somewhere(name):
    for path, anchor in re.findall(r'(?:\]\(|src=")([\w./-]+)(?:#([\w-]+))?[)"]', text_of(name)):
        target = (PAGES[name].parent / path).read_text("utf-8", "replace")
        headings = [
            line.lower().replace(" ", "-")
            for line in re.findall(r"(?m)^#+ (.*)", target.replace("'", ""))
        ]
        assert not anchor or anchor in headings


def test_every_hook_is_described_with_its_arguments():
    for owner, name, function, _ in hooks():
        pages = (
            ["hooks", "showing", "games", "other-games"]
            if owner == "engine"
            else [f"changing-{owner}"]
        )
        arguments = ", ".join(key for key in function.__annotations__ if key != "return")
        assert f"`{name}({arguments})`" in "".join(text_of(f"{page}.md") for page in pages)


def test_every_public_name_and_flag_is_described():
    members = [name for name in dir(tablegame.Game) if not name.startswith("_")]
    for name in [*tablegame.__all__, *members]:
        assert re.search(rf"[`.]{name}[`(]", text_of("python.md")), name
    for _, command in all_commands():
        for flag in (opt for p in command.params for opt in p.opts if opt.startswith("--")):
            assert f"`{flag}" in text_of("command-line.md")


@pytest.mark.parametrize(("name", "owner"), [("python", "engine"), *zip(GAMES, GAMES, strict=True)])
def test_every_refusal_and_effect_is_described(name, owner):
    codes, effects = codes_and_effects(*SOURCES[owner])
    assert len(codes) > 5
    text = text_of(f"{name}.md") + "`bad_notation`"
    assert [word for word in codes + effects if f"`{word}`" not in text] == []


def recipes(page):
    heading, *blocks = (body for _, _, body in BLOCK.findall(text_of(f"{page}.md")))
    return [heading + block for block in blocks]


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(code, id=f"{page}-{re.search(r'(?m)^def (.*?)[(]', code)[1]}")
        for page in ("recipes", "changing-rami", "changing-keezen")
        for code in recipes(page)
    ],
)
@pytest.mark.parametrize("check", ["change", pytest.param("laws", marks=pytest.mark.slow)])
def test_a_recipe_changes_the_game_and_keeps_the_laws(code, check):
    exec(code, vars(rule := ModuleType("my_rule")))
    name = rule.plugin.extends
    table = {"players": 3, "options": {"limit": 80}} if name == "rami" else {"players": 4}
    if check == "laws":
        check_plugin(rule, games=1, together_with=[], **table)
    assert any(
        played(name, 600, seed, **table).feed(0)
        != played(name, 600, seed, variants=["my-rule"], plugins=[rule], **table).feed(0)
        for seed in range(20)
    )


@pytest.mark.parametrize("game", GAMES)
def test_each_of_a_games_hooks_has_a_recipe(game):
    offered = {name for owner, name, *_ in hooks() if game in owner}
    assert len(offered) > 10
    assert offered <= set(re.findall(r"(?m)^def (\w+)", "".join(recipes(f"changing-{game}"))))
