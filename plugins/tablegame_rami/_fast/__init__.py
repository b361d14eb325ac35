"""The accelerator: the same moves, steps and states as the rule book gives, sooner."""

from tablegame import Accelerator, Setup
from tablegame_rami._fast.playing import Player
from tablegame_rami._fast.rating import rate_moves
from tablegame_rami._fast.resolving import Resolver
from tablegame_rami._rules.settings import Settings


def accelerator(setup: Setup) -> Accelerator:
    """Rami's accelerator, which serves every set-up."""
    player = Player(setup)
    return Accelerator(
        list_moves=player.sifted_moves if player.is_wrapped else player.list_moves,
        is_listed=player.is_among_sifted if player.is_wrapped else player.is_listed,
        resolve_move=Resolver(setup.table(Settings), setup.players).resolve_move,
        apply_move=None if setup.is_changed("follow_move") else player.apply_move,
        rate_moves=rate_moves,
    )
