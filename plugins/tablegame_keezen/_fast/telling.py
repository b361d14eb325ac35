"""The feed entries of the usual moves, as plain data at once."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import tablegame
from tablegame import Setup, Translator
from tablegame_keezen._fast.masks import Lazy
from tablegame_keezen._rules.actions import Walks
from tablegame_keezen._rules.board import STARTS
from tablegame_keezen._rules.moves import Enter, Fold, Give, Swap, Walk
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State
from tablegame_keezen._show.effects import SHOWS, capture, describe_change

Effects = list[dict[str, Any]]


class Teller:
    """For set-ups in which pawns take the usual paths."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._settings = setup.table(Settings)
        self._paths = Lazy(self._path)
        self._shown = lru_cache(1024)(self._worded_fold)

    def tell_move(
        self,
        before: State,
        seat: int,
        move: tablegame.Move,
        after: State,
        viewer: int | None,
        say: Translator,
    ) -> tuple[str, Effects] | None:
        """Nothing for a walk whose path, or what it captures, is in doubt."""
        if type(move) is Give:
            card, to = move.card if viewer == seat else None, self._settings.partner[seat]
            written = f"give {card or '?'}"
            effects: Effects = [{"type": "give", "seat": seat, "to": to, "card": card}]
        elif type(move) is Fold:
            written, cards = "fold", before.hands[seat]
            text = self._shown(cards, say.language)
            effects = [{"type": "fold", "seat": seat, "cards": [*cards], "text": text}]
        elif type(move) is Walk or type(move) is Enter or type(move) is Swap:
            written, effects = str(move), [{"type": "card", "seat": seat, "card": move.card}]
            if not self._on_the_board(before, before.playing[seat], move, effects, say):
                return None
        else:
            return None
        if before.deal != after.deal or before.phase != after.phase:
            effects += [_worded(change, say) for change in describe_change(before, after, viewer)]
        return written, effects

    def _on_the_board(
        self, state: State, own: int, move: Walk | Enter | Swap, effects: Effects, say: Translator
    ) -> bool:
        if type(move) is Swap:
            for origin, target in ((move.own, move.other), (move.other, move.own)):
                colour = state.colour_at(origin)
                effects.append({"type": "swap", "colour": colour, "from": origin, "path": [target]})
            return True
        if type(move) is not Walk:
            effects.append({"type": "enter", "colour": own, "from": None, "path": [STARTS[own]]})
            if (taken := state.colour_at(STARTS[own])) is not None:
                effects.append(_worded(capture(taken, STARTS[own]), say))
            return True
        touched: tuple[str, ...] = ()
        for leg in move.legs:
            origin, target = leg.origin, leg.target
            path = self._paths[move.card, own, origin, target, len(move.legs) > 1]
            if not path or origin not in state.pawns[own] or target in touched:
                return False
            effects.append({"type": "walk", "colour": own, "from": origin, "path": [*path]})
            if (taken := state.colour_at(target)) is not None:
                effects.append(_worded(capture(taken, target), say))
            touched += origin, target
        return True

    def _path(self, key: tuple[str, int, str, str, bool]) -> tuple[str, ...]:
        """The way of a leg, for a card that walks in one way only and sweeps nothing."""
        card, colour, origin, target, is_split = key
        actions, lane = self._settings.actions[card], self._settings.board.lane(colour)
        counts = [action.steps for action in actions if isinstance(action, Walks)]
        sweeps = any(getattr(action, "sweeps", False) for action in actions)
        if len(counts) != 1 or sweeps or origin not in lane:
            return ()
        tried = range(1, counts[0]) if is_split else counts
        paths = (self._settings.path(colour, origin, steps) for steps in tried)
        return next((path for path in paths if path[-1:] == (target,)), ())

    def _worded_fold(self, cards: tuple[str, ...], language: str | None) -> str:
        return self._setup.translator(language)(SHOWS, cards=cards)


def _worded(effect: Mapping[str, Any], say: Translator) -> dict[str, Any]:
    plain = {key: [*value] if type(value) is tuple else value for key, value in effect.items()}
    plain["text"] = say(effect["text"], **plain)
    return plain
