"""The built docs, which must ask nothing of any other host."""

import functools
import subprocess
import sys

import pytest
from build_play_page import QuietHandler
from playwright.sync_api import expect

from tests.browser.wire import served
from tests.helpers import ROOT


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    subprocess.run([sys.executable, "tools/build_play_page.py"], cwd=ROOT, check=True)
    build = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    with served(functools.partial(QuietHandler, directory=folder)) as address:
        yield folder, address


def test_every_page_loads_whole_and_makes_no_outside_request(site, visit):
    folder, address = site
    pages = {page.parent.relative_to(folder).as_posix() for page in folder.rglob("index.html")}
    assert {"rules", "reference/events"} < pages
    tab = visit(address)
    for page in sorted(pages - {"table"}):
        tab.page.goto(f"{address}{page}/")
        expect(tab["h1"]).to_be_visible()
    assert [url for url in tab.requests if not url.startswith(address)] == []


def test_the_play_page_starts_from_the_docs(site, visit):
    tab = visit(site[1] + "play/")
    tab.page.get_by_role("link", name="Play against a bot").click()
    expect(tab["#start"]).to_be_visible(timeout=120_000)
