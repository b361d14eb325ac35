"""One random game, with laws 1, 2, 4 and 5 checked as it goes."""

import copy
import json
import random
from collections.abc import Mapping
from xml.etree import ElementTree

from tablegame._model.errors import IllegalMove
from tablegame._model.events import Move
from tablegame._records.game import Game, from_bytes, from_text, new
from tablegame.testing._secrets import Twins
from tablegame.testing._verdict import Breach, demand, under_law

_NONSENSE = ("", "?", "0 0 0")
_MOVES_TRIED = 8


class Trial:
    """Every move is checked lightly. The first ones, and ever fewer later, are checked closely."""

    def __init__(
        self, game: Game, seed: int, secrets: Mapping[str, str] | None, most_moves: int
    ) -> None:
        self._game = game
        self._most_moves = most_moves
        self._random = random.Random(f"trial/{seed}")
        self._twins = Twins(game, secrets, self._random)
        self._seen: list[Move] = []

    def run(self) -> None:
        """Play the game to its end. Raises `Breach`."""
        game = self._game
        untouched = random.getstate()
        again = copy.copy(game)
        for step in range(self._most_moves):
            if game.over:
                break
            seat = self._random.choice(game.to_move)
            with under_law(2, "listing the legal moves"):
                move = self._random.choice(game.legal_moves(seat))
            if self._random.random() * step < 12 or self._random.random() < 0.01:
                self._check_closely(seat, move)
                demand(random.getstate() == untouched, 1, _RANDOM)
            before = repr(state := game._state)
            with under_law(2, f"{move} is listed, but playing it fails"):
                game.play(seat, move)
            demand(repr(state) == before, 1, f"playing {move} changed the old state in place")
            with under_law(1, f"{move} fails in a second game with the same seed and moves"):
                again.play(seat, str(move))
            demand(again._state == game._state, 1, f"{move} gave two different states; {_PURE}")
            self._seen = [*self._seen[-50:], move]
        demand(random.getstate() == untouched, 1, _RANDOM)
        demand(game.over, 2, f"the game never ends: it is still going after {game.version} events")
        self._check_resuming()
        self._check_records()

    def _check_closely(self, seat: int, move: Move) -> None:
        game = self._game
        before = repr(game._state)
        self._check_legality(seat)
        wrong = self._check_refusals(seat)
        demand(repr(game._state) == before, 4, "trying moves changed the state in place")
        self._check_resuming()
        self._twins.check(seat, move, wrong)
        demand(repr(game._state) == before, 1, "looking at the game changed the state in place")

    def _check_legality(self, seat: int) -> None:
        game, rules, state = self._game, self._game._rules, self._game._state
        legal = game.legal_moves(seat)
        try:
            hash(legal)
        except TypeError as error:
            raise Breach(2, f"moves must be immutable, with @attrs.frozen: {error}") from error
        demand(len(set(map(str, legal))) == len(legal), 2, "two legal moves have one notation")
        before = repr(state)
        with under_law(2, "checking the listed moves"), game._blaming():
            again = rules.legal_moves(state, seat)
            rules.hooks.ask("to_move", state)
            rules.hooks.ask("list_moves", state, seat)
            fallback = rules.hooks.ask("fallback_move", state, seat)
            refusals = [(m, rules.refusal(state, seat, m)) for m in legal if m != fallback]
            quick = [move for move in self._seen if rules.is_legal(state, seat, move)]
        demand(repr(state) == before, 1, "listing the moves changed the state in place")
        demand(again == legal, 1, f"one state gave two lists of moves; {_PURE}")
        for move, refusal in refusals:
            demand(refusal is None, 2, f"{move} is listed, and then refused: {refusal}")
        demand(set(quick) <= set(legal), 2, "is_listed accepts a move that isn't listed")
        for move in self._random.sample(legal, min(len(legal), _MOVES_TRIED)):
            text = str(move)
            fit = text.isprintable() and "#" not in text and text == " ".join(text.split())
            demand(fit and text, 5, f"the notation {text!r} must be words on one line, without #")
            with under_law(2, f"{move} is listed, but fails"), game._blaming():
                json.dumps([move.to_data(), game.preview(seat, move)])
                copy.copy(game).play(seat, text)
            demand(repr(state) == before, 1, f"playing {move} changed the old state in place")

    def _check_refusals(self, seat: int) -> list[str]:
        """Try vetoed moves and moves from elsewhere in the game, and return those refused here."""
        game, wrong = self._game, []
        legal = game.legal_moves(seat)
        vetoed = [move for move in game._rules.candidates(game._state, seat) if move not in legal]
        for text in (*_NONSENSE, *map(str, vetoed[:_MOVES_TRIED] + self._seen[-_MOVES_TRIED:])):
            with under_law(2, f"{text!r} is neither accepted nor refused"):
                try:
                    game.parse(seat, text)
                except IllegalMove:
                    wrong.append(text)
        return wrong

    def _check_resuming(self) -> None:
        game = self._game

        with under_law(5, "resuming from the position"):
            position = game.position()
            resumed = new(
                game.ruleset,
                players=game.players,
                variants=game.variants,
                options=game.options,
                position=position,
                plugins=game._opening.plugins,
            )
            demand(resumed.position() == position, 5, "a position changes when it is read back")
        with under_law(3, "showing the game"):
            seat = self._random.choice([None, *range(len(game.players))])
            same = resumed.view(seat) | {"version": game.version} == game.view(seat)
            demand(same, 5, "the position lacks something that the view shows")
            game.show(seat)
            try:
                ElementTree.fromstring(game.picture(seat))
            except ElementTree.ParseError as error:
                raise Breach(3, f"the picture is not well-formed SVG: {error}") from error
        for mover in game.to_move:
            same = resumed.legal_moves(mover) == game.legal_moves(mover)
            demand(same, 5, "the position lacks something that the legal moves depend on")

    def _check_records(self) -> None:
        game, plugins = self._game, self._game._opening.plugins
        with under_law(1, f"the record doesn't replay; {_PURE}"):
            copies = [from_bytes(game.to_bytes(), plugins=plugins)]
        with under_law(5, "the text record doesn't replay"):
            copies.append(from_text(game.to_text(), plugins=plugins))
        for replayed in copies:
            same = (replayed.events, replayed.outcome) == (game.events, game.outcome)
            demand(same, 5, "the record replays to another game")
        with under_law(3, "writing the feed"):
            game.feed(self._random.choice([None, *range(len(game.players))]))


_PURE = "a hook may use nothing but its arguments"
_RANDOM = "a hook called `random`; ask for chance with next_chance instead"
