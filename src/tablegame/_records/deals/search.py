"""Finding deals under which every line of a record is right, one shuffle at a time.

A rehearsal plays the lines with stand-ins, and notes the ways that cards may have taken. Bounds
give what is certain, and routing gives a deal. The rules then replay that deal. If they refuse a
move, the next rehearsal starts from the deal, and learns why.
"""

from collections.abc import Sequence
from itertools import islice, product
from typing import Self

from tablegame._core.log import Log, Opening
from tablegame._core.moment import Moment, step
from tablegame._core.veiled import Unsure
from tablegame._model.errors import RecordError
from tablegame._model.events import Drawn, Event
from tablegame._model.piles import OUT_OF_PLAY, places_of, with_cards
from tablegame._records.deals.dealing import Deal, deal_for
from tablegame._records.deals.entries import Account, Fault, Found, Lack, Piles, Seen, is_a_showing
from tablegame._records.deals.network import comes_and_goes
from tablegame._records.deals.rehearsal import rehearse
from tablegame._records.deals.reliance import lacking
from tablegame._records.deals.script import NeedsADeal, NeedsAPick, Script
from tablegame._records.deals.stage import Stage
from tablegame._records.deals.stock import short_stock
from tablegame._records.deals.tallies import Tallies
from tablegame._records.deals.veil import unsure_in, veiled
from tablegame._records.deals.wording import PAST_THE_LIMIT, Wording

_MOST_DEALS, _MOST_DEALS_FOR_A_LINE = 30, 10  # that the rules may refuse, after one shuffle
_MOST_PICKS = 36

_Changes = Sequence[tuple[Event, Moment]]


def find_deals(opening: Opening, piles: Piles | None, account: Account) -> Found:
    """The game of an account. `piles` has the cards of the position that it starts from."""
    words, tallies = Wording(account.names, account.language), Tallies(opening.rules.setup.pack)
    search = _Search(opening, piles, script := Script(account, words, tallies)).run()
    if search.fault and script.has_such_a_hand:
        script = Script(account, words, tallies, hands_precede_gifts=True)
        other = _Search(opening, piles, script).run()
        search = other if not other.fault or other.fault.index > search.fault.index else search
    return search.found()


class _Search:
    def __init__(self, opening: Opening, piles: Piles | None, script: Script) -> None:
        self.fault: Fault | None = None
        self._log, self._piles, self._script = Log(opening), piles, script
        self._versions: list[int] = []
        self._unsure: list[Unsure | None] = [None]
        self._blanks: dict[int, list[str]] = {}
        self._knows_dealer = True

    def run(self) -> Self:
        """After a fault it tries the entries above that, which may have an earlier one."""
        stop = len(self._script.account.entries)
        while len(self._versions) < stop or self._piles is not None:
            try:
                self._one_shuffle(stop)
            except Fault as fault:
                fault.index = max(fault.index, len(self._versions))
                if fault.index >= stop:
                    self.fault = self.fault or fault
                    break
                between = self._script.account.entries[fault.index + 1 : stop + 1]
                if not (self.fault and isinstance(fault, Lack) and all(map(is_a_showing, between))):
                    self.fault = fault  # else the line that it lacks is the one at fault
                stop = fault.index
        return self

    def found(self) -> Found:
        in_play = (pile for one in self._unsure for pile in one or () if pile is not OUT_OF_PLAY)
        log = self._log
        if self._blanks or any(in_play):
            log = veiled(log, self._unsure, self._blanks, knows_dealer=self._knows_dealer)
        return Found(log, self._versions, self.fault)

    def _one_shuffle(self, stop: int) -> None:
        refused: list[int] = []
        while True:
            stage, versions = self._rehearsed(stop)
            deal, changes = self._dealt(stage, len(refused)), list[tuple[Event, Moment]]()
            if (refusal := self._replay(stage, changes)) is None:
                self._keep(stage, deal, changes)
                self._versions += versions
                return
            refused.append(line := stage.cues[len(changes)].line)
            self._script.refused.add(self._log.now.version + len(changes))
            if len(refused) == _MOST_DEALS or refused.count(line) == _MOST_DEALS_FOR_A_LINE:
                raise Fault(line, f"{PAST_THE_LIMIT}\n  in the last deal tried, {refusal}")

    def _rehearsed(self, stop: int) -> tuple[Stage, list[int]]:
        while True:
            stage = Stage(self._script, self._log.now, len(self._versions), self._piles)
            try:
                return stage, rehearse(stage, stop)
            except NeedsADeal:
                self._dealt(stage)
            except NeedsAPick as due:
                self._pick(due, stop)

    def _pick(self, due: NeedsAPick, stop: int) -> None:
        """Take the pick that explains most of the next lines, with the fewest moves left out.

        Only the first lot of a game may stay in doubt.
        """
        chance, script, merits = due.chance, self._script, {}
        choices = product(dict.fromkeys(chance.items), repeat=chance.picks or 0)
        picks, earlier, retried = [*islice(choices, _MOST_PICKS + 1)], script.picks, script.retried
        events = [n for n in range(due.line, stop) if type(script.account.entries[n]) is not Seen]
        horizon = [*events[2 * len(script.account.names) + 1 :], stop][0]
        for pick in picks if chance.picks and len(picks) <= _MOST_PICKS else ():
            script.picks, script.retried, script.allowed = (
                earlier | {due.version: pick},
                {*retried},
                {},
            )
            try:
                merits[pick] = horizon, -len(self._rehearsed(horizon)[0].cues)
            except Fault as fault:
                merits[pick] = fault.index, -("[not_your_turn]" in str(fault))
        best = [pick for pick in merits if merits[pick] == max(merits.values())]
        if not best or (best[1:] and due.version and merits[best[0]][0] == horizon):
            line = f"`chance: {chance.name} VALUE`"
            raise Fault(due.line, f"the moves don't tell the {chance.name}; add {line} above this")
        if self._log.opening.rules.is_card_game and due.version == 0 and chance.name == "dealer":
            self._knows_dealer = len(best) == 1
        script.picks, script.retried, script.allowed = (
            earlier | {due.version: best[-1]},
            retried,
            {},
        )

    def _dealt(self, stage: Stage, attempt: int = 0) -> Deal:
        """A deal that fits a rehearsal. It gives the hints, and the cards for a position's `?`."""
        deal, opening = deal_for(stage.network, self._script.words, attempt), self._log.opening
        for version, cue in enumerate(stage.cues, self._log.now.version):
            self._script.hints[version] = deal.in_order(cue.bundles)
        if self._piles is not None and any(None in faces for _, faces in self._piles):
            layout = stage.layouts[0].items()
            piles = [(pile, deal.in_order(own)) for pile, own in layout if not comes_and_goes(pile)]
            self._log = Log(opening._replace(state=with_cards(opening.state, piles)))
        return deal

    def _replay(self, stage: Stage, changes: list[tuple[Event, Moment]]) -> str | None:
        """Note the real events while the rules take them as they took the stand-ins, or say why."""
        now, script = self._log.now, self._script
        for cue in stage.cues:
            try:
                event = cue.made_real(now, script.account.names, script.hints[now.version])
            except RecordError as error:
                return str(error.__cause__ or error)
            now = step(now, event)
            if (layout := stage.layouts.get(now.version)) is not None:
                for pile in (pile for pile in places_of(now.state) if not comes_and_goes(pile)):
                    if len(pile.get(now.state)) != stage.network.size(layout.get(pile, ())):
                        return f"{script.words.pile(pile)} gets another number of cards"
            changes.append((event, now))
        return None

    def _keep(self, stage: Stage, deal: Deal, changes: _Changes) -> None:
        """Add the events to the game. Raises `Fault` if a result rests on a guess."""
        moments = [self._log.now, *(after for _, after in changes)]
        unsure = [
            None if layout is None else unsure_in(moment.state, layout, stage.network, deal.bounds)
            for moment in moments
            for layout in [stage.layouts.get(moment.version)]
        ]
        unsure[0] = unsure[0] or self._unsure[-1]
        for at, (event, after) in enumerate(changes):
            around = unsure[at] or {}, unsure[at + 1] or {}
            if problem := lacking(moments[at], event, after, around, self._script.words):
                short = self._piles and short_stock(moments[0], moments[at], event, after)
                raise Lack(stage.cues[at].line, short or problem)
        for cue, (event, after) in zip(stage.cues, changes, strict=True):
            if not (isinstance(event, Drawn) and len(event.values) > 1):
                guessed = [bundle for bundle in cue.bundles if not deal.bounds.least[bundle]]
                self._blanks |= {after.version - 1: deal.in_order(guessed)} if guessed else {}
            self._log.extend((event,), after)
        self._unsure[-1:], self._piles = unsure, None
