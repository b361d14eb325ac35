"""What a release has promised. The samples are never made again: see docs/contributing.md."""

import json
import shutil
from pathlib import Path
from typing import get_origin

import psycopg
import pytest

import tablegame
from playing import VARIANTS, played
from release.surface import PROMISES, public_objects, surface

SAMPLES = Path(__file__).with_name("samples")


def expected(folder):
    return json.loads((SAMPLES / folder / "expected.json").read_text("utf-8"))


def summary(game):
    facts = {key: game.view(None)[key] for key in ("game", "players", "version", "outcome")}
    notes = {str(index): note for index, note in game.notes.items()}
    return facts | {"variants": list(game.variants), "meta": game.meta, "notes": notes}


def test_nothing_promised_is_removed_or_changed():
    assert set(PROMISES.read_text("utf-8").splitlines()) - set(surface()) == set()


def test_nothing_is_public_without_being_promised():
    assert set(surface()) - set(PROMISES.read_text("utf-8").splitlines()) == set()


def test_public_functions_and_classes_have_docstrings():
    named = [
        (label, value)
        for label, value in public_objects()
        if callable(value) and not get_origin(value)
    ]
    assert [label for label, value in named if not value.__doc__] == []


@pytest.mark.parametrize("suffix", [".tgr", ".txt"])
@pytest.mark.parametrize("name", expected("format-1"))
def test_a_record_of_format_1_opens(name, suffix):
    game = tablegame.load(SAMPLES / "format-1" / f"{name}{suffix}")
    assert summary(game) == expected("format-1")[name]


def check_schema_1(location):
    with tablegame.open_store(location) as store:
        assert {i: summary(store.load(i)) for i in store.games()} == expected("schema-1")
        live = store.games()[0]
        first = store.load(live).events[2]
        assert store.play(live, first.seat, first.move, key="first") == 3
        game = store.load(live)
        move = game.legal_moves(game.to_move[0])[0]
        assert store.play(live, game.to_move[0], move) > game.version


def test_a_sqlite_store_of_schema_1_opens():
    check_schema_1(shutil.copy(SAMPLES / "schema-1" / "store.sqlite", "."))


def test_a_postgres_store_of_schema_1_opens(postgres):
    with psycopg.connect(url := postgres.new_database()) as connection:
        connection.execute((SAMPLES / "schema-1" / "store.sql").read_text("utf-8"))
    check_schema_1(url)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_seed_and_the_same_choices_give_the_same_game_for_ever(name):
    sample = tablegame.load(SAMPLES / "format-1" / f"{name}.tgr")
    assert played(name, seed=2026).events == sample.events
