"""Plugins made on the spot."""

from types import SimpleNamespace

import attrs
import pluggy

import pig
import tablegame


def variant(name="house", extends="rami", *, hooks=(), **declared):
    functions = {hook.__name__: hook for hook in hooks}
    return SimpleNamespace(plugin=tablegame.Variant(name, extends=extends, **declared), **functions)


def altered_pig(*hooks, without=(), **declared):
    """It is named `hog`, since the examples may be installed."""
    marks = pluggy.PluginManager("tablegame")
    names = [name for name in vars(pig) if marks.parse_hookimpl_opts(pig, name) is not None]
    members = {name: getattr(pig, name) for name in names if name not in without}
    members |= {hook.__name__: hook for hook in hooks}
    return SimpleNamespace(plugin=attrs.evolve(pig.plugin, name="hog", **declared), **members)


def new_with(*variants, name="rami", also=(), **table):
    names = [*(one.plugin.name for one in variants), *also]
    return tablegame.new(name, variants=names, plugins=variants, **{"seed": 1} | table)
