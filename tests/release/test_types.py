"""What a type checker makes of the exported views and effects."""

import sys

import pytest

from processes import run

PROGRAM = """
from typing import cast
import tablegame
import tablegame_{game} as ruleset

game = tablegame.new("{game}")
view = cast(ruleset.View, game.view(0))
sizes: int = sum(view["hand_sizes"]) + view["version"]
view["hnad"]
for entry in cast(list[tablegame.FeedEntry[ruleset.Effect]], game.feed(0)):
    for effect in entry["effects"]:
        if effect["type"] == "deal":
            dealer: int = effect["dealer"]
            effect["daeler"]
"""


@pytest.mark.slow
@pytest.mark.parametrize("game", ["rami", "keezen"])
def test_a_misspelt_key_fails_mypy_and_nothing_else_does(game):
    found = run(sys.executable, "-m", "mypy", "--strict", "-c", PROGRAM.format(game=game), status=1)
    errors = [line for line in found.stdout.splitlines() if ": error:" in line]
    assert [("hnad" in line, "daeler" in line) for line in errors] == [(True, False), (False, True)]
