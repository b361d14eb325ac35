"""Dog, Keezen's Swiss cousin: jokers, five deals, a sweeping 7, and homes off the start."""

from collections.abc import Generator, Sequence

import tablegame_keezen as keezen
from tablegame import Paragraph, Setup, Translator, Variant, hookimpl
from tablegame.cards import JOKER, RANKS
from tablegame_keezen_house import _cousins, passing_dealer

Path = tuple[str, ...]

plugin = Variant(
    "dog",
    extends="keezen",
    title="Dog",
    standalone=True,
    summary="The Swiss cousin: jokers, a sweeping 7, and a choice of another lap",
    without_options=["packs"],
    parts=[passing_dealer],
    conflicts=[
        *("tock", "keezen-jokers", "keezen-tournament", "keezen-bounce", "keezen-king-enters"),
        "keezen-passing-dealer",
    ],
)


@hookimpl
def pack_cards(setup: Setup) -> tuple[str, ...]:
    """Two cards of each rank for each player, and six jokers."""
    return (*RANKS * (2 * setup.players), *[JOKER] * 6)


@hookimpl
def deal_sizes() -> tuple[int, ...]:
    """A shuffle gives five deals."""
    return 6, 5, 4, 3, 2


@hookimpl
def card_actions(setup: Setup, card: str) -> list[keezen.Action] | None:
    """The 4 goes either way, and the joker does whatever any other card does."""
    if card == JOKER:
        others = (setup.ask(keezen.hooks.card_actions, setup, rank) for rank in RANKS)
        return [action for actions in others for action in actions or ()]
    return [keezen.Walks(4), keezen.Walks(-4)] if card == "4" else _cousins.ACTIONS.get(card)


@hookimpl(wrapper=True, trylast=True)
def pawn_path(setup: Setup, square: str, steps: int) -> Generator[None, Path, Path]:
    """Where a pawn would turn into its home in Keezen, it goes on round the track."""
    usual = yield
    if steps < 0 or keezen.is_home(square) or (usual and not keezen.is_home(usual[-1])):
        return usual
    track = keezen.Board.of(setup).track
    return tuple(track[(track.index(square) + n + 1) % len(track)] for n in range(steps))


@hookimpl(wrapper=True, trylast=True)
def pawn_paths(
    setup: Setup, colour: int, square: str, steps: int, guard: bool
) -> Generator[None, Sequence[Path], Sequence[Path]]:
    """Going forward from or over its own start, any pawn but a guard may go home instead."""
    laps, board = (yield), keezen.Board.of(setup)
    start, home = board.start(colour), board.home(colour)
    ways_home = [
        path[:taken] + home[: len(path) - taken]
        for path in laps
        for taken, here in enumerate((square, *path[:-1]))
        if here == start and len(path) - taken <= len(home)
    ]
    return laps if guard or steps < 0 else [*laps, *ways_home]


@hookimpl
def how_to_play(say: Translator) -> list[Paragraph]:
    """Keezen explains the rest from the hooks."""
    return [
        Paragraph("home", say("The way home leads over your start, so your own guard blocks it."))
    ]
