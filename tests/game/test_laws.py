"""The five laws, for both games under every set of bundled variants."""

import copy
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tablegame
from playing import TABLES, play_on, played, stock_return
from tablegame import IllegalMove


@st.composite
def games(draw):
    name, variants = draw(st.sampled_from(TABLES))
    counts = range(2, 7) if name == "rami" or "keezen-solo" in variants else (4, 6, 8)
    options = stock_return(name, variants, draw(st.integers(0, 2)))
    options |= {"packs": 2} if "rami-deal" in variants else {}
    table = {"players": draw(st.sampled_from(counts)), "variants": variants, "options": options}
    return played(name, draw(st.integers(0, 400)), draw(st.integers(0, 10**6)), **table)


def resumed(game, position):
    table = {"variants": game.variants, "options": game.options, "position": position}
    return tablegame.new(game.ruleset, seed=1, **table)


def everything(game):
    seats = range(len(game.players))
    return game.events, game.position(), game.outcome, list(map(game.legal_moves, seats))


def moves_from_elsewhere(game):
    events = play_on(copy.copy(game), 30).events
    return list(dict.fromkeys(e.move for e in events[-60:] if isinstance(e, tablegame.Moved)))


def answer(game, seat, move):
    try:
        return game.preview(seat, move)
    except IllegalMove as error:
        return error.code, str(error)


@given(games())
def test_the_log_is_the_game(game):
    again = tablegame.from_header(json.loads(json.dumps(game.header())))
    for event in game.events:
        again.apply(json.loads(json.dumps(event.to_data())))
    assert everything(again) == everything(game)


@given(games(), st.data())
def test_a_game_goes_on_from_its_past_as_it_did_the_first_time(game, data):
    past = game.at(data.draw(st.integers(0, game.version)))
    for event in game.events[past.version :]:
        if isinstance(event, tablegame.Moved):
            past.play(event.seat, event.move)
    assert everything(past) == everything(game)


@given(games())
def test_play_accepts_a_move_if_and_only_if_it_is_listed(game):
    others = moves_from_elsewhere(game)
    for seat in range(len(game.players)):
        listed = game.legal_moves(seat)
        assert bool(listed) == (seat in game.to_move)
        assert len(set(map(str, listed))) == len(listed)
        for move in [*listed, *others] if seat in game.to_move[:1] else others[:1]:
            trial, replay = copy.copy(game), copy.copy(game)
            try:
                trial.play(seat, str(move))
            except IllegalMove:
                assert move not in listed
                with pytest.raises(tablegame.RecordError):
                    replay.apply(f"{seat} {move}")
            else:
                made = trial.events[game.version].move
                assert made in listed
                assert sorted(str(made).split()) == sorted(str(move).split())
                replay.apply(f"{seat} {move}")
                assert replay.events[-1].move == made


@given(games(), st.integers(0, 1000))
def test_secrets_stay(game, number):
    if game.over:
        game = game.undo()
    seat = number % len(game.players)
    position, other = game.position(), game.position()
    hidden = [other["stock"], *(hand for s, hand in enumerate(other["hands"]) if s != seat)]
    cards = [card for place in hidden for card in place]
    random.Random(number).shuffle(cards)
    for place in hidden:
        place[:] = [cards.pop() for _ in place]
    one, twin = resumed(game, position), resumed(game, other)

    for viewer in (seat, None):
        assert one.view(viewer) == twin.view(viewer)
        assert one.picture(viewer) == twin.picture(viewer)
        assert one.show(viewer) == twin.show(viewer)
    assert repr(one) == repr(twin)
    assert one.legal_moves(seat) == twin.legal_moves(seat)
    for move in [*one.legal_moves(seat), *moves_from_elsewhere(game)]:
        assert answer(one, seat, str(move)) == answer(twin, seat, str(move))


@pytest.mark.parametrize(("name", "variants"), TABLES)
def test_a_feed_holds_nothing_of_the_cards_that_a_seat_never_saw(name, variants):
    game = played(name, 3, variants=variants, players=4)
    lot, shuffle, *moves = game.events
    pack = shuffle.values
    twin = tablegame.from_header(game.header())
    for event in (lot, tablegame.Drawn(shuffle.name, pack[:-8] + pack[-8:][::-1]), *moves):
        twin.apply(event)
    assert twin.position() != game.position()
    for viewer in (0, 1, 2, 3, None):
        assert twin.feed(viewer) == game.feed(viewer)


@given(games(), st.text(max_size=20), st.integers(-1, 8))
def test_a_refused_call_changes_nothing(game, text, seat):
    twin = copy.copy(game)
    for move in [text, *moves_from_elsewhere(game)]:
        if isinstance(answer(twin, seat, move), tuple):
            with pytest.raises(IllegalMove):
                game.play(seat, move)
    assert everything(game) == everything(twin)
    assert everything(play_on(game, 60)) == everything(play_on(twin, 60))


@given(games())
def test_a_record_replays_to_the_same_result(game):
    assert everything(tablegame.from_bytes(game.to_bytes())) == everything(game)
    assert everything(tablegame.from_text(game.to_text())) == everything(game)


@given(games())
def test_a_position_resumes_exactly(game):
    again = resumed(game, json.loads(json.dumps(game.position())))
    assert everything(again)[1:] == everything(game)[1:]
    for seat in range(len(game.players)):
        assert again.view(seat) | {"version": game.version} == game.view(seat)
