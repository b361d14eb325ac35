"""What a release has promised. The samples are never made again: see docs/contributing.md."""

import json
import shutil
from pathlib import Path
from typing import get_origin

import psycopg
import pytest

import tablegame
from playing import VARIANTS, played
from release.surface import PROMISES, bundled_plugins, public_objects, surface
from tablegame._store.schema import SCHEMA

SAMPLES = Path(__file__).with_name("samples")
SCHEMAS = sorted(folder.name for folder in SAMPLES.glob("schema-*"))


def expected(folder):
    return json.loads((SAMPLES / folder / "expected.json").read_text("utf-8"))


def summary(game):
    facts = {key: game.view(None)[key] for key in ("game", "players", "version", "outcome")}
    notes = {str(index): note for index, note in game.notes.items()}
    return facts | {"variants": list(game.variants), "meta": game.meta, "notes": notes}


def test_nothing_promised_is_removed_or_changed():
    assert set(PROMISES.read_text("utf-8").splitlines()) - set(surface()) == set()


def test_all_that_the_manual_shows_is_promised():
    assert set(surface()) - set(PROMISES.read_text("utf-8").splitlines()) == set()


def test_public_functions_and_classes_have_docstrings():
    named = [
        (label, value)
        for label, value in public_objects()
        if callable(value) and not get_origin(value)
    ]
    assert [label for label, value in named if not value.__doc__] == []


RECORDS = [
    path
    for folder in ("format-1", "format-2", "format-3", "format-4", "variants-1.1")
    for path in (SAMPLES / folder).glob("*.t*")
]


@pytest.mark.parametrize(
    "path", sorted(RECORDS), ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_a_record_opens(path):
    assert summary(tablegame.load(path)) == expected(path.parent.name)[path.stem]


def test_the_present_schema_has_a_sample():
    assert f"schema-{SCHEMA}" in SCHEMAS


def test_every_bundled_variant_has_a_sample():
    sampled = {
        name for path in RECORDS for name in expected(path.parent.name)[path.stem]["variants"]
    }
    assert sampled == {plugin.name for plugin in bundled_plugins() if hasattr(plugin, "extends")}


def check_tables(tables, kept):
    found = [table.to_data() for table in tables.find()]
    assert found == [new | {"invited": []} | old for new, old in zip(found, kept, strict=True)]
    (waiting,), (asked, *_) = tables.find(status="open"), tables.find(status="playing")
    assert tables.join(waiting.id, "late", "Daan") == 2
    tables.answer(asked.id, 42, True)
    assert (tables.get(waiting.id).status, tables.get(asked.id).asking) == ("playing", None)
    (over,) = tables.find(status="over")
    assert tables.again(over.id, 17) == over.next


def check_store(location, schema):
    with tablegame.open_store(location) as store:
        assert {i: summary(store.load(i)) for i in store.games()} == expected(schema)
        if schema != "schema-1":
            kept = json.loads((SAMPLES / schema / "queries.json").read_text("utf-8"))
            parents = {found.id: found.parent for found in store.find()}
            assert [change.to_data() for change in store.changes()] == [
                {"parent": parents.get(old["game"])} | old for old in kept["changes"]
            ]
            assert [found.to_data() for found in store.find(user=17)] == [
                {"parent": None} | old for old in kept["games of 17"]
            ]
        if schema not in ("schema-1", "schema-2"):
            check_tables(tablegame.Tables(store), kept["tables"])
        live = store.games()[0]
        first = store.load(live).events[2]
        assert store.play(live, first.seat, first.move, key="first") == 3
        game = store.load(live)
        move = game.legal_moves(game.to_move[0])[0]
        assert store.play(live, game.to_move[0], move) > game.version


@pytest.mark.parametrize("schema", SCHEMAS)
def test_a_sqlite_store_opens(schema):
    check_store(shutil.copy(SAMPLES / schema / "store.sqlite", "."), schema)


@pytest.mark.parametrize("schema", SCHEMAS)
def test_a_postgres_store_opens(postgres, schema):
    with psycopg.connect(url := postgres.new_database()) as connection:
        connection.execute((SAMPLES / schema / "store.sql").read_text("utf-8"))
    check_store(url, schema)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_seed_and_the_same_choices_give_the_same_game_for_ever(name):
    sample = tablegame.load(SAMPLES / "format-1" / f"{name}.tgr")
    assert played(name, seed=2026).events == sample.events
