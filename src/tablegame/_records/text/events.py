"""Reading what a text record says besides moves: chance, take-backs, and cards that were seen."""

import re
from collections.abc import Sequence
from functools import partial

from tablegame import cards
from tablegame._core.admission import admit
from tablegame._core.log import Opening
from tablegame._core.moment import Moment
from tablegame._model.errors import RecordError
from tablegame._model.events import Drawn, Event, TakenBack
from tablegame._model.refusals import IllegalMove, with_catalogues
from tablegame._records.deals.entries import Decided, Faces, Seen
from tablegame._records.text.header import NEEDS_LANGUAGE, seems_foreign
from tablegame._records.text.seats import Seats
from tablegame._records.text.syntax import SEEN_KEYS, read_words
from tablegame._words.courts import UNKNOWN
from tablegame._words.foreign import in_english
from tablegame._words.spellings import respellings
from tablegame._words.wording import brief, folded, tidy

_OF = re.compile(r"(?i)^(?:of |de |van |d['’])")
_MOST_CARDS = 5000  # characters


class Table:
    """What the lines of one record are read against."""

    def __init__(self, opening: Opening, language: str | None) -> None:
        self.names, self.seats, self.language = opening.names, Seats(opening.names), language
        pack = opening.rules.setup.pack if opening.rules.piles else ()
        self.pack = {card for card in pack if isinstance(card, str)}
        self.spellings = {card.lower(): card for card in self.pack}

    def faces(self, text: str) -> Faces | None:
        """Cards in any spelling, with `None` for each `?`. It is `None` if a word is no card."""
        if len(text) > _MOST_CARDS:
            return None
        faces = self._faces(cards.read(text, self.language))
        for other in respellings(text, self.language) if faces is None else ():
            faces = faces or self._faces(other)
        return faces

    def _faces(self, text: str) -> Faces | None:
        words = text.lower().replace(",", " ").replace(UNKNOWN, f" {UNKNOWN} ").split()
        are_cards = all(word == UNKNOWN or word in self.spellings for word in words)
        return tuple(map(self.spellings.get, words)) if are_cards else None


def is_about_cards(table: Table, who: str) -> bool:
    """Whether some words are such as `hand Anne` or `pile discard`."""
    first, _, whose = who.partition(" ")
    kind = SEEN_KEYS.get(first.lower())
    return bool(kind) and (whose.isalpha() if kind == "pile" else table.seats.is_seat(whose))


def read_seen(table: Table, who: str, value: str) -> Seen | None:
    """A line such as `hand Anne: A 2 ?`, or `None` for any other kind of line."""
    first, _, whose = tidy(who).partition(" ")
    if not whose or first.lower() not in SEEN_KEYS or table.seats.is_name(who):
        whose, _, first = tidy(who).rpartition(" ")  # as in `Anne shows`
        if not (SEEN_KEYS.get(first.lower()) == "shows" and whose) or table.seats.is_name(who):
            return None
    if not table.pack:
        raise RecordError("this game has no piles of cards")
    words = read_words(value)
    if (faces := () if folded(words) in ("-", "none") else table.faces(words)) is None:
        if table.language is None and seems_foreign(words):
            raise RecordError(NEEDS_LANGUAGE)
        stray = next((word for word in words.split() if table.faces(word) is None), words)
        raise RecordError(f"{brief(stray)} is no card of this game; write ? for an unknown one")
    if (kind := SEEN_KEYS[first.lower()]) == "pile":
        return Seen("pile", (folded(whose), *in_english(whose)), faces)
    seat = table.seats.one(whose if table.seats.is_name(whose) else _OF.sub("", whose))
    return Seen("hand" if kind == "hand" else "shows", seat, faces)


def read_chance(table: Table, value: str) -> Decided:
    """A line of chance. What it says is checked when that chance is due."""
    name, _, rest = tidy(value).partition(" ")
    return Decided(name.lower(), partial(table.faces, rest), partial(_drawn, table, value))


def _drawn(table: Table, value: str, moment: Moment) -> Event:
    """Where a seat is drawn by lot, the line may give the player's name."""
    language, seats = table.language, table.seats
    words = " ".join(cards.read(value, language).replace(",", " ").split())
    name, _, rest = words.partition(" ")
    items = {str(item).lower() for item in moment.chance.items} if moment.chance else set()

    def strays(text: str) -> int:
        return sum(word not in items for word in text.lower().split())

    if strays(rest):
        typed = tidy(value).partition(" ")[2]
        named = [str(seats.one(typed))] if seats.is_name(typed) else []
        rest = min([rest, typed, *named, *respellings(rest, language)], key=strays)
    try:
        return admit(moment, table.names, f"* {name} {rest}".rstrip())
    except RecordError as error:
        raise RecordError(explained(moment, error, words, language, None)) from error


def read_take_back(to: int, shuffles: Sequence[str], language: str | None) -> TakenBack:
    """A take-back. Each of its `shuffles` is the name of a pile, and then its cards."""
    drawn = []
    for shuffle in shuffles:
        name, _, order = shuffle.rstrip(".").partition(" ")
        drawn.append(Drawn(name, tuple(cards.read(order, language).replace(",", " ").split())))
    return TakenBack(to, tuple(drawn))


def is_unread(error: RecordError) -> bool:
    """Whether the words were refused, and not the event that they mean."""
    cause = error.__cause__
    return not isinstance(cause, IllegalMove) or cause.code in ("bad_notation", "bad_chance")


def explained(
    moment: Moment, error: RecordError, words: str, language: str | None, advice: str | None
) -> str:
    """An event's refusal with its cards in the record's language. Chance has no `advice`."""
    cause = error.__cause__
    if not words:
        return "the move is missing"
    if is_unread(error) and language is None and seems_foreign(words):
        return NEEDS_LANGUAGE
    if not isinstance(cause, IllegalMove):
        return str(error)
    told = f"event {moment.version + 1}: {with_catalogues(cause, ()).translate(language)}"
    return told if advice is None else f"{told} [{cause.code}]{advice}"
