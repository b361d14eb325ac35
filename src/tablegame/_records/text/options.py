"""The options in a text record's history digest: those that weren't at their defaults when saved.

A plugin may since have renamed an option, or given it another default. So the names come from the
record, and so does each default that may change. Release 1.2 and earlier wrote no defaults.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, islice
from typing import Any

from tablegame._core.log import Opening
from tablegame._data.plain import Data, to_plain
from tablegame._data.typed import InvalidData, from_plain
from tablegame._model.options import Option
from tablegame._plugins.discovery import is_bundled

_MOST_GUESSES = 256


def unstable_defaults(opening: Opening) -> Data:
    """The defaults that a record must give, because a plugin's next release may change them."""
    return {f"{one.plugin}.{one.name}": one.default for one in _unstable(opening)}


def saved_options(opening: Opening, written: Data, defaults: Data) -> Iterator[Data]:
    """Which options may have been in a record's digest, the likeliest choice first.

    `written` and `defaults` are the record's own lines. A default that may have changed, and that
    the record doesn't give, is tried both ways.
    """
    values, changed, unsure, unstable = {}, set(), [], _unstable(opening)
    for option, value in opening.rules.option_values():
        names = [n for n in (option.name, *option.old_names) if _given(option, n, written)]
        key = f"{option.plugin}.{[*names, option.name][0]}"
        values[key] = value
        if given := _given(option, key.partition(".")[2], defaults):
            is_default = _is_same(option, given[0], value)
        else:
            is_default = value == option.default
            unsure += [key] if names and option in unstable else []
        changed |= set() if is_default else {key}
    guesses = chain.from_iterable(combinations(unsure, n) for n in range(len(unsure) + 1))
    for flipped in islice(guesses, _MOST_GUESSES):
        yield {key: values[key] for key in changed.symmetric_difference(flipped)}


def _unstable(opening: Opening) -> list[Option]:
    rules = opening.rules
    others = [plugin.name for plugin in rules.plugins if not is_bundled(plugin.name)]
    overridden = {name for one in rules.variants if one.name in others for name in one.defaults}
    return [
        option
        for option, _ in rules.option_values()
        if option.plugin in others or (option.is_changed and option.name in overridden)
    ]


def _given(option: Option, name: str, line: Data) -> list[Any]:
    return [value for key, value in line.items() if option.is_called(key, name)]


def _is_same(option: Option, typed: object, value: object) -> bool:
    with suppress(InvalidData):  # an old default needn't be a valid value today
        return bool(to_plain(from_plain(typed, option.field.type or type(option.default))) == value)
    return False
