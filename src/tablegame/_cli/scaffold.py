"""`tablegame new-plugin`."""

import re
import shlex
import shutil
from importlib import resources
from pathlib import Path
from string import Template

import click

from tablegame._bots.players import BUILT_IN
from tablegame._cli import flags
from tablegame._cli.terminal import write
from tablegame._model.declarations import NAME, Ruleset
from tablegame._model.errors import TablegameError, UsageError
from tablegame._plugins.discovery import PluginFinder
from tablegame._plugins.sources import load_file
from tablegame._studies.simulate import simulate
from tablegame._words.wording import brief


@click.command("new-plugin")
@click.argument("folder", metavar="NAME", type=click.Path(path_type=Path))
@click.option("--extends", metavar="GAME", help="Write a variant of this game, not a new game.")
@click.option("--no-cards", is_flag=True, help="Write a game of another kind than a card game.")
@flags.plugins
def new_plugin(
    folder: Path, extends: str | None, no_cards: bool, plugins: tuple[object, ...]
) -> None:
    """Start a plugin project. It goes into the new folder NAME, working and tested."""
    name, finder = folder.name, PluginFinder(plugins)
    if not re.fullmatch(NAME, name) or len(name) > 50:
        raise UsageError(
            f"a plugin's name is short and in lower case, as in my-rule: {brief(name)}"
        )
    if name in BUILT_IN or name in finder or name.replace("_", "-") in finder:
        raise UsageError(f"the name {name!r} is already taken by an installed plugin")
    if extends is not None:
        finder.find(extends, Ruleset)
    if extends and no_cards:
        raise UsageError("--no-cards starts a new game, so it can't go with --extends")
    module = f"tablegame_{name.replace('-', '_')}"
    kind = "variant" if extends else "game" if no_cards else "cards"
    table = f"{extends} --variant {name}" if extends else name
    words = {"name": name, "module": module, "game": extends or name, "table": table}
    templates = resources.files(__package__) / "templates"
    contents = {
        "pyproject.toml": "pyproject",
        "README.md": "readme",
        f"src/{module}/__init__.py": kind,
        f"src/{module}/locale/fr.po": f"{kind}_fr",
        f"tests/test_{module}.py": f"{kind}_tests",
        **({"tests/conftest.py": "conftest"} if extends else {}),
    }
    try:
        folder.mkdir(parents=True)
    except FileExistsError:
        raise UsageError(f"{folder} already exists, and is left as it is") from None
    except OSError as error:
        raise TablegameError(f"can't make {folder}: {error.strerror}") from error
    try:
        for path, template in contents.items():
            text = (templates / f"{template}.txt").read_text("utf-8")
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(Template(text).substitute(words), "utf-8")
        (folder / "src" / module / "py.typed").touch()
        _keep_records(folder, module, name, extends, plugins)
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise TablegameError(f"can't write {folder}: {error.strerror}") from error
    write(f"Wrote {folder}. Next:\n  cd {shlex.quote(str(folder))}\n  pip install -e '.[test]'")
    write(f"  pytest\n  tablegame simulate {table}")


def _keep_records(
    folder: Path, module: str, name: str, extends: str | None, plugins: tuple[object, ...]
) -> None:
    """Play the games that the project's tests replay."""
    package = folder / "src" / module
    simulate(
        extends or name,
        variants=[name] if extends else [],
        games=3,
        seed=1,
        out=folder / "tests" / "records" / "version-1",
        plugins=[*plugins, load_file(str(package))],
    )
    shutil.rmtree(package / "__pycache__", ignore_errors=True)
