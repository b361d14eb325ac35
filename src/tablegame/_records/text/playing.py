"""Playing a text record's entries: as they come, or else by a search for what they leave out."""

from functools import partial

from tablegame._core.log import Log, Opening
from tablegame._model.errors import RecordError
from tablegame._model.events import Ended, TakenBack
from tablegame._records.deals.entries import Account, Decided, Entry, Fault, Found, Piles, Seen
from tablegame._records.deals.omissions import omission
from tablegame._records.deals.stock import check_stock
from tablegame._records.text.events import Table
from tablegame._records.text.moves import TypedMove

MOST_LINES = 10_000
"""Of a record that leaves anything out."""


class Playing:
    """The first `checked` entries must be whole, since a `check` line counts them."""

    def __init__(self, opening: Opening, piles: Piles | None, table: Table, checked: int) -> None:
        self.log = Log(opening)
        self.entries: list[Entry | TakenBack] = []
        self.count = 0
        self.must_search = any(None in faces for _, faces in piles or ())
        self._piles, self._table, self._checked = piles, table, checked
        self._first_fault: Fault | None = None

    @property
    def is_too_long(self) -> bool:
        """Whether one more entry would be more than a search may have."""
        return self.must_search and self.count >= MOST_LINES

    def take(self, entry: Entry | TakenBack) -> None:
        """Raises `RecordError` for an entry that is wrong whatever has been left out."""
        if not self.must_search:
            try:
                self._play(entry)
            except RecordError as error:
                if not self._may_lack_something(entry):
                    raise
                self.must_search, self._first_fault = True, self._plain_fault(entry, error)
        if self.must_search and isinstance(entry, TakenBack):
            raise RecordError("where cards are unknown, delete the lines that were taken back")
        if self.is_too_long:
            raise RecordError(f"a record with unknown cards has at most {MOST_LINES:,} lines")
        if self.count < MOST_LINES:
            self.entries.append(entry)
        self.count += 1

    def finish(self, *, is_finished: bool, is_confirmed: bool) -> Found:
        """The game of all the entries. A round may end early only if that `is_confirmed`."""
        lacks_a_pass = is_finished and not self.must_search and self._can_search()
        if self.must_search or (lacks_a_pass and omission(self.log.now)):
            from tablegame._records.deals.search import find_deals

            self.must_search = True
            entries = [entry for entry in self.entries if not isinstance(entry, TakenBack)]
            table = self._table
            account = Account(
                table.names, table.language, entries, is_finished, partial(TypedMove, table)
            )
            found = find_deals(self.log.opening, self._piles, account)
            first = self._first_fault
            if found.fault and first and found.fault.index == first.index:
                found = Found(self.log, range(1, first.index + 1), first)
        else:
            found = Found(self.log, range(1, self.count + 1), None)
        return found if is_confirmed or self._piles is None else check_stock(found, self.entries)

    def _play(self, entry: Entry | TakenBack) -> None:
        log = self.log
        if isinstance(entry, Ended | TakenBack):
            log.replay(entry)
        elif isinstance(entry, Decided):
            log.add(entry.read(log.now))
        elif isinstance(entry, Seen):
            raise RecordError("a record with take-backs has no lines on cards that were seen")
        else:
            try:
                event = entry.read(log.now, ())
            except RecordError as error:
                raise RecordError(entry.explain(log.now, error, None)) from error
            if entry.shown is not None:
                raise RecordError("write this move without its cards")
            log.add(event)

    def _can_search(self) -> bool:
        is_whole = self._checked <= self.count < MOST_LINES
        return is_whole and bool(self._table.pack) and TakenBack not in map(type, self.entries)

    def _may_lack_something(self, entry: Entry | TakenBack) -> bool:
        now = self.log.now
        if isinstance(entry, Ended | TakenBack) or not self._can_search():
            return False
        if isinstance(entry, Seen) or omission(now):
            return True
        if isinstance(entry, Decided):
            due = now.chance
            is_other = due is not None and due.picks is not None and due.name != entry.name
            return is_other or None in (entry.faces() or ())
        return bool(now.chance or entry.unknown or entry.shown)

    def _plain_fault(self, entry: Entry | TakenBack, error: RecordError) -> Fault | None:
        """The fault to report if the search gets no further: here the hands are known."""
        if isinstance(entry, Decided) and None not in (entry.faces() or ()):
            return Fault(self.count, error)
        if isinstance(entry, TypedMove) and not (entry.unknown or entry.shown):
            left_out = omission(now := self.log.now)
            if left_out and entry.seat in now.to_move:
                is_own = not left_out.is_gift or entry.is_like(left_out.event.move)
                return Fault(self.count, error) if is_own else None
        return None
