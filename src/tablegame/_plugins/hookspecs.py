"""The hooks of the engine. Every hook is a pure function of its arguments.

A `firstresult` hook has one answer: a variant's replaces the ruleset's, and a wrapper adjusts it.
For other hooks every answer counts, the ruleset's first. The engine fills in the argument `steps`
with what `resolve_move` says that the move does.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from tablegame._model.chance import Chance
from tablegame._model.encoding import Encoding
from tablegame._model.events import Drawn, Moved
from tablegame._model.labels import Label
from tablegame._model.moves import Move
from tablegame._model.paragraphs import Paragraph
from tablegame._model.refusals import Refusal
from tablegame._model.setup import Setup
from tablegame._model.state import State
from tablegame._model.steps import Step
from tablegame._plugins.markers import hookspec, per_move, required
from tablegame._words.messages import Translator

# Setting up


@hookspec(firstresult=True)
@required
def start(setup: Setup) -> State:
    """The state before anything has happened, chance included."""


@hookspec(firstresult=True)
def read_position(setup: Setup, position: Any) -> State:
    """The state for an instance of the ruleset's `position` class. Raises `SetupError`."""


@hookspec(firstresult=True)
def write_position(state: State) -> Any:
    """The instance of the ruleset's `position` class from which this state resumes exactly."""


@hookspec
def check_start(state: State) -> None:
    """Raise `SetupError` if a game can't begin here, be it afresh or from a position."""


@hookspec(firstresult=True)
def teams(setup: Setup) -> Sequence[Sequence[int]]:
    """The seats of each team. By default each plays alone."""


@hookspec(firstresult=True)
def pack_cards(setup: Setup) -> Sequence[str | int]:
    """The pack, with each card as often as it comes. By default the ruleset's `pack`."""


@hookspec
def extra_cards(setup: Setup) -> Sequence[str | int] | None:
    """More cards for the pack."""


# Playing


@hookspec(firstresult=True)
@required
@per_move
def to_move(state: State) -> tuple[int, ...]:
    """The seats that may move. With none, chance is asked for, or else the game is over."""


@hookspec(firstresult=True)
@per_move
def next_chance(state: State) -> Chance | None:
    """What chance must decide, now that nobody is to move."""


@hookspec(firstresult=True)
@per_move
def apply_chance(state: State, event: Drawn) -> State | None:
    """The state after chance has answered."""


@hookspec(firstresult=True)
@required
@per_move
def list_moves(state: State, seat: int) -> Sequence[Move]:
    """The moves of a seat that is to move, each once and in a stable order."""


@hookspec
def add_moves(state: State, seat: int, listed: Sequence[Move]) -> Sequence[Move] | None:
    """Moves to add to those that the ruleset has `listed`."""


@hookspec
def validate_move(state: State, seat: int, move: Move, steps: Sequence[Any] = ()) -> Refusal | None:
    """Veto a listed move, or say why an unlisted move is wrong. The first refusal counts."""


@hookspec(firstresult=True)
@per_move
def fallback_move(state: State, seat: int) -> Move | None:
    """A short way to answer `fallback_moves` with one move."""


@hookspec(firstresult=True)
@per_move
def fallback_moves(state: State, seat: int) -> Sequence[Move] | None:
    """The moves to choose from when no other is legal."""


@hookspec(firstresult=True)
@per_move
def is_listed(state: State, seat: int, move: Move) -> bool:
    """A short cut for replay: true only if `list_moves` lists this move. False is always safe."""


@hookspec(firstresult=True)
def parse_move(state: State, seat: int, text: str) -> Sequence[Move] | Refusal | None:
    """The moves that a text may mean, legal or not, when it spells no listed move.

    The text is in lower case with single spaces. `None` means that it isn't this plugin's notation.
    """


@hookspec(firstresult=True)
@per_move
def resolve_move(
    state: State, seat: int, move: Move, granted: bool = False
) -> Sequence[Any] | Refusal | None:
    """The steps that a move takes, or why it can't be made. `None` if the plugin doesn't know it.

    With `granted` the move has been listed, perhaps by a variant against the usual rules, and the
    question is only what it does.
    """


@hookspec(firstresult=True)
@per_move
def apply_move(state: State, seat: int, move: Move, steps: Sequence[Any] = ()) -> State | None:
    """The state after a legal move: by default `state.after(steps)`.

    A variant returns `None` for a move that isn't its own.
    """


# The flow


@hookspec
def follow_step(state: State, step: Step) -> Sequence[Step] | None:
    """More steps, once a step and those that were given with it have led to `state`.

    It is asked about every step, and about the parts of each.
    """


@hookspec
def follow_move(
    state: State, seat: int, move: Move, steps: Sequence[Step]
) -> Sequence[Step] | None:
    """More steps, once a move's own `steps` have led to `state`. It isn't asked about answers."""


@hookspec(firstresult=True)
@per_move
def next_seat(state: State, seat: int) -> int | None:
    """The seat whose turn comes after this seat's: by default the next on its left."""


@hookspec(firstresult=True)
@per_move
def match_over(state: State) -> bool:
    """Whether the game ends here. It is asked when a round is over, or as the ruleset says."""


# Scoring


@hookspec(firstresult=True)
@required
def scores(state: State) -> Sequence[int]:
    """Each seat's score, at the end or when the host ends the game."""


@hookspec(firstresult=True)
def merit(state: State, seat: int) -> tuple[int, ...]:
    """What a seat is ranked by: the highest wins, and later items break ties. By default its score.

    A team ranks by its best seat.
    """


# Showing


@hookspec(firstresult=True)
@per_move
def view(state: State, seat: int | None) -> Mapping[str, Any]:
    """What a seat may know, built up key by key. `None` is a spectator.

    The engine adds the keys of the piles to a ruleset's answer. Without an answer, the view has
    those and the ruleset's `shown` fields.
    """


@hookspec(firstresult=True)
@per_move
def mask_move(state: State, seat: int, move: Move, steps: Sequence[Any] = ()) -> str | None:
    """What other seats see of a secret move. By default each card put face down is a `?`."""


@hookspec
@per_move
def describe_move(
    state: State, seat: int, move: Move, viewer: int | None, steps: Sequence[Any] = ()
) -> Sequence[Mapping[str, Any]] | None:
    """A move's effects for previews and feeds, besides those that its steps tell."""


@hookspec
@per_move
def describe_change(
    before: State, event: Moved | Drawn, after: State, viewer: int | None
) -> Sequence[Mapping[str, Any]] | None:
    """What else `viewer` saw happen at an event, that no step tells: a die rolled, say."""


@hookspec(firstresult=True)
@per_move
def join_effects(effects: list[dict[str, Any]]) -> list[dict[str, Any]] | None:
    """The effects of some steps in a row, with those that are one act to a player made into one."""


@hookspec(firstresult=True)
def narrate(
    setup: Setup, entry: Mapping[str, Any], viewer: int | None, say: Translator
) -> Sequence[str] | None:
    """A feed entry as the clauses of a sentence. By default its notation and its effects' `text`.

    Those texts are in the reader's language. `say` translates more, and knows the players' names.
    """


@hookspec(firstresult=True)
def draw_text(
    setup: Setup,
    view: Mapping[str, Any],
    language: str | None,
    labels: Sequence[Sequence[str]] = (),
) -> str | None:
    """A view as lines for a terminal. By default its keys and values.

    `labels` has the labels of the variants' memories for each seat. Unless a plugin's function
    takes this argument, the engine writes the labels underneath.
    """


@hookspec(firstresult=True)
def draw_picture(
    setup: Setup,
    view: Mapping[str, Any],
    language: str | None,
    labels: Sequence[Sequence[str]] = (),
    hands: Sequence[Any] = (),
    piles: Sequence[tuple[str, str, tuple[Any, ...]]] = (),
) -> str | None:
    """A view as SVG. By default a card table, or else a picture of its text.

    `labels` are as for `draw_text`.
    In the host's replay, `hands` has the `hand` of each seat's view, to be drawn face up. `piles`
    has the mark, the label and the cards of each stacked pile of the variants, with `None` for a
    card face down. The engine draws underneath every pile whose mark the picture lacks.
    """


@hookspec
def status_line(setup: Setup, view: Mapping[str, Any], say: Translator) -> str | Label | None:
    """A line to show with the table, in the text and under the picture."""


# At the table


@hookspec(firstresult=True)
def offer_move(
    setup: Setup,
    view: Mapping[str, Any],
    move: Move,
    effects: Sequence[Mapping[str, Any]],
    say: Translator,
    marks: Sequence[str] = (),
) -> Mapping[str, Any] | None:
    """How a legal move with this preview is made on the picture. `marks` are those of its steps.

    The keys are `marks`, `also`, `label`, `short`, `choice`, `asks`, `harms`, `warning`,
    `picks_several`, `captures` and `hints`. Each may be left out.
    """


@hookspec(firstresult=True)
def prompt_move(
    setup: Setup,
    view: Mapping[str, Any],
    moves: Sequence[Move],
    say: Translator,
    why_not: Callable[[Sequence[str]], str | None] = lambda marks: None,
) -> str | None:
    """What to tell a seat that has these legal moves. `why_not` gives the reason against marks."""


@hookspec(firstresult=True)
def stage_entry(
    setup: Setup,
    view: Mapping[str, Any],
    entry: Mapping[str, Any],
    say: Translator,
    motions: Sequence[Mapping[str, Any]] = (),
) -> Mapping[str, Any] | None:
    """How a feed entry is shown on the picture of the `view` after it. By default its `motions`.

    The keys are `motions`, `captures`, `notice` and `summary`, and each may be left out. A ruleset
    that answers this is also viewed and drawn where chance is due, as after a round's last move.
    """


# Explaining


@hookspec
def how_to_play(setup: Setup, state: State, say: Translator) -> Sequence[Paragraph] | None:
    """The rules in a player's words. `state` is a game just dealt, to try other hooks on."""


@hookspec(firstresult=True)
def parse_marks(state: State, seat: int, marks: Sequence[str]) -> Sequence[Move | Refusal] | None:
    """For marks that make no legal move: the moves that the seat may mean, or refusals."""


@hookspec(firstresult=True)
def word_facts(setup: Setup, facts: Mapping[str, Any], say: Translator) -> Mapping[str, Any] | None:
    """The facts of a refusal as a player would say them: a square in words, and not by its name."""


# For bots


@hookspec(firstresult=True)
def imagine(
    setup: Setup,
    view: Mapping[str, Any],
    feed: Sequence[Mapping[str, Any]],
    by_piles: Callable[[Random], State] | None = None,
) -> Callable[[Random], State] | None:
    """A function that deals whole states which agree with all that one seat has seen.

    By default it is `by_piles`, which the engine works out for a game that has piles.
    """


@hookspec(firstresult=True)
@per_move
def rate_move(state: State, seat: int, move: Move, steps: Sequence[Any] = ()) -> float | None:
    """How good a move looks in an imagined state: `greedy` takes the highest."""


@hookspec(firstresult=True)
def rate_state(state: State, seat: int) -> float | None:
    """A seat's chance of winning, from 0 to 1, where a short playout ends. A guess will do."""


@hookspec(firstresult=True)
def rate_casually(
    state: State, seat: int, move: Move, lapse: float, steps: Sequence[Any] = ()
) -> float | None:
    """How good a move looks to a beginner. `lapse`, from 0 to 1, is drawn once for each choice."""


@hookspec(firstresult=True)
def foresee(
    setup: Setup, games: Iterator[Sequence[State]]
) -> Callable[[State, int, int, Random], float | None] | None:
    """A function that lets an analysis cut a playout short. By default it plays to the end.

    The function takes a state, a seat, the number of moves played so far and a `Random`. It gives
    the seat's chance of winning if `greedy` plays on, which must be right on average, or `None` for
    play to go on. `games` is endless: each item is the states of a game between `greedy` bots.

    Its attribute `errors` says how far it may be off in an even game, 19 times in 20: for a move's
    chance, and for the difference between two moves. By default that is `(0.12, 0.06)`.
    """


@hookspec
def count_playout(states: Sequence[State], seat: int) -> Mapping[str, float] | None:
    """Counts by which a reason can compare two moves. `states` are those after the seat's move.

    Each key is a clause with `{better}`, `{played}` and perhaps `{seat:name}` in it. The reason
    fills in the means of the count that differs most clearly, or for a `bool` how often in 100.
    """


@hookspec(firstresult=True)
def compare_moves(
    state: State,
    seat: int,
    move: Move,
    better: Move,
    ends: Sequence[tuple[State, State]],
    say: Translator,
    shown: str,
) -> str | None:
    """What the `better` move gains or avoids, in a sentence. `state` is an imagined one.

    `ends` has pairs of states in which playouts with the same luck ended: after `move`, and after
    `better`. `shown` is the engine's clause on what those playouts show, and the default answer.
    """


@hookspec(firstresult=True)
def encoding(setup: Setup) -> Encoding | None:
    """Views and moves as numbers, for learning agents."""
