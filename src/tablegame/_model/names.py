"""Players' names. At a table they all differ, or standings couldn't tell two players apart."""

from collections.abc import Iterable

from tablegame._model.errors import Declined, SetupError
from tablegame._words.messages import Phrase
from tablegame._words.wording import brief, folded, is_text

_LONGEST = 200


def default_names(count: int) -> tuple[str, ...]:
    """The names of players who gave none."""
    return tuple([f"Seat {seat}" for seat in range(count)])


def check_name(name: object) -> None:
    """Refuse what can't be a player's name."""
    if not isinstance(name, str) or not name.strip():
        plainly = Phrase("a name can't be blank")
    elif len(name) > _LONGEST:
        plainly = Phrase("a name has at most {most} characters")
    elif not is_text(name, _LONGEST):
        plainly = Phrase("that name has a character that can't be written")
    else:
        return
    problem = Phrase("a name is 1 to {most} characters, not {name}")
    raise SetupError(problem, for_players=plainly, most=_LONGEST, name=brief(name))


def check_unique(name: str, others: Iterable[str]) -> None:
    """Refuse a name that another player has, in any spelling."""
    if folded(name) in map(folded, others):
        raise Declined("name_taken", Phrase("two players are called {name}"), name=name)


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
