"""The table page in known positions: input, hints and prompts."""

import time

import pytest
from playwright.sync_api import expect

from spitcore import Game, Rules, parse_position
from tests.browser.tab import DESKTOP, PHONE, seat_link

MIDDLE = "A: (2d) 6h | (Qd) 9s | Kc | 8d; B: 4s | Jh; centre: 5c | 7d"


@pytest.fixture
def sit(server, visit):
    def sit(position, device=DESKTOP, rules=None, **options):
        rules = rules or Rules.classic()
        match, tokens = server.prepare(Game.from_table(parse_position(position, rules), rules))
        tab = visit(seat_link(server.start(), match, tokens[0]), device, **options)
        expect(tab["#pile-A-0"]).to_be_visible()
        return tab

    return sit


def marked(tab, mark):
    return set(tab[f".card[data-mark={mark}]"].evaluate_all("all => all.map(c => c.dataset.card)"))


def test_a_click_plays_or_moves_and_a_refusal_gives_its_reason(sit):
    tab = sit(MIDDLE)
    tab["#pile-A-0"].click()
    tab.expect_top("centre-0", "6 of hearts")
    tab.expect_top("pile-A-0", "2 of diamonds")
    tab["#pile-A-1"].click()
    tab.expect_top("pile-A-4", "9 of spades")
    tab.drag("#pile-A-2", "#centre-1")
    expect(tab["#notice"]).to_have_text(
        "The K♣\ufe0e does not fit on the 7♦\ufe0e: it takes a 6 or an 8"
    )


def test_a_drag_chooses_the_pile(sit):
    tab = sit(MIDDLE)
    tab.drag("#pile-A-0", "#centre-1")
    tab.expect_top("centre-1", "6 of hearts")
    tab.drag("#pile-A-2", "#pile-A-4")
    tab.expect_top("pile-A-4", "king of clubs")


def test_a_finger_drags_too(sit):
    tab = sit(MIDDLE, PHONE)
    tab.slide(tab.middle_of("#pile-A-0"), tab.middle_of("#centre-1"))
    tab.expect_top("centre-1", "6 of hearts")


@pytest.mark.parametrize("slide", [(14, 0), (0, -14), (-20, 5), (0, 40)], ids=str)
def test_a_tap_that_slides_a_little_is_a_tap(sit, slide):
    tab = sit(MIDDLE, PHONE)
    x, y = tab.middle_of("#pile-A-0")
    tab.slide((x, y), (x + slide[0], y + slide[1]))
    tab.expect_top("centre-0", "6 of hearts")


def test_a_card_that_is_dragged_out_and_back_stays(sit):
    tab = sit(MIDDLE, PHONE)
    home = tab.middle_of("#pile-A-0")
    tab.slide(home, tab.middle_of("#centre-1"), home)
    tab.tap("#pile-A-3")
    tab.wait_past(1)
    assert [str(pile[-1]) for pile in tab.view.table.centre] == ["5c", "8d"]


def test_a_double_tap_is_one_play(sit):
    tab = sit(MIDDLE, PHONE)
    x, y = tab.middle_of("#pile-A-0")
    devtools = tab.page.context.new_cdp_session(tab.page)
    start = time.time()
    for moment in (start, start + 0.2):  # Stamped, so that a slow machine still double-taps.
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": moment}
            devtools.send("Input.dispatchTouchEvent", touch)
        tab.wait_past(1)
    tab.tap("#pile-A-3")
    tab.expect_top("centre-1", "8 of diamonds")
    tab.expect_top("pile-A-0", "2 of diamonds")


def test_space_calls_when_the_table_says_so_and_otherwise_presses_a_focused_button(sit):
    tab = sit("A: Kc; B: Ks; A spit: 2c; B spit: 3c; centre: 5s | 9s")
    tab["#share-button"].press("Space")
    expect(tab["#prompt"]).to_contain_text("Waiting for your opponent")
    expect(tab["#share"]).to_be_hidden()
    tab["#share-button"].press("Space")
    expect(tab["#share"]).to_be_visible()


def test_a_quick_tap_after_a_block_chooses_no_flip_and_the_chosen_card_is_named(sit):
    tab = sit("A: 6h | Kh | Qd; B: Ks; centre: 5c | 9s", rules=Rules.japanese_speed())
    tab.page.clock.install()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 1)
    tab.press("Digit1")
    expect(tab["#prompt"]).to_have_text("Choose a card to flip")
    tab.press("Digit2")
    tab.page.clock.run_for(600)
    tab.press("Digit3")
    expect(tab["#prompt"]).to_contain_text("You will flip the Q♦")
    assert marked(tab, "held") == {"Qd"}


def test_cards_that_would_make_a_space_by_stacking_are_hinted(sit):
    position = "A: Qd | Qs | (? ?) 2h | (?) 9s | (? ? ?) Jc; B: Ks; centre: 5c | 7d"
    tab = sit(position, rules=Rules.classic(stack_matches=True))
    assert marked(tab, "move") == {"Qd", "Qs"}
    expect(tab["#prompt"]).to_have_text("No card fits: move one")
    tab["#pile-A-0"].click()
    tab.wait_past(1)
    assert marked(tab, "move") >= {"2h", "9s", "Jc"}


def test_keys_play_and_switch_the_hints(sit):
    tab = sit(MIDDLE)
    assert (marked(tab, "play"), marked(tab, "move")) == ({"6h", "8d"}, {"9s"})
    tab.press("h")
    assert marked(tab, "play") == set()
    tab.press("Shift+Digit3", "Escape", "Digit4")
    tab.expect_top("centre-1", "8 of diamonds")
    tab["#pile-A-0"].press("Enter")
    tab.expect_top("centre-0", "6 of hearts")


def test_a_round_ends_with_a_prompt_to_slap_and_the_next_with_one_to_spit(sit):
    tab = sit("A: 6h; B: 4s | Jh; centre: 5c | 7d", PHONE)
    tab.tap("#pile-A-0")
    expect(tab["#prompt"]).to_have_text("Slap the smaller pile!")
    expect(tab["#round-text"]).to_have_text(
        "You win round 1. Your opponent had 2 cards left to play"
    )
    tab.tap("#centre-1")
    expect(tab["#spit"]).to_be_visible()
    expect(tab["#round-text"]).to_contain_text("You slap")
    tab.tap("#spit")
    expect(tab["#round-end"]).to_be_hidden()


def test_the_only_seat_with_spit_cards_is_asked_for_a_pile(sit):
    tab = sit("A: Kc; B: Ks; A spit: 2c 3c 4c; centre: 5s | 9s")
    expect(tab["#prompt"]).to_have_text("Only you flip: choose a centre pile")
    tab.press("Space")
    expect(tab["#notice"]).to_have_text("Only you flip: choose a centre pile")
    tab.press("ArrowRight")
    expect(tab["#prompt"]).to_contain_text("Waiting for your opponent")
    tab.wait_past(2)
    assert tab.view.table.chosen_centre == 1


def test_a_pair_is_slapped_by_a_tap_and_hinted_only_with_hints_on(sit):
    tab = sit("A: 7h | Kc; B: Kd; centre: 6c | ... 7s", PHONE, Rules.stress())
    tab.tap("#centre-0")
    expect(tab["#notice"]).to_contain_text("no pair")
    tab.tap("#pile-A-0")
    expect(tab["#prompt"]).to_have_text("A pair: slap it!")
    tab.tap("#hints")
    expect(tab[".slot[data-mark=urgent]"]).to_have_count(0)
    tab.tap("#centre-1")
    expect(tab["#round-text"]).to_have_text("You slap the pair. Your opponent takes both piles")
    tab.expect_top("centre-1", "empty")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_move_unless_motion_is_reduced(sit, motion, moves):
    tab = sit(MIDDLE, reduced_motion=motion)
    tab.page.evaluate("""() => {
        window.moved = false;
        new MutationObserver(() => (moved ||= document.getAnimations().length > 0))
            .observe(document.getElementById("cards"), { subtree: true, attributes: true });
    }""")
    tab.press("Digit1")
    tab.expect_top("centre-0", "6 of hearts")
    assert tab.page.evaluate("moved") is moves


def test_a_joker_is_shown_named_and_played(sit):
    tab = sit("A: Xh | 2c | Xs; B: Kd; centre: 7c | 9s", rules=Rules.speed(jokers=True))
    expect(tab["[data-card=Xh]"]).to_have_text("Joker")
    assert marked(tab, "play") == {"Xh", "Xs"}
    tab.drag("#pile-A-0", "#centre-1")
    tab.expect_top("centre-1", "red joker")
    tab["#pile-A-1"].click()
    tab.expect_top("centre-1", "2 of clubs")
    tab.expect_top("pile-A-2", "black joker")
