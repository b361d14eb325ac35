"""Law 3: a twin game that differs only in what a seat can't know must look the same to it."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

import attrs

from tablegame._game import views
from tablegame._game.positions import read_position
from tablegame._model.errors import IllegalMove, SetupError
from tablegame._model.events import Drawn, Move, Moved
from tablegame._plugins.state import State
from tablegame._records.game import Game
from tablegame._simulation.decision import Eyes, dealer
from tablegame.testing._verdict import Breach, demand, under_law


class Twins:
    """Makes twins of a game, by the declared `secrets` or else by the ruleset's `imagine`."""

    def __init__(self, game: Game, secrets: Mapping[str, str] | None, random: Random) -> None:
        self._game = game
        self._secrets = secrets
        self._random = random
        self._imagines = bool(game._rules.hooks.answerers("imagine"))
        self._watcher = Eyes(game, random.randrange(len(game.players)))
        self._shuffles_checked = 0
        if unknown := set(secrets or ()) - set(game.position()):
            raise SetupError(f"secrets names {min(unknown)!r}, which is no key of the position")

    def check(self, mover: int, move: Move, wrong: Sequence[str]) -> None:
        """Compare what the mover, another seat and a spectator see, now and of the next move."""
        if self._secrets == {}:
            return
        with under_law(3, "comparing two games that differ only in secrets"), self._blaming():
            self._check_shuffles()
            for viewer in (mover, self._watcher.seat, None):
                if (state := self._twin(viewer)) is not None:
                    self._compare(self._at(state), viewer, mover, move, wrong)

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        try:
            yield
        except Breach:
            raise
        except Exception as error:
            raise self._game._rules.hooks.blame(error) from error

    def _compare(
        self, twin: Game, viewer: int | None, mover: int, move: Move, wrong: Sequence[str]
    ) -> None:
        game = self._game
        who = "a spectator" if viewer is None else f"seat {viewer}"
        ours, theirs = game.view(viewer), twin.view(viewer)
        for key in ours.keys() | theirs.keys():
            demand(ours.get(key) == theirs.get(key), 3, f"{key!r} in the view of {who} {_LEAKS}")
        if viewer == mover:
            legal = game.legal_moves(mover)
            demand(legal == twin.legal_moves(mover), 3, f"the list of moves of {who} {_LEAKS}")
            for text in (*map(str, legal[:4]), str(move), *wrong):
                same = _answer(game, mover, text) == _answer(twin, mover, text)
                demand(same, 3, f"the preview or refusal of {text!r} {_LEAKS}")
        mask = game._rules.hooks.ask("mask_move", game._state, mover, move)
        for other in twin.legal_moves(mover):
            alike = mask and mask == game._rules.hooks.ask("mask_move", twin._state, mover, other)
            if other == move or (alike and viewer != mover):
                pair = (game._state, Moved(mover, move)), (twin._state, Moved(mover, other))
                self._compare_entries(viewer, pair, f"the feed entry of {move} for {who}")

    def _compare_entries(
        self, viewer: int | None, pair: Sequence[tuple[State, Moved | Drawn]], what: str
    ) -> None:
        """If an event leaves a seat with the same view either way, it saw the same thing happen."""
        rules, seen, entries = self._game._rules, [], []
        for before, event in pair:
            after = rules.after(before, event)
            if not rules.to_move(after) and isinstance(event, Drawn):
                return
            seen.append(views.view(rules, after, viewer, {}))
            entries.append(views.feed_entry(rules, 0, before, event, after, viewer))
        demand(seen[0] != seen[1] or entries[0] == entries[1], 3, f"{what} {_LEAKS}")

    def _check_shuffles(self) -> None:
        game = self._game
        start, self._shuffles_checked = self._shuffles_checked, game.version
        for index, event in enumerate(game.events[start:], start):
            before = game._state_at(index) if isinstance(event, Drawn) else None
            chance = before and game._rules.next_chance(before)
            if before and chance and chance.picks is None and isinstance(event, Drawn):
                demand(self._imagines or self._secrets, 3, _UNDECLARED)
                for _ in range(4):
                    values = list(event.values)
                    one, other = (self._random.randrange(len(values)) for _ in range(2))
                    values[one], values[other] = values[other], values[one]
                    pair = (before, event), (before, Drawn(event.name, tuple(values)))
                    what = f"the feed entry of the {event.name}"
                    self._compare_entries(
                        self._random.choice([None, self._watcher.seat]), pair, what
                    )

    def _twin(self, viewer: int | None) -> State | None:
        game = self._game
        if self._secrets:
            return read_position(game._rules, self._reshuffled(viewer, self._secrets))[0]
        if not self._imagines:
            return None
        eyes = self._watcher if viewer in (None, self._watcher.seat) else Eyes(game, viewer or 0)
        feed = eyes.feed() if eyes is self._watcher else []
        state = dealer(game._rules, eyes.view(), feed)(self._random)
        return attrs.evolve(state, memory=game._state.memory)

    def _reshuffled(self, viewer: int | None, secrets: Mapping[str, str]) -> dict[str, Any]:
        """The position with the hidden values dealt again among the hidden places."""
        position = self._game.position()
        places: list[tuple[Any, Any]] = []

        def gather(holder: Any, key: Any) -> None:
            if isinstance(holder[key], list):
                for index in range(len(holder[key])):
                    gather(holder[key], index)
            elif holder[key] is not None:
                places.append((holder, key))

        for key, seen_by in secrets.items():
            if seen_by == "own":
                for seat in sorted(set(range(len(self._game.players))) - {viewer}):
                    gather(position[key], seat)
            else:
                gather(position, key)
        for kind in dict.fromkeys(type(holder[key]) for holder, key in places):
            alike = [(holder, key) for holder, key in places if type(holder[key]) is kind]
            values = self._random.sample([holder[key] for holder, key in alike], len(alike))
            for (holder, key), value in zip(alike, values, strict=True):
                holder[key] = value
        return position

    def _at(self, state: State) -> Game:
        twin = copy.copy(self._game)
        twin._commit([], state)
        return twin


def _answer(game: Game, seat: int, text: str) -> object:
    try:
        return game.preview(seat, text)
    except IllegalMove as refusal:
        return refusal.code, str(refusal)


_LEAKS = "changes with something that it can't know"
_UNDECLARED = (
    "this game shuffles, so say what is hidden, as in check_plugin(...,"
    " secrets={'hands': 'own', 'stock': 'none'}), or give it an imagine hook"
)
