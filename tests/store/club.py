"""Releases of a house rule, and a game that was stored under the first."""

import tablegame
from playing import rami
from plugins.making import variant
from tablegame import Refusal, hookimpl


def club(king=20, *, is_reversed=False, forbids=None, **declared):
    """One release of a house rule."""

    @hookimpl
    def card_points(card):
        return king if card.startswith("K") else None

    @hookimpl(wrapper=True)
    def merit():
        usual = yield
        return tuple(-one for one in usual) if is_reversed else usual

    @hookimpl
    def validate_move(move):
        return Refusal("no", "not that") if str(move) == forbids else None

    return variant("club", hooks=[card_points, merit, validate_move], **declared)


def stored(location, *, limit, plugin=None):
    """A round that ends with a king in the loser's hand. Under a limit of 15 it ends the game."""
    plugin = plugin or club()
    table = {"variants": ["club", "rami-call"], "plugins": [plugin], "options": {"limit": limit}}
    with tablegame.open_store(location, plugins=[plugin]) as store:
        game_id = store.create(rami("7H 8H 9H", other="KS", **table), users=["anne", "bruno"])
        store.play(game_id, 0, "meld 7H 8H 9H")
        return game_id, store.load(game_id)
