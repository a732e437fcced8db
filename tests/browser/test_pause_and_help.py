"""Pausing a match against a bot, and the help dialog."""

import re

import pytest
from playwright.sync_api import expect

from spitcore import Game, Rules
from tests.browser.tab import LATEST_UPDATE, seat_both


@pytest.fixture
def tab(server, visit):
    """A match against the hard bot, just after the first flip."""
    server.options += ("--countdown", "0.6")
    tab = visit(server.start().url)
    tab.start("classic", "hard")
    tab["#spit"].click()
    expect(tab["#centre-0"]).to_contain_text("card")
    return tab


def expect_paused(tab):
    expect(tab["#prompt"]).to_have_text("Paused")
    assert (tab.update["paused"], tab.update.get("resume_in")) == (True, None)


def expect_countdown_then_play(tab):
    tab.page.wait_for_function(f"() => !JSON.parse({LATEST_UPDATE}).paused")
    assert any('"resume_in":0.6' in text.replace(" ", "") for text in tab.received)
    expect(tab["#resume"]).to_be_hidden()


def test_the_button_and_the_key_pause_and_resume(tab):
    tab["#pause"].click()
    expect_paused(tab)
    tab.press("p")
    expect(tab["#prompt"]).to_have_text(re.compile(r"^\d$"))
    expect_countdown_then_play(tab)
    tab.press("p")
    expect_paused(tab)
    tab.press("Space")
    expect_countdown_then_play(tab)


@pytest.mark.parametrize("dialog", ["help", "resign"])
def test_a_dialog_pauses_while_it_is_open_and_does_not_end_the_players_own_pause(tab, dialog):
    tab[f"nav [data-opens={dialog}]"].click()
    expect_paused(tab)
    tab.press("Escape")
    expect_countdown_then_play(tab)
    tab.press("p")
    tab[f"nav [data-opens={dialog}]"].click()
    tab.press("Escape")
    tab.page.wait_for_timeout(300)
    expect_paused(tab)


def test_hiding_the_tab_pauses_until_the_player_resumes(tab):
    tab.set_hidden(True)
    expect_paused(tab)
    tab.set_hidden(False)
    tab["#resume"].click()
    expect_countdown_then_play(tab)


def test_a_match_is_paused_after_a_reload_and_after_leaving(tab):
    tab.page.reload()
    expect_paused(tab)
    tab["#resume"].click()
    expect_countdown_then_play(tab)
    tab.page.go_back()
    tab["#unfinished a"].click()
    expect(tab["#resume"]).to_be_visible()
    tab["nav [data-opens=help]"].click()
    expect(tab["#help-status"]).to_have_text("The match is paused while you read.")
    tab.press("Escape")
    tab.page.wait_for_timeout(300)
    expect_paused(tab)


def test_space_calls_after_the_keyboard_has_pressed_pause(server, visit):
    tab = visit(server.start().url)
    tab["#deal"].click()
    expect(tab["#pause"]).to_be_visible()  # Unlike `click`, `press` does not wait for that.
    tab["#pause"].press("Enter")
    expect_paused(tab)
    tab.press("Space")
    expect(tab["#spit"]).to_be_visible()
    tab.press("Space")
    expect(tab["#centre-0"]).to_contain_text("card")


def test_between_two_people_help_says_first_that_the_match_goes_on(server, visit):
    tab, _ = seat_both(server, visit, Game.new(seed=1))
    expect(tab["#pause"]).to_be_hidden()
    tab["nav [data-opens=help]"].click()
    expect(tab["#help p"].first).to_have_text("The match goes on while you read.")
    assert "Pause" not in tab["#help"].inner_text()


def test_space_calls_after_help_is_closed_however_it_was_opened(server, visit):
    tabs = seat_both(server, visit, Game.new(seed=1))
    tabs[0]["nav [data-opens=help]"].press("Enter")
    tabs[1]["nav [data-opens=help]"].click()
    tabs[0].press("Escape", "Space")
    tabs[1]["#help form button"].press("Enter")
    tabs[1].press("Space")
    for tab in tabs:
        expect(tab["#centre-0"]).to_contain_text("card")
        expect(tab["#help"]).to_be_hidden()


def test_help_shows_every_rule_and_lists_only_the_controls_that_the_game_has(server, visit):
    tab = visit(server.start().url)
    for name in Rules.NAMES:
        tab.choose(name)
        tab["#rules-button"].click()
        expect(tab["#help-title"]).to_contain_text(Rules.SETS[name].title)
        expect(tab["#help-rules h3:visible"]).to_contain_text(["Starting", "Winning the match"])
        controls, traits = tab["#help table"].inner_text(), Rules.named(name).traits
        assert ("Slap" in controls, "move" in controls) == (traits.has_slap, traits.has_moves)
        assert ("to flip" in controls) == traits.flips_from_row
        assert "point" not in tab["#help"].text_content()
        tab.press("Escape")
