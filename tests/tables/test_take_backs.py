"""Nobody learns a secret or gains time by a take-back, and nobody is passed over."""

from datetime import timedelta

import pytest

import tablegame
from playing import keezen, play_on, played, rami
from plugins.making import variant
from store.storing import on_disk
from tablegame import TakenBack, UsageError, VersionConflict, hookimpl
from tables.sitting import ANNE, BRUNO, PEOPLE, move, of_seats

MINUTE = timedelta(minutes=1)


def take_backs(store, table_id):
    return [event.to for event in store.load(table_id).events if isinstance(event, TakenBack)]


def annes_turn(tables, other=BRUNO, **terms):
    """Anne has swapped and passed."""
    table_id = tables.open(rami("7H 2D", phase="swap"), seats=[ANNE, other], **terms)
    for text in ("swap 7H stock", "pass"):
        tables.play(table_id, "anne", text)
    return table_id


@on_disk
@pytest.mark.parametrize("leaves_first", [True, False])
def test_a_person_whose_seat_is_with_a_bot_must_agree(tables, store, location, leaves_first):
    table_id = annes_turn(tables)
    acts = [lambda: tables.hand_over(table_id, 7), lambda: tables.ask_take_back(table_id, "anne")]
    for act in acts if leaves_first else reversed(acts):
        act()
    assert (tables.get(table_id).asking, take_backs(store, table_id)) == (0, [])
    tables.answer(table_id, 7, True)
    assert take_backs(store, table_id) == [1]


def test_a_person_who_is_out_cannot_resign_and_must_agree(tables, store):
    table = {"variants": ["rami-elimination"], "totals": [0, 99, 0]}
    game = rami("7H 8H 9H", hands=[["7H", "8H", "9H"], ["KS"], ["2C"]], **table)
    game.play(0, "meld 7H 8H 9H")
    table_id = tables.open(play_on(game, 4), seats=PEOPLE[:3])
    with pytest.raises(UsageError, match="already out"):
        tables.resign(table_id, 7)
    tables.ask_take_back(table_id, "anne")
    for user in ("7", 7):
        assert take_backs(store, table_id) == []
        tables.answer(table_id, user, True)
    assert len(take_backs(store, table_id)) == 1


@pytest.mark.parametrize("other", [BRUNO, "greedy"])
@pytest.mark.parametrize("variants", [[], ["rachat"], ["rami-deal", "rami-bonus"]])
def test_a_scored_round_is_not_taken_back(tables, other, variants):
    table_id = tables.open(rami("7H 8H 9H", variants=variants), seats=[ANNE, other])
    tables.play(table_id, "anne", "meld 7H 8H 9H")
    with pytest.raises(UsageError, match="a hand has been shown"):
        tables.ask_take_back(table_id, "anne")


def test_a_folded_hand_is_not_taken_back_and_a_last_card_is(tables, store):
    table_id = tables.open(keezen("a3 | | c3 |", "5"), seats=PEOPLE)
    tables.play(table_id, "anne", "5 a3-a8")
    tables.ask_take_back(table_id, "anne")
    tables.play(table_id, 7, "fold")
    with pytest.raises(UsageError, match="a hand has been shown"):
        tables.ask_take_back(table_id, "anne")
    tables.play(table_id, "7", "3 c3-c6")
    tables.ask_take_back(table_id, "7")
    assert tables.get(table_id).asking == 2


def test_a_hand_that_a_house_rule_shows_to_one_seat_counts_too():
    @hookimpl
    def describe_change(before, event, viewer):
        is_seen = viewer == 0 and str(getattr(event, "move", "")) == "pass"
        return [{"type": "peek", "seat": 1, "cards": before.hand(1)[::-1]}] if is_seen else []

    peek = variant(hooks=[describe_change])
    with tablegame.open_store(":memory:", plugins=[peek]) as store:
        tables, game = tablegame.Tables(store), rami("7H", variants=["house"], plugins=[peek])
        tables.play(table_id := tables.open(game, seats=[ANNE, BRUNO]), "anne", "pass")
        with pytest.raises(UsageError, match="a hand has been shown"):
            tables.ask_take_back(table_id, "anne")


@on_disk
def test_a_table_and_its_rematch_may_have_no_take_backs(tables, store, location):
    table_id = annes_turn(tables, "greedy", take_backs=False)
    with pytest.raises(UsageError, match="no take-backs"):
        tables.ask_take_back(table_id, "anne")
    tables.resign(table_id, "anne")
    with pytest.raises(UsageError, match="no take-backs"):
        tables.ask_take_back(tables.again(table_id, "anne"), "anne")


@on_disk
def test_asking_and_answering_again_change_nothing(tables, store, location):
    table_id = annes_turn(tables)
    for agree in (False, True):
        for _ in range(2):
            tables.ask_take_back(table_id, "anne")
        for _ in range(2):
            tables.answer(table_id, 7, agree)
    changes = store.changes()
    for seen in (None, 2):
        tables.ask_take_back(table_id, "anne", expected_version=seen)
        tables.answer(table_id, 7, True, expected_version=seen)
    assert (store.changes(), take_backs(store, table_id)) == (changes, [1])
    tables.ask_take_back(table_id, "anne", expected_version=3)
    with pytest.raises(VersionConflict):
        tables.answer(table_id, 7, True, expected_version=2)
    assert tables.get(table_id).asking == 0


def test_against_a_bot_a_retry_takes_back_no_second_move(tables, store):
    table_id = annes_turn(tables, "greedy")
    for _ in range(2):
        tables.ask_take_back(table_id, "anne")
    assert take_backs(store, table_id) == [1]
    tables.play(table_id, "anne", "pass")
    tables.ask_take_back(table_id, "anne")
    tables.ask_take_back(table_id, "anne", expected_version=store.version(table_id))
    assert take_backs(store, table_id) == [1, 3, 0]


@on_disk
def test_a_turn_that_is_gone_back_to_has_the_time_that_was_left(tables, store, time, location):
    table_id = tables.open(rami("7H 2D"), seats=[ANNE, BRUNO], clock=MINUTE, on_timeout="forfeit")
    for left in (40, 20):
        time.passes(seconds=20)
        tables.play(table_id, "anne", "pass")
        time.passes(seconds=50)
        tables.ask_take_back(table_id, "anne")
        tables.answer(table_id, 7, True)
        assert of_seats(tables, table_id, "deadline") == [time() + timedelta(seconds=left), None]


def test_a_clock_that_is_running_out_is_not_saved_by_a_take_back(tables, store, time):
    game = rami("7H 2D", stock=["3D", "4D", "9C", "10C"])
    table_id = tables.open(game, seats=[ANNE, "random"], clock=MINUTE)
    tables.play(table_id, "anne", "pass")
    tables.tick()
    deadlines = of_seats(tables, table_id, "deadline")
    time.passes(seconds=55)
    tables.ask_take_back(table_id, "anne")
    assert (take_backs(store, table_id), of_seats(tables, table_id, "deadline")) == ([0], deadlines)


@pytest.mark.parametrize("variants", [[], ["dog"]])
def test_a_gift_that_is_taken_back_leaves_the_other_clocks_alone(tables, store, time, variants):
    table_id = tables.open(played("keezen", 0, variants=variants), seats=PEOPLE, clock=MINUTE)
    deadline = time() + MINUTE
    time.passes(seconds=10)
    move(tables, store, table_id, 0)
    time.passes(seconds=5)
    tables.ask_take_back(table_id, "anne")
    for user, _ in PEOPLE[1:]:
        tables.answer(table_id, user, True)
    later = deadline + timedelta(seconds=5)
    assert of_seats(tables, table_id, "deadline") == [later, deadline, deadline, deadline]
