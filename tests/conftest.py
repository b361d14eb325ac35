import compileall
import shutil
import signal

import pytest
from hypothesis import settings

from cluster import Bouncer, Cluster, find_programs
from processes import lacking

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the programs that we test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    """Where Python is told to keep no bytecode, each process that we start would compile anew."""
    for folder in ("src", "plugins"):
        compileall.compile_dir(config.rootpath / folder, quiet=1)


@pytest.hookimpl(tryfirst=True)  # before `-m` picks the tests
def pytest_collection_modifyitems(items):
    """Every test that drives a browser is slow."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def postgres():
    if find_programs() is None:
        lacking("PostgreSQL's server")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def pgbouncer(postgres):
    if Bouncer.PROGRAM is None:
        lacking("PgBouncer")
    with Bouncer(postgres) as bouncer:
        yield bouncer


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if program is None:
        lacking("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def new_page(browser):
    """Opens a page in a context of its own. An error in any script fails the test."""
    contexts, errors = [], []

    def open_page(url, **context):
        contexts.append(browser.new_context(**context))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
