"""The columns of exported rows. A name depends only on its own effect, and never on other games."""

import re
from collections.abc import Iterator

from tablegame._data.plain import Data

COLUMNS = (
    *("game", "ruleset", "version", "seat", "player", "type", "move"),
    *("game_name", "variants", "date", "written_date", "team", "won"),
)

# The keys that mean the same in every effect. N is a seat, or a place in a list.
_CARDS = "card cards cards_N gave took got got_N hand hand_N hands_N discard meld"
_TEXTS = f"{_CARDS} text reason pile from to square path lines_N_N_reason lines_N_N_text"
_NUMBERS = """
    count stock_size number colour place from_index to_index round deal deals dealer ended_by
    points points_N bonus cost reached total totals_N new_totals_N lines_N_N_points
    winners_N forfeit_N rank score
"""
SHARED: dict[str, type] = {
    **dict.fromkeys(_TEXTS.split(), str),
    **dict.fromkeys(_NUMBERS.split(), int),
    **dict.fromkeys(["match_over", "under", "void"], bool),
}
_CARD_KEYS = frozenset(_CARDS.split())
_SUFFIXES = {int: "", str: "_text", bool: "_flag", float: "_decimal"}
_PLACE = re.compile(r"(?<=_)\d+(?=_|$)")


def columns_of(effect_type: str, values: Data) -> Data:
    """An effect's values by column. Any but a shared key is named for its effect and its type."""
    return {
        key if SHARED.get(_pattern(key)) is type(value) else _own(effect_type, key, value): value
        for key, value in _flat(values)
    }


def _own(effect_type: str, key: str, value: object) -> str:
    return f"{effect_type}.{key}{_SUFFIXES[type(value)]}"


def _pattern(key: str) -> str:
    return _PLACE.sub("N", key)


def _flat(values: Data) -> Iterator[tuple[str, object]]:
    """Cards and lists of words become one text, and any other list a column for each place."""
    for key, value in values.items():
        items = value if isinstance(value, list) else [value]
        kinds = {str, int} if _pattern(key) in _CARD_KEYS else {str}
        if all(type(item) in kinds for item in items):
            yield from [(key, " ".join(map(str, items)))] if items else []
        elif isinstance(value, list | dict):
            parts = value.items() if isinstance(value, dict) else enumerate(value)
            yield from _flat({f"{key}_{part}": item for part, item in parts})
        elif value is not None:
            yield key, value
