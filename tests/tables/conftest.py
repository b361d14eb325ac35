from datetime import UTC, datetime, timedelta

import pytest

import pig
import tablegame
from store.conftest import location  # noqa: F401


class Time:
    def __init__(self):
        self.now = datetime(2031, 5, 1, tzinfo=UTC)

    def __call__(self):
        return self.now

    def passes(self, **how_long):
        self.now += timedelta(**how_long)


@pytest.fixture
def time():
    return Time()


@pytest.fixture
def store(request):
    where = (
        request.getfixturevalue("location") if "location" in request.fixturenames else ":memory:"
    )
    with tablegame.open_store(where, plugins=[pig]) as opened:
        yield opened


@pytest.fixture
def tables(store, time):
    return tablegame.Tables(store, now=time)
