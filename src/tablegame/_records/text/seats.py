"""Which seat a text record means by a name or a number."""

import re
from collections.abc import Sequence

from tablegame._data.typed import Word
from tablegame._model.errors import RecordError
from tablegame._records.text.syntax import read_names, read_text
from tablegame._words.wording import brief, folded, printable, unaccented, unknown

_SEAT_NUMBER = re.compile(r"(?:seat ?)?([0-9]{1,3})")


class Seats:
    """A bare number is always a seat's number. Names match whatever their case or Unicode form."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._by_name: dict[str, list[int]] = {}
        self._known: dict[str, int] = {}
        for seat, name in enumerate(names):
            self._by_name.setdefault(folded(name), []).append(seat)

    def is_name(self, text: str | None) -> bool:
        """Whether a player has this name."""
        return text is not None and folded(text) in self._by_name

    def is_seat(self, text: str) -> bool:
        """Whether this is a player's name, or looks like a seat's number."""
        return self.is_name(text) or _SEAT_NUMBER.fullmatch(folded(text)) is not None

    def is_initial(self, text: str) -> bool:
        """Whether this may be short for a player's name."""
        return bool(self._begun(folded(text)))

    def one(self, label: str) -> int:
        """The seat that a label means, such as the text before a move's colon."""
        if label not in self._known:
            quoted = label[:1] in ('"', "“")
            self._known[label] = self._seat(read_text(label) if quoted else Word(label))
        return self._known[label]

    def several(self, value: str) -> list[int]:
        """The seats in a list, where `Martin, Anne` is one name if a player has it."""
        names: list[str] = []
        for name in read_names(value):
            whole = f"{names[-1]}, {name}" if names and not name.isdigit() else None
            if whole and self.is_name(whole) and isinstance(name, Word):
                names[-1] = whole
            else:
                names.append(name)
        return list(map(self._seat, names))

    def _begun(self, key: str) -> list[int]:
        """The seats for whose name this is short."""
        letters = key.replace(".", "").replace(" ", "")
        names = map(folded, self.names) if letters.isalpha() else ()
        return [seat for seat, name in enumerate(names) if letters in _short_for(name)]

    def _seat(self, name: str) -> int:
        names, key = self.names, folded(name)
        number = _SEAT_NUMBER.fullmatch(key) if isinstance(name, Word) else None
        if number and (key.isdigit() or key not in self._by_name):
            if int(number[1]) >= len(names):
                raise RecordError(f"the seats are numbered 0 to {len(names) - 1}")
            return int(number[1])
        if (seats := self._by_name.get(key)) is None and len(alike := self._begun(key)) > 1:
            could = printable(" or ".join(names[seat] for seat in alike))
            raise RecordError(f"{brief(name)} could be {could}; give more of the name")
        if not (seats := seats or self._begun(key)):
            raise RecordError(unknown("player", name, names))
        exact = [seat for seat in seats if names[seat] == name]
        if len(exact or seats) > 1:
            raise RecordError(f"{brief(name)} is the name of several seats; give the seat's number")
        return (exact or seats)[0]


def _short_for(name: str) -> list[str]:
    """Its first letter or two, its initials, its first word, and all of it without accents."""
    words = re.findall(r"\w+", name)
    whole = unaccented("".join(words).lower())
    return [name[:1], name[:2], "".join(word[0] for word in words), *words[:1], whole]
