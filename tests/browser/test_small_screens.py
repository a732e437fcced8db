"""On small screens, everything is in sight, clear of the rest, and big enough to tap."""

import itertools

import pytest
from playwright.sync_api import expect

from spitcore import Game, Rules, Seat
from tests.browser.tab import NARROW, SHORT, TINY, seat_link
from tests.helpers import position

WIDEST = [Rules.classic(piles=[2] * 10), Rules.speed(hand_size=10, draw_size=12)]
BOXES = """all => all.filter((e) => e.checkVisibility()).map((e) => ({
    ...e.getBoundingClientRect().toJSON(), name: e.id || e.textContent,
}))"""
BUTTONS = "#spit, nav button, dialog button, footer button"
LABELS = ".tag, .whose, #prompt, .chip, #round"

on_phones = pytest.mark.parametrize("device", [NARROW, SHORT], ids=["320 wide", "667 by 320"])


def boxes(tab, selector):
    return [box for box in tab[selector].evaluate_all(BOXES) if box["width"]]


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 0.5


def check_the_screen(tab, device, apart):
    for box in boxes(tab, f"{apart}, #cards .card"):
        assert 0 <= box["left"] < box["right"] <= device["viewport"]["width"], box
        assert 0 <= box["top"] < box["bottom"] <= device["viewport"]["height"], box
    pairs = itertools.combinations(boxes(tab, apart), 2)
    assert [(a["name"], b["name"]) for a, b in pairs if overlap(a, b)] == []
    assert all(box["height"] >= 44 for box in boxes(tab, BUTTONS))


def sit(server, visit, device, games):
    places = [server.prepare(game, names=("W" * 20, "M" * 20)) for game in games]
    server.start()
    for match, tokens in places:
        tab = visit(seat_link(server, match, tokens[0]), device, reduced_motion="reduce")
        other = visit(seat_link(server, match, tokens[1]), reduced_motion="reduce")
        expect(tab["#pile-A-0"]).to_be_visible()
        expect(tab["#absence"]).to_be_hidden()
        yield tab, other
        tab.page.close()
        other.page.close()


@on_phones
def test_every_rule_set_fits_before_and_after_the_flip(server, visit, device):
    games = [Game.new(rules, seed=1) for rules in [*map(Rules.named, Rules.NAMES), *WIDEST]]
    for tab, other in sit(server, visit, device, games):
        check_the_screen(tab, device, f".slot, {BUTTONS}, {LABELS}")
        assert tab["#pile-A-0"].bounding_box()["width"] >= 36
        tab.tap("#spit")
        other["#spit"].click()
        expect(tab["#centre-0"]).to_contain_text("1 card")
        check_the_screen(tab, device, f".slot, {BUTTONS}, {LABELS}")


@on_phones
def test_the_end_of_a_round_leaves_the_centre_clear_and_the_end_of_the_match_fits(
    server, visit, device
):
    game = position("A: 6h; B: 4s | Jh; centre: 5c | ... 9d")
    for tab, _ in sit(server, visit, device, [game]):
        apart = f"#round-text, [id^=centre], [id^=pile-{Seat.A}], {BUTTONS}, .tag, #prompt"
        tab.tap("#pile-A-0")
        expect(tab["#round-text"]).to_be_visible()
        check_the_screen(tab, device, apart)
        tab.tap("#centre-0")
        expect(tab["#round-text"]).to_contain_text("slap")
        check_the_screen(tab, device, apart)
        tab.resign()
        check_the_screen(tab, device, "#match-end :is(h2, table, button)")


@on_phones
def test_the_start_screen_needs_no_scrolling_to_the_side_or_to_deal(server, visit, device):
    tab = visit(server.start().url, device)
    expect(tab["#deal"]).to_be_visible()
    check_the_screen(tab, device, "#start footer button")
    tab.choose("speed")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]


def test_no_banner_or_notice_covers_the_cards_that_matter(server, visit):
    game = position("A: Kc; B: Ks; A spit: 2c 3c 4c; centre: 5s | 9s")
    for tab, other in sit(server, visit, NARROW, [game]):
        other.page.close()
        expect(tab["#absence"]).to_be_visible()
        tab.tap("#pile-A-0")
        expect(tab["#notice"]).to_contain_text("Wait for the flip")
        check_the_screen(tab, NARROW, "#absence, #notice, [id^=centre], [id^=pile-B]")


def test_a_control_with_the_focus_is_not_behind_the_deal_bar(server, visit):
    tab = visit(server.start().url, {"viewport": {"width": 1366, "height": 650}})
    tab["#setup summary"].click()
    expect(tab["#house-rules input"].first).to_be_visible()
    for _ in range(tab["#house-rules input"].count()):
        tab.press("Tab")
        [focused], [bar] = boxes(tab, ":focus"), boxes(tab, "#start footer")
        assert focused["bottom"] <= bar["top"]


def test_the_names_of_the_keys_fit_in_a_low_window(server, visit):
    window = {"viewport": {"width": 1200, "height": 560}}
    games = [Game.new(rules, seed=1) for rules in (Rules.classic(), Rules.speed())]
    for tab, _ in sit(server, visit, window, games):
        keys = boxes(tab, "[data-kind=pile] kbd")
        assert len(keys) == 5
        assert max(key["bottom"] for key in keys) <= 560


@pytest.mark.parametrize("device", [NARROW, TINY], ids=["320 wide", "568 by 260"])
def test_every_button_of_a_match_against_a_bot_is_in_sight(server, visit, device):
    tab = visit(server.start().url, device, reduced_motion="reduce")
    tab["#deal"].click()
    tab["#pause"].tap()
    expect(tab["#resume"]).to_be_visible()
    expect(tab["nav button:visible"]).to_have_count(5)
    check_the_screen(tab, device, "nav button, #resume, .chip, #round, #prompt")
    tab.resign()
    check_the_screen(tab, device, "#match-end :is(h2, button)")
