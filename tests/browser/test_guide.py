"""The page in the browser guide, exactly as it is printed, against the online guide's server."""

import contextlib
import functools
import re
import shutil
from http.server import SimpleHTTPRequestHandler
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from spitcore import Rules
from tests.browser.tab import LOSE_THE_NEXT_COMMAND
from tests.browser.wire import Wire, served
from tests.helpers import ROOT
from tests.live.test_guides import UVICORN, program, running

GUIDE = (ROOT / "docs" / "guides" / "browser.md").read_text(encoding="utf-8")
(PAGE,) = re.findall(r"```html\n(.*?)```", GUIDE, re.DOTALL)

# Presses the first button, until the round or the match is over.
PLAY_A_ROUND = """() => {
  const timer = setInterval(() => {
    if (/Round 2|wins/.test(document.getElementById("table").textContent)) clearInterval(timer);
    else document.querySelector("button")?.dispatchEvent(new PointerEvent("pointerdown"));
  }, 5);
}"""
# The page names a fixed port, and a test must take any free one.
REDIRECT = """
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url.replace(":8001/", ":%d/")); }
};
"""


class Quiet(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.path = self.path.replace("/favicon.ico", "/")
        super().do_GET()

    def log_request(self, *_):
        pass


@pytest.fixture
def two_tabs(tmp_path, visit):
    """Returns two players' pages, and the network between the first one and the server."""
    (tmp_path / "index.html").write_text(PAGE, encoding="utf-8")
    shutil.copytree(files("spitcore") / "js", tmp_path / "spitcore_js")

    def start(game):
        code = program("online.md")[0].replace(
            "Record.new(), countdown=0.9", f"{game}, countdown=0.01"
        )
        port = int(
            stack.enter_context(running(f"from spitcore import *\n{code}", 0))
            .stdout.readline()
            .split()[-1]
        )
        wire = stack.enter_context(Wire(port))
        url = stack.enter_context(served(functools.partial(Quiet, directory=tmp_path)))
        pages = []
        for seat, address in (("A", wire.port), ("B", port)):
            tab = visit(f"{url}spitcore_js/package.json")
            tab.page.add_init_script(REDIRECT % address)
            tab.page.goto(url)
            expect(tab["#table"]).to_contain_text("Waiting" if seat == "A" else "You are B")
            stack.callback(tab.page.close)
            pages.append(tab.page)
        return *pages, wire

    with contextlib.ExitStack() as stack:
        yield start


def test_the_page_is_about_fifty_lines():
    assert len(PAGE.splitlines()) <= 55


@pytest.mark.parametrize("name", Rules.NAMES)
def test_it_plays_a_round_of_each_rule_set(two_tabs, name):
    *pages, _ = two_tabs(f"Record.new(Rules.{name}(), seed=1)")
    for page in pages:
        page.evaluate(PLAY_A_ROUND)
    for page in pages:
        expect(page.locator("#table")).to_contain_text(re.compile("Round 2|wins the match"))


def test_a_card_moves_at_once_and_a_reconnect_loses_nothing(two_tabs):
    text = "A: 6h | 7s | Kc; B: 2s | Jh; centre: 5c | Ts"
    first, second, wire = two_tabs(
        f"Record(Game.from_table(parse_position({text!r}, Rules.classic()), Rules.classic()))"
    )
    wire.hold()
    first.get_by_text("play 6h 0").click()
    expect(first.locator("#table")).to_contain_text("Centre 6h")
    expect(second.locator("#table")).to_contain_text("Centre 5c")
    first.evaluate(LOSE_THE_NEXT_COMMAND)
    first.get_by_text("play 7s 0").click()
    wire.release()
    expect(second.locator("#table")).to_contain_text("Centre 7s")
    expect(first.locator("#table")).to_contain_text(re.compile("You are A.*Centre 7s", re.DOTALL))
    expect(first.locator("#notice")).to_have_text("")


def test_the_fastapi_guides_server_serves_the_page_and_plays_it(tmp_path, visit, monkeypatch):
    (tmp_path / "index.html").write_text(PAGE, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    code = program("fastapi.md")[0].replace("0.9", "0.01") + 'app.get("/favicon.ico")(page)'
    with running(code + UVICORN) as process:
        port = int(process.stdout.readline())
        tabs = [visit(f"http://127.0.0.1:{port}/spitcore_js/package.json") for _ in "AB"]
        for tab in tabs:
            tab.page.add_init_script(REDIRECT % port)
            tab.page.goto(f"http://127.0.0.1:{port}/")
            tab.page.evaluate(PLAY_A_ROUND)
        for tab in tabs:
            expect(tab["#table"]).to_contain_text("Round 2")
            tab.page.close()
