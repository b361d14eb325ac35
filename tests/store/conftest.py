import pytest

import tablegame


@pytest.fixture
def location(request, tmp_path):
    """Where a new store of the kind that the test is parametrised with can be opened."""
    if request.param == "pgbouncer":
        return request.getfixturevalue("pgbouncer").new_database()
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return ":memory:" if request.param == "memory" else str(tmp_path / "games.db")


@pytest.fixture
def store(location):
    with tablegame.open_store(location) as opened:
        yield opened
