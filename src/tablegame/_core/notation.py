"""From a typed move to the legal move that it means, or to the reason why there is none."""

from collections.abc import Sequence

from tablegame import cards
from tablegame._core.rules import Rules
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
        return Refusal("bad_notation", "{typed} is not a move", {"typed": brief(move)})
    for listed in legal:
        if str(listed) == text:
            return listed

    text = cards.read(text).lower()
    candidates = rules.candidates(state, seat)
    readings = [candidate for candidate in candidates if str(candidate).lower() == text]
    if not readings and text:
        parsed = rules.hooks.parse_move(state, seat, text)
        if isinstance(parsed, Refusal):
            return parsed
        readings = list(parsed or ())
    if not readings:
        facts = {"typed": brief(move), "example": nearest(text, map(str, legal), cutoff=0)[0]}
        return Refusal(
            "bad_notation", "{typed} is not a move; one looks like {example:cards}", facts
        )

    meant = [listed for listed in legal if listed in readings]
    if len(meant) > 1:
        return Refusal(
            "ambiguous", "that could mean {moves:or}; say which", {"moves": list(map(str, meant))}
        )
    if meant:
        return meant[0]
    wrong = next((candidate for candidate in candidates if candidate in readings), readings[0])
    objection = rules.veto if wrong in rules.hooks.list_moves(state, seat) else rules.refusal
    refusal = objection(state, seat, wrong)
    return refusal or _unlisted(rules, state, seat, legal, wrong)


def _unlisted(rules: Rules, state: State, seat: int, legal: Sequence[Move], move: Move) -> Refusal:
    fallbacks = rules.fallbacks(state, seat)
    if move in fallbacks:
        facts = {"move": str(move), "example": str(legal[0])}
        return Refusal(
            "must_move", "you have a move, so you can't {move:cards}: {example:cards}", facts
        )
    problem = "the rules don't allow {move:cards} here"
    if legal[0] in fallbacks:
        choice = {"move": str(move), "moves": list(map(str, legal))}
        return Refusal("not_allowed", problem + ": you can only {moves:or}", choice)
    return Refusal("not_allowed", problem, {"move": str(move)})
