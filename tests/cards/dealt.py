"""Card games at a position, and small ones made on the spot."""

from types import SimpleNamespace

import attrs

import crazy_eights
import draw_two
import go_fish
import hearts
import tablegame as tg
from tablegame import HANDS, STOCK, hookimpl

NAMES = ["Anne", "Bruno", "Chloé", "Daan", "Eva", "Frits", "Gaëlle", "Hugo"]
GAMES = {module.plugin.name: module for module in (hearts, crazy_eights, go_fish)}
PLUGINS = [*GAMES.values(), draw_two]
TABLES = {
    "hearts": {"name": "hearts", "options": {"limit": 30}},
    "crazy-eights": {"name": "crazy-eights", "options": {"limit": 60}, "players": 3},
    "draw-two": {"name": "crazy-eights", "variants": ["draw-two"], "players": 5},
    "go-fish": {"name": "go-fish", "players": 3},
}


def at(name, hands, *, plugins=(), variants=(), options=None, **position):
    """A game whose hands are written as `2C 9H | 3S`. Any other text is a pile's cards."""
    position = {
        k: v.split() if k in ("stock", "discard", "middle") else v for k, v in position.items()
    }
    position["hands"] = [hand.split() for hand in hands.split("|")]
    table = {"plugins": [*PLUGINS, *plugins], "variants": variants, "options": options, "seed": 1}
    return tg.new(name, players=NAMES[: len(position["hands"])], position=position, **table)


def started(table, seed=1, **more):
    return tg.new(**TABLES[table] | more, plugins=PLUGINS, seed=seed)


def told(game, seat=None, language=None):
    """The sentence of the last move."""
    lines = game.narrate(seat, language=language)
    version = max(n for n, event in enumerate(game.events) if isinstance(event, tg.Moved))
    return lines[version].split("  ")[-1]


@attrs.frozen
class Play(tg.Move):
    card: str


def small_game(*hooks, name="small", **declared):
    """Everybody has two cards, and puts them out of play one by one. Any hook may be replaced."""

    @hookimpl
    def deal():
        return [tg.Dealt(STOCK, HANDS, 2)]

    @hookimpl
    def list_moves(state, seat):
        return Play.each(state.hand(seat))

    @hookimpl
    def resolve_move(state, seat, move):
        is_last = sum(map(len, state.hands)) == 1
        gone = tg.Transfer(HANDS[seat], tg.OUT_OF_PLAY, [move.card], face_up=True)
        return [gone, tg.RoundEnded(seat, "played") if is_last else tg.TurnEnded(seat)]

    functions = {hook.__name__: hook for hook in (deal, list_moves, resolve_move, *hooks)}
    plugin = tg.CardGame(name, **{"players": range(2, 9)} | declared)
    return SimpleNamespace(plugin=plugin, **functions)
