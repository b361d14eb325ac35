"""The accelerator: the same moves, steps and states as the rule book gives, sooner."""

from tablegame import Accelerator, Setup
from tablegame_rami._fast.playing import Player
from tablegame_rami._fast.rating import rate_moves
from tablegame_rami._fast.resolving import Resolver
from tablegame_rami._rules.settings import Settings
from tablegame_rami._rules.state import State
from tablegame_rami._rules.steps import Added, Gave, Laid, Reclaimed, Took, TurnEnded


def accelerator(setup: Setup) -> Accelerator:
    """Rami's accelerator, which serves every set-up."""
    settings, player = setup.table(Settings), Player(setup)
    apply_move = player.apply_unless_followed if settings.moves_are_followed else player.apply_move
    return Accelerator(
        list_moves=player.sifted_moves if player.is_wrapped else player.list_moves,
        is_listed=player.is_among_sifted if player.is_wrapped else player.is_listed,
        resolve_move=Resolver(settings, setup.players).resolve_move,
        apply_move=apply_move,
        rate_moves=rate_moves,
        constant_steps=(Took, Gave, TurnEnded, Added, Reclaimed),
        public_steps=(Laid, Added, Reclaimed, TurnEnded),
        steps_following=_steps_following,
    )


def _steps_following(before: State, after: State) -> tuple[()]:
    """No move that the accelerator makes ends a round."""
    return ()
