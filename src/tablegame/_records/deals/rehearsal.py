"""Playing a record's lines from one shuffle to the next, with stand-ins for the unknown cards.

The stand-ins are exchanged whenever a line needs it, so this is no real game. It gives the events,
and the network of the ways that cards may have taken.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

import attrs

from tablegame._core.admission import admit, game_over
from tablegame._core.moment import Moment, moment_in, step
from tablegame._data.guesses import UNKNOWN
from tablegame._model.chance import Chance
from tablegame._model.errors import RecordError
from tablegame._model.events import Drawn, Ended, Event, Moved
from tablegame._model.piles import Pile, places_of
from tablegame._play.masking import cards_of
from tablegame._records.deals.bounds import Contradiction
from tablegame._records.deals.entries import Decided, Entry, Faces, Fault, Played, Seen
from tablegame._records.deals.fitting import Fit, Fitting, code_of
from tablegame._records.deals.following import Follower, RestsOn
from tablegame._records.deals.network import Layout, Network, is_unordered
from tablegame._records.deals.omissions import Omission, omission
from tablegame._records.deals.stand_ins import hand_of, holding
from tablegame._records.deals.tallies import Tallies
from tablegame._records.deals.wording import NO_DEAL, Wording
from tablegame._words.wording import unknown

_MOST_OMITTED = 40  # in a row
_AHEAD = 8  # lines


@attrs.define
class Script:
    """A record's entries, and all that one rehearsal hands on to the next."""

    entries: Sequence[Entry]
    names: Sequence[str]
    words: Wording
    tallies: Tallies
    is_finished: bool
    """Whether the record says that its game is over."""
    hands_precede_gifts: bool = False
    """Whether a `hand` line beside gifts that are left out has the hand before them."""
    has_such_a_hand: bool = False
    hints: dict[int, Sequence[str]] = attrs.Factory(dict)
    """By version: the cards that the last deal found gives to a shuffle, or to a move's `?`."""
    picks: dict[int, tuple[str | int, ...]] = attrs.Factory(dict)
    allowed: dict[int, set[str]] = attrs.Factory(dict)
    """By version: the only cards that the mover's hand can have."""
    retried: set[int] = attrs.Factory(set)
    """The entries for which stand-ins weren't enough, so that a real deal was found first."""


class Cue(NamedTuple):
    """An event with its stand-ins, and the bundles whose cards are to replace those."""

    event: Event
    line: int
    """Its entry. A move that is left out counts with the entry above."""
    bundles: list[int]
    notation: str = ""
    """For a move: with a `?` for each of the bundles."""


class NeedsADeal(Exception):
    """The rehearsal should start again, from a deal that fits its network so far."""


class NeedsAPick(Exception):
    """The record doesn't say what chance has picked."""

    def __init__(self, version: int, chance: Chance, line: int) -> None:
        self.version, self.chance, self.line = version, chance, line


class _NextShuffle(Exception):
    """The whole pack is to be shuffled again."""


class Rehearsal:
    """`at` is the entry that comes next, and `versions` has the version after each that is done."""

    def __init__(
        self, script: Script, start: Moment, at: int, piles: Iterable[tuple[Pile, Faces]] | None
    ) -> None:
        self.now, self.at = start, at
        self.versions: list[int] = []
        self.cues: list[Cue] = []
        self.network = Network(script.tallies, len(start.rules.setup.pack))
        self.layouts: dict[int, Layout] = {}
        self.omitted = 0
        self._script, self._words = script, script.words
        self._follower = Follower(self.network)
        self._unshuffled: list[Cue] = []
        self._has_begun = piles is not None
        if piles is not None:
            self._follower.lay_out(piles)
            self._note_layout()

    def run(self, stop: int) -> None:
        """Go on to the entry `stop`, or to the next shuffle. Raises `Fault`."""
        entries = self._script.entries
        try:
            while self.at < stop:
                self.network.line = self.at
                self._take(entries[self.at])
                self.versions.append(self.now.version)
                self.at += 1
            if stop == len(entries) and self._script.is_finished:
                self._finish_turn()
        except _NextShuffle:
            return
        except Contradiction:
            raise self._fault(NO_DEAL) from None
        except RestsOn as cause:
            pile, line = self._words.pile(cause.pile), self._words.line_for(cause.pile)
            problem = f"what happens here depends on the unknown cards of {pile}"
            raise self._fault(f"{problem}; add {line} above this line") from None
        except RecordError as error:
            raise self._fault(error) from error

    def _fault(self, problem: object) -> Fault:
        return Fault(min(self.at, len(self._script.entries) - 1), problem)

    def _take(self, entry: Entry) -> None:
        if isinstance(entry, Seen) and entry.kind == "shows":
            self._shows(entry)
        elif isinstance(entry, Ended):
            self._check_not_over()
            self._play(admit(self.now, self._script.names, entry))
        elif isinstance(entry, Decided):
            self._decided(entry)
        elif isinstance(entry, Seen):
            self._seen(entry)
        else:
            self._played(entry)

    # Events

    def _play(self, event: Event, guessed: Sequence[str] = (), *, is_typed: bool = True) -> None:
        before, follower = self.now, self._follower
        self.cues.append(cue := Cue(event, self.at - (not is_typed), []))
        if not isinstance(event, Moved | Drawn):
            self.now = step(before, event)
            return self._note_layout()
        with before.rules.blaming():
            leaves, state = before.rules.tracer.leaves(before.state, event)
        self.now = moment_in(before.rules, state, before.version + 1)
        if isinstance(event, Moved):
            named = cards_of(event.move, self.network.tallies.cards)
            for card in guessed:
                named.remove(card)
            follower.shown.clear()
            follower.follow(leaves, event.seat, named, guessed)
            self.cues[-1] = _with_blanks(cue, follower.guessed)
        else:
            self._unshuffled += [cue] if before.chance and before.chance.picks is None else []
            follower.follow(leaves, None, (), guessed)
            cue.bundles.extend(bundle for _, bundle in follower.guessed)
        while follower.shuffled:
            if not self._unshuffled:
                raise RecordError("here the rules put cards in an order that can't be followed")
            self._unshuffled.pop(0).bundles.append(follower.shuffled.pop(0))
        return self._note_layout()

    def _note_layout(self) -> None:
        if self._follower.is_dealt:
            self.layouts[self.now.version] = self.network.layout()

    def _check_not_over(self) -> None:
        """Stand-ins may have ended the game, so only a real deal can tell."""
        if self.now.outcome is not None:
            raise _NextShuffle if self.cues else RecordError(game_over())

    def _draw_chance(self, until: str = "") -> None:
        """Draw what is due, but not the chance of that name."""
        self._check_not_over()
        while (chance := self.now.chance) is not None:
            if chance.picks is None and len(chance.items) == len(self.now.rules.setup.pack):
                if self._has_begun:
                    raise _NextShuffle
                self._has_begun = True
            if chance.name.lower() == until:
                return
            self._draw(chance, chance.items)

    def _draw(self, chance: Chance, order: Sequence[str | int]) -> None:
        version, kinds = self.now.version, self.network.tallies.one
        hint, are_cards = self._script.hints.get(version, ()), {*chance.items} <= kinds.keys()
        if chance.picks is None and are_cards:
            fits = sorted(hint) == sorted(map(str, order))
            self._play(Drawn(chance.name, tuple(hint if fits else order)))
        elif chance.picks == 1 and are_cards:
            card = next(card for card in (*hint, *chance.items) if card in chance.items)
            self._play(Drawn(chance.name, (card,)), [str(card)])
        elif version in self._script.picks:
            self._play(Drawn(chance.name, self._script.picks[version]))
        else:
            raise NeedsAPick(version, chance, self.at)

    def _decided(self, entry: Decided) -> None:
        for _ in range(_MOST_OMITTED):
            self._draw_chance(until=entry.name)
            if self.now.chance or not (left_out := omission(self.now)):
                break
            self._omit(left_out)
        chance, faces = self.now.chance, entry.faces()
        is_of_cards = chance and chance.picks is None and chance.items[0] in self.network.tallies.one
        if not (chance and is_of_cards) or faces is None:
            return self._play(entry.read(self.now))
        if len(faces) > len(chance.items):
            raise RecordError(f"the {chance.name} has only {len(chance.items)} cards")
        self._follower.next_order = faces
        if None not in faces and len(chance.items) == len(self.now.rules.setup.pack):
            return self._play(entry.read(self.now))
        self._draw(chance, chance.items)
        if any(faces):
            self._start_again_once()
        return None

    def _start_again_once(self) -> None:
        if self.at not in self._script.retried:
            self._script.retried.add(self.at)
            raise NeedsADeal

    # Moves

    def _omit(self, left_out: Omission) -> None:
        event, self.omitted = left_out.event, self.omitted + (not left_out.is_gift)
        guessed = cards_of(event.move, self.network.tallies.cards)
        if hint := self._script.hints.get(self.now.version) if guessed else None:
            with suppress(RecordError):
                notation = _with_blanks(Cue(event, 0, []), [(card, 0) for card in guessed]).notation
                hinted = admit(self.now, self._script.names, filled(notation, hint))
                event, guessed = hinted, [*hint]
        self._play(event, guessed, is_typed=False)

    def _finish_turn(self) -> None:
        for _ in range(_MOST_OMITTED):
            if self._follower.shown and not self.now.to_move or not (left := omission(self.now)):
                return
            self._omit(left)

    def _fitting(self, entry: Played) -> Fitting:
        following = self._script.entries[self.at + 1 : self.at + _AHEAD]
        own = takewhile(lambda one: getattr(one, "seat", None) == entry.seat, following)
        ahead = [card for one in own for card in one.cards(in_any_spelling=False)]  # type: ignore[union-attr]
        hint = self._script.hints.get(self.now.version, ()) if entry.unknown else ()
        return Fitting(self.network, self.now, entry, hint, ahead)

    def _reach(self, entry: Played) -> Fit:
        """Make the moves that are left out before this one. Raises `RecordError`."""
        faults: list[RecordError] = []
        left_out = None
        for _ in range(_MOST_OMITTED):
            self._draw_chance()
            is_plain = self.now.to_move == (entry.seat,) and not (self.now.state._due or left_out)
            left_out = None if is_plain else omission(self.now)
            is_gift = left_out is not None and left_out.is_gift
            if left_out is None or (
                entry.seat in self.now.to_move and (not is_gift or entry.is_like(left_out.event.move))
            ):
                try:
                    return self._fitting(entry).fit()
                except RecordError as error:
                    faults.append(error)
                if is_gift or (left_out := omission(self.now)) is None:
                    break
                if left_out.is_gift and not entry.is_like(left_out.event.move):
                    faults.pop()
            self._omit(left_out)
        in_turn = [fault for fault in faults if code_of(fault) != "not_your_turn"]
        raise [*in_turn, *faults, RecordError("it is not this player's turn")][0]

    def _played(self, entry: Played) -> None:
        try:
            fit = self._reach(entry)
        except RecordError as error:
            raise self._stuck(entry, error) from error
        hand, version = hand_of(self.now.state, entry.seat), self.now.version
        allowed = fit.allowed or self._script.allowed.get(version)
        if hand is not None:
            named = Counter(cards_of(fit.event.move, self.network.tallies.one))
            own = (named - Counter(fit.unknown)) & Counter(hand.get(fit.moment.state))
            if problem := self._words.cannot_have(self.network, hand, [*own.elements()]):
                raise RecordError(problem)
            self.now = fit.moment
            if entry.shown is not None:
                self._state_hand(hand, entry.shown)
            if allowed is not None:
                self._script.allowed[version] = allowed
                self._allow(hand, allowed)
        self._play(fit.event, fit.unknown)

    def _allow(self, hand: Pile, allowed: set[str]) -> None:
        network, problem = self.network, self._words.cannot_move(self.network, hand, allowed)
        try:
            network.limit(network.joined(hand), high=network.tallies.all_of(allowed))
            network.layout()
        except Contradiction:
            raise RecordError(problem) from None
        if not allowed.issuperset(hand.get(self.now.state)):
            self._start_again_once()

    def _stuck(self, entry: Played, error: RecordError) -> RecordError:
        """Who is to move may depend on where the line's cards are, so a real deal gets one try."""
        hand, named = hand_of(self.now.state, entry.seat), entry.cards(in_any_spelling=True)
        if hand is None or not self.network.bundles(hand) or self.now.outcome:
            return RecordError(entry.explain(self.now, error, named))
        problem = self._words.cannot_have(self.network, hand, named)
        if problem and code_of(error) == "card_not_held":
            return RecordError(problem)
        if not problem and code_of(error) != "bad_notation":
            with suppress(Contradiction):
                self.network.limit(self.network.joined(hand), self.network.tallies.of(named))
                self._start_again_once()
        known = [*named, *self.network.tallies.listed(self.network.known(hand))]
        return RecordError(entry.explain(self.now, error, known))

    # What was seen

    def _next_move(self) -> Played | None:
        later = self._script.entries[self.at + 1 : self.at + 1 + _MOST_OMITTED]
        return next((e for e in later if not isinstance(e, Seen | Decided | Ended)), None)

    def _seen(self, entry: Seen) -> None:
        """It stands just before the next move, and so after any that are left out before that."""
        following, script = self._next_move(), self._script
        for _ in range(_MOST_OMITTED):
            self._draw_chance()
            if (left_out := omission(self.now)) is None:
                break
            pile = self._pile(entry)
            if entry.kind == "pile" or len(pile.get(self.now.state)) == len(entry.cards):
                if following is None or self._is_next(following, left_out):
                    break
                if left_out.is_gift and entry.kind == "hand":
                    later = script.entries[self.at + 1 : self.at + _MOST_OMITTED]
                    seen = takewhile(lambda one: isinstance(one, Seen), later)
                    if any(isinstance(one, Seen) and one[:2] == entry[:2] for one in seen):
                        break
                    script.has_such_a_hand = True
                    if script.hands_precede_gifts:
                        break
            self._omit(left_out)
        if is_unordered(pile := self._pile(entry)):
            self._state_hand(pile, entry.cards)
        else:
            self._state_top(pile, entry.cards)
        self._note_layout()

    def _is_next(self, entry: Played, left_out: Omission) -> bool:
        if left_out.is_gift:
            return entry.is_like(left_out.event.move)
        with suppress(RecordError):
            return bool(self._fitting(entry).fit())
        return False

    def _pile(self, entry: Seen) -> Pile:
        if isinstance(entry.whose, int):
            if (hand := hand_of(self.now.state, entry.whose)) is None:
                raise RecordError("this game has no hands")
            return hand
        piles = [p for p in places_of(self.now.state) if type(p).places is Pile.places]
        for pile in piles:
            if {*entry.whose} & {pile.key, pile.key.replace("_", " "), pile.label}:
                return pile
        raise RecordError(unknown("pile", entry.whose[0], [pile.key for pile in piles]))

    def _state_hand(self, pile: Pile, faces: Faces) -> None:
        network, known = self.network, [card for card in faces if card]
        self._check_size(pile, network.size(network.bundles(pile)), faces)
        if problem := self._words.cannot_have(network, pile, known):
            raise RecordError(problem)
        if faces:
            state = holding(network, self.now.state, pile, known)
            self._limit(pile, network.joined(pile), known)
            self.now = self.now.in_state(state)

    def _limit(self, pile: Pile, bundle: int, known: Sequence[str]) -> None:
        tallies = self.network.tallies
        sure = tallies.listed(tallies.beyond(self.network.bounds.least[bundle], tallies.of(known)))
        if len(sure) + len(known) > self.network.sizes[bundle]:
            problem = f"by the lines above, {self._words.pile(pile)} has {self._words.cards(sure)}"
            raise RecordError(f"{problem}, which this line lacks")
        self.network.limit(bundle, tallies.of(known))

    def _state_top(self, pile: Pile, faces: Faces) -> None:
        lying = pile.get(self.now.state)
        if len(faces) > len(lying):
            raise RecordError(f"{self._words.pile(pile)} has only {len(lying)} here")
        if problem := self._words.cannot_have(self.network, pile, [c for c in faces if c]):
            raise RecordError(problem)
        try:
            self._follower.state_top(pile, faces)
        except Contradiction:
            problem = f"by the lines above, that isn't the top of {self._words.pile(pile)}"
            raise RecordError(problem) from None
        if any(face not in (None, card) for face, card in zip(faces, lying, strict=False)):
            self._start_again_once()

    def _check_size(self, pile: Pile, size: int, faces: Faces) -> None:
        if size != len(faces):
            counted = f"{size} {'card' if size == 1 else 'cards'} here, not {len(faces)}"
            raise RecordError(f"{self._words.pile(pile)} has {counted}; write ? for an unknown one")

    def _shows(self, entry: Seen) -> None:
        pile, network, known = self._pile(entry), self.network, [c for c in entry.cards if c]
        if not self._has_ended(pile):
            self._finish_turn()
        if not self._has_ended(pile):
            raise RecordError("by the lines above, the round isn't over; is a move missing?")
        bundle = self._follower.shown.get(pile)
        if bundle is None and network.bundles(pile):
            bundle = network.joined(pile)
        self._check_size(pile, 0 if bundle is None else network.sizes[bundle], entry.cards)
        if bundle is not None:
            if bundle in network.bundles(pile):
                if problem := self._words.cannot_have(network, pile, known):
                    raise RecordError(problem)
            self._limit(pile, bundle, known)
            self._note_layout()

    def _has_ended(self, hand: Pile) -> bool:
        chance = self.now.chance
        is_a_deal = chance and len(chance.items) == len(self.now.rules.setup.pack)
        return self._has_begun and bool(hand in self._follower.shown or is_a_deal or self.now.outcome)


def _with_blanks(cue: Cue, guessed: Sequence[tuple[str, int]]) -> Cue:
    """A move's cue, with a `?` for each of these stand-ins."""
    seat, *words = str(cue.event).split(" ")
    left, bundles = [*guessed], []
    for place, word in enumerate(words if left else ()):
        if found := next((pair for pair in left if pair[0] == word), None):
            left.remove(found)
            words[place] = UNKNOWN
            bundles.append(found[1])
    return cue._replace(bundles=bundles, notation=" ".join([seat, *words]))


def filled(notation: str, cards: Sequence[str]) -> str:
    """A notation with these cards for its `?`."""
    left = iter(cards)
    return " ".join(next(left, word) if word == UNKNOWN else word for word in notation.split(" "))
