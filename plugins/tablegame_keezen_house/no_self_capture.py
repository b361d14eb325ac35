"""No pawn captures one of its own colour."""

from collections.abc import Sequence

import attrs

from tablegame import Paragraph, Refusal, Step, Translator, Variant, hookimpl, option
from tablegame_keezen import Captured, State


@attrs.frozen
class _Options:
    partners: bool = option(False, "nor one of its own team")


plugin = Variant(
    "keezen-no-self-capture",
    extends="keezen",
    title="Spare your own",
    summary="No pawn captures one of its own colour",
    options=_Options,
)


@hookimpl
def validate_move(state: State, steps: Sequence[Step]) -> Refusal | None:
    """Refuse such a capture, whether by landing, entering or sweeping."""
    teams = state.setup.teams if state.setup.options(_Options).partners else ()
    for step in steps:
        if isinstance(step, Captured):
            facts = {"square": step.square}
            if step.colour == step.by:
                problem = "a pawn may not capture one of its own colour, as it would on {square}"
                return Refusal("own_pawn", problem, facts)
            if any(step.colour in team and step.by in team for team in teams):
                problem = "a pawn may not capture one of its own team, as it would on {square}"
                return Refusal("partners_pawn", problem, facts)
    return None


@hookimpl
def how_to_play(say: Translator) -> list[Paragraph]:
    """Keezen's own text already says whose pawns are spared."""
    return [Paragraph("guards", say("A move that would capture such a pawn can't be made."))]
