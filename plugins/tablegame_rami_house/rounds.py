"""A match of a fixed number of rounds."""

import attrs

import tablegame_rami as rami
from tablegame import Paragraph, Phrase, SetupError, Translator, Variant, hookimpl, option


@attrs.frozen
class _Options:
    rounds: int = option(5, "the rounds in a match", allowed=range(1, 101))


plugin = Variant(
    "rami-rounds",
    extends="rami",
    title="Fixed rounds",
    summary="A fixed number of rounds, and no limit",
    options=_Options,
    without_options=["limit"],
    conflicts=["rachat", "rami-elimination"],
)


@hookimpl
def match_over(state: rami.State) -> bool:
    """The match ends with its last round."""
    return state.round >= state.setup.options(_Options).rounds


@hookimpl
def check_start(state: rami.State) -> None:
    """A position can't be past the last round."""
    if state.round > (rounds := state.setup.options(_Options).rounds):
        problem = Phrase("bad position: in a match of {rounds} rounds there is no round {round}")
        raise SetupError(problem, rounds=rounds, round=state.round)


@hookimpl
def how_to_play(say: Translator) -> list[Paragraph]:
    """Rami's own text already gives the number of rounds."""
    return [Paragraph("end", say("No total ends the match sooner."))]
