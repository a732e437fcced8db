"""The start screen, invitations, and finding the way back to a match."""

import contextlib
import re
import sqlite3

import pytest
from playwright.sync_api import expect

from spitcore import Rules, Seat
from spitcore.words import Words
from tests.browser.tab import PHONE

JARGON = re.compile(r"\w_\w|\$\.|expected|[Cc]entre \d|\bB\b|\b1 cards|[{}]|null|undefined")


@pytest.fixture
def tab(server, visit):
    tab = visit(server.start().url)
    expect(tab["#deal"]).to_be_visible()
    return tab


def matches_on(server, tab):
    tab.page.close()
    server.kill()
    with contextlib.closing(sqlite3.connect(server.database)) as database:
        return len(database.execute("SELECT * FROM spitcore_matches").fetchall())


def test_each_game_is_described_and_has_help_of_its_own_before_and_at_the_table(tab):
    for name, rule_set in Rules.SETS.items():
        expect(tab[f"label:has([value={name}])"]).to_contain_text(rule_set.description)
    tab.choose("speed", ace_wraps=False, rounds_to_win=3)
    tab["[name=bot][value='']"].check()
    rules = Rules.speed(ace_wraps=False, rounds_to_win=3)
    tab["#rules-button"].click()
    expect(tab["#help-title"]).to_have_text(Words().say(rules))
    expect(tab["#help-rules p"]).to_have_text([*Words().help(rules, time_limit=120).values()])
    tab.press("Escape")
    tab["[name=bot][value=easy]"].check()
    expect(tab["#help-rules p"]).to_have_text([*Words().help(rules).values()])
    tab["#deal"].click()
    expect(tab["#spit"]).to_be_visible()
    tab["nav [data-opens=help]"].click()
    expect(tab["#help-rules p"]).to_have_text([*Words().help(rules).values()])
    assert not JARGON.search(tab["body"].inner_text())


@pytest.mark.parametrize("name", Rules.NAMES)
def test_a_first_game_is_short_and_says_nothing_that_is_meant_for_programmers(tab, name):
    tab.choose(name)
    assert not JARGON.search(tab["#start"].inner_text())
    tab["#deal"].click()
    assert tab.view.rules.rounds_to_win == (0 if name in ("four_card_row", "stress") else 2)
    tab["#spit"].click()
    # In Stress the flip may be a pair, and the pile then shows its key beside the count.
    expect(tab["#centre-0"]).to_contain_text(re.compile("card|1←" if name == "stress" else "card"))
    labels = tab["[aria-label]"].evaluate_all("all => all.map(e => e.ariaLabel).join()")
    assert not JARGON.search(tab["body"].inner_text() + labels)


@pytest.mark.parametrize(
    ("game", "field", "bad", "good", "error"),
    [
        ("classic", "piles", "1 2", "1, 2, 3", "Cards in each pile: give from 3 to 10 numbers"),
        (
            "classic",
            "piles",
            "1 x 2",
            "1 1 2",
            "Cards in each pile: give a whole number for each pile, from 1 up",
        ),
        ("classic", "piles", "9 9 9", "9 9 2", "Cards in each pile: they may add up to 20 at most"),
        ("speed", "hand_size", "11", "4", "Cards in a hand: choose from 3 to 10"),
        ("speed", "hand_size", "", "4", "Cards in a hand: choose from 3 to 10"),
        ("speed", "hand_size", "4.5", "4", "Cards in a hand: choose from 3 to 10"),
    ],
)
def test_an_error_names_its_field_and_goes_when_mended(tab, game, field, bad, good, error):
    tab.start(game, "easy", **{field: bad})
    expect(tab["#deal"]).to_be_enabled()
    expect(tab[".error:not(:empty)"]).to_have_text([error])
    expect(tab["[aria-invalid=true]"]).to_have_attribute("name", field)
    tab[f"[name={field}]"].fill(good)
    expect(tab[".error:not(:empty), [aria-invalid=true]"]).to_have_count(0)


def test_house_rules_survive_a_change_of_game(tab):
    tab.choose("classic", stack_matches=True, equal_ranks=True, rounds_to_win=0)
    tab.choose("speed")
    tab.choose("four_piles")
    expect(tab["[name=stack_matches]"]).to_be_checked()
    tab["#deal"].click()
    assert tab.view.rules == Rules.four_piles(stack_matches=True, equal_ranks=True)


def test_a_bad_link_is_explained(server, visit):
    tab = visit(f"{server.start().url}#match=<b>none</b>")
    expect(tab["#start-error"]).to_have_text("That match was called off, or is not on this server")


def test_an_invited_player_is_told_the_game_and_both_may_give_names(tab, visit):
    tab["#start [name=player]"].fill("<b>Ann</b> {seat}")
    tab.start("speed", "", open_hands=True, rounds_to_win=1)
    friend = visit(tab.invitation(), PHONE)
    expect(friend["#invitation-text"]).to_have_text(
        "<b>Ann</b> {seat} invites you to Speed (Open hands, Rounds to win: 1)."
    )
    expect(friend["#invitation-rules"]).to_contain_text("for 120 seconds, you lose")
    expect(tab["#prompt"]).to_have_text("Waiting for the second player…")
    friend["#invitation [name=player]"].fill("Bo")
    friend["#invitation button"].dblclick()
    expect(tab["#far-score"]).to_have_text("Bo Rounds 0/1")
    expect(friend["#far-score"]).to_have_text("<b>Ann</b> {seat} Rounds 0/1")
    assert len(friend.cards_shown()) == 10


def test_opening_your_own_invitation_keeps_your_seat_and_the_invitation(tab, visit):
    tab.start("classic", "")
    invitation = tab.invitation()
    tab.page.goto("about:blank")
    tab.page.goto(invitation)
    assert (tab.view.seat, tab.invitation()) == (Seat.A, invitation)
    assert visit(invitation).accept().view.seat is Seat.B


def test_a_new_match_calls_off_an_invitation(server, tab, visit):
    tab.start("classic", "")
    friend = visit(tab.invitation())
    expect(friend["#invitation"]).to_be_visible()
    tab.press("Escape")
    tab["#leave-button"].click()
    expect(friend["#start-error"]).to_contain_text("That match was called off")
    expect(tab["#deal"]).to_be_visible()
    expect(tab["#unfinished a"]).to_have_count(0)
    friend.page.close()
    assert matches_on(server, tab) == 0


def test_a_double_click_on_deal_makes_one_match(server, tab):
    tab["#deal"].evaluate("deal => { deal.click(); deal.click(); }")
    tab["#spit"].click()
    expect(tab["#centre-0"]).to_contain_text("card")
    assert matches_on(server, tab) == 1


def test_back_leads_to_the_start_screen_which_offers_the_match_until_it_is_over(server, tab):
    tab.start("four_piles", "easy")
    table = tab.view.table
    tab.page.go_back()
    expect(tab["#unfinished a"]).to_contain_text("You v Easy bot: Four piles")
    tab.page.goto("about:blank")
    tab.page.goto(server.url)
    tab["#unfinished a"].click()
    assert tab.view.table.sides == table.sides
    tab.resign()
    tab["#match-end [data-leaves]"].click()
    expect(tab["#deal"]).to_be_visible()
    expect(tab["#unfinished a"]).to_have_count(0)


def test_an_unfinished_match_is_dismissed_only_after_a_question(tab):
    tab["#deal"].click()
    expect(tab["#spit"]).to_be_visible()
    tab.page.go_back()
    tab["#unfinished button"].click()
    tab["#dismiss button"].first.click()
    tab["#unfinished button"].click()
    tab["#dismiss-anyway"].click()
    tab.page.reload()
    expect(tab["#deal"]).to_be_visible()
    expect(tab["#unfinished a"]).to_have_count(0)


def test_every_unfinished_match_stays_in_the_list(tab):
    for _ in range(4):
        tab["#deal"].click()
        expect(tab["#spit"]).to_be_visible()
        tab.page.go_back()
    expect(tab["#unfinished a"]).to_have_count(4)


def test_the_choices_outlast_a_reload_and_start_with_a_bot_at_your_pace(tab):
    expect(tab["#opponents label:has(:checked)"]).to_have_text("a bot at your pace")
    tab.choose("speed", rounds_to_win=0, hand_size=10)
    expect(tab["#full-game"]).to_contain_text("played for points")
    expect(tab["#setup-error"]).to_contain_text("12 at most, because a hand and its draw pile")
    tab.choose("speed", hand_size=4)
    tab["[name=bot][value=hard]"].check()
    tab.page.reload()
    tab["#deal"].click()
    assert tab.view.rules == Rules.speed(hand_size=4)
    expect(tab["#far-score"]).to_contain_text("Hard bot")


def test_points_are_offered_only_when_they_count(tab):
    points = tab["[name=target_score], [name=score_draw_pile]"]
    tab.choose("speed")
    expect(points).to_have_count(0)
    tab.choose("speed", rounds_to_win=0, target_score=7, score_draw_pile=True)
    tab["#rules-button"].click()
    expect(tab["#help-title"]).to_have_text("Speed (Points to win: 7, The draw pile scores too)")
    tab.press("Escape")
    tab.start("speed", "easy", rounds_to_win=3)
    assert tab.view.rules == Rules.speed(rounds_to_win=3)


def test_a_setting_that_was_put_back_or_not_allowed_does_not_change_another_game(tab):
    tab.choose("classic", split_colours=True, rounds_to_win=0)
    tab.choose("classic", split_colours=False)
    tab.choose("japanese_speed")
    expect(tab["[name=split_colours]"]).to_be_checked()
    expect(tab["[name=rounds_to_win]:checked"]).to_have_value("1")
    tab.start("classic", "easy")
    assert tab.view.rules == Rules.classic()


def test_a_hidden_tabs_title_says_that_the_friend_has_arrived(tab, visit):
    tab.start("classic", "")
    friend = visit(tab.invitation())
    tab.set_hidden(True)
    friend["#invitation [name=player]"].fill("Bo")
    expect(tab.page).to_have_title("Spit and Speed")
    friend.accept()
    expect(tab.page).to_have_title("Bo is here · Spit and Speed")
    tab.set_hidden(False)
    expect(tab.page).to_have_title("Spit and Speed")


def test_a_friend_who_is_sent_the_address_bars_link_is_told_how_to_get_a_seat(tab, visit):
    tab.start("classic", "")
    tab.invitation()
    expect(visit(tab.page.url)["#prompt"]).to_have_text(
        "You are watching. To play, ask for the invitation link."
    )
