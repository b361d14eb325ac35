"""Clocks, with the time in the test's hands."""

from datetime import timedelta

import pytest

from playing import played, rami
from tables.sitting import ANNE, BRUNO, PEOPLE, move, of_seats

MINUTE = timedelta(minutes=1)


def test_a_clock_starts_with_the_game_and_lasts_a_whole_turn(tables, store, time):
    table_id = tables.open(rami("7H 2D", phase="swap"), seats=[ANNE, None], clock=timedelta(30))
    time.passes(days=40)
    assert (tables.tick(), of_seats(tables, table_id, "deadline")) == (0, [None, None])
    tables.join(table_id, *BRUNO)
    deadline = time() + timedelta(30)
    time.passes(days=29)
    tables.play(table_id, "anne", "swap 7H stock")
    assert (tables.tick(), of_seats(tables, table_id, "deadline")) == (0, [deadline, None])
    time.passes(days=1)
    assert (tables.tick(), tables.tick()) == (1, 0)
    assert store.changes()[-1].by == "bot"
    assert of_seats(tables, table_id, "bot") == [None, None]
    assert time() + timedelta(30) <= of_seats(tables, table_id, "deadline")[1]


def test_one_seats_move_leaves_the_others_clocks_alone(tables, store, time):
    table_id = tables.open("keezen", seats=PEOPLE, clock=MINUTE, on_timeout="forfeit")
    deadline = time() + MINUTE
    for seat in (0, 1, 2):
        time.passes(seconds=15)
        move(tables, store, table_id, seat)
    assert of_seats(tables, table_id, "deadline") == [None, None, None, deadline]
    time.passes(seconds=15)
    assert tables.tick() == 1
    outcome = store.summary(table_id).outcome
    assert (outcome.winners, outcome.reason, tables.tick()) == ((0, 2), "time out", 0)
    assert of_seats(tables, table_id, "deadline") == [None] * 4


def test_the_last_to_give_a_card_gets_a_new_clock_for_their_turn(tables, store, time):
    table_id = tables.open(game := played("keezen", 0), seats=PEOPLE, clock=MINUTE)
    first = played("keezen", 4).to_move[0]
    for seat in sorted(game.to_move, key=first.__eq__):
        time.passes(seconds=10)
        move(tables, store, table_id, seat)
    assert of_seats(tables, table_id, "deadline")[first] == time() + MINUTE


@pytest.mark.parametrize("variants", [[], ["tock"]])
def test_time_is_allowed_for_watching_the_bots_moves(tables, store, time, variants):
    table_id = tables.open("keezen", seats=[ANNE, *["random"] * 7], variants=variants, clock=MINUTE)
    for _ in range(3):
        tables.tick()
        move(tables, store, table_id, 0)
    shown = tables.tick()
    assert of_seats(tables, table_id, "deadline")[0] >= time() + MINUTE + timedelta(seconds=shown)


def test_a_take_back_keeps_the_clock_and_a_turn_begun_by_a_bot_gets_a_new_one(tables, store, time):
    table_id = tables.open(rami("7H 2D", phase="swap"), seats=[ANNE, BRUNO], clock=MINUTE)
    tables.play(table_id, "anne", "swap 7H stock")
    time.passes(seconds=50)
    tables.ask_take_back(table_id, "anne")
    tables.answer(table_id, 7, True)
    assert of_seats(tables, table_id, "deadline") == [time() + timedelta(seconds=10), None]
    tables.hand_over(table_id, 7)
    for played_move in ("swap 7H stock", "pass"):
        tables.play(table_id, "anne", played_move)
    assert of_seats(tables, table_id, "deadline") == [None, None]
    time.passes(seconds=50)
    tables.hand_over(table_id, 7, False)
    assert of_seats(tables, table_id, "deadline") == [None, time() + MINUTE]


def test_a_game_of_ones_own_has_clocks_too(tables, store, time):
    table_id = tables.open("pig", seats=[ANNE, BRUNO], clock=MINUTE)
    time.passes(minutes=1)
    assert tables.tick() >= 1
    assert store.load(table_id).to_move == (1,)


def test_handing_a_seat_over_and_back_gains_no_time(tables, store, time):
    table_id = tables.open(rami("7H 2D"), seats=[ANNE, BRUNO], clock=MINUTE, on_timeout="forfeit")
    deadline = time() + MINUTE
    time.passes(hours=1)
    tables.hand_over(table_id, "anne", True)
    assert of_seats(tables, table_id, "deadline") == [None, None]
    tables.hand_over(table_id, "anne", False)
    assert of_seats(tables, table_id, "deadline") == [deadline, None]
    tables.hand_over(table_id, "anne", True)
    tables.tick()
    assert store.summary(table_id).outcome is None
