"""Playing one event of a text record, in whichever way of reading it makes sense."""

import re
from collections.abc import Iterator, Sequence

from tablegame import cards
from tablegame._core.admission import legal_moves
from tablegame._core.log import Log
from tablegame._core.notation import LONGEST_MOVE
from tablegame._model.errors import RecordError
from tablegame._model.events import Drawn, TakenBack
from tablegame._model.refusals import IllegalMove, with_catalogues
from tablegame._records.text.header import NEEDS_LANGUAGE, seems_foreign
from tablegame._records.text.seats import Seats
from tablegame._words.spellings import respellings
from tablegame._words.wording import nearest, tidy

_ANNOTATED = re.compile(r"(.*?)( ?\([^()]*+\)| ?\{[^{}]*+\}| (?://|--?) .*+|[ !?.;]++)")
_AROUND_A_REMARK = "(){}/-;. "


def play_move(log: Log, seat: int, value: str, language: str | None) -> str:
    """Play a seat's move, and return any remark after it, such as `!?` or `(a slip)`."""
    if "#" in value and value.strip() in map(str, legal_moves(log.now, seat)):
        log.replay(f"{seat} {value.strip()}")
        return ""
    words = cards.read(value.partition("#")[0], language)
    try:
        log.replay(f"{seat} {words}")
    except RecordError as error:
        fault = error
    else:
        return ""
    for move, remark in _other_readings(tidy(value.partition("#")[0]), words, language):
        try:
            log.replay(f"{seat} {move}")
        except RecordError as error:
            if remark and _is_unread(fault):
                fault, words = error, move
        else:
            return remark.strip(_AROUND_A_REMARK)
    raise RecordError(_explained(log, fault, seat, words, language)) from fault


def _other_readings(typed: str, words: str, language: str | None) -> Iterator[tuple[str, str]]:
    """Other ways to read a typed move, each as a move and a remark.

    First the text is left as typed, since a game may have a move such as `D` that is no card.
    Then up to three remarks are cut from its end, one at a time.
    """
    if len(typed) > LONGEST_MOVE:
        return
    if typed != words:
        yield typed, ""
    move, remarks = typed, list[str]()
    while len(remarks) < 3 and (found := _ANNOTATED.fullmatch(move)):
        move, remarks = found[1], [found[2].strip(_AROUND_A_REMARK), *remarks]
        yield cards.read(move, language), " ".join(remarks) or "."


def play_chance(log: Log, value: str, seats: Seats, language: str | None) -> None:
    """Play a chance event. Where a seat is drawn by lot, the line may give the player's name."""
    words = " ".join(cards.read(value, language).replace(",", " ").split())
    name, _, rest = words.partition(" ")
    items = {str(item).lower() for item in log.now.chance.items} if log.now.chance else set()

    def strays(text: str) -> int:
        return sum(word not in items for word in text.lower().split())

    if strays(rest):
        typed = tidy(value).partition(" ")[2]
        named = [str(seats.one(typed))] if seats.is_name(typed) else []
        rest = min([rest, typed, *named, *respellings(rest, language)], key=strays)
    try:
        log.replay(f"* {name} {rest}".rstrip())
    except RecordError as error:
        raise RecordError(_explained(log, error, None, words, language)) from error


def play_take_back(log: Log, to: int, shuffles: Sequence[str], language: str | None) -> None:
    """Play a take-back. Each of its `shuffles` is the name of a pile, and then its cards."""
    drawn = []
    for shuffle in shuffles:
        name, _, order = shuffle.rstrip(".").partition(" ")
        drawn.append(Drawn(name, tuple(cards.read(order, language).replace(",", " ").split())))
    log.replay(TakenBack(to, tuple(drawn)))


def _is_unread(error: RecordError) -> bool:
    cause = error.__cause__
    return not isinstance(cause, IllegalMove) or cause.code in ("bad_notation", "bad_chance")


def _explained(
    log: Log, error: RecordError, seat: int | None, words: str, language: str | None
) -> str:
    cause = error.__cause__
    if not words:
        return "the move is missing"
    if _is_unread(error) and language is None and seems_foreign(words):
        return NEEDS_LANGUAGE
    if not isinstance(cause, IllegalMove):
        return str(error)
    english = with_catalogues(cause, ()).translate(language)  # cards in the record's language
    told = f"event {log.now.version + 1}: {english}"
    if seat is None:
        return told
    close = nearest(words, map(str, legal_moves(log.now, seat)), 3, cutoff=0)
    advice = f"\n  nearest legal moves: {cards.show('; '.join(close), language)}"
    return f"{told} [{cause.code}]{advice if close else ''}"
