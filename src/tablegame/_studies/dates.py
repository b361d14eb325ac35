"""Dates as people write them in English, French and Dutch."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime
from functools import cache, lru_cache
from typing import NamedTuple

from tablegame._words.wording import brief, tidy, unaccented

_MONTHS = {
    "en": "January February March April May June July August September October November December",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "nl": "januari februari maart april mei juni juli augustus september oktober november december",
}
_SHORT_MONTHS = (
    "jan janv,feb febr fev fevr,mar mrt,apr avr,,jun,jul juil,aug,sep sept,oct okt,nov,dec"
)
_PASSED_OVER = """
    monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat
    sun lundi mardi mercredi jeudi vendredi samedi dimanche lun mer jeu ven sam dim maandag dinsdag
    woensdag donderdag vrijdag zaterdag zondag ma di wo do vr za zo the le er a op om e de ste ( )
"""
_TUESDAY = re.compile(r"(?i)^mar\b")  # in French; in English it is March
_APOSTROPHE = re.compile(r"'(?=\d\d\b)")  # as in March '26
_GAP_IN_A_TIME = re.compile(r"(?i)(?<=\d) (?=h|u)|(?<=\d h) ")  # as in 20 h 30, or 20 uur
_YEAR_FIRST = re.compile(r"\D*\d{4}")
_LONGEST = 80
_EARLIEST_YEAR = 1900  # an earlier one is a slip, such as 206


class UnclearDate(ValueError):
    """A text doesn't say which day, month or year it means."""


class AmbiguousDate(UnclearDate):
    """A date's day and month may be either way round."""


class Period(NamedTuple):
    """A day, a month or a year. `start` has the time of day, if one was written."""

    start: datetime
    last: date

    @property
    def first(self) -> date:
        """Its first day."""
        return self.start.date()


def _month_names() -> Iterator[tuple[str, ...]]:
    in_full = zip(*(unaccented(names).split() for names in _MONTHS.values()), strict=True)
    for names, short in zip(in_full, _SHORT_MONTHS.split(","), strict=True):
        yield (*names, *short.split())


@cache
def _parser() -> Callable[..., datetime]:
    """dateutil's parser, taught our words. Only a reader of dates waits for its import."""
    from dateutil.parser import parser, parserinfo

    words = {
        "JUMP": [*parserinfo.JUMP, *_PASSED_OVER.split()],
        "MONTHS": list(_month_names()),
        "WEEKDAYS": [],
        "HMS": [("h", "heures", "u", "uur")],
        "AMPM": ["am", "pm"],
    }
    return parser(type("Words", (parserinfo,), words)()).parse


@lru_cache(1024)
def read_date(text: str, day_first: bool = False) -> Period:
    """The days that a text means. `day_first` settles 03/04/2026. Raises `UnclearDate`."""
    plain = unaccented(tidy(text)) if len(text) <= _LONGEST else ""
    plain = _GAP_IN_A_TIME.sub("", _APOSTROPHE.sub("20", plain))
    readings = _readings(plain) or _readings(_TUESDAY.sub("", plain))
    if not readings:
        raise UnclearDate(f"the date {brief(text)} can't be read; write it as 1 March 2026")
    if readings[0].first.year != readings[0].last.year:
        raise UnclearDate(f"the date {brief(text)} has no year")
    if len(readings) > 1 and not day_first:
        either = " or ".join(in_words(reading.first) for reading in readings)
        raise AmbiguousDate(
            f"the date {brief(text)} is ambiguous: {either}; name the month, or give --day-first"
        )
    return readings[0]


def read_day(text: str, day_first: bool = False) -> date | None:
    """The one day that a text means, or `None` if it is blank. Raises `UnclearDate`."""
    if not text.strip():
        return None
    if (period := read_date(text, day_first)).first != period.last:
        raise UnclearDate(f"the date {brief(text)} has no day")
    return period.first


def _readings(text: str) -> list[Period]:
    """What a text may mean, with the day-first reading first.

    dateutil takes from a default whatever a text leaves out, so two defaults show what that is.
    """
    found: dict[Period, None] = {}
    for day_first in [False] if _YEAR_FIRST.match(text) else [True, False]:
        with suppress(ValueError, ArithmeticError, LookupError):
            start, end = (
                _parser()(text, default, ignoretz=True, dayfirst=day_first)
                for default in (datetime(2000, 1, 1), datetime(2004, 12, 31))
            )
            lacks_month = start.day == end.day and start.month != end.month
            if not lacks_month and (start.year != end.year or _is_its_year(start.year, text)):
                found[Period(start, end.date())] = None
    return list(found)


def _is_its_year(year: int, text: str) -> bool:
    """A year of two digits comes last, or before a time. dateutil reads "12-13 May" as in 2013."""
    is_written = re.search(rf"{year}|\D{year % 100:02}(?:\W*$|,? (?:\w+ )?\d)", text)
    return year >= _EARLIEST_YEAR and bool(is_written)


def in_words(day: date, language: str = "en") -> str:
    """A day as it is written in a language: `1 March 2026`."""
    ending = "er" if language == "fr" and day.day == 1 else ""
    return f"{day.day}{ending} {_MONTHS[language].split()[day.month - 1]} {day.year}"
