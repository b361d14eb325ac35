"""A typed position may list only the top of a stock. Then a round mustn't end for want of more."""

from collections.abc import Sequence
from contextlib import suppress

from tablegame._core.moment import Moment, step
from tablegame._core.veiled import as_dealt
from tablegame._model.errors import TablegameError
from tablegame._model.events import Event, Moved
from tablegame._model.piles import OUT_OF_PLAY
from tablegame._records.deals.entries import Decided, Fault, Found, is_a_move, is_a_showing


def check_stock(found: Found, entries: Sequence[object]) -> Found:
    """The same, or else with a fault where play stops only because a listed pile has run out.

    A `shows` or a `chance` line after that says that it really did.
    """
    log, versions = as_dealt(found.log), found.versions
    ends = (one for one in log.since(0) if isinstance(one[1], Moved) and not one[2].to_move)
    if (end := next(ends, None)) is None:
        return found
    index = sum(version < end[2].version for version in versions)
    is_typed = [*versions[index : index + 1]] == [end[2].version] and is_a_move(entries[index])
    index -= not is_typed
    following = [*entries[index + 1 : index + 2], None][0]
    if isinstance(following, Decided) or is_a_showing(following):
        return found
    if (problem := short_stock(log.moment_at(0), *end)) is None:
        return found
    index = max(index, 0)
    above = found.log.cut(versions[index - 1] if index else 0)
    return Found(above, versions[:index], Fault(index, problem))


def short_stock(first: Moment, before: Moment, event: Event, after: Moment) -> str | None:
    """What to say if play stops at a move, and wouldn't with a card that the position omits."""
    spare = OUT_OF_PLAY.get(first.state)[:1]
    for pile in before.rules.piles if spare and not after.to_move else ():
        if pile.seen_by == "nobody" and not (pile.per_seat or pile.get(after.state)):
            longer = before.in_state(pile.set(before.state, [*pile.get(before.state), *spare]))
            with suppress(TablegameError):
                if step(longer, event).to_move:
                    return (
                        f"the {pile.label} runs out here, but the position doesn't list every card."
                        f" Write ? for each further card of its {pile.name}. If it did run out, add"
                        " a `shows` or a `result` line"
                    )
    return None
