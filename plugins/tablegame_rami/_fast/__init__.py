"""The accelerator: the same moves and states as the rule book gives, sooner."""

import tablegame
from tablegame import Accelerator, Setup
from tablegame.cards import JOKER
from tablegame_rami._fast.playing import Player
from tablegame_rami._fast.rating import rate_moves
from tablegame_rami._fast.showing import view
from tablegame_rami._fast.telling import Teller
from tablegame_rami._rules.settings import Settings


def accelerator(setup: Setup) -> Accelerator | None:
    """None where a variant changes what moves do, or makes other cards wild."""
    if setup.is_changed(tablegame.hooks.resolve_move) or setup.table(Settings).wild != {JOKER}:
        return None
    quick, draws = Player(setup), setup.table(Settings).draws
    return Accelerator(
        list_moves=quick.list_moves,
        is_listed=quick.is_listed,
        apply_move=quick.apply_move,
        view=view,
        tell_move=Teller(setup).tell_move,
        rate_moves=None if draws else rate_moves,
    )
