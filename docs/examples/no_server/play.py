"""What the page asks of Python. Seat 0 is the visitor's."""

import json
from pathlib import Path

import tablegame

game: tablegame.Game


def start(name: str) -> str:
    """Deal a game."""
    global game
    game = tablegame.new(name)
    return _after_the_bots(0)


def play(move: str) -> str:
    """Make the visitor's move."""
    return _after_the_bots(game.play(0, move))


def _after_the_bots(seen: int) -> str:
    while bots := [seat for seat in game.to_move if seat != 0]:
        game.play(bots[0], tablegame.choose(game, bots[0], "casual"))
    text = " ".join(game.narrate(0, seen))
    return json.dumps({"picture": game.picture(0), "text": text, "offers": game.offers(0)})


def replay(data) -> str:
    """The replay page of a file's bytes, or else the reader's error."""
    Path("record").write_bytes(data.to_bytes())
    try:
        return json.dumps({"page": tablegame.load("record").to_html()})
    except tablegame.RecordError as error:
        return json.dumps({"error": str(error)})
