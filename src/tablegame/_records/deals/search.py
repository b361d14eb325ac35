"""Finding deals under which every line of a record is right, one shuffle at a time.

A rehearsal plays the lines with stand-ins, and notes the ways that cards may have taken. Bounds
give what is certain, and routing gives a deal. The rules then replay that deal. If they refuse a
move, the next rehearsal starts from the deal, and learns why.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from random import Random
from typing import NamedTuple

from tablegame._core.admission import admit
from tablegame._core.log import Log, Opening
from tablegame._core.moment import Moment, step
from tablegame._core.veiled import Unsure
from tablegame._model.errors import RecordError
from tablegame._model.events import Drawn, Event
from tablegame._model.piles import OUT_OF_PLAY, Pile, with_cards
from tablegame._records.deals.bounds import Bounds, Contradiction
from tablegame._records.deals.entries import Entry, Fault, Found, Piles, Seen
from tablegame._records.deals.network import Network
from tablegame._records.deals.rehearsal import NeedsADeal, NeedsAPick, Rehearsal, Script, filled
from tablegame._records.deals.reliance import lacking
from tablegame._records.deals.routing import routes
from tablegame._records.deals.tallies import Tallies
from tablegame._records.deals.veil import unsure_in, veiled
from tablegame._records.deals.wording import NO_DEAL, PAST_THE_LIMIT, Wording

_MOST_DEALS = 20  # that the rules may refuse, for one shuffle
_MOST_PICKS = 36


class _Deal(NamedTuple):
    bounds: Bounds
    cards: list[list[str]]


def find_deals(
    opening: Opening,
    piles: Piles | None,
    entries: Sequence[Entry],
    language: str | None,
    *,
    is_finished: bool,
) -> Found:
    """The game of some entries. `piles` has the cards of the position that it starts from."""
    words, tallies = Wording(opening.names, language), Tallies(opening.rules.setup.pack)
    script = Script(entries, opening.names, words, tallies, is_finished)
    search = _Search(opening, piles, script).run()
    if search.fault and script.has_such_a_hand:
        script = Script(entries, opening.names, words, tallies, is_finished, True)
        other = _Search(opening, piles, script).run()
        search = other if not other.fault or other.fault.index > search.fault.index else search
    return search.found()


class _Search:
    def __init__(self, opening: Opening, piles: Piles | None, script: Script) -> None:
        self.fault: Fault | None = None
        self._log, self._piles, self._script = Log(opening), piles, script
        self._random = Random(0)
        self._versions: list[int] = []
        self._unsure: list[Unsure | None] = [None]
        self._blanks: dict[int, list[str]] = {}

    def run(self) -> "_Search":
        """After a fault it tries the entries above that, which may have an earlier one."""
        stop = len(self._script.entries)
        while len(self._versions) < stop or self._piles is not None:
            try:
                self._one_shuffle(stop)
            except Fault as fault:
                if fault.index >= stop or fault.index < len(self._versions):
                    self.fault = self.fault or fault
                    break
                self.fault, stop = fault, fault.index
        return self

    def found(self) -> Found:
        has_guesses = self._blanks or any(p is not OUT_OF_PLAY for u in self._unsure for p in u or ())
        log = veiled(self._log, self._unsure, self._blanks) if has_guesses else self._log
        return Found(log, self._versions, self.fault)

    def _one_shuffle(self, stop: int) -> None:
        refused = Fault(len(self._versions), PAST_THE_LIMIT)
        for _ in range(_MOST_DEALS):
            rehearsal = self._rehearsed(stop)
            deal = self._deal(rehearsal)
            changes = [*self._replayed(rehearsal, start := self._start(rehearsal, deal))]
            if len(changes) == len(rehearsal.cues):
                return self._keep(rehearsal, deal, start, changes)
            refused.index = max(rehearsal.cues[len(changes)].line, len(self._versions))
        raise refused

    def _rehearsed(self, stop: int) -> Rehearsal:
        while True:
            start = self._log.now
            rehearsal = Rehearsal(self._script, start, len(self._versions), self._piles)
            try:
                rehearsal.run(stop)
            except NeedsADeal:
                self._start(rehearsal, self._deal(rehearsal))
            except NeedsAPick as due:
                self._pick(due, stop)
            else:
                return rehearsal

    def _pick(self, due: NeedsAPick, stop: int) -> None:
        """Take the pick that explains most of the next lines, with the fewest moves left out."""
        chance, script, merits = due.chance, self._script, {}
        choices = product(dict.fromkeys(chance.items), repeat=chance.picks or 0)
        picks = [*islice(choices, _MOST_PICKS + 1)]
        moves = [n for n in range(due.line, stop) if not isinstance(script.entries[n], Seen)]
        horizon = [*moves[2 * len(script.names) + 1 :], stop][0]
        for pick in picks if chance.picks and len(picks) <= _MOST_PICKS else ():
            script.picks = {v: one for v, one in script.picks.items() if v < due.version}
            script.picks[due.version], retried = pick, {*script.retried}
            try:
                merits[pick] = horizon, -self._rehearsed(horizon).omitted
            except Fault as fault:
                merits[pick] = fault.index, 0
            script.retried, script.allowed = retried, {}
        best = [pick for pick in merits if merits[pick] == max(merits.values())]
        if not best or (best[1:] and due.version and merits[best[0]][0] == horizon):
            line = f"`chance: {chance.name} VALUE`"
            raise Fault(due.line, f"the moves don't tell the {chance.name}; add {line} above")
        script.picks = {v: one for v, one in script.picks.items() if v < due.version}
        script.picks[due.version] = best[-1]

    def _deal(self, rehearsal: Rehearsal) -> _Deal:
        """A deal that fits a rehearsal, which also becomes the hints for the next one."""
        network = rehearsal.network
        if isinstance(deal := self._attempt(network, len(network.laws)), str):
            raise self._first_fault(network, deal)
        first = rehearsal.now.version - len(rehearsal.cues)
        for version, cue in enumerate(rehearsal.cues, first):
            self._script.hints[version] = [*_in_order(network, deal, cue.bundles)]
        return deal

    def _attempt(self, network: Network, laws: int, *, routed: bool = True) -> _Deal | str:
        bounds = Bounds(network.tallies, network.sizes)
        try:
            bounds.settle(network.laws[:laws])
        except Contradiction:
            return NO_DEAL
        cards = routes(network, network.laws[:laws], bounds, self._random) if routed else []
        return PAST_THE_LIMIT if cards is None else _Deal(bounds, cards)

    def _first_fault(self, network: Network, problem: str) -> Fault:
        """Bisect for the first line whose laws can't be kept."""
        ends = {law.line: count for count, law in enumerate(network.laws, 1)}
        lines = sorted(ends)
        low, high, routed = 0, len(lines) - 1, problem is PAST_THE_LIMIT
        while low < high:
            middle = (low + high) // 2
            if isinstance(self._attempt(network, ends[lines[middle]], routed=routed), str):
                high = middle
            else:
                low = middle + 1
        return Fault(max(lines[low], len(self._versions)), problem)

    def _start(self, rehearsal: Rehearsal, deal: _Deal) -> Moment:
        """The moment before the rehearsal. A position gets this deal's cards for its `?`."""
        if self._piles is not None and any(None in faces for _, faces in self._piles):
            layout, opening = rehearsal.layouts[0].items(), self._log.opening
            piles = [(p, [*_in_order(rehearsal.network, deal, some)]) for p, some in layout]
            piles = [(pile, cards) for pile, cards in piles if type(pile).places is Pile.places]
            self._log = Log(opening._replace(state=with_cards(opening.state, piles)))
        return self._log.now

    def _replayed(self, rehearsal: Rehearsal, now: Moment) -> Iterator[tuple[Event, Moment]]:
        """The real events, for as long as the rules take them as they took the stand-ins."""
        names, network = self._script.names, rehearsal.network
        for cue in rehearsal.cues:
            cards, said = self._script.hints[now.version], cue.event
            if isinstance(said, Drawn) and cards:
                said = Drawn(said.name, tuple(cards))
            try:
                event = admit(now, names, filled(cue.notation, cards) if cue.notation else said)
            except RecordError:
                return
            now = step(now, event)
            for pile, bundles in rehearsal.layouts.get(now.version, {}).items():
                is_plain = pile is not OUT_OF_PLAY and type(pile).places is Pile.places
                if is_plain and len(pile.get(now.state)) != network.size(bundles):
                    return
            yield event, now

    def _keep(
        self,
        rehearsal: Rehearsal,
        deal: _Deal,
        before: Moment,
        changes: Sequence[tuple[Event, Moment]],
    ) -> None:
        def unsure_at(moment: Moment) -> Unsure | None:
            if (layout := rehearsal.layouts.get(moment.version)) is None:
                return None
            return unsure_in(moment.state, layout, rehearsal.network, deal.bounds)

        moments = [before, *(after for _, after in changes)]
        unsure = [self._unsure[-1] if before.version else unsure_at(before)]
        unsure += map(unsure_at, moments[1:])
        for at, (cue, (event, after)) in enumerate(zip(rehearsal.cues, changes, strict=True)):
            around = unsure[at] or {}, unsure[at + 1] or {}
            if problem := lacking(moments[at], event, after, around, self._script.words):
                raise Fault(max(cue.line, len(self._versions)), problem)
        for cue, (event, after) in zip(rehearsal.cues, changes, strict=True):
            version = after.version - 1
            if not isinstance(event, Drawn) or len(event.values) == 1:
                hinted = zip(cue.bundles, self._script.hints[version], strict=True)
                if blanks := [card for bundle, card in hinted if not deal.bounds.least[bundle]]:
                    self._blanks[version] = blanks
            self._log.extend((event,), after)
        self._unsure[-1:] = unsure
        self._versions += rehearsal.versions
        self._piles = None


def _in_order(network: Network, deal: _Deal, bundles: Sequence[int]) -> Iterator[str]:
    for bundle in bundles:
        if bundle in network.parts:
            yield from _in_order(network, deal, network.parts[bundle])
        else:
            yield from deal.cards[bundle]
