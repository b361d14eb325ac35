"""The `result` line, and the game of a record that has nothing else."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import attrs

from tablegame._core.log import Log, Opening
from tablegame._core.moment import Moment
from tablegame._core.outcomes import FINISHED, outcome_of
from tablegame._core.veiled import Guesswork, VeiledLog
from tablegame._model.errors import RecordError
from tablegame._model.events import Outcome
from tablegame._records.text.seats import Seats
from tablegame._records.text.syntax import LONGEST_EVENT, read_text, read_words
from tablegame._words.wording import folded, printable

_REASON = re.compile(r";\s*+reason\b", re.IGNORECASE)
_WINS = re.compile(
    r"(?i)^(?:won by|gagnante?s?|winnaars?) | (?:wins?|won|gagne(?:nt)?|wint|winnen)$"
)
_AND = re.compile(r" (?:and|et|en) | ?[&+] ?")
_CLAUSES = re.compile(r"(?i);|, (?=(?:scores|ranks):? \S)")
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}")
_NAMED = re.compile(rf"(.+?)[ :=]+({_NUMBER.pattern})")


class Result(NamedTuple):
    """What the line says. A part that it leaves out is `None`."""

    winners: tuple[int, ...] | None
    scores: tuple[int, ...] | None
    ranks: tuple[int, ...] | None
    reason: str | None


def is_unfinished(value: str) -> bool:
    """Whether a result says that the game isn't over."""
    return folded(read_words(_REASON.split(value, 1)[0][:200])) in ("unfinished", "*")


def read_result(value: str, seats: Seats) -> Result:
    """The result of a finished game. Raises `RecordError`."""
    clauses, *reason = _REASON.split(value, 1)
    said: dict[str, tuple[int, ...]] = {}
    for clause in filter(None, map(str.strip, _CLAUSES.split(read_words(clauses[:LONGEST_EVENT])))):
        word, _, rest = clause.partition(" ")
        if (word := word.lower().rstrip(":")) in ("scores", "ranks"):
            values = _numbers(word, rest, seats)
        elif _are_scores(clause, seats):
            word, values = "scores", _numbers("scores", clause, seats)
        else:
            named = rest if word in ("winners", "winner") else _WINS.sub("", clause)
            word, values = "winners", _winners(named, seats)
        if said.setdefault(word, values) != values:
            raise RecordError(f"the {word} are given twice; put commas between them")
    why = read_text(reason[0]) if reason else None
    return Result(said.get("winners"), said.get("scores"), said.get("ranks"), why)


def _are_scores(clause: str, seats: Seats) -> bool:
    """Whether it is `Anne 22, Bruno 47`, or a number for each seat that can't all be seats."""
    parts = [part.strip()[:300] for part in clause.split(",")[:100]]
    if len(parts) != len(seats.names) or any(map(seats.is_name, parts)):
        return False
    if all(map(_NUMBER.fullmatch, parts)):
        return any(int(part) not in range(len(parts)) for part in parts)
    return all((pair := _NAMED.fullmatch(part)) and seats.is_name(pair[1]) for part in parts)


def _winners(named: str, seats: Seats) -> tuple[int, ...]:
    if folded(named) in ("none", "nobody"):
        return ()
    has_and = any(_AND.search(name) for name in seats.names)
    return tuple(sorted(seats.several(named if has_and else _AND.sub(", ", named))))


def _numbers(word: str, text: str, seats: Seats) -> tuple[int, ...]:
    """A number for each seat, in their order or else after each name."""
    if all(map(_NUMBER.fullmatch, numbers := text.replace(",", " ").split())):
        return tuple(map(int, numbers))
    pairs = [_NAMED.fullmatch(part.strip()[:300]) for part in text.split(",")[:100]]
    by_seat = {seats.one(pair[1]): int(pair[2]) for pair in pairs if pair}
    if not len(pairs) == len(by_seat) == len(seats.names):
        raise RecordError(f"the {word} are a number for each player, in the players' order")
    return tuple(by_seat[seat] for seat in sorted(by_seat))


def result_alone(opening: Opening, result: Result) -> VeiledLog:
    """A game with no events, which is over. Raises `RecordError`."""
    names, teams, (winners, scores, ranks, reason) = (
        opening.names,
        opening.rules.setup.teams,
        result,
    )
    for word, numbers in (("scores", scores), ("ranks", ranks)):
        if numbers is not None and len(numbers) != len(names):
            raise RecordError(f"there are {len(names)} players, and {len(numbers)} {word}")
    by_scores = _ranks_by_scores(opening, scores)
    if ranks is None and winners is None and (ranks := by_scores) is None:
        raise RecordError("name the winners, as in `result: winners NAME, NAME`")
    if winners is None:
        winners = tuple(seat for seat, rank in enumerate(ranks or ()) if rank == 1)
    won = [team for team in teams if not {*team}.isdisjoint(winners)]
    if len(won) > 1 and any(not {*team} <= {*winners} for team in won):
        pairs = "; ".join(" and ".join(names[seat] for seat in team) for team in teams)
        raise RecordError(
            f"the winners are no team: by their seats, the teams are {printable(pairs)}"
        )
    winners = tuple(sorted(seat for team in won for seat in team))
    if ranks is None:
        order = [
            (seat not in winners, by_scores[seat] if by_scores else 0) for seat in range(len(names))
        ]
        if by_scores and winners and not reason and min(order)[1] != 1:
            raise RecordError("by these scores somebody else has won")
        ranks = tuple(1 + sum(order[team[0]] < own for team in teams) for own in order)
    _check_ranks(ranks, winners, teams)
    outcome = Outcome(winners, scores or (), ranks, reason or FINISHED)
    over = Moment(opening.rules, opening.state, 0, 0, (), None, None, outcome)
    return VeiledLog(opening, (), [over], Guesswork(Log(opening), [{}], ()))


def _ranks_by_scores(opening: Opening, scores: tuple[int, ...] | None) -> tuple[int, ...] | None:
    """Only a game that keeps totals can rank scores without their game."""
    if scores is None or "totals" not in attrs.fields_dict(type(opening.state)):
        return None
    with opening.rules.blaming():
        return outcome_of(opening.rules, opening.state.replace(totals=scores), None).ranks


def _check_ranks(
    ranks: Sequence[int], winners: Sequence[int], teams: Sequence[Sequence[int]]
) -> None:
    if not all(1 <= rank <= len(ranks) for rank in ranks):
        raise RecordError(f"a rank is from 1 to {len(ranks)}")
    if 1 not in ranks:
        raise RecordError("the best rank is 1, and nobody has it")
    if winners and [*winners] != [seat for seat, rank in enumerate(ranks) if rank == 1]:
        raise RecordError("the winners have rank 1, and nobody else has")
    if any(len({ranks[seat] for seat in team}) > 1 for team in teams):
        raise RecordError("partners have the same rank")
