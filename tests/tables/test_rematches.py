"""Nobody plays, or loses, a rematch that they haven't accepted."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

import tablegame
from store.storing import on_disk
from tablegame import UsageError
from tables.sitting import ANNE, BRUNO, CHLOE, PEOPLE, of_seats

MINUTE = timedelta(minutes=1)


def finished(tables, seats, game="dog"):
    table_id = tables.open(game, seats=seats, clock=MINUTE, on_timeout="forfeit")
    tables.hand_over(table_id, 7)
    tables.resign(table_id, "anne")
    return table_id


@on_disk
def test_a_rematch_is_dealt_once_every_person_has_accepted(tables, store, time, location):
    first = finished(tables, [ANNE, BRUNO, CHLOE, "casual"])
    (rematch,) = {tables.again(first, "anne") for _ in range(2)}
    time.passes(days=9)
    assert (tables.tick(), store.version(rematch), store.look(rematch, 0).moves) == (0, 0, ())
    assert (tables.get(rematch).status, tables.get(rematch).invited) == ("open", (1, 2))
    assert [table.id for table in tables.find(user=7, status="open")] == [rematch]
    assert (tables.find(status="open"), store.games()) == ([], [first])
    for refused in (tables.resign, rematch, "anne"), (tables.join, rematch, "x", "X"):
        with pytest.raises(UsageError, match=r"everybody has accepted|every seat is taken"):
            refused[0](*refused[1:])
    assert (tables.again(first, 7), tables.get(rematch).invited) == (rematch, (2,))
    assert tables.join(rematch, *CHLOE) == 2
    assert of_seats(tables, rematch, "deadline") == [time() + MINUTE] * 3 + [None]
    assert store.games() == [first, rematch]


@on_disk
def test_people_who_all_ask_at_once_get_one_game(tables, store, location):
    first = finished(tables, PEOPLE)
    with ThreadPoolExecutor(4) as threads:
        (rematch,) = set(threads.map(lambda person: tables.again(first, person[0]), PEOPLE))
    assert tables.get(rematch).status == "playing"
    assert [c.kind for c in store.changes() if c.game == rematch].count("created") == 1


def test_a_seat_that_is_declined_is_open_to_anybody(tables):
    rematch = tables.again(first := finished(tables, [ANNE, BRUNO], "rami"), "anne")
    tables.leave(rematch, 7)
    with pytest.raises(UsageError, match="no seat"):
        tables.again(first, 7)
    assert tables.find(status="open") == [tables.get(rematch)]
    tables.join(rematch, *CHLOE)
    assert (tables.get(rematch).status, of_seats(tables, rematch, "user")) == (
        *("playing", ["anne", "7"]),
    )


def test_a_rematch_tells_two_players_of_one_name_apart(tables, store):
    tables.resign(own := store.create(tablegame.new("rami", players=["Sam"] * 2), users=[1, 2]), 1)
    assert of_seats(tables, tables.again(own, 1), "name") == ["Sam", "Sam'"]
