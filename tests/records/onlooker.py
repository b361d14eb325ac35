"""Games between bots, written down as somebody at the table would."""

from collections import Counter
from importlib import import_module
from pathlib import Path

import tablegame
from tablegame import Drawn

NAMES = ["Anne", "Bruno", "Chris", "Daan", "Eva", "Femke", "Gijs", "Hugo"]
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
REAL = Path(__file__).with_name("real")
KEEZEN = "game: keezen\nplayers: Anne, Bruno, Chris, Daan\n"
RAMI = "game: rami\nplayers: Anne, Bruno\n"
HEARTS = "game: hearts\nplayers: Anne, Bruno, Chris, Daan\n"


def played(name, seed, players=None, bot="casual", **table):
    count = players or len(tablegame.new(name, **table).players)
    game = tablegame.new(name, players=NAMES[:count], seed=seed, **table)
    while not game.over:
        seat = game.to_move[0]
        game.play(seat, tablegame.choose(game, seat, bot, seed=seed + game.version))
    return game


def header(game):
    lines = [f"game: {game.ruleset}", f"players: {', '.join(game.players)}"]
    lines += [f"variants: {', '.join(game.variants)}"] if game.variants else []
    options = [f"{key}={value}" for key, value in game.options.items() if value is not None]
    return [*lines, *([f"options: {', '.join(options)}"] if options else []), ""]


def struck_out(game, own=None, *, leaves_out=True):
    """The text of a game without its secrets. The seat `own` adds its hand and its own cards."""
    lines = header(game)
    for entry, event in zip(game.feed(None), game.events, strict=True):
        kinds = {effect["type"]: effect for effect in entry["effects"]}
        if not isinstance(event, Drawn):
            move = str(event.move) if event.seat == own else entry["move"]
            is_gift = set(move.split()[1:]) == {"?"}
            if not (leaves_out and (is_gift or move in ("pass", "decline"))):
                lines.append(f"{game.players[event.seat]}: {move}")
        for seat, hand in enumerate(kinds.get("round_scored", {}).get("hands", ())):
            lines += [f"shows {game.players[seat]}: {' '.join(hand)}"] if hand else []
        for effect in entry["effects"]:
            if (
                effect["type"] == "shown"
                and effect["seat"] is not None
                and "round_scored" not in kinds
                and "deal" not in kinds
            ):
                lines.append(f"shows {game.players[effect['seat']]}: {' '.join(effect['cards'])}")
        if "dealt" in kinds and "transfer" in kinds and isinstance(event, Drawn):
            lines.append(f"pile discard: {kinds['transfer']['cards'][0]}")
        if "discard" in kinds.get("deal", {}):
            lines.append(f"pile discard: {kinds['deal']['discard']}")
        is_new = own is not None and {"deal", "dealt", "gifts_arrive"} & kinds.keys()
        if is_new and (hand := game.at(entry["version"]).view(own)["hand"]):
            lines.append(f"hand {game.players[own]}: {' '.join(hand)}")
    return "\n".join([*lines, ""])


def cards_in(data):
    if isinstance(data, dict | list):
        return [
            c
            for part in (data.values() if isinstance(data, dict) else data)
            for c in cards_in(part)
        ]
    return [data] if isinstance(data, str) else []


def check_is_true(read, game, stride=1):
    """The game that was read has the real one's result, and shows no card that it didn't have."""
    assert read.outcome == game.outcome
    assert read.version == game.version
    seats = [None, *range(len(game.players))]
    is_hearts = game.ruleset == "hearts"  # no move shows who dealt, or whose turn it is at the pass
    for version in [*range(2, game.version, stride), game.version]:
        ours, real = read.at(version), game.at(version)
        for seat in seats:
            true_view = real.view(seat)
            for key, value in ours.view(seat).items():
                truth = true_view[key]
                if "?" in " ".join(cards_in(value)):
                    sure = [word for word in cards_in(value) if "?" not in word]
                    assert Counter(sure) <= Counter(cards_in(truth)), (version, seat, key)
                elif is_hearts and key == "dealer":
                    assert value is None
                elif not (is_hearts and key == "turn" and "question" in true_view):
                    assert value == truth, (version, seat, key)


def table_for(name, variants=(), **table):
    """The arguments of `played`, with the plugins of any examples that they name."""
    modules = [one.replace("-", "_") for one in (name, *variants)]
    plugins = [import_module(one) for one in modules if (EXAMPLES / f"{one}.py").exists()]
    return {"name": name, "variants": variants, "plugins": plugins, **table}
