"""A damaged record replays to the same game or raises `RecordError`, and nothing else."""

import hashlib
import re

import msgpack
import pytest

import tablegame
from playing import played
from plugins.making import altered_pig
from tablegame import RecordError


def ended(name, **table):
    game = played(name, 8, players=["Anne", "Bruno", "Chloe", "Daan"], **table)
    game.end("out of time", forfeit=[1])
    return game


def essence(game):
    return game.ruleset, game.variants, game.options, game.events, game.position(), game.outcome


def resealed(game, **changes):
    record = msgpack.unpackb(game.to_bytes()) | changes
    body = msgpack.packb(record)[:-16]
    return body + hashlib.sha256(body).digest()[:16]


def test_every_cut_and_every_flipped_bit_of_msgpack_is_refused():
    data = ended("rami", variants=["rachat"]).to_bytes()
    for place in range(len(data)):
        flips = (bytes([data[place] ^ 1 << bit]) + data[place + 1 :] for bit in range(8))
        for tail in (b"", *flips):
            with pytest.raises(RecordError):
                tablegame.from_bytes(data[:place] + tail)
    with pytest.raises(RecordError, match="bytes follow its end"):
        tablegame.from_bytes(data + b"\0")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rami", "keezen"])
def test_no_cut_or_flipped_bit_of_text_gives_another_game(name):
    game = ended(name)
    text = game.to_text()
    for place, character in enumerate(text):
        flips = (chr(ord(character) ^ 1 << bit) + text[place + 1 :] for bit in (0, 1, 4, 6))
        for tail in ("", *flips):
            try:
                loaded = tablegame.from_text(text[:place] + tail)
            except RecordError:
                continue
            assert essence(loaded) == essence(game), text[:place] + tail


def test_no_line_can_go_missing_unnoticed():
    game = ended("rami", options={"limit": 50})
    lines = game.to_text().splitlines(keepends=True)
    for number, line in enumerate(lines):
        if re.match(r"\d|game|players|options", line):
            with pytest.raises(RecordError, match=r"line \d+|no line such as"):
                tablegame.from_text("".join(lines[:number] + lines[number + 1 :]))


def test_a_legal_move_put_in_the_place_of_another_is_noticed():
    game = played("rami", 1)
    made = game.events[-1]
    other = next(move for move in game.undo().legal_moves(made.seat) if move != made.move)
    with pytest.raises(RecordError, match="not those that were saved"):
        tablegame.from_text(game.to_text().replace(str(made.move), str(other)))
    events = [*map(str, game.events[:-1]), f"{made.seat} {other}"]
    with pytest.raises(RecordError, match="doesn't have the outcome and position"):
        tablegame.from_bytes(resealed(game, events=events))


@pytest.mark.parametrize(
    ("index", "line", "words"),
    [
        (0, "* dealer 2", "event 1: dealer can't give '2'"),
        (0, "* dealer 0 1", "event 1: dealer takes 1 value"),
        (0, "* shuffle 0", "event 1: chance must decide 'dealer'"),
        (
            1,
            "* shuffle " + " ".join(["AS", *tablegame.cards.PACK]),
            "event 2: .* lacks JK and has too many of AS",
        ),
        (1, "0 pass", "event 2: chance must first decide the shuffle"),
        (2, "* dealer 0", "event 3: a move is due here"),
        (2, "7 pass", "event 3: no seat 7"),
        (2, "! 9 bored", "event 3: there is no seat 9"),
        (2, 17, "event 3: 17 is not an event"),
    ],
)
def test_replay_validates_every_event_chance_too(index, line, words):
    game = played("rami", 2)
    events = list(map(str, game.events))
    events[index] = line
    with pytest.raises(RecordError, match=words):
        tablegame.from_bytes(resealed(game, events=events))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 5, "players": {"new": "shape"}}, "format 5, which is newer"),
        ({"format": True}, "no valid format"),
        ({"players": "ab"}, "players: expected a list"),
        ({"meta": {"date": 5}}, "expected text"),
        ({"notes": {"99": "x"}}, "an event that the record doesn't have"),
        ({"outcome": {"winners": [0]}}, "doesn't have the outcome"),
        ({"events": ["* dealer 0"]}, "chance must first decide"),
    ],
)
def test_an_edited_field_is_named(change, words):
    with pytest.raises(RecordError, match=words):
        tablegame.from_bytes(resealed(played("rami", 2), **change))


def test_a_missing_plugin_and_a_newer_text_are_named_as_such():
    game = played("hog", 2, plugins=[altered_pig()])
    with pytest.raises(RecordError, match="missing plugin: 'hog'"):
        tablegame.from_bytes(game.to_bytes())
    with pytest.raises(RecordError, match="missing plugin: 'hog'"):
        tablegame.from_text(game.to_text())
    with pytest.raises(RecordError, match="newer"):
        tablegame.from_text(game.to_text().replace("tablegame 1", "tablegame 5"))
