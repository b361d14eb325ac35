"""Looking at a game: views, feeds, pictures, positions and the past."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from tablegame import cards
from tablegame._game import drawing, views
from tablegame._game.log import Log, as_index
from tablegame._game.opening import Opening
from tablegame._game.positions import write_position
from tablegame._model.errors import UsageError
from tablegame._model.events import Drawn, Move
from tablegame._model.plain import Data, to_plain
from tablegame._model.wording import brief


class Table(Log):
    """A log with all the ways of looking at it. None of them changes the game."""

    meta: dict[str, str]
    """Free text about the game, such as its date. It is saved, and never in a view or feed."""

    notes: dict[int, str]
    """Free text about single events, by index in `events`. Saved, and never in a view or feed."""

    language: str | None
    """`"fr"` or `"nl"` for those court cards in `show`, `picture` and the text format."""

    def __init__(self, opening: Opening, seed: int | None) -> None:
        super().__init__(opening, seed)
        self.meta = {}
        self.notes = {}
        self.language = None

    @property
    def ruleset(self) -> str:
        """The name of the game."""
        return self._rules.ruleset.name

    @property
    def players(self) -> tuple[str, ...]:
        """Each seat's name: `Seat 0` and so on where only a count was given."""
        return self._opening.names

    @property
    def variants(self) -> tuple[str, ...]:
        """The names of the variants, sorted."""
        return tuple(variant.name for variant in self._rules.variants)

    @property
    def options(self) -> dict[str, Any]:
        """Every option of the ruleset and its variants, defaults included."""
        return self._rules.flat_options()

    def view(self, seat: int | None) -> dict[str, Any]:
        """What a seat may know now, as JSON-ready data. `None` is a spectator."""
        seat = self._viewer(seat)
        self._refuse_if_waiting()
        facts = {
            "game": self.ruleset,
            "version": self.version,
            "seat": seat,
            "players": list(self.players),
            "to_move": list(self._to_move),
            "outcome": to_plain(self._outcome),
        }
        with self._blaming():
            return views.view(self._rules, self._state, seat, facts)

    def feed(self, seat: int | None, since: int = 0) -> list[dict[str, Any]]:
        """What a seat saw of each event from version `since`, with its effects."""
        seat, since = self._viewer(seat), self._past(since)
        entries = []
        before = self._state_at(since)
        with self._blaming():
            for version, event in enumerate(self._events_from(since), since + 1):
                after = self._rules.after(before, event)
                entries.append(views.feed_entry(self._rules, version, before, event, after, seat))
                before = after
        return entries

    def preview(self, seat: int, move: Move | str) -> list[dict[str, Any]]:
        """The effects of a legal move, without making it or showing a hidden card."""
        event = self._resolve(seat, move)
        with self._blaming():
            return views.move_effects(self._rules, self._state, event.seat, event.move, event.seat)

    def show(self, seat: int | None = None) -> str:
        """A seat's view as a readable table. `str(game)` is the spectator's."""
        view, language = self.view(seat), self._language()
        with self._blaming():
            return drawing.as_text(self._rules, view, language)

    def picture(self, seat: int | None = None) -> str:
        """A seat's view as SVG. It is drawn from the view, so it can't show more."""
        view, language = self.view(seat), self._language()
        with self._blaming():
            return drawing.as_svg(self._rules, view, language)

    def position(self) -> dict[str, Any]:
        """The whole state, as `new` takes it. It holds every secret, and is the host's alone."""
        self._refuse_if_waiting()
        with self._blaming():
            position: Data = write_position(self._rules, self._state, self._ended)
        return position

    def at(self, version: int) -> Self:
        """An independent game as it stood at a version, with the chance that directly followed.

        It holds every secret, the cards still to come included, and is the host's alone.
        """
        version = self._past(version)
        while version < self.version and isinstance(self._entries[version], Drawn):
            version += 1
        copy = self._cut(version)
        copy.meta = dict(self.meta)
        copy.notes = {i: note for i, note in self.notes.items() if as_index(i) < version}
        return copy

    def undo(self, moves: int = 1) -> Self:
        """An independent game as it stood before the last moves. The host's `end` counts as one."""
        left, version = as_index(moves), self.version
        while left > 0 and version > 0:
            version -= 1
            left -= not isinstance(self._entries[version], Drawn)
        if left:
            made = sum(not isinstance(entry, Drawn) for entry in self._entries)
            raise UsageError(f"can't undo {brief(moves)} move(s): the game has had {made}")
        return self.at(version)

    def __str__(self) -> str:
        return repr(self) if self._chance else self.show()

    def __repr__(self) -> str:
        rules = " + ".join([self.ruleset, *self.variants])
        stage = "over" if self.over else f"to move: {self._to_move}"
        return f"<Game {rules}, {len(self.players)} players, version {self.version}, {stage}>"

    def _repr_svg_(self) -> str:
        return self.picture()

    def _language(self) -> str | None:
        cards.show("", self.language)
        return self.language

    def _viewer(self, seat: object) -> int | None:
        if seat is None:
            return None
        if not 0 <= as_index(seat) < len(self.players):
            raise UsageError(f"no seat {brief(seat)}: the seats are 0 to {len(self.players) - 1}")
        return as_index(seat)

    def _past(self, version: object) -> int:
        if not 0 <= as_index(version) <= self.version:
            raise UsageError(f"no version {brief(version)}: the game has 0 to {self.version}")
        return as_index(version)

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise self._rules.hooks.blame(error) from error
