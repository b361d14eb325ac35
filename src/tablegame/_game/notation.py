"""From a typed move to the legal move that it means, or to the reason why there is none."""

from collections.abc import Sequence

from tablegame import cards
from tablegame._game.rules import Rules
from tablegame._model.events import Move, Refusal
from tablegame._model.wording import brief, nearest
from tablegame._plugins.state import State

LONGEST_MOVE = 1000


def interpret(
    rules: Rules, state: State, seat: int, legal: Sequence[Move], move: object
) -> Move | Refusal:
    """The member of `legal` that a move or its notation stands for."""
    if isinstance(move, Move) and move in legal:
        return legal[legal.index(move)]
    text = str(move) if isinstance(move, Move) else move
    if not isinstance(text, str) or len(text) > LONGEST_MOVE:
        return Refusal("bad_notation", f"{brief(move)} is not a move")
    for listed in legal:
        if str(listed) == text:
            return listed

    text = cards.read(text).lower()
    candidates = rules.candidates(state, seat)
    readings = [candidate for candidate in candidates if str(candidate).lower() == text]
    if not readings and text:
        parsed = rules.hooks.ask("parse_move", state, seat, text)
        if isinstance(parsed, Refusal):
            return parsed
        readings = parsed or []
    if not readings:
        example = nearest(text, map(str, legal), cutoff=0)[0]
        return Refusal("bad_notation", f"{brief(move)} is not a move; one looks like {example}")

    meant = [listed for listed in legal if listed in readings]
    if len(meant) > 1:
        return Refusal("ambiguous", f"that could mean {' or '.join(map(str, meant))}; say which")
    if meant:
        return meant[0]
    vetoed = [candidate for candidate in candidates if candidate in readings]
    return _explain(rules, state, seat, legal, (vetoed or readings)[0])


def _explain(rules: Rules, state: State, seat: int, legal: Sequence[Move], move: Move) -> Refusal:
    if (refusal := rules.refusal(state, seat, move)) is not None:
        return refusal
    if move == rules.hooks.ask("fallback_move", state, seat):
        return Refusal("must_move", f"you have a move, so you can't {move}: {legal[0]}")
    return Refusal("not_allowed", f"the rules don't allow {move} here")
