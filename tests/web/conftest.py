import pytest

from web.serving import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    store = tmp_path_factory.mktemp("server") / "tables.db"
    with Server("-m", "tablegame", "serve", f"--store={store}", store=store) as running:
        yield running
