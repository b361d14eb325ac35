"""Keezen: three games are played for points."""

import tablegame_keezen as keezen
from tablegame import (
    TOTALS,
    GameBegan,
    GameEnded,
    Memory,
    Paragraph,
    Remembered,
    Scored,
    Variant,
    hookimpl,
)

GAME = Memory("game_number", int, 1, shown="all", label="Game {value} of 3", lasts="match")

plugin = Variant(
    "match-of-three",
    extends="keezen",
    title="Match of three",
    summary="Three games, with points for wins and captures",
    memory=[TOTALS, GAME],
    conflicts=["keezen-tournament"],  # it has a score of its own
)


@hookimpl
def follow_step(state, step):
    """However a game ends, its step has the winners."""
    if isinstance(step, keezen.Captured) and step.colour not in state.setup.team_of(state.turn):
        return [Scored(state.turn, 1, "capture", "a capture")]
    if isinstance(step, GameEnded):
        wins, number = [Scored(seat, 10, "win", "a win") for seat in step.winners], GAME.get(state)
        return wins if number == 3 else [*wins, Remembered(GAME, number + 1), GameBegan()]


@hookimpl
def how_to_play(say):
    """The points, and the end of the match."""
    points = say("A win is worth 10 to each partner, and the capture of an opponent's pawn 1.")
    end = say("Three games are played, and the team with the most points wins the match.")
    return [Paragraph("scoring", points, replaces=True), Paragraph("end", end)]
