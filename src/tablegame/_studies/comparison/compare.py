"""What a house rule changes: two set-ups, played by bots on the same deals."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from tablegame._bots.players import strengths
from tablegame._game import Game, log_of
from tablegame._model.errors import SetupError, TablegameError
from tablegame._plugins import hookspecs
from tablegame._studies.bot_games import Plan, check_counts, for_each_number, plan_for, seed_or_any
from tablegame._studies.comparison.differences import Comparison, Measures, differences
from tablegame._words.wording import brief

if TYPE_CHECKING:
    from concurrent.futures import Executor

GAMES, LEAST_GAMES = 200, 4
_SLOW_BOTS_PLAY_EVERY = 11  # odd, so that they change seats from one game to their next

Against = Mapping[str, Any] | Iterable[str] | None


class _Table(NamedTuple):
    """A plan, the `bot` that plays its every seat, and how often `greedy` meets `casual` there."""

    plan: Plan
    teams: Sequence[Sequence[int]]
    bot: str
    skill_every: int | None


def compare(
    game: str,
    *,
    variants: Iterable[str] = (),
    options: Mapping[str, Any] | None = None,
    against: Against = None,
    players: int | Sequence[str] | None = None,
    games: int = GAMES,
    seed: int | None = None,
    jobs: int = 1,
    executor: "Executor | None" = None,
    plugins: Iterable[object] = (),
    progress: Callable[[int], object] | None = None,
) -> Comparison:
    """How a set-up with these variants and options differs from the plain one, between bots.

    The other arguments are as for `simulate`. Raises `TablegameError` if a game crashes.

    Args:
        against: The base in place of the plain set-up: its variants, or a dict of its `variants`,
            `options` and `players`.
        games: How many deals each set-up plays. Four times as many halve the intervals.
    """
    table = {"variants": variants, "options": options}
    work = games, seed, jobs, executor, plugins, progress
    return compare_each(game, [table], against, players, *work)[0]


def compare_each(
    game: str,
    tables: Iterable[Mapping[str, Any]],
    against: Against,
    players: int | Sequence[str] | None,
    games: int,
    seed: int | None,
    jobs: int,
    executor: "Executor | None",
    plugins: Iterable[object],
    progress: Callable[[int], object] | None,
) -> list[Comparison]:
    """`compare` for several set-ups, which share the games of their base."""
    check_counts(games, jobs, LEAST_GAMES)
    seed, plugins = seed_or_any(seed), list(plugins)
    planned = [
        _table(*plan_for(game, {"players": players, **table}, seed, plugins))
        for table in (_base(against), *tables)
    ]
    results: dict[int, list[Measures]] = {}
    play = partial(_play_each, planned)
    for number, measures in for_each_number(play, int(games), seed, int(jobs), executor):
        results[number] = measures
        if progress is not None:
            progress(len(results))
    base, *others = zip(*map(results.__getitem__, sorted(results)), strict=True)
    return [Comparison(int(games), seed, differences(base, changed)) for changed in others]


def _base(against: Against) -> Mapping[str, Any]:
    if not isinstance(against, Mapping):
        return {"variants": () if against is None else against}
    if others := against.keys() - {"variants", "options", "players"}:
        raise SetupError(f"against takes variants, options and players, not {brief(others.pop())}")
    return against


def _table(plan: Plan, model: Game) -> _Table:
    """With no heuristic, `greedy` and `casual` take seconds for a game, and so play only a few."""
    if "greedy" not in strengths(model):
        return _Table(plan, model.teams, "random", None)
    if log_of(model).opening.rules.is_answered(hookspecs.rate_move):
        return _Table(plan, model.teams, "greedy", 1)
    return _Table(plan, model.teams, "random", _SLOW_BOTS_PLAY_EVERY)


def _play_each(tables: Sequence[_Table], number: int) -> tuple[int, list[Measures]]:
    try:
        return number, [_among_equals(table, number) | _skill(table, number) for table in tables]
    except TablegameError as error:
        seed = tables[0].plan.seed_of(number)
        raise TablegameError(f"the game with the seed {seed} crashed: {error}") from error


def _among_equals(table: _Table, number: int) -> Measures:
    game, course = table.plan.play(number, [table.bot] * sum(map(len, table.teams)))
    measures: Measures = {"turns": course.turns, "rounds": course.rounds}
    if winners := _winning_teams(game):
        first = fmean(course.first_seat in team for team in winners)
        measures["first_seat"] = first - 1 / len(table.teams)
        with log_of(game).opening.rules.blaming():
            if (behind := course.behind_at_half_time()) is not None:
                measures["comebacks"] = fmean(team == behind for team in winners)
    return measures


def _skill(table: _Table, number: int) -> Measures:
    """Every other team is `greedy`, and in the next game the others are. So luck wins it half."""
    if table.skill_every is None or number % table.skill_every or len(table.teams) < 2:
        return {}
    skilled = {seat for team in table.teams[number % 2 :: 2] for seat in team}
    seats = range(sum(map(len, table.teams)))
    game, _ = table.plan.play(number, ["greedy" if seat in skilled else "casual" for seat in seats])
    winners = _winning_teams(game)
    return {"skill": fmean(team[0] in skilled for team in winners)} if winners else {}


def _winning_teams(game: Game) -> list[tuple[int, ...]]:
    return [team for team in game.teams if game.outcome and team[0] in game.outcome.winners]
