"""A move as it was typed, read in whichever way makes sense."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product

from tablegame import cards
from tablegame._core.admission import admit, legal_moves
from tablegame._core.moment import Moment
from tablegame._core.notation import LONGEST_MOVE
from tablegame._model.errors import RecordError
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._play.masking import cards_of
from tablegame._records.deals.entries import Faces
from tablegame._records.deals.fitting import code_of, is_forced
from tablegame._records.deals.stand_ins import hand_of
from tablegame._records.text.events import Table, explained, is_unread
from tablegame._words.courts import UNKNOWN
from tablegame._words.foreign import in_english
from tablegame._words.spellings import respellings
from tablegame._words.wording import brief, nearest, tidy

_ANNOTATED = re.compile(r"(.*?)( ?\([^()]*+\)| ?\{[^{}]*+\}| (?://|--?) .*+|[ !?.;]++)")
_REMARK = re.compile(r"[({]| (?://|--?) ")
_BLANK = re.compile(r"(?<![^\s,])\?(?![^\s,])")
_WORD = re.compile(r"[^\s,/]+")
_AROUND_A_REMARK = "(){}/-;. "
_MOST_NAMED = 4


class TypedMove:
    """After `read`, `remark` has what followed the move, such as `!?` or `(a slip)`."""

    def __init__(self, table: Table, seat: int, value: str) -> None:
        self.seat, self.remark = seat, ""
        self.shown: Faces | None = None
        self._table, self._value = table, value
        self._typed = tidy(value.partition("#")[0])
        self._move = _REMARK.split(self._typed, 1)[0][:LONGEST_MOVE]
        self.unknown = len(_BLANK.findall(self._move)) if UNKNOWN in self._move else 0

    @cached_property
    def words(self) -> str:
        """The move alone, with its cards in English."""
        return cards.read(self._move, self._table.language)

    @property
    def is_bare(self) -> bool:
        """Whether it has nothing but cards."""
        return len(self.cards(in_any_spelling=False)) + self.unknown == len(self.words.split()) > 0

    def read(self, moment: Moment, guesses: Sequence[str] = ()) -> Moved:
        """The legal move that it means, with these cards for its `?`. Raises `RecordError`."""
        if "#" in self._value and self._value.strip() in map(str, legal_moves(moment, self.seat)):
            return self._admit(moment, self._value.strip())
        if guesses and self._move.endswith(UNKNOWN) and len(self._move.split()) > 2:
            try:
                return self._read(moment, self._typed)  # the `?` may be a remark
            except RecordError:
                pass
        language = self._table.language
        left = (cards.show(card, language) for card in guesses)
        return self._read(
            moment,
            _BLANK.sub(lambda _: next(left), self._typed, len(guesses)) if guesses else self._typed,
        )

    def explain(self, moment: Moment, error: RecordError, known: Sequence[str] | None) -> str:
        """Why it was refused, with the nearest legal moves that need only `known` cards."""
        if self.is_bare and code_of(error) == "bad_notation":
            return f"event {moment.version + 1}: no move can be made with {brief(self._move)} alone"
        pack, language = self._table.pack, self._table.language
        moves = legal_moves(moment, self.seat)
        if known is not None:  # whether there is nothing else to do rests on the other cards
            held = (m for m in moves if {*cards_of(m, pack)} <= {*known})
            moves = tuple(m for m in held if not is_forced(moment, Moved(self.seat, m)))
        words = cards.read(
            self._move if self._move and not is_unread(error) else self._typed, language
        )
        close = nearest(words, map(str, moves), 3, cutoff=0)
        advice = f"\n  nearest legal moves: {cards.show('; '.join(close), language)}"
        problem = explained(moment, error, words, language, advice if close else "")
        with_guesses = getattr(error.__cause__, "params", {}).get("typed") if self.unknown else None
        return problem.replace(with_guesses, brief(self._typed), 1) if with_guesses else problem

    def cards(self, *, in_any_spelling: bool) -> list[str]:
        """The words that may be cards."""
        plain = self.cards_in(self.words)
        if not in_any_spelling or (plain and not self._table.has_suits):
            return plain  # there a square such as `d4` would read as a card
        texts = [self.words, *respellings(self._move, self._table.language)]
        texts += [" ".join(map(cards.rank, text.upper().split())) for text in texts]
        found = [some for some in map(self.cards_in, texts) if some] or [[]]
        return max(found, key=len) if self._table.has_suits else found[0]

    def is_like(self, move: Move) -> bool:
        """Whether it has this move's verb, or else nothing but as many cards as this move has."""
        verb, *rest = str(move).lower().split()
        own = [text.lower().split() for text in (self.words, *in_english(self.words))]
        return any(words[:1] == [verb] for words in own) or (
            self.is_bare and len(own[0]) == len(rest) > 1
        )

    def with_suits(self, possible: Iterable[str]) -> Iterator["TypedMove"]:
        """The same, in each way of putting one of these cards for a rank that was typed alone."""
        suited = sorted(card for card in possible if cards.suit(card))
        words = self.words.split()
        choices = [[word, *(c for c in suited if cards.rank(c) == word.upper())] for word in words]
        for chosen in product(*choices):
            if [*chosen] != words:
                text = cards.show(" ".join(chosen), self._table.language)
                yield TypedMove(self._table, self.seat, text)

    def cards_in(self, text: str) -> list[str]:
        """The cards that a text has in notation."""
        names = (word.partition("=")[0].lower() for word in _WORD.findall(text))
        return [self._table.spellings[name] for name in names if name in self._table.spellings]

    def _admit(self, moment: Moment, words: str) -> Moved:
        event = admit(moment, self._table.names, f"{self.seat} {words}")
        assert isinstance(event, Moved)
        return event

    def _read(self, moment: Moment, typed: str) -> Moved:
        language = self._table.language
        words, self.remark = cards.read(typed, language), ""
        try:
            return self._admit(moment, words)
        except RecordError as error:
            fault = error
        readings = [(words, ""), *_other_readings(typed, words, language)]
        for move, remark in readings[1:]:
            try:
                event = self._admit(moment, move)
            except RecordError as error:
                fault = error if remark and is_unread(fault) else fault
            else:
                self.remark = remark.strip(_AROUND_A_REMARK)
                return event
        for move, remark in readings if self._table.pack and is_unread(fault) else ():
            if meant := self._with_its_hand(moment, move) or self._short(moment, move):
                self.remark = remark.strip(_AROUND_A_REMARK)
                return meant
        raise fault

    def _with_its_hand(self, moment: Moment, move: str) -> Moved | None:
        """A move such as `fold 3 9 Q`, which names no card itself and shows a whole hand."""
        words = move.split()
        for count in (1, 2):  # as in `se couche`
            if faces := self._table.faces(" ".join(words[count:])):
                break
        else:
            return None
        try:
            event = self._admit(moment, " ".join(words[:count]))
        except RecordError as error:
            if is_unread(error):
                return None
            raise
        if cards_of(event.move, self._table.pack) or not _gives_up_a_hand(moment, event):
            return None
        self.shown = faces if any(faces) else None
        return event

    def _short(self, moment: Moment, move: str) -> Moved | None:
        """The one legal move that has these words, and no other card. A rank may be a card."""
        typed = [_parts(text) for text in (move, *in_english(move))]
        may_lack_verb = len(moment.to_move) == 1 and not moment.state._due
        meant = [
            legal
            for legal in legal_moves(moment, self.seat)
            for named in [cards_of(legal, self._table.pack)]
            if named and (may_lack_verb or self.is_like(legal))
            if any(_abridges(words, _parts(str(legal)), named) for words in typed)
        ]
        if len(meant) > 1:
            moves = cards.show(" or ".join(map(str, meant[:_MOST_NAMED])), self._table.language)
            raise RecordError(f"that could mean {moves}; say which")
        return Moved(self.seat, meant[0]) if meant else None


def _gives_up_a_hand(moment: Moment, event: Moved) -> bool:
    with moment.rules.blaming():
        steps = moment.rules.tracer.cards_moved(moment.state, event.seat, event.move)
    hand = hand_of(moment.state, event.seat)
    return hand is not None and len(steps[0] + steps[1]) == len(hand.get(moment.state))


def _parts(text: str) -> list[str]:
    return re.findall(r"[^\s,/-]+", text.upper())


def _abridges(typed: Sequence[str], whole: Sequence[str], named: Sequence[str]) -> bool:
    """Whether the typed words are among a move's own, and have all of its cards."""
    left, cards_left = [*whole], [card.upper() for card in named]
    for word in sorted(typed, key=lambda word: word not in whole):
        fitting = (one for one in left if word in (one, one.partition("=")[0]))
        ranks = (one for one in left if one in cards_left and cards.rank(one) == word)
        if (found := next(fitting, None) or next(ranks, None)) is None:
            return False
        left.remove(found)
        if (card := found.partition("=")[0]) in cards_left:
            cards_left.remove(card)
    return not cards_left


def _other_readings(typed: str, words: str, language: str | None) -> Iterator[tuple[str, str]]:
    """Other ways to read a typed move, each as a move and a remark.

    First the text is left as typed, since a game may have a move such as `D` that is no card.
    Then up to three remarks are cut from its end, one at a time.
    """
    if len(typed) > LONGEST_MOVE:
        return
    if typed != words:
        yield typed, ""
    move, remarks = typed, list[str]()
    while len(remarks) < 3 and (found := _ANNOTATED.fullmatch(move)):
        move, remarks = found[1], [found[2].strip(_AROUND_A_REMARK), *remarks]
        yield cards.read(move, language), " ".join(remarks) or "."
