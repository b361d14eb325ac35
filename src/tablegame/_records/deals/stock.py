"""A typed position may list only the top of a stock. Then the round mustn't end with those cards."""

from collections.abc import Sequence
from contextlib import suppress

from tablegame._core.moment import Moment, step
from tablegame._core.veiled import as_dealt
from tablegame._model.errors import TablegameError
from tablegame._model.events import Drawn, Event, Moved
from tablegame._model.piles import OUT_OF_PLAY, Pile
from tablegame._records.deals.entries import Decided, Fault, Found, Seen, is_a_move


def check_stock(found: Found, entries: Sequence[object]) -> Found:
    """The same, or else with a fault where play stops only because a listed pile has run out.

    A `shows` or a `chance` line after that says that it really did.
    """
    log = as_dealt(found.log)
    spare = OUT_OF_PLAY.get(log.opening.state)[:1]
    for before, event, after in log.since(0) if spare else ():
        if isinstance(event, Drawn) or after.to_move:
            continue
        index = sum(version < after.version for version in found.versions)
        is_typed = [*found.versions[index : index + 1]] == [after.version]
        index -= not (is_typed and is_a_move(entries[index]))
        following = [*entries[index + 1 : index + 2], None][0]
        is_confirmed = isinstance(following, Decided) or (
            isinstance(following, Seen) and following.kind == "shows"
        )
        if not is_confirmed and (pile := _short_pile(before, event, after, spare[0])):
            problem = (
                f"the {pile.label} runs out here, but the position doesn't list every card. Write"
                f" a ? for each further card of its {pile.name}; or, if it did run out, add a"
                " `result` line"
            )
            version = found.versions[index - 1] if index > 0 else 0
            return Found(found.log.cut(version), found.versions[:index], Fault(index, problem))
        break
    return found


def _short_pile(before: Moment, event: Event, after: Moment, card: object) -> Pile | None:
    for pile in before.rules.piles if isinstance(event, Moved) else ():
        if pile.seen_by == "nobody" and not (pile.per_seat or pile.get(after.state)):
            state = pile.set(before.state, [*pile.get(before.state), card])
            with suppress(TablegameError):
                if step(before.in_state(state), event).to_move:
                    return pile
    return None
