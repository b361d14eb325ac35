"""Rows: piles whose cards lie side by side, some of them face up."""

import re

import attrs
import pytest

import tablegame as tg
from cards.dealt import at, small_game, told
from tablegame import STOCK, SetupError, Transfer, hookimpl
from tablegame.testing import check_plugin

GRIDS = tg.Pile("grids", per_seat=True, lies="spread", label="grid", columns=2)
DISCARD = tg.Pile("discard", seen_by="all")


@attrs.frozen
class Turn(tg.Move):
    place: int


@attrs.frozen
class Replace(tg.Move):
    place: int


@attrs.frozen
class Do(tg.Move):
    number: int


@hookimpl
def deal():
    return [tg.Dealt(STOCK, GRIDS, 4), Transfer(STOCK, DISCARD, 1)]


@hookimpl
def list_moves(state, seat):
    down = [place for place, face in enumerate(GRIDS[seat].faces(state)) if face is None]
    return [*Turn.each(down), *Replace.each(range(4))]


@hookimpl
def resolve_move(seat, move):
    grid, place = GRIDS[seat], move.place
    if isinstance(move, Turn):
        return [tg.TurnedUp(grid, place), tg.TurnEnded(seat)]
    new = Transfer(DISCARD, grid, 1, at=place, face_up=True)
    return [new, Transfer(grid, DISCARD, 1, place=place + 1), tg.TurnEnded(seat)]


@hookimpl
def follow_move(state, seat):
    if all(GRIDS[seat].faces(state)):
        return [tg.Scored(seat, 1, "all up"), tg.RoundEnded(seat, "all_up")]


GOLF = small_game(deal, list_moves, resolve_move, follow_move, piles=[GRIDS, DISCARD], limit=2)
ROWS = {"grids": [["2C", "3C", "4C", "5C"], ["6D", "7D", "8D", "9D"]], "discard": "KH"}


def test_a_card_that_is_turned_up_stays_in_sight_and_the_others_stay_hidden():
    game = at("small", "|", plugins=[GOLF], **ROWS)
    game.play(0, "turn 2")
    assert told(game, 1) == "Anne turns card 2; 4♣ is turned up at place 2 of Anne's grid."
    game.play(1, "replace 1")
    faces = [[None, None, "4C", None], [None, "KH", None, None]]
    assert game.view(None)["grid_faces"] == game.position()["grid_faces"] == faces
    assert game.position()["grids"][1] == ["6D", "KH", "8D", "9D"]
    assert "Grid: 0:? 1:? 2:4C 3:?" in game.show(1)
    shown = game.picture(0) + game.show(0) + repr(game.feed(0))
    assert 'data-mark="pile:grid-0-at2" aria-label="4♣"' in shown
    assert not any(card in shown for card in ("2C", "2♣", "8D", "8♦"))
    for seed in range(5):
        imagined = game.imagine(0, seed=seed).position()
        assert (imagined["grids"][0][2], imagined["grid_faces"]) == ("4C", faces)


def test_a_row_is_drawn_in_its_columns_and_its_places_are_touched():
    game = at("small", "|", plugins=[GOLF], **ROWS)
    marks = {offer["text"]: offer["marks"] for offer in game.offers(0)}
    assert marks["turn 3"] == ["pile:grid-0-at3"]
    assert marks["replace 3"] == ["pile:discard", "pile:grid-0-at3"]
    corners = re.findall(r'"pile:grid-0-at\d"[^>]*translate\((\d+) (\d+)', game.picture(0))
    assert [len(set(axis)) for axis in zip(*corners, strict=True)] == [2, 2]


@pytest.mark.parametrize(
    ("step", "faces"),
    [
        (Transfer(GRIDS[0], DISCARD, 1), ["3C", None, None]),
        (Transfer(GRIDS[0], DISCARD, ["3C"]), [None, None, None]),
        (Transfer(GRIDS[0], DISCARD, 1, place=-1), [None, "3C", None]),
        (Transfer(GRIDS[0], GRIDS[0], 1, place=1, under=True), [None] * 4),
        (Transfer(DISCARD, GRIDS[0], 1), [None, None, "3C", None, None]),
        (tg.Dealt(STOCK, [GRIDS[0]], 1), [None, None, "3C", None, None]),
        (tg.Shuffled(GRIDS[0], ["4C", "3C", "2C", "5C"]), [None] * 4),
    ],
)
def test_a_face_stays_with_its_card_until_that_card_moves(step, faces):
    @hookimpl
    def list_moves():
        return [Do(1)]

    @hookimpl
    def resolve_move():
        return [step]

    plugin = small_game(list_moves, resolve_move, piles=[GRIDS, DISCARD])
    up = [[None, "3C", None, None], [None] * 4]
    game = at("small", "|", plugins=[plugin], stock="AS", grid_faces=up, **ROWS)
    game.play(0, "do 1")
    assert game.view(1)["grid_faces"][0] == faces


def test_a_position_cannot_show_a_face_that_is_not_there():
    with pytest.raises(SetupError, match="grid_faces has each card of grids, or null"):
        at("small", "|", plugins=[GOLF], grid_faces=[["KS", None, None, None], [None] * 4], **ROWS)


def test_a_game_with_rows_keeps_the_laws():
    check_plugin(GOLF, games=1, quick=True)
