"""The page in the online guide, exactly as it is printed, on spitcore's server."""

import re

import pytest
from playwright.sync_api import expect

from spitcore import Rules
from tests.browser.tab import LOSE_THE_NEXT_COMMAND, NARROW, seat_link
from tests.browser.wire import Wire
from tests.helpers import ROOT, position

GUIDE = (ROOT / "docs" / "guides" / "browser.md").read_text(encoding="utf-8")
(PAGE,) = re.findall(r"```html\n(.*?)```", GUIDE, re.DOTALL)

# Presses the first button, until the round or the match is over.
PLAY_A_ROUND = """() => {
  const timer = setInterval(() => {
    if (/[Rr]ound 1|win/.test(document.getElementById("status").textContent)) clearInterval(timer);
    else document.querySelector("button")?.dispatchEvent(new PointerEvent("pointerdown"));
  }, 5);
}"""


@pytest.fixture
def server(server, tmp_path):
    (page := tmp_path / "page").mkdir()
    (page / "index.html").write_text(PAGE, encoding="utf-8")
    (page / "favicon.ico").touch()
    server.options += ("--page", page)
    return server


def invite(server, visit, title):
    first = visit(server.url, NARROW)
    first.page.get_by_role("button", name=title, exact=True).tap()
    expect(first["#status"]).to_contain_text("Send your friend")
    assert first.page.evaluate("document.documentElement.scrollWidth") == 320
    second = visit(first["#status"].inner_text().split()[-1])
    for tab in (first, second):
        expect(tab["#status"]).to_contain_text("Call spit")
    return first, second


def test_the_page_is_about_fifty_lines():
    assert len(PAGE.splitlines()) <= 55


def test_it_plays_a_round_of_each_rule_set(server, visit):
    server.start()
    for rule_set in Rules.SETS.values():
        for tab in (tabs := invite(server, visit, rule_set.title)):
            tab.page.evaluate(PLAY_A_ROUND)
        for tab in tabs:
            expect(tab["#status"]).to_contain_text(re.compile("[Rr]ound 1|win"))
        for tab in tabs:
            tab.page.close()


def test_a_card_moves_at_once_and_a_reconnect_loses_nothing(server, visit):
    match, tokens = server.prepare(position("A: 6h | 7s | Kc; B: 2s | Jh; centre: 5c | Ts"))
    with Wire(server.start().port) as wire:
        first, second = (
            visit(seat_link(wire, match, tokens[0])),
            visit(seat_link(server, match, tokens[1])),
        )
        expect(first["#table"]).to_contain_text("Centre 5c")
        wire.hold()
        first.page.get_by_text("play 6h 0").click()
        expect(first["#table"]).to_contain_text("Centre 6h")
        expect(second["#table"]).to_contain_text("Centre 5c")
        first.page.evaluate(LOSE_THE_NEXT_COMMAND)
        first.page.get_by_text("play 7s 0").click()
        wire.release()
        expect(second["#table"]).to_contain_text("Centre 7s")
        expect(first["#notice"]).to_have_text("")
        first.page.close()


def test_it_shows_the_time_limit_and_why_the_match_ended_and_then_goes_on(server, visit):
    server.options += ("--time-limit", "3")
    first, second = invite(server.start(), visit, Rules.SETS["classic"].title)
    expect(first["#clock"]).to_contain_text(re.compile(r"You: \d s left"))
    expect(first["#status"]).to_contain_text("called off before the first flip")
    first.page.get_by_text("Rematch").tap()
    expect(second["#buttons"]).to_contain_text("Your opponent: rematch?")
    second.page.get_by_role("button", name="Rematch").click()
    expect(first["#status"]).to_contain_text("Call spit")
    first.page.evaluate("location.hash = 'rules'")
    expect(first.page).to_have_url(re.compile("seat=A"))
    first.page.reload()
    expect(first["#table"]).to_contain_text("Centre")
    assert "seat=A" in first.page.url

    other = visit(server.url)
    other.page.get_by_role("button", name="Speed", exact=True).click()
    expect(other["#status"]).to_contain_text("Send your friend")
    first.page.evaluate("link => location.assign(link)", other["#status"].inner_text().split()[-1])
    expect(first["#table"]).to_contain_text("??")
    assert "seat=B" in first.page.url
