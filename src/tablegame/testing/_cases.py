"""A rule case: a position, a move, and what follows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tablegame._data.plain import to_plain
from tablegame._game import Game, new
from tablegame._model.refusals import IllegalMove


def check_case(
    name: str,
    position: Mapping[str, Any],
    *,
    variants: Iterable[str] = (),
    options: Mapping[str, Any] | None = None,
    plugins: Iterable[object] = (),
    legal: Sequence[str] | None = None,
    refused: Sequence[str] | Mapping[str, str] = (),
    play: Sequence[str] = (),
    then: Mapping[str, Any] | None = None,
    outcome: Mapping[str, Any] | None = None,
    any_order: Sequence[str] = (),
    seed: int = 0,
) -> Game:
    """Start a game from a position, check it in the order of these arguments, and return it.

    Args:
        legal: The seat to move has exactly these moves.
        refused: Each is refused and changes nothing. A mapping gives each one's code.
        play: Each is played by the seat to move.
        then: The position then has these values.
        outcome: The outcome then has these values. Without it, the game must not be over.
        any_order: Keys of `then` that hold a list for each seat. Each list may be in any order.
    """
    __tracebackhide__ = True
    game = new(
        name, position=position, variants=variants, options=options, plugins=plugins, seed=seed
    )
    if legal is not None:
        listed = [str(move) for seat in game.to_move[:1] for move in game.legal_moves(seat)]
        _same("the legal moves", sorted(listed), sorted(_listed(legal)))
    for move in _listed(refused):
        before = game.position()
        try:
            game.play(_mover(game), move)
        except IllegalMove as refusal:
            if isinstance(refused, Mapping):
                _same(f"the code for {move!r} ({refusal})", refusal.code, refused[move])
        else:
            raise AssertionError(f"{move!r} was accepted")
        _same(f"the position after refusing {move!r}", game.position(), before)
    for move in _listed(play):
        game.play(_mover(game), move)

    reached = game.position()
    for key, value in (then or {}).items():
        found, expected = reached[key], to_plain(value)
        if key in any_order:
            found, expected = list(map(sorted, found)), list(map(sorted, expected))
        _same(key, found, expected)
    _same("whether the game is over", game.over, outcome is not None)
    for key, value in (outcome or {}).items():
        _same(key, to_plain(getattr(game.outcome, key)), to_plain(value))
    return game


def _listed(moves: Iterable[str]) -> list[str]:
    return [moves] if isinstance(moves, str) else list(moves)


def _mover(game: Game) -> int:
    return game.to_move[0] if game.to_move else 0


def _same(what: str, found: object, expected: object) -> None:
    __tracebackhide__ = True
    if found != expected:
        raise AssertionError(f"{what}: expected {expected!r}, found {found!r}")
