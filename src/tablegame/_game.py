"""The `Game` that users hold, and the way to start one.

Records, pictures and words are imported where they are used. A program that only plays then starts
sooner.
"""

import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, Self

import attrs

from tablegame._core import admission
from tablegame._core.imagining import dealer
from tablegame._core.knowing import Recollection
from tablegame._core.log import Log
from tablegame._core.moment import draw_chance, step
from tablegame._core.opening import open_game
from tablegame._core.positions import write_position
from tablegame._core.take_backs import with_shuffles
from tablegame._core.veiled import VeiledLog, as_dealt, is_a_result_alone, knows_own_cards
from tablegame._core.views import Viewer
from tablegame._data.plain import Data, as_index, to_plain
from tablegame._model import limits
from tablegame._model.errors import SetupError, UsageError, checked_language
from tablegame._model.events import Drawn, Event, Moved, Outcome
from tablegame._model.moves import Move
from tablegame._play.masking import without_guesses
from tablegame._plugins.sources import portable
from tablegame._records import files
from tablegame._records.record import Comments, Record, Source
from tablegame._words.messages import Translator
from tablegame._words.wording import brief, printable

_NOBODY = object()


class Game:
    """A game: its events, the state that they fold to, and its record.

    Get one from `new`, `load`, `from_bytes`, `from_text` or `from_header`. One thread at a time
    may use it. Records hold every secret, and are the host's alone.
    """

    meta: dict[str, str]
    """Free text about the game, such as its date. It is saved, and never in a view or feed."""

    notes: dict[int, str]
    """Free text about single events, by index in `events`. Saved, and never in a view or feed."""

    language: str | None
    """`"fr"` or `"nl"` for `show`, `picture` and `narrate`, and for the court cards that `play`
    and the text format take."""

    def __init__(
        self,
        log: Log,
        seed: int | None = None,
        meta: Mapping[str, str] | None = None,
        notes: Mapping[int, str] | None = None,
        language: str | None = None,
        comments: Comments | None = None,
        source: Source | None = None,
    ) -> None:
        self._log = log
        self._rules = log.opening.rules
        self._seed = None if seed is None else _checked_seed(seed)
        self._events: tuple[Event, ...] = ()
        self._listed: tuple[Move, ...] = ()
        self._listed_for: object = _NOBODY  # the seat whose legal moves `_listed` holds
        self._undealt = 0, 0  # the versions before and after the chance that `load` drew
        self._comments = comments or {}
        self._source = source
        self.meta = dict(meta or {})
        self.notes = dict(notes or {})
        self.language = language

    # What it is

    @property
    def ruleset(self) -> str:
        """The name of the game."""
        return self._rules.ruleset.name

    @property
    def players(self) -> tuple[str, ...]:
        """Each seat's name: `Seat 0` and so on where only a count was given."""
        return self._log.opening.names

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team. A seat that plays alone is a team of one."""
        with self._rules.blaming():
            return self._rules.setup.teams

    @property
    def variants(self) -> tuple[str, ...]:
        """The names of the variants, sorted."""
        return tuple(variant.name for variant in self._rules.variants)

    @property
    def options(self) -> dict[str, Any]:
        """Every option of the ruleset and its variants, defaults included."""
        return self._rules.flat_options()

    # Where it stands

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that may move: several when they choose at once, none when it is over."""
        return self._log.now.to_move

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._log.now.outcome is not None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""
        return self._log.now.outcome

    @property
    def version(self) -> int:
        """The number of events so far."""
        return self._log.now.version

    @property
    def events(self) -> tuple[Event, ...]:
        """The events so far. They hold every secret, and are the host's alone.

        A card that the game's record doesn't know is `?`.
        """
        if len(self._events) != self.version:
            events = self._log.events()
            self._events = tuple(
                map(without_guesses, events) if self._rules.has_guesses else events
            )
        return self._events

    def position(self) -> dict[str, Any]:
        """The whole state, as `new` takes it. It holds every secret, and is the host's alone."""
        now = self._log.now
        admission.check_not_waiting(now)
        return write_position(self._rules, now.state, now.ended)

    # Playing

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        """The moves that `play` accepts, in a stable order: none for a seat that isn't to move."""
        if seat is not self._listed_for:
            now = self._log.now
            if type(seat) is not int or seat not in now.to_move:
                number = None if seat is None else admission.check_seat(now, seat)
                return self.legal_moves(number) if number in now.to_move else ()
            if self._rules.has_guesses and not knows_own_cards(self._log, seat, now.version):
                self._refuse_if_veiled("asked for this seat's moves")
            try:
                open_moves = self._rules.open_moves  # `Rules.legal_moves`, with a call fewer
                moves = () if now.state._due else tuple(open_moves(now.state, seat))
                self._listed = moves or self._rules.last_resorts(now.state, seat)
            except Exception as error:
                raise self._rules.blame(error) from error
            self._listed_for = seat
        return self._listed

    def parse(self, seat: int, text: Move | str | Mapping[str, Any]) -> Move:
        """The legal move that a text means. Raises `IllegalMove` as `play` would."""
        return self._meant(seat, text).move

    def play(self, seat: int, move: Move | str | Mapping[str, Any]) -> int:
        """Make a move, given as a `Move`, in notation or as data, and return the new version.

        Any chance that follows is drawn at once. Raises `IllegalMove`, and then changes nothing.
        """
        for listed in self._listed if seat is self._listed_for else ():
            if listed is move:
                event = self._rules.moved[seat].get(id(move)) or self._rules.share(seat, listed)
                break
        else:
            event = self._meant(seat, move)
        self._listed_for = _NOBODY
        return self._log.play(event, self._seed)

    def end(self, reason: str, *, forfeit: Iterable[int] = ()) -> int:
        """End the game as its host, and return the new version.

        Seats that forfeit rank last with their teams, and the best of the rest win. With no
        forfeit nobody wins. A game from `from_header` can be ended before its first deal.
        """
        ended = admission.meant_ending(self._log.now, reason, forfeit)
        self._listed_for = _NOBODY
        return self._log.extend((ended,), step(self._log.now, ended))

    def take_back(self, to: int) -> int:
        """Add an event that puts the game back to version `to`, at which a seat was to move.

        It returns the new version. Chance that is taken back is drawn again. If those moves showed
        a card of a face-down pile, the cards there that nobody knew are shuffled. Raises
        `IllegalMove` if the game is over.
        """
        event = admission.meant_take_back(self._log.now, to)
        limits.check_room(self.version + 1, is_over=False)
        event = with_shuffles(self._log, event, self._seed)
        self._listed_for = _NOBODY
        return self._log.extend((event,), self._log.after(event))

    def apply(self, event: Event | Mapping[str, Any] | str) -> int:
        """Check and add one recorded event, and return the new version.

        It takes an event, its `to_data()` or its `str`. It draws no chance: where chance is due
        nobody is to move until that event is applied too, or `resume` draws it. Raises
        `RecordError`, and then changes nothing.
        """
        self._listed_for = _NOBODY
        return self._log.replay(event)

    def resume(self) -> int:
        """Draw any chance that is due after `apply`, and return the new version."""
        if isinstance(self._log, VeiledLog):
            return self.version
        return self._log.extend(*draw_chance(self._log.now, self._seed))

    # What a seat sees

    def view(self, seat: int | None) -> dict[str, Any]:
        """What a seat may know now, as JSON-ready data. `None` is a spectator."""
        return self._viewer(seat).view(self._log.now)

    def feed(
        self, seat: int | None, since: int = 0, *, language: str | None = None
    ) -> list[dict[str, Any]]:
        """What a seat saw of each event from version `since`, with its effects.

        The effects' `text` is in `language`, by default English.
        """
        viewer = self._viewer(seat, self._rules.translator(language, self.players))
        return viewer.feed(self._log, self._past(since))

    def narrate(
        self, seat: int | None, since: int = 0, *, language: str | None = None
    ) -> list[str]:
        """A sentence for each entry of a seat's feed, by default in the game's language."""
        from tablegame._show.narration import sentence

        say = self._translator(language)
        viewer = self._viewer(seat, say)
        return [
            sentence(self._rules, entry, viewer.seat, self.players, say)
            for entry in viewer.feed(self._log, self._past(since))
        ]

    def preview(
        self, seat: int, move: Move | str | Mapping[str, Any], *, language: str | None = None
    ) -> list[dict[str, Any]]:
        """The effects of a legal move, without making it or showing a hidden card."""
        event, say = self._meant(seat, move), self._rules.translator(language, self.players)
        return self._viewer(event.seat, say).preview(self._log.now, event).effects

    def offers(self, seat: int, *, language: str | None = None) -> list[dict[str, Any]]:
        """Each legal move as a board offers it: its `text`, a `label`, and the `marks` to touch."""
        from tablegame._show import staging

        moves, say, now = self.legal_moves(seat), self._translator(language), self._log.now
        return staging.offers(now, as_index(seat), moves, self.players, say) if moves else []

    def why_not(
        self, seat: int, marks: Sequence[str], *, language: str | None = None
    ) -> str | None:
        """A sentence on why these marks make no legal move, or `None` if they do make one."""
        from tablegame._show import reasons

        now, say = self._log.now, self._translator(language)
        if self._rules.has_guesses:
            self.legal_moves(seat)  # it refuses a hand that isn't known
        return reasons.why_not(now, admission.check_seat(now, seat), marks, self.players, say)

    def how_to_play(self, *, language: str | None = None) -> list[dict[str, str]]:
        """The rules of this game's set-up, as paragraphs with a `topic`, a `title` and a `text`."""
        from tablegame._show import explaining

        return explaining.how_to_play(self._rules, self._translator(language))

    def show(self, seat: int | None = None, *, language: str | None = None) -> str:
        """A seat's view as readable text. `str(game)` is the spectator's."""
        from tablegame._show import drawing

        view, say = self.view(seat), self._translator(language)
        if is_a_result_alone(self._log):
            return f"{self._rules.title(say)}\n{printable(drawing.status(view, say))}"
        with self._rules.blaming():
            return drawing.as_text(self._rules, view, say)

    def picture(self, seat: int | None = None, *, language: str | None = None) -> str:
        """A seat's view as SVG. It is drawn from the view, so it can't show more."""
        from tablegame._show import drawing

        view, say = self.view(seat), self._translator(language)
        with self._rules.blaming():
            return str(drawing.as_svg(self._rules, view, say))

    def imagine(self, seat: int, *, seed: int | None = None) -> Self:
        """A game that starts from here, dealt anew to agree with all that a seat has seen.

        `seed` fixes that deal and the chance to come. Raises `SetupError` for a game that has no
        piles and no `imagine` hook.
        """
        number, opening = admission.check_seat(self._log.now, seat), as_dealt(self._log).opening
        random = Random(None if seed is None else f"imagine/{_checked_seed(seed):x}")
        admission.check_not_waiting(as_dealt(self._log).now)
        with self._rules.blaming(setting_up=True):
            state = dealer(self._log, number, Recollection(self._log, [number]))(random)
        opening = opening._replace(state=state, ended=self._log.now.ended, from_position=True)
        opening = opening._replace(stored_as=None, made_from="imagination")
        luck = None if seed is None else random.getrandbits(64)
        return type(self)(Log(opening), luck, language=self.language)

    # Its past

    def at(self, version: int) -> Self:
        """An independent game as it stood at a version, with the chance that directly followed.

        It holds every secret, the cards still to come included, and is the host's alone.
        """
        version, events = self._past(version), self.events
        while version < len(events) and isinstance(events[version], Drawn):
            version += 1
        notes = {i: note for i, note in self.notes.items() if as_index(i) < version}
        comments = {place: texts for place, texts in self._comments.items() if place <= version}
        log = self._log.cut(version)
        source = self._source if isinstance(log, VeiledLog) or version == self.version else None
        return type(self)(log, self._seed, self.meta, notes, self.language, comments, source)

    def undo(self, moves: int = 1) -> Self:
        """An independent game as it stood before its last `moves` moves.

        Moves that were taken back don't count, and `end` counts as a move.
        """
        standing = self._log.standing(list(enumerate(self.events)))
        made = [index for index, event in standing if not isinstance(event, Drawn)]
        if not 0 <= as_index(moves) <= len(made):
            raise UsageError(f"can't undo {brief(moves)} move(s): the game has had {len(made)}")
        return self.at([*made, self.version][len(made) - moves])

    # Its record

    def to_html(
        self, seat: int | None = None, *, language: str | None = None, verdicts: Iterable[Any] = ()
    ) -> str:
        """The replay page: with every hand and the notes, or with nothing but what `seat` knew.

        Args:
            language: The page opens in it, whatever its reader has chosen elsewhere.
            verdicts: What `analyse` gave for this game.
        """
        from tablegame._show.page import replay_data, write_page

        number = None if seat is None else admission.check_seat(self._log.now, seat)
        about = self.meta, self.notes, checked_language(self.language)
        data = replay_data(self._log, number, *about, list(verdicts))
        return write_page(data, checked_language(language))

    def header(self) -> dict[str, Any]:
        """All of the record but its events, as JSON-ready data for `from_header`.

        It holds the starting position, if there was one, and is the host's alone.
        """
        from tablegame._records.header import header_of

        self._refuse_if_veiled("stored or sent as events; save its text")
        header: Data = to_plain(header_of(record_of(self)))
        return header

    def to_bytes(self) -> bytes:
        """The record in msgpack. It holds every secret, and is the host's alone."""
        from tablegame._records.binary.format import write_bytes

        admission.check_not_waiting(self._log.now)
        return write_bytes(record_of(self))

    def to_text(self) -> str:
        """The record as text. It holds every secret, and is the host's alone."""
        from tablegame._records.text.writer import write_text

        admission.check_not_waiting(self._log.now)
        return write_text(record_of(self))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record, secrets and all: as text, as a spreadsheet or in msgpack.

        The name decides: `.txt` and `.md` are text, `.csv` and `.tsv` are a spreadsheet, and a name
        for a format that we don't write, such as `.xlsx`, raises `UsageError`.

        Only text holds a typed record's title and comments, so a game that has any also stays text
        when it replaces a text file of another name. A crash or a full disk leaves the old file
        whole.
        """
        from tablegame._records.reading import is_a_text_file
        from tablegame._records.suffixes import encode_for, is_for_text

        as_text = is_for_text(path) or ((self._comments or self._source) and is_a_text_file(path))
        files.write_file(path, encode_for(path, self.to_text()) if as_text else self.to_bytes())

    def __copy__(self) -> Self:
        about = self.meta, self.notes, self.language, self._comments, self._source
        return type(self)(self._log.cut(self.version), self._seed, *about)

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self._log, VeiledLog) and self._source:
            read = self._source.text, self._source.language, portable(self._log.opening.plugins)
            free = {key: getattr(self, key) for key in ("meta", "notes", "language")}
            return _unpickle_typed, (*read, self.version), free
        lines = list(map(str, self.events))
        made_with = self.header(), lines, self._seed, portable(self._log.opening.plugins)
        return _unpickle, made_with, {"_comments": self._comments}

    def __str__(self) -> str:
        return repr(self) if self._log.now.chance else self.show()

    def __repr__(self) -> str:
        rules = " + ".join([self.ruleset, *self.variants])
        stage = "over" if self.over else f"to move: {self.to_move}"
        return f"<Game {rules}, {len(self.players)} players, version {self.version}, {stage}>"

    def _repr_svg_(self) -> str | None:
        return None if self._log.now.chance else self.picture()

    def _refuse_if_veiled(self, deed: str) -> None:
        if isinstance(self._log, VeiledLog):
            self._log.refuse(deed)

    def _meant(self, seat: object, move: object) -> Moved:
        now = self._log.now
        legal = self.legal_moves(as_index(seat)) if as_index(seat) in now.to_move else None
        return admission.meant_move(
            now, self.players, seat, move, legal, checked_language(self.language)
        )

    def _translator(self, language: str | None) -> Translator:
        return self._rules.translator(self.language if language is None else language, self.players)

    def _viewer(self, seat: object, say: Translator | None = None) -> Viewer:
        number = None if seat is None else admission.check_seat(self._log.now, seat)
        return Viewer(number, self.players, say)

    def _past(self, version: object) -> int:
        if not 0 <= as_index(version) <= self.version:
            raise UsageError(f"no version {brief(version)}: the game has 0 to {self.version}")
        return as_index(version)


def _checked_seed(seed: Any) -> int:
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise SetupError(f"a seed is a whole number, not {brief(seed)}")
    return operator.index(seed)


def log_of(game: Game) -> Log:
    """A game's log, for the engine's upper layers to read."""
    return game._log  # noqa: SLF001


def record_of(game: Game) -> Record:
    """A game's record as it stands."""
    checked_language(game.language)
    record = Record.of(log_of(game), game.meta, game.notes, game.language, game._comments)  # noqa: SLF001
    return attrs.evolve(record, source=game._source)  # noqa: SLF001


def game_of(record: Record, seed: int | None = None) -> Game:
    """The game that goes on from a record."""
    log = record.veiled or Log(record.opening, record.events, record.moments)
    about = record.meta, record.notes, record.language, record.comments, record.source
    return Game(log, seed, *about)


def resumed_game(record: Record, seed: int | None) -> Game:
    """The game that goes on from a record, after drawing any chance that is due."""
    game = game_of(record, seed)
    game._undealt = game.version, game.resume()  # noqa: SLF001
    return game


def played_log(game: Game) -> Log:
    """A game's log, without the chance that `load` drew if nothing has happened since."""
    recorded, resumed = game._undealt  # noqa: SLF001
    return log_of(game).cut(recorded if game.version == resumed else game.version)


def new(
    name: str,
    *,
    players: int | Sequence[str] | None = None,
    variants: Iterable[str] = (),
    options: Mapping[str, Any] | None = None,
    seed: int | None = None,
    position: Mapping[str, Any] | None = None,
    plugins: Iterable[object] = (),
) -> Game:
    """Start a game. Raises `SetupError`, or `PluginError` for a broken plugin.

    Args:
        name: The ruleset.
        players: A count or a list of names. By default the ruleset's usual count.
        variants: Names of variants, in any order.
        options: One mapping for the ruleset and its variants; `plugin.option` settles a clash.
        seed: Fixes all chance. Without one, chance comes from the operating system.
        position: Where to start. It also sets the player count.
        plugins: Plugin modules or objects that aren't installed.
    """
    opening = open_game(
        name,
        players=players,
        variants=variants,
        options=options,
        position=position,
        plugins=plugins,
    )
    if position is not None or seed is not None:
        opening = opening._replace(made_from="seed" if position is None else "position")
    game = Game(Log(opening), seed)
    game.resume()
    return game


def _unpickle(header: Data, lines: list[str], seed: int | None, plugins: Iterable[object]) -> Game:
    from tablegame._records.header import empty_record

    game = game_of(empty_record(header, plugins), seed)
    for line in lines:
        game.apply(line)
    return game


def _unpickle_typed(
    text: str, language: str | None, plugins: Iterable[object], version: int
) -> Game:
    from tablegame._records.reading import games_in_text, the_only

    return game_of(the_only(games_in_text(text, plugins, language))).at(version)
