"""What a decision costs under each house rule, as a multiple of the plain game's.

The rules are the bundled ones, the examples, the README's, and with `--manual` each block of the
pages on changing a game.
"""

import argparse
import importlib
import re
import statistics
import sys
from functools import partial
from pathlib import Path
from types import ModuleType

from ratios import compare
from work import playout, seeds, timed

import tablegame

ROOT = Path(__file__).resolve().parents[2]
MOST = 7


def blocks(page):
    return re.findall(r"```python[^\n]*\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def module_of(code):
    module = ModuleType("house_rule")
    exec(code, vars(module))
    return module


def house_rules(with_manual):
    """Each rule's label, declaration, and the plugins that it needs passed."""
    for declared in tablegame.installed():
        if isinstance(declared, tablegame.Variant):
            yield declared.name, declared, []
    sys.path.append(str(ROOT / "docs/examples"))
    paths = sorted((ROOT / "docs/examples").glob("*.py"))
    modules = [importlib.import_module(path.stem) for path in paths]
    modules.append(module_of(blocks("README.md")[0]))
    examples = {module.plugin.name: module for module in modules if hasattr(module, "plugin")}
    for name, module in examples.items():
        if isinstance(declared := module.plugin, tablegame.Variant):
            its_game = [examples[declared.extends]] if declared.extends in examples else []
            yield name, declared, [module, *its_game]
    for name in ("recipes", "changing-rami", "changing-keezen") if with_manual else ():
        heading, *rules = blocks(f"docs/{name}.md")
        for rule in rules:
            module = module_of(heading + rule)
            yield re.search(r"# (.{,30})", rule)[1], module.plugin, [module]


def at_random(name, **table):
    return playout(name, **table)[1]


def by_greedy(name, **table):
    return tablegame.simulate(name, games=1, bots=["greedy"], seed=next(seeds), **table).length.mean


def main(arguments):
    ratios = []
    for label, declared, plugins in house_rules(arguments.manual):
        if arguments.names and not any(name in label for name in arguments.names):
            continue
        for bot, work in (("random", at_random), ("greedy", by_greedy)):
            plain = partial(work, declared.extends, plugins=plugins)
            varied = partial(plain, variants=[declared.name])
            sides = (partial(timed, side, arguments.seconds) for side in (varied, plain))
            ratios.append(compare(f"{label}, {bot}", *sides, arguments.turns, MOST, most=True))
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}, highest {max(ratios):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the rules with one of these in their label")
    parser.add_argument("--manual", action="store_true")
    parser.add_argument("--seconds", type=float, default=0.25, help="for each turn")
    parser.add_argument("--turns", type=int, default=7)
    main(parser.parse_args())
