"""The result of a match, forfeits and rematches."""

import re

import pytest
from playwright.sync_api import expect

from spitcore import Game, Resign, Rules, Seat
from tests.browser.tab import PHONE, TINY, seat_both, seat_link
from tests.helpers import position

LAST_CARD = "A: 6h; B: Kd; centre: 5c | 9s"
# The page misses the reply to its next rematch request, or the request itself.
DROP_AT_REMATCH = """(isDelivered) => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    if (JSON.parse(text).type !== "rematch") return send.call(this, text);
    WebSocket.prototype.send = send;
    if (isDelivered) send.call(this, text);
    this.onmessage = null;
    this.close();
  };
}"""


@pytest.fixture
def finished(server, visit):
    return seat_both(server, visit, Game.new(seed=1).apply(Resign(Seat.A)))


def match_of(tab):
    return re.search(r"match=(\w+)", tab.page.url)[1]


def expect_one_new_match(tabs, *old):
    for tab in tabs:
        expect(tab["#spit"]).to_be_visible()
        expect(tab["dialog[open]"]).to_have_count(0)
    [match] = {match_of(tab) for tab in tabs}
    assert match not in old


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_late_tap_on_the_table_does_not_press_a_button_of_the_result(server, visit, motion):
    game = position(LAST_CARD, Rules.classic(rounds_to_win=1))
    tab, _ = seat_both(server, visit, game, device=TINY, reduced_motion=motion)
    # The test taps when it likes, so that a slow machine cannot make the tap late.
    tab.page.clock.install()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 1)
    tab.tap("#pile-A-0")
    expect(tab["#match-end"]).to_have_attribute("open", "")
    tab.page.clock.run_for(200)
    for button in ("#rematch", "#match-end [data-leaves]"):
        tab.tap(button)
    tab.page.clock.run_for(1000)
    expect(tab["#match-title"]).to_have_text("You win!")
    assert sum('"joined"' in text or '"menu"' in text for text in tab.received) == 3
    tab.tap("#rematch")
    expect(tab["#rematch-offer"]).to_have_text("The rematch is on offer.")


def test_the_result_of_speed_has_rows_for_points_and_rounds(server, visit):
    game = position("A: 6h; B: Kd | Kc; centre: 5c | 9s", Rules.speed(target_score=1))
    tab, _ = seat_both(server, visit, game)
    tab["#pile-A-0"].click()
    expect(tab["#statistics"]).to_contain_text("Points20Rounds won10")


@pytest.mark.parametrize("is_delivered", [True, False], ids=["reply lost", "request lost"])
def test_a_player_whose_connection_drops_still_lands_in_the_rematch(finished, is_delivered):
    old = match_of(finished[0])
    for tab in finished:
        tab.page.evaluate(DROP_AT_REMATCH, is_delivered)
        tab["#rematch"].click()
    expect_one_new_match(finished, old)


def test_a_player_who_offers_a_rematch_is_told_while_the_other_is_gone(finished):
    first, second = finished
    first["#rematch"].click()
    expect(first["#rematch-offer"]).to_have_text("The rematch is on offer.")
    link = second.page.url
    second["#match-end [data-leaves]"].click()
    expect(first["#rematch-offer"]).to_have_text("Your opponent has left.")
    second.page.goto(link)
    expect(second["#rematch-offer"]).to_have_text("Ann would like a rematch.")
    first["#match-end [data-leaves]"].click()
    expect(second["#rematch-offer"]).to_have_text("")


def test_a_spectator_stays_for_a_rematch_and_an_old_link_leads_to_it(finished, visit):
    links, old = [tab.page.url for tab in finished], match_of(finished[0])
    watcher = visit(finished[0]["#watch-link"].input_value())
    expect(watcher["#match-end"]).to_be_visible()
    for tab in finished:
        tab["#rematch"].click()
    expect_one_new_match(finished, old)
    expect(watcher["#prompt"]).to_contain_text("watching")
    for tab, link in zip(finished, links, strict=True):
        tab.page.goto("about:blank")
        tab.page.goto(link)
    expect_one_new_match(finished, old)
    assert match_of(watcher) == match_of(finished[0])


def test_a_forfeit_before_the_first_flip_is_called_off(server, visit):
    server.options += ("--time-limit", "2")
    creator = visit(server.start().url)
    creator.start("classic", "")
    invitation, link = creator.invitation(), creator.page.url
    creator.page.goto("about:blank")
    friend = visit(invitation, PHONE).accept()
    expect(friend["#absence"]).to_contain_text("The match is called off in")
    expect(friend["#match-title"]).to_have_text("Called off")
    creator.page.goto(link)
    expect(creator["#match-title"]).to_have_text("Called off")
    assert not re.search("forfeit|win", creator["body"].inner_text())


def test_a_player_whose_opponent_is_away_before_the_first_flip_can_leave_without_losing(
    server, visit
):
    first, second = seat_both(server, visit, Game.new(seed=1))
    link = second.page.url
    second.page.goto("about:blank")
    expect(first["#resign-button"]).to_be_hidden()
    first.page.get_by_role("button", name="Leave").click()
    expect(first["#deal"]).to_be_visible()
    expect(first["#unfinished a"]).to_have_count(0)
    second.page.goto(link)
    expect(second["#match-title"]).to_have_text("Called off")


@pytest.mark.parametrize(
    ("top", "told"),
    [("Kh", r"Bo is idle\. Ann wins in \d+ s"), ("6h", r"Both players are idle\. The match ends")],
)
def test_a_spectator_is_told_who_is_idle(server, visit, top, told):
    server.options += ("--time-limit", "20")
    game = position(f"A: {top}; B: 6d | Kd; centre: 5c | 9s")
    match, tokens = server.prepare(game, ("Ann", "Bo"))
    server.start()
    for token in tokens:
        visit(seat_link(server, match, token))
    expect(visit(f"{server.url}#match={match}")["#absence"]).to_have_text(re.compile(told))


def test_a_player_who_waits_for_an_idle_opponent_sees_the_countdown(server, visit):
    server.options += ("--time-limit", "8")
    match, tokens = server.prepare(position("A: Kh; B: 6d | Kd; centre: 5c | 9s"), ("Ann", "Bo"))
    server.start()
    second, first = (visit(seat_link(server, match, token)) for token in tokens[::-1])
    expect(first["#absence"]).to_have_text(re.compile(r"Bo is idle\. You win in \d s"))
    expect(second["#absence"]).to_be_hidden()
    expect(first["#match-detail"]).to_have_text("You win the match: Bo forfeited")
