"""Dates as people write them, and limits by date."""

from datetime import date

import pytest

from processes import cli
from season.club import column, keep, lost, standings
from tablegame._studies.dates import AmbiguousDate, UnclearDate, in_words, read_date


@pytest.mark.parametrize(
    "text",
    [
        *("13 March 2026", "March 13th, 2026", "Fri 13 Mar 2026", "Friday the 13th of March 2026"),
        *("13 mars 2026", "le vendredi 13 mars 2026 à 20h30", "mar. 13 mars 2026", "13 MARS 26"),
        *("13 maart 2026", "vr 13 mrt. 2026 om 20 uur", "13de maart 2026", "13-3-'26"),
        "ven. 13 mars 2026, 20 h 30",
        *("2026-03-13", "2026.03.13", "2026-03-13T20:00:00Z", "13/03/2026", "03/13/2026"),
    ],
)
def test_a_day_reads_in_many_spellings(text):
    assert read_date(text).first == read_date(text).last == date(2026, 3, 13)


@pytest.mark.parametrize("language", ["en", "fr", "nl"])
def test_the_first_of_every_month_reads_back(language):
    days = [date(2026, month, 1) for month in range(1, 13)]
    assert [read_date(in_words(day, language)).first for day in days] == days


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2026", "2026-01-01", "2026-12-31"),
        ("févr. 2028", "2028-02-01", "2028-02-29"),
        ("04/2026", "2026-04-01", "2026-04-30"),
        ("2026-03-04", "2026-03-04", "2026-03-04"),
        ("3/3/2026", "2026-03-03", "2026-03-03"),
    ],
)
def test_a_month_or_a_year_is_all_its_days(text, first, last):
    assert (str(read_date(text).first), str(read_date(text).last)) == (first, last)


@pytest.mark.parametrize("text", ["03/04/2026", "3-4-26", "vendredi 3.4.2026"])
def test_an_ambiguous_date_is_settled_only_when_asked(text):
    with pytest.raises(AmbiguousDate, match="3 April 2026 or 4 March 2026"):
        read_date(text)
    assert read_date(text, True).first == date(2026, 4, 3)


@pytest.mark.parametrize(
    "text",
    ["1 May", "1/3", "12-13 May", "31/02/2026", "2025-26", "1 May 206", "Friday", "nan", "9" * 99],
)
def test_nothing_is_made_up(text):
    with pytest.raises(UnclearDate, match=r"has no year|can't be read"):
        read_date(text)


def test_limits_are_inclusive_and_name_the_games_that_they_cannot_place():
    dates = "28 February 2026", "1er mars 2026", "31 maart 2026", "2026-04-01", "March 2026"
    unplaced = None, "03/04/2026", "8 March", "2026"
    keep("a.txt", *(lost("Anne Bruno", 1, when) for when in (*dates, *unplaced)))
    found = standings("a.txt", "--since", "1 March 2026", "--until", "mars 2026")
    assert column(found, "games") == {"Anne": 3, "Bruno": 3}
    assert [one["game"] for one in found["not_counted"]] == [6, 7, 8, 9]
    for one, words in zip(
        found["not_counted"], ["no date", "ambiguous", "no year", "partly within"], strict=True
    ):
        assert words in one["reason"]
    assert column(standings("a.txt", "--since", "1/4/2026", "--day-first"), "games")["Anne"] == 2


def test_without_limits_a_game_with_an_unclear_date_counts_and_is_named():
    keep("a.txt", *(lost("Anne Bruno", 1, d) for d in ("03/04/2026", "1 Marhc 2026", "2026-05-01")))
    assert column(found := standings("a.txt"), "games")["Anne"] == 3
    assert [one["game"] for one in found["unclear_dates"]] == [1, 2]
    assert "undated: a.txt, game 1: the date '03/04/2026' is" in cli("standings", "a.txt").stderr


@pytest.mark.parametrize(
    ("limits", "words"),
    [
        (["--since", "03/04/2026"], "--since: the date '03/04/2026' is ambiguous"),
        (["--until", "soon"], "--until: the date 'soon' can't be read"),
        (["--since", "2027", "--until", "2026"], "is after --until"),
    ],
)
def test_a_bad_limit_is_refused(limits, words):
    assert words in cli("standings", "a.txt", *limits, status=2).stderr
