"""Our parsers as functions of bytes, with inputs to start from. Only our errors may escape."""

import copy
import hashlib
import json
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import msgpack

import tablegame
from playing import VARIANTS, play_on, played
from tablegame import IllegalMove, RecordError, SetupError
from tablegame._records.reading import games_in_text
from tablegame._records.text.decoding import decode
from tablegame._records.text.writer import write_text

GAMES = [
    played(name, moves, seed=moves, players=["Anne", "Bruno", "Chloé", "Daan"], variants=variants)
    for name in VARIANTS
    for variants in ([], VARIANTS[name])
    for moves in (1, 6, 31, 45)
]
ENDED = tablegame.new("rami", position=GAMES[2].position(), seed=0)
ENDED.end("tea", forfeit=[1])
ENDED.notes[0], ENDED.meta["date"], ENDED.language = "a note", "today", "fr"


def use(game):
    """Whatever has been accepted must be fit to show, to save and to play on."""
    try:
        game.show(0), game.picture(0), game.feed(0)
        assert tablegame.from_text(game.to_text()).events == game.events
        assert tablegame.from_bytes(game.to_bytes()).events == game.events
        play_on(game, 6)
    except tablegame.TablegameError as error:  # the callers would take it for a refusal
        raise AssertionError(f"accepted, and then unusable: {error}") from error


def split(data):
    """The first byte picks a game."""
    return GAMES[sum(data[:1]) % len(GAMES)], data[1:].decode("utf-8", "surrogateescape")


def notation(data):
    game, text = split(data)
    with suppress(IllegalMove):
        copy.copy(game).play(game.to_move[0], text)


def text(data):
    with suppress(RecordError):
        game = tablegame.from_text(decode(data), seed=0)
        use(game)


def evening(data):
    """Whatever games are found must be found again once they are written one after another."""
    records = []
    with suppress(RecordError):
        for game in games_in_text(decode(data), (), None):
            with suppress(RecordError):
                records.append(game.read())
    again = games_in_text("".join(map(write_text, records)), (), None) if records else []
    assert [game.read().events for game in again] == [record.events for record in records]


def binary(data):
    """The checksum is mended, or nothing would get past it."""
    with suppress(RecordError):
        game = tablegame.from_bytes(data[:-16] + hashlib.sha256(data[:-16]).digest()[:16], seed=0)
        use(game)


def position(data):
    _start(data, "position")


def options(data):
    _start(data, "options")


def _start(data, argument):
    game, written = split(data)
    try:
        value = json.loads(written)
    except (ValueError, RecursionError):
        return
    with suppress(SetupError):
        use(tablegame.new(game.ruleset, variants=game.variants, seed=0, **{argument: value}))


def _each(write):
    return [bytes([n]) + text.encode() for n, game in enumerate(GAMES) for text in write(game)]


def _typed(game):
    return "\n".join(
        line for line in game.to_text().split("\n") if not line.startswith(("check", "digest"))
    )


SENT = [
    file.read_bytes() for file in sorted(Path(__file__).parents[1].glob("records/typed/**/*.*"))
]
SEEDS = {
    evening: [b"\n".join(pair) for pair in pairwise(SENT)],
    notation: _each(lambda game: [str(move) for move in game.legal_moves(game.to_move[0])[:4]])
    + _each(
        lambda _: ["rami 2C 3C JK / 9C 9D 9H 9S", "reclaim 1 JH", "7 a3-a6 b2-b6", "J swap a3 b7"]
    ),
    text: [
        write(game).encode()
        for game in (*GAMES, ENDED)
        for write in (_typed, tablegame.Game.to_text)
    ]
    + SENT,
    binary: [game.to_bytes() for game in (*GAMES, ENDED)] + [msgpack.packb({"format": 1})],
    position: _each(lambda game: [json.dumps(game.position())]),
    options: _each(lambda game: [json.dumps(game.options)]),
}
