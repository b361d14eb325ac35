"""From a typed move to the legal move that it means, or to the reason why there is none."""

from collections.abc import Container, Mapping, Sequence
from typing import cast, get_origin

from tablegame import cards
from tablegame._core.rules import Rules
from tablegame._data.plain import fields_of, to_plain
from tablegame._data.shapes import Offer
from tablegame._data.typed import InvalidData, from_plain
from tablegame._model.errors import PluginError
from tablegame._model.moves import Move, type_of
from tablegame._model.refusals import Refusal
from tablegame._model.state import State
from tablegame._play.move_words import has_usual_notation
from tablegame._plugins import hookspecs
from tablegame._words.foreign import in_english
from tablegame._words.wording import brief, folded, nearest

LONGEST_MOVE = 1000
_MOST_NAMED = 4


def interpret(
    rules: Rules,
    state: State,
    seat: int,
    legal: Sequence[Move],
    move: object,
    language: str | None = None,
    names: Sequence[str] = (),
) -> Move | Refusal:
    """The member of `legal` that a move, its data or its notation stands for.

    Its words may be French or Dutch.
    """
    for listed in legal:
        if listed is move:
            return listed
    if isinstance(move, Mapping):
        return _from_data(rules, state, seat, legal, move)
    refusals = []
    is_a_text = isinstance(move, str) and len(move) <= LONGEST_MOVE
    readings = in_english(str(move)) if is_a_text and rules.piles else ()
    for english in readings if readings and str(move) not in map(str, legal) else ():
        meant = _as_spelt(rules, state, seat, legal, english, language, names)
        if not isinstance(meant, Refusal):
            return meant
        refusals += [] if _is_unread(meant) else [meant]
    meant = _as_spelt(rules, state, seat, legal, move, language, names)
    return refusals[0] if refusals and _is_unread(meant) else meant


def _as_spelt(
    rules: Rules,
    state: State,
    seat: int,
    legal: Sequence[Move],
    move: object,
    language: str | None,
    names: Sequence[str],
) -> Move | Refusal:
    """Notation is first read as it stands.

    Only if that fails is it read with the court cards of `language`, and then with other spellings.
    """
    meant = _from_notation(rules, state, seat, legal, move)
    if not (_is_unread(meant) and isinstance(move, str) and len(move) <= LONGEST_MOVE):
        return meant
    typed, as_typed = move, meant
    if rules.leaves_to_the_engine(hookspecs.parse_move):
        from tablegame._core.typed_moves import in_notations_words

        if (seated := in_notations_words(move, names)) != folded(move):
            move, meant = seated, _from_notation(rules, state, seat, legal, seated)
    if _is_unread(meant) and (english := cards.read(move, language)) != cards.read(move):
        meant = _from_notation(rules, state, seat, legal, english)
    meant = _respelt(rules, state, seat, legal, english, meant) if _is_unread(meant) else meant
    if _is_unread(meant) and state.question is not None:  # an answer is known only if it is listed
        facts = {"typed": brief(typed), "moves": [*map(str, legal[:_MOST_NAMED])]}
        return Refusal("not_allowed", "{typed} is no answer now: try {moves:or}", facts)
    return as_typed if _is_unread(meant) and move != typed else meant


def check_notations(rules: Rules) -> None:
    """Refuse a card game's move that would be written as a Python list."""
    for kind in filter(has_usual_notation, rules.due_text.moves) if rules.is_card_game else ():
        for name, field in fields_of(cast(type, kind)).items():
            if (get_origin(field.type) or field.type) in (tuple, list, frozenset):
                raise PluginError(
                    f"plugin {rules.ruleset.name!r} or a variant of it: give {kind.__name__}.{name}"
                    " the type tablegame.Cards or tablegame.Places, or give the move a __str__"
                )


def _is_unread(meant: Move | Refusal) -> bool:
    return isinstance(meant, Refusal) and meant.code == "bad_notation"


def _respelt(
    rules: Rules, state: State, seat: int, legal: Sequence[Move], text: str, unread: Move | Refusal
) -> Move | Refusal:
    """Read a text with other spellings of its cards.

    If no spelling can be read and `unread` blames a card, the first respelling's refusal is given
    instead, so that the card named is not merely spelt in another way.
    """
    from tablegame._words.spellings import respellings  # its patterns take long to compile

    has_suits = rules.is_card_game and any(cards.suit(str(card)) for card in rules.setup.pack)
    others = respellings(text, None, keeps_suits=has_suits)
    tries = [_from_notation(rules, state, seat, legal, other) for other in others]
    for meant in tries:
        if not _is_unread(meant):
            return meant
    blames_a_card = isinstance(unread, Refusal) and "card" in unread.params
    return tries[0] if tries and blames_a_card else unread


def _from_data(
    rules: Rules, state: State, seat: int, legal: Sequence[Move], data: Mapping[object, object]
) -> Move | Refusal:
    """The legal move that has this data.

    If no listed move has it, a move of a declared class is built, so that the rules can say why
    that move is refused.
    """
    alike = _with_data(legal, data) or _with_data(rules.candidates(state, seat), data)
    if len(alike) > 1:
        return _ambiguous(alike)
    if alike:
        return _from_notation(rules, state, seat, legal, alike[0])
    for kind in (kind for plugin in rules.plugins for kind in plugin.moves or ()):
        if data.get("type") == type_of(kind):
            own = _without_its_offer(data, fields_of(cast(type, kind)))
            fields = {k: value for k, value in own.items() if k not in ("type", *kind.derived)}
            try:
                built = from_plain(fields, kind)
            except InvalidData:
                continue
            if all(
                data[key] == to_plain(getattr(built, key)) for key in kind.derived if key in data
            ):
                return _from_notation(rules, state, seat, legal, built)
    return Refusal("bad_notation", "{typed} is not a move", {"typed": brief(data)})


def _with_data(moves: Sequence[Move], data: Mapping[object, object]) -> list[Move]:
    return [move for move in moves if (own := move.to_data()) == _without_its_offer(data, own)]


def _without_its_offer(data: Mapping[object, object], own: Container[str]) -> dict[object, object]:
    """A move's data may come with the keys of its offer, which are passed over."""
    return {k: value for k, value in data.items() if k in own or k not in Offer.__annotations__}


def _from_notation(
    rules: Rules, state: State, seat: int, legal: Sequence[Move], move: object
) -> Move | Refusal:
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
        parsed = rules.ask(hookspecs.parse_move, state, seat, text)
        if parsed is None and rules.leaves_to_the_engine(hookspecs.parse_move):
            from tablegame._core.typed_moves import read  # its spellings take long to compile

            parsed = read(rules, state, seat, candidates, text)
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
        return _ambiguous(meant)
    if meant:
        return meant[0]
    wrong = next((candidate for candidate in candidates if candidate in readings), readings[0])
    is_listed = not rules.is_card_game and wrong in rules.list_moves(state, seat)
    objection = rules.veto if is_listed else rules.refusal
    refusal = objection(state, seat, wrong)
    return refusal or _unlisted(rules, state, seat, legal, wrong)


def _ambiguous(moves: Sequence[Move]) -> Refusal:
    facts = {"moves": list(map(str, moves))}
    return Refusal("ambiguous", "that could mean {moves:or}; say which", facts)


def _unlisted(rules: Rules, state: State, seat: int, legal: Sequence[Move], move: Move) -> Refusal:
    fallbacks = rules.fallbacks(state, seat)
    if move in fallbacks:
        facts = {"move": str(move), "example": str(legal[0])}
        return Refusal(
            "must_move", "you have a move, so you can't {move:cards}: {example:cards}", facts
        )
    if legal[0] in fallbacks:
        choice = {"move": str(move), "moves": list(map(str, legal))}
        problem = "the rules don't allow {move:cards} here: you can only {moves:or}"
        return Refusal("not_allowed", problem, choice)
    return Refusal("not_allowed", "the rules don't allow {move:cards} here", {"move": str(move)})
