"""A real Chromium. Without one these tests fail: none of them skips."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tab import DESKTOP, Tab
from tests.server.harness import PATIENCE, UNHURRIED, Process


@pytest.fixture(scope="session")
def browser():
    usual = ["chromium-headless-shell", "chromium", "google-chrome"]  # The first is the fastest.
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else usual
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.fail(f"No {' or '.join(names)} on PATH: install Chromium, or name it in CHROMIUM")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Opens an address as a new person. Afterwards, no console may have shown an error."""
    tabs = []

    def visit(url, device=DESKTOP, **options):
        tabs.append(Tab(browser.new_context(**device, **options), url))
        return tabs[-1]

    visit.tabs = tabs
    yield visit
    for tab in tabs:
        tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []


@pytest.fixture
def server(tmp_path, visit):
    """An online server. A test may add to its `options` before it starts it."""
    with Process(tmp_path, *UNHURRIED) as server:
        yield server
        # Or the pages would complain of the server's end.
        for tab in visit.tabs:
            tab.page.close()
        assert server.log.read_text() == ""
