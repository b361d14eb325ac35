"""Pig: roll as often as you dare, then hold to bank the points. A 1 loses the turn's points."""

from typing import Any

import attrs

import tablegame
from tablegame import Chance, Drawn, Move, Phrase, Refusal, Setup, hookimpl, option


@attrs.frozen
class Options:
    """Each field is an option."""

    goal: int = option(100, "the score that wins", allowed=range(1, 1001))


@attrs.frozen
class State(tablegame.State):
    """The fields are also the keys of a position."""

    banked: tuple[int, ...]
    turn: int = 0
    at_stake: int = 0
    rolling: bool = False


@attrs.frozen
class Roll(Move):
    """Written `roll`."""


@attrs.frozen
class Hold(Move):
    """Written `hold`."""


plugin = tablegame.Ruleset(
    "pig",
    title="Pig",
    summary="Roll a die, and know when to stop",
    players=range(2, 7),
    state=State,
    options=Options,
    seats_key="banked",
)


@hookimpl
def start(setup: Setup) -> State:
    """Nobody has a point."""
    return State(setup, (0,) * setup.players)


@hookimpl
def check_start(state: State) -> None:
    """A position comes from outside, and only its types have been checked."""
    if not 0 <= state.turn < state.setup.players:
        raise tablegame.SetupError(Phrase("bad position: turn must be a seat"))


@hookimpl
def to_move(state: State) -> tuple[int, ...]:
    """Nobody moves while the die rolls, or once the goal is reached."""
    won = max(state.banked) >= state.setup.options(Options).goal
    return () if state.rolling or won else (state.turn,)


@hookimpl
def list_moves() -> list[Move]:
    """Validators sift these."""
    return [Roll(), Hold()]


@hookimpl
def validate_move(state: State, move: Move) -> Refusal | None:
    """A turn starts with a roll."""
    if isinstance(move, Hold) and not state.at_stake:
        return Refusal("roll_first", "you have nothing to hold yet")
    return None


@hookimpl
def apply_move(state: State, move: Move) -> State:
    """A roll only asks for chance."""
    return state.replace(rolling=True) if isinstance(move, Roll) else _end_turn(state)


@hookimpl
def next_chance(state: State) -> Chance | None:
    """With nobody to move and no die to roll, the game is over."""
    return Chance.pick("die", range(1, 7)) if state.rolling else None


@hookimpl
def apply_chance(state: State, event: Drawn) -> State:
    """A 1 ends the turn with nothing."""
    pips = int(event.values[0])
    if pips == 1:
        return _end_turn(state.replace(rolling=False, at_stake=0))
    return state.replace(rolling=False, at_stake=state.at_stake + pips)


@hookimpl
def describe_change(event: tablegame.Event) -> list[dict[str, Any]] | None:
    """Chance is secret unless the game shows it, and everybody sees a die."""
    if isinstance(event, Drawn):
        return [{"type": "die", "pips": event.values[0], "text": Phrase("a {pips}")}]
    return None


@hookimpl
def scores(state: State) -> tuple[int, ...]:
    """The highest score wins."""
    return state.banked


@hookimpl
def view(state: State) -> dict[str, Any]:
    """Nothing is hidden."""
    return {"scores": state.banked, "at_stake": state.at_stake}


@hookimpl
def draw_text(setup: Setup, view: dict[str, Any], language: str | None) -> str:
    """Without it, the table would show the keys of the view."""
    say = setup.translator(language)
    return say("Banked: {scores}. At stake: {at_stake}.", **view)


def _end_turn(state: State) -> State:
    banked = list(state.banked)
    banked[state.turn] += state.at_stake
    return state.replace(banked=tuple(banked), at_stake=0, turn=(state.turn + 1) % len(banked))
