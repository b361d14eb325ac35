"""Draw the README's two pictures again."""

from pathlib import Path

import tablegame

NAMES = ["Anne", "Bruno", "Chloé", "Daan"]

for name, players, seed, version in [("keezen", 4, 12, 118), ("rami", 4, 4, 135)]:
    game = tablegame.new(name, players=NAMES[:players], seed=seed)
    while game.version < version:
        game.play(game.to_move[0], tablegame.choose(game, game.to_move[0]))
    Path(__file__).with_name(f"{name}.svg").write_text(game.picture(game.to_move[0]), "utf-8")
