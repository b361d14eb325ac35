"""What a ruleset asks of chance, the engine's generator, and the check of a recorded answer."""

import os
import struct
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import mod
from typing import Self, cast

import attrs

from tablegame._model.events import Drawn
from tablegame._model.refusals import Refusal
from tablegame._words.wording import brief


@attrs.frozen
class Chance:
    """A question for chance. Build it with `shuffle` or `pick`; a `Drawn` event answers it.

    The name and the items are single words or integers, as they stand in a record.
    """

    name: str
    items: tuple[str | int, ...]
    picks: int | None = None

    def __attrs_post_init__(self) -> None:
        words = [self.name, *map(str, self.items)]
        if not self.items or " ".join(words).split() != words or "#" in "".join(words):
            raise ValueError("chance needs a name and items that are single words, without #")
        if self.picks is not None and self.picks < 0:
            raise ValueError("chance can't pick a negative number of times")

    @classmethod
    def shuffle(cls, name: str, items: Iterable[str | int]) -> Self:
        """Ask for all the items in a random order."""
        return cls(name, tuple(items))

    @classmethod
    def pick(cls, name: str, items: Iterable[str | int], times: int = 1) -> Self:
        """Ask for one of the items, `times` times over: a lot, a die, several dice."""
        return cast(Self, _checked_once(cast(type, cls), name, times, *items))


@lru_cache(maxsize=256, typed=True)
def _checked_once(kind: type, name: str, times: int, *items: str | int) -> object:
    """Cached, because a game asks for the same die at every roll."""
    return kind(name, items, times)


def draw(chance: Chance, seed: int | None, number: int) -> Drawn:
    """Answer the game's `number`-th question, from the seed or else the operating system.

    `random` is no use here: its shuffle may change between Python versions, and an opponent who
    has seen enough deals can predict it. The bias of taking 64 bits modulo a pack is below 2**-50.
    """
    items = list(chance.items)
    count = len(items) if chance.picks is None else chance.picks
    if seed is None:
        noise = os.urandom(8 * count)
    else:
        import hashlib  # it loads OpenSSL, which a game without a seed needn't wait for

        noise = hashlib.shake_256(f"tablegame/{seed:x}/{number}".encode()).digest(8 * count)
    rolls = struct.unpack(f"<{count}Q", noise)
    if chance.picks is not None:
        return Drawn(chance.name, tuple(items[roll % len(items)] for roll in rolls))
    last = count
    for other in map(mod, rolls[:0:-1], range(count, 1, -1)):
        last -= 1
        items[last], items[other] = items[other], items[last]
    return Drawn(chance.name, tuple(items))


def accept(chance: Chance, name: str, words: Sequence[str]) -> Drawn | Refusal:
    """Check a recorded answer: chance must have been able to give it."""

    def wrong(template: str, **facts: object) -> Refusal:
        return Refusal("bad_chance", template, {"name": chance.name, **facts})

    if name.lower() != chance.name.lower():
        return wrong("chance must decide {name!r} here, not {given}", given=brief(name))
    spellings = _spellings(*chance.items)
    try:
        values = tuple([spellings[word if word in spellings else word.lower()] for word in words])
    except KeyError as error:
        return wrong("{name} can't give {value:cards}", value=brief(error.args[0].upper()))
    if chance.picks is None:
        given, due = Counter(values), Counter(chance.items)
        if given.items() != due.items():
            few, many = list(due - given), list(given - due)
            lack = (
                "the {name} lacks {few:cards}" if few else "the {name} has too many of {many:cards}"
            )
            both = "the {name} lacks {few:cards} and has too many of {many:cards}"
            return wrong(both if few and many else lack, few=few, many=many)
    elif len(values) != chance.picks:
        problem = "{name} takes {due} {due:value|values}, not {given}"
        return wrong(problem, due=chance.picks, given=len(values))
    return Drawn(chance.name, values)


@lru_cache(maxsize=64, typed=True)
def _spellings(*items: str | int) -> dict[str, str | int]:
    exact = {str(item): item for item in items}
    return {word.lower(): item for word, item in exact.items()} | exact
