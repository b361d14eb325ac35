"""A seat that reaches the limit is out, and the last one left wins."""

from collections.abc import Generator, Sequence

import tablegame_rami as rami
from tablegame import Paragraph, Phrase, SetupError, Translator, Variant, hookimpl

plugin = Variant(
    "rami-elimination",
    extends="rami",
    title="Elimination",
    summary="A seat that reaches the limit is out",
    memory=[rami.OUT],
    conflicts=["rachat"],
    rules_version=2,
    older_versions=[1],
)


def _sides(state: rami.State) -> list[Sequence[int]]:
    """The teams that are still in. Version 1 of this rule knew only single seats."""
    setup = state.setup
    singles = [(seat,) for seat in range(setup.players)]
    teams = setup.teams if setup.rules_version(plugin.name) > 1 else singles
    return [team for team in teams if not all(rami.OUT.get(state)[seat] for seat in team)]


@hookimpl(wrapper=True)
def settle_round() -> Generator[None, rami.State, rami.State]:
    """Each seat that is bust is out, and its partners with it."""
    state, text = (yield), Phrase("{seat:name} is eliminated")
    out = [seat for team in _sides(state) if any(map(state.is_bust, team)) for seat in team]
    return state.after([rami.Left(seat, text) for seat in sorted(out)])


@hookimpl
def match_over(state: rami.State) -> bool:
    """The match ends when at most one team is left, or a seat reaches a limit that wins."""
    is_won = state.high_is_good and max(state.totals) >= state.setup.options(rami.Options).limit
    return is_won or len(_sides(state)) <= 1


@hookimpl(wrapper=True, tryfirst=True)
def merit(state: rami.State, seat: int) -> Generator[None, tuple[int, ...], tuple[int, ...]]:
    """Whoever lasted longer ranks higher. Those that went out together rank as usual."""
    return (rami.OUT.get(state)[seat] or state.round + 1, *(yield))


@hookimpl
def check_start(state: rami.State) -> None:
    """At least two teams are in while a match goes on."""
    if len(_sides(state)) <= 1 and state.phase != "over":
        raise SetupError(Phrase("bad position: at least two seats must be in"))


@hookimpl
def how_to_play(state: rami.State, say: Translator) -> list[Paragraph]:
    """The winner is whoever lasts longest, whatever the totals."""
    limit = state.setup.options(rami.Options).limit
    text = "Whoever reaches {limit} is out, with any partner. The last one left wins."
    out = say(text, limit=-limit if state.high_is_good else limit)
    return [Paragraph("end", out, replaces=not state.high_is_good)]
