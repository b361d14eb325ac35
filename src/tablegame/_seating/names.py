"""The names at one game. They all differ, or records and standings couldn't tell two apart."""

from collections.abc import Iterable, Sequence

from tablegame._opening import default_names
from tablegame._seating.refusals import NameTaken
from tablegame._seating.state import Seating
from tablegame._words.messages import Phrase
from tablegame._words.wording import folded


def other_names(names: Sequence[str], table: Seating | None, seat: int) -> list[str]:
    """The names at the other seats. An open seat's name only holds its place, and is left out."""
    taken = [s for s in range(len(names)) if table is None or not table.places[s].is_open]
    return [names[other] for other in taken if other != seat]


def check_unique(name: str, others: Iterable[str]) -> None:
    """Refuse a name that another player has, in any spelling."""
    if folded(name) in map(folded, others):
        raise NameTaken(Phrase("two players are called {name}"), name=name)


def bot_name(seat: int, others: Iterable[str]) -> str:
    """A bot is named for its seat."""
    return made_unique(f"Bot {seat}", others)


def nobodys_name(seat: int, others: Iterable[str]) -> str:
    """The name of a seat whose person is gone."""
    return made_unique(default_names(seat + 1)[seat], others)


def made_unique(name: str, others: Iterable[str]) -> str:
    """The name, with apostrophes added until nobody else has it."""
    taken = set(map(folded, others))
    while folded(name) in taken:
        name += "'"
    return name
