"""Keezen: the first colour with two pawns home wins for its team."""

import tablegame_keezen as keezen
from tablegame import GameEnded, Paragraph, Variant, hookimpl

plugin = Variant(
    "race-to-two",
    extends="keezen",
    title="Race to two",
    summary="The first with two pawns home wins",
)


@hookimpl
def follow_step(state, step):
    """The step names the winner, whatever the other colours have home."""
    is_a_homecoming = isinstance(step, keezen.Walked) and keezen.is_home(step.target)
    if is_a_homecoming and state.at_home(step.colour) >= 2:
        return [GameEnded("race", "two pawns are home, so the game is over", winners=[step.colour])]


@hookimpl
def how_to_play(say):
    """Nobody gets so far as to help a partner."""
    aim = say("Bring two of your pawns from your nest, round the track and into your home.")
    return [
        Paragraph("aim", aim, replaces="aim"),
        Paragraph("end", say("The first colour with two pawns home wins a game."), replaces=True),
    ]
