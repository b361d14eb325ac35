"""Games between bots, written down as somebody at the table would."""

import tablegame
from tablegame import Drawn

NAMES = ["Anne", "Bruno", "Chris", "Daan", "Eva", "Femke", "Gijs", "Hugo"]


def played(name, seed, players=None, bot="casual", **table):
    count = players or len(tablegame.new(name, **table).players)
    game = tablegame.new(name, players=NAMES[:count], seed=seed, **table)
    chooser = tablegame.bot(bot, seed=seed)
    while not game.over:
        game.play(game.to_move[0], chooser.choose(game, game.to_move[0]))
    return game


def header(game):
    lines = [f"game: {game.ruleset}", f"players: {', '.join(game.players)}"]
    lines += [f"variants: {', '.join(game.variants)}"] if game.variants else []
    options = [f"{key}={value}" for key, value in game.options.items() if value is not None]
    return [*lines, *([f"options: {', '.join(options)}"] if options else []), ""]


def struck_out(game, own=None, *, leaves_out=True):
    """The text of a game without its secrets. The seat `own` adds its hand and its own cards."""
    lines, is_dealt = header(game), False
    for entry, event in zip(game.feed(None), game.events, strict=True):
        kinds = {effect["type"]: effect for effect in entry["effects"]}
        if not isinstance(event, Drawn):
            move = str(event.move) if event.seat == own else entry["move"]
            is_gift = set(move.split()[1:]) == {"?"}
            if not (leaves_out and (is_gift or move in ("pass", "decline"))):
                lines.append(f"{game.players[event.seat]}: {move}")
            if is_gift and own is not None and len(game.at(entry["version"]).to_move) == 1:
                is_dealt = "gifts_arrive" in kinds or "transfer" in kinds
        for seat, hand in enumerate(kinds.get("round_scored", {}).get("hands", ())):
            lines += [f"shows {game.players[seat]}: {' '.join(hand)}"] if hand else []
        if "discard" in kinds.get("deal", {}):
            lines.append(f"pile discard: {kinds['deal']['discard']}")
        if own is not None and (is_dealt or {"deal", "dealt", "gifts_arrive"} & kinds.keys()):
            if hand := game.at(entry["version"]).view(own)["hand"]:
                lines.append(f"hand {game.players[own]}: {' '.join(hand)}")
            is_dealt = False
    return "\n".join([*lines, ""])
