"""The table at a rehearsal: it takes events with stand-ins, and notes what they do to cards."""

from collections.abc import Sequence
from contextlib import suppress

from tablegame._core.admission import game_over
from tablegame._core.moment import Moment, moment_in, step
from tablegame._model.chance import Chance
from tablegame._model.errors import RecordError
from tablegame._model.events import Drawn, Event, Moved
from tablegame._play.masking import cards_of
from tablegame._records.deals.entries import Piles
from tablegame._records.deals.following import Follower
from tablegame._records.deals.network import Layout, Network
from tablegame._records.deals.script import Cue, NeedsADeal, NeedsAPick, Script
from tablegame._records.deals.stand_ins import hand_of


class NextShuffle(Exception):
    """This rehearsal is over. What comes next starts from a real deal."""


def awaits_the_pack(moment: Moment) -> bool:
    """Whether the whole pack is to be shuffled."""
    chance = moment.chance
    return bool(chance and not chance.picks and len(chance.items) == len(moment.rules.setup.pack))


class Stage:
    """`at` is the entry in hand. `layouts` has how the cards lay at each version."""

    def __init__(self, script: Script, start: Moment, at: int, piles: Piles | None) -> None:
        self.script, self.now, self.at = script, start, at
        self.network = Network(script.tallies, len(start.rules.setup.pack))
        self.follower = Follower(self.network)
        self.cues: list[Cue] = []
        self.layouts: dict[int, Layout] = {}
        self.has_begun = piles is not None
        self.has_a_typed_move = False
        self._unshuffled: list[Cue] = []
        if piles is not None:
            self.follower.lay_out(piles)
            self.note_layout()

    def play(self, event: Event, guessed: Sequence[str] = (), *, is_typed: bool = True) -> None:
        """Take an event, of whose cards the `guessed` ones are stand-ins."""
        before, follower, cue = self.now, self.follower, Cue(event, self.at - (not is_typed), [])
        if isinstance(event, Moved | Drawn):
            with before.rules.blaming():
                leaves, state = before.rules.tracer.leaves(before.state, event)
            self.now = moment_in(before.rules, state, before.version + 1)
        else:
            self.now = step(before, event)
        if isinstance(event, Moved):
            named = cards_of(event.move, self.script.tallies.one)
            for card in guessed:
                named.remove(card)
            follower.follow(leaves, event.seat, named, guessed)
            cue = cue.with_blanks(follower.guessed)
            self.has_a_typed_move |= is_typed and len(before.to_move) == 1
        elif isinstance(event, Drawn):
            self._unshuffled += [cue] if before.chance and before.chance.picks is None else []
            follower.follow(leaves, None, (), guessed)
            cue.bundles.extend(bundle for _, bundle in follower.guessed)
        self.cues.append(cue)
        while follower.shuffled:
            if not self._unshuffled:
                raise RecordError("here the rules put cards in an order that can't be followed")
            self._unshuffled.pop(0).bundles.append(follower.shuffled.pop(0))
        self.note_layout()

    def play_gift(self, event: Moved) -> None:
        """Take a gift that the record leaves out, with the last deal's cards if they will do."""
        guessed = cards_of(event.move, self.script.tallies.one)
        hint, hand = self.script.hints.get(self.now.version), hand_of(self.now.state, event.seat)
        if hint and (hand is None or {*hint} <= {*hand.get(self.now.state)}):
            cue = Cue(event, self.at, []).with_blanks([(card, 0) for card in guessed])
            with suppress(RecordError):
                hinted = cue.made_real(self.now, self.script.account.names, hint)
                if isinstance(hinted, Moved):
                    event, guessed = hinted, cards_of(hinted.move, self.script.tallies.one)
        self.play(event, guessed, is_typed=False)

    def note_layout(self) -> None:
        """Note how the cards lie now."""
        if self.follower.is_dealt:
            self.layouts[self.now.version] = self.network.layout()

    def check_not_over(self) -> None:
        """Stand-ins may have ended the game, so only a real deal can tell."""
        if self.now.outcome is not None:
            raise NextShuffle if self.cues else RecordError(game_over())

    def draw_chance(self, until: str = "") -> None:
        """Draw what is due, but not the chance of that name."""
        self.check_not_over()
        while (chance := self.now.chance) is not None:
            if self.has_begun and awaits_the_pack(self._after_a_lot(chance)):
                raise NextShuffle
            self.has_begun = self.has_begun or awaits_the_pack(self.now)
            if chance.name.lower() == until:
                return
            self.draw(chance)

    def draw(self, chance: Chance) -> None:
        """Draw one chance. Raises `NeedsAPick` for one that isn't of cards."""
        version = self.now.version
        hint = self.script.hints.get(version, ())
        are_cards = {*chance.items} <= self.script.tallies.one.keys()
        if are_cards and chance.picks is None:
            fits = sorted(hint) == sorted(map(str, chance.items))
            self.play(Drawn(chance.name, (*hint,) if fits else chance.items))
        elif are_cards and chance.picks == 1:
            card = next(card for card in (*hint, *chance.items) if card in chance.items)
            self.play(Drawn(chance.name, (card,)), [str(card)])
        elif version in self.script.picks:
            self.play(Drawn(chance.name, self.script.picks[version]))
        else:
            raise NeedsAPick(version, chance, self.at)

    def start_again_once(self) -> None:
        """Ask for a real deal, unless this entry has had one."""
        if self.at not in self.script.retried:
            self.script.retried.add(self.at)
            raise NeedsADeal

    def _after_a_lot(self, chance: Chance) -> Moment:
        """A lot for the dealer belongs with the deal that follows it."""
        return (
            step(self.now, Drawn(chance.name, chance.items[:1])) if chance.picks == 1 else self.now
        )
