"""A variant that is a game of its own is found as one."""

import rummy_500
import tablegame
from store.storing import everywhere, on_disk


@everywhere
def test_a_game_of_its_own_is_found_by_its_own_name(store):
    tables = {"keezen": ["keezen-bounce"], "dog": [], "tock": ["keezen-bounce"]}
    tables |= {"rami": [], "rami-51": []}
    for name, variants in tables.items():
        game = tablegame.new(name, players=4, variants=variants)
        store.create(game, users=[7, None, None, None])
    for name in tables:
        assert [one.game_name for one in store.find(ruleset=name)] == [name]
        assert store.find(ruleset=name, user=7, limit=1) == store.find(ruleset=name)
    assert [one.ruleset for one in store.find(ruleset="dog")] == ["keezen"]
    for name in ("keezen-bounce", "DOG", "d_g", "%", "do"):
        assert store.find(ruleset=name) == []


@on_disk
def test_a_game_of_its_own_is_found_without_its_plugin(location):
    with tablegame.open_store(location, plugins=[rummy_500]) as store:
        game_id = store.create(tablegame.new("rummy-500", plugins=[rummy_500]))
        assert (store.summary(game_id).game_name, store.find(ruleset="rami")) == ("rummy-500", [])
    with tablegame.open_store(location) as store:
        assert [one.id for one in store.find(ruleset="rummy-500")] == [game_id]
