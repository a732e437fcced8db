"""How the table page shows the endgame."""

from playwright.sync_api import expect

from spitcore import Rules
from tests.browser.tab import NARROW, seat_both
from tests.helpers import position


def test_it_is_announced_to_each_player_and_marked_for_the_round(server, visit):
    text = "A: 6h | Kh; A spit: -; B: 4d; B spit: ... 5c"
    first, second = seat_both(server, visit, position(text, Rules.classic(rounds_to_win=3)))
    expect(first["#endgame"]).to_contain_text("you have no spit cards")
    expect(first["#endgame"]).to_contain_text("Win this round to win the match")
    expect(second["#endgame"]).to_contain_text("Losing this round loses the match")
    expect(first["#near-score"]).to_have_text("You Rounds 0/3 · Cards 2")
    for tab in (first, second):
        tab["#spit"].click()
    for tab in (first, second):
        tab.expect_top("centre-1", "5 of clubs")
        expect(tab["#round-end"]).to_be_hidden()
        expect(tab["#centre-0"]).to_have_text("Endgame")
        tab.expect_top("centre-0", "not used")
    second["#pile-B-0"].click()
    expect(first["#round-text"]).to_contain_text("there is no slap. You take 2 cards")


def test_the_empty_place_is_offered_only_for_a_slap(server, visit):
    game = position("A: 6h | Kh; B: Kd; centre: - | 5c")
    tab, _ = seat_both(server, visit, game, device=NARROW)
    tab.slide(tab.middle_of("#pile-A-0"), tab.middle_of("#centre-0"))  # The one pile is nearest.
    expect(tab["#prompt"]).to_have_text("Slap the empty place!")
    tab.tap("#centre-0")
    expect(tab["#round-text"]).to_contain_text("You slap the empty place")
