"""A game at the terminal, move by move."""

import shlex
from collections.abc import Sequence
from random import Random

from rich.columns import Columns
from rich.text import Text

from tablegame import cards
from tablegame._bots.players import Player
from tablegame._cli.saving import SavedGame, uninterrupted
from tablegame._cli.terminal import clear_screen, console, write, write_game
from tablegame._game import Game, log_of
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._model.refusals import IllegalMove
from tablegame._plugins.discovery import PluginFinder
from tablegame._records.text.header import seems_foreign
from tablegame._show.transcript import narrate
from tablegame._studies.analysis.advising import hint
from tablegame._words.messages import Phrase, called
from tablegame._words.wording import printable

HUMAN = "human"

_COMMANDS = {
    Phrase("hint"): Phrase("a suggestion"),
    Phrase("undo"): Phrase("take back the last move that a person made"),
    Phrase("show"): Phrase("the table and the moves again"),
    Phrase("resign"): Phrase("give up, which ends the game"),
    Phrase("quit"): Phrase("stop for now; the game is saved"),
}
_RECAP = 24

_LONGEST_LIST, _FIRST_FEW = 120, 8


class Sitting:
    """People share the keyboard, and the screen shows one seat's secrets at a time."""

    def __init__(
        self,
        game: Game,
        seats: Sequence[str],
        file: SavedGame,
        seed: int | None,
        bots: PluginFinder,
    ) -> None:
        self._bots = bots
        self._say = log_of(game).opening.rules.translator(game.language, game.players)
        self._game = game
        self._seats = seats
        self._people = [seat for seat, who in enumerate(seats) if who == HUMAN]
        self._file = file
        self._random = Random(seed)
        self._at_keyboard = self._people[0] if len(self._people) == 1 else None
        self._told = dict.fromkeys([None, *self._people], max(0, game.version - _RECAP))

    def run(self) -> None:
        """Play until the game ends or somebody stops it."""
        self._file.update(self._game)
        write(self._say("Saving to {path}. Type help for the commands.", path=self._file.path))
        try:
            while not self._game.over:
                self._turn()
        except (EOFError, KeyboardInterrupt):
            pass
        finally:
            self._file.update(self._game)
        if self._game.over:
            self._show(self._people[0] if len(self._people) == 1 else None)
        else:
            resume = f"tablegame play --resume {shlex.quote(self._file.path)}"
            write("\n" + self._say("Saved. To go on: {command}", command=resume))

    def _turn(self) -> None:
        """Play one turn. Saving writes the whole record, so it happens only at a person's turn."""
        game = self._game
        seat = min(game.to_move, key=lambda s: (s in self._people, s != self._at_keyboard))
        if seat not in self._people:
            game.play(
                seat, Player(self._seats[seat], game, seat, self._random, self._bots).choose()
            )
            return
        if self._passes_unasked(game, seat):
            game.play(seat, game.legal_moves(seat)[0])
            return
        self._file.update(game)
        if seat != self._at_keyboard:
            self._hand_over(seat)
        self._show(seat)
        while not self._obey(
            seat, input(f"{printable(called(self._say, game.players[seat]))}> ").strip()
        ):
            pass
        self._file.update(self._game)

    def _passes_unasked(self, game: Game, seat: int) -> bool:
        """Whether to play a seat's only move, `pass`, without asking.

        Never when people share the keyboard: the others would learn that the seat can only pass.
        """
        return len(self._people) == 1 and list(map(str, game.legal_moves(seat))) == ["pass"]

    def _hand_over(self, seat: int) -> None:
        if self._at_keyboard is not None:
            self._tell(self._at_keyboard)
            input(self._say("Press Enter to hide your cards.") + " ")
        clear_screen()
        prompt = self._say("Pass the keyboard to {seat:name}, then press Enter.", seat=seat)
        input(f"{printable(prompt)} ")
        self._at_keyboard = seat

    def _tell(self, seat: int | None) -> None:
        game = self._game
        since = min(self._told[seat], game.version)
        for line in narrate(log_of(game), seat, game.language, since):
            write_game(printable(f"  {line}"))
        self._told[seat] = game.version

    def _show(self, seat: int | None) -> None:
        self._tell(seat)
        table = self._game.show(seat)
        write_game(f"\n{table}\n", bold=table.splitlines()[-1])
        moves = () if seat is None else self._game.legal_moves(seat)
        labels = [Text(f"{n:>2}) {self._written(move)}") for n, move in enumerate(moves, 1)]
        if len(labels) > _LONGEST_LIST:  # the list would push the table off the screen
            more = self._say("and {count} more: type the move", count=len(labels) - _FIRST_FEW)
            labels[_FIRST_FEW:] = [Text(more)]
        if labels:
            screen = console()
            screen.width = min(screen.width, 100)
            screen.print(Columns(labels, padding=(0, 3), column_first=True))

    def _obey(self, seat: int, typed: str) -> bool:
        """Act on a line, and say whether the game has changed."""
        game, say = self._game, self._say
        local = {say(command): command for command in (*_COMMANDS, Phrase("help"))}
        word = local.get(typed.lower(), typed.lower())
        if word in ("quit", "exit"):
            raise EOFError
        if word == "resign" and typed.lower() not in map(str, game.legal_moves(seat)):
            game.end(Phrase("resignation"), forfeit=[seat])
            return True
        if word == "undo":
            return self._undo()
        if word in ("help", "?", ""):
            write(say("Type a move's number, or the move itself. Or:"))
            width = max(map(len, local))
            for command, meaning in _COMMANDS.items():
                write(f"  {say(command):<{width}} {say(meaning)}")
        elif word == "show":
            self._show(seat)
        elif word == "hint":
            is_judged = log_of(game).opening.rules.can_imagine
            words = Phrase("Try {move:cards}") if is_judged else Phrase("At random: {move:cards}")
            write(say(words, move=hint(game, seat)))
        else:
            return self._move(seat, typed)
        return False

    def _move(self, seat: int, typed: str) -> bool:
        game = self._game
        numbered = {str(n): move for n, move in enumerate(game.legal_moves(seat), 1)}
        try:
            with uninterrupted():
                game.play(seat, numbered.get(typed) or typed)
        except IllegalMove as refusal:
            if typed.isdigit():
                write(self._say("No: the moves are numbered 1 to {last}", last=len(numbered)))
            elif refusal.code == "bad_notation" and not game.language and seems_foreign(typed):
                write("No: for French or Dutch court cards, start with --language fr or nl")
            else:
                write(self._say("No: {reason}", reason=refusal.translate(game.language)))
            return False
        return True

    def _undo(self) -> bool:
        standing = log_of(self._game).standing(self._game.events)
        made = [event.seat for event in standing if isinstance(event, Moved)]
        for back, seat in enumerate(reversed(made), 1):
            if seat not in self._people:
                continue
            earlier = self._game.undo(back)
            if not self._passes_unasked(earlier, seat):
                self._game = earlier
                self._told = {s: min(told, self._game.version) for s, told in self._told.items()}
                write(self._say("Taken back."))
                return True
        write(self._say("There is nothing to take back."))
        return False

    def _written(self, move: Move) -> str:
        return cards.show(str(move), self._game.language)
