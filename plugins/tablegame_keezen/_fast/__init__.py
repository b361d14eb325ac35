"""The accelerator: the same moves and states as the rule book gives, sooner."""

from functools import partial
from weakref import WeakValueDictionary

import tablegame
from tablegame import Accelerator, Setup
from tablegame_keezen import hooks
from tablegame_keezen._fast.listing import Listing
from tablegame_keezen._fast.playing import Player
from tablegame_keezen._fast.rating import rate_moves
from tablegame_keezen._fast.showing import Views
from tablegame_keezen._fast.telling import Teller
from tablegame_keezen._rules.actions import Swaps
from tablegame_keezen._rules.settings import Settings

_LISTINGS: WeakValueDictionary[object, Listing] = WeakValueDictionary()


def accelerator(setup: Setup) -> Accelerator | None:
    """None where a variant changes what moves do, or looks at the board to say where pawns go."""
    actions = [action for said in setup.table(Settings).actions.values() for action in said]
    if (
        setup.is_changed(tablegame.hooks.resolve_move)
        or setup.is_changed(hooks.is_closed)
        or setup.is_changed(hooks.pawn_paths, using="state")
        or setup.is_changed(hooks.pawn_paths, using="card")
        or any(isinstance(action, Swaps) and action.any_colour for action in actions)
    ):
        return None
    quick = Player(setup.table(Settings), _shared_listing(setup))
    return Accelerator(
        list_moves=quick.list_moves,
        is_listed=quick.is_listed,
        apply_move=quick.apply_move,
        view=Views(setup).view,
        tell_move=None if _changes_paths(setup) else Teller(setup).tell_move,
        rate_moves=partial(rate_moves, quick.sweeping),
    )


def _changes_paths(setup: Setup) -> bool:
    return setup.is_changed(hooks.pawn_path) or setup.is_changed(hooks.pawn_paths)


def _shared_listing(setup: Setup) -> Listing:
    """Set-ups that differ only in what moves don't depend on share their tables."""
    if _changes_paths(setup):
        return Listing(setup)
    settings = setup.table(Settings)
    key = settings.board, setup.teams, settings.guards_on_arrival, tuple(settings.actions.items())
    if (listing := _LISTINGS.get(key)) is None:
        listing = _LISTINGS[key] = Listing(setup)
    return listing
