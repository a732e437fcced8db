"""The online page over a network that lags or goes quiet."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tab import LOSE_THE_NEXT_COMMAND, SHORT, seat_both, seat_link
from tests.browser.wire import Wire
from tests.helpers import position

RUN = "A: (2d) 6h | 7s | (Qd) 8d | Kc; B: 4s | Jh; centre: 5c | Ts"


@pytest.fixture
def table(server, visit):
    """A, at 150 ms from the server, then B, who is beside it, and A's network."""
    match, tokens = server.prepare(position(RUN))
    with Wire(server.start().port, lag=0.15) as wire:
        far, near = (
            visit(seat_link(wire, match, tokens[0])),
            visit(seat_link(server, match, tokens[1])),
        )
        for tab in (far, near):
            tab.expect_top("centre-0", "5 of clubs")
        expect(far["#absence"]).to_be_hidden()
        yield far, near, wire
        far.page.close()


def test_a_run_of_three_is_played_before_any_answer(table):
    far, near, wire = table
    wire.hold()
    far.press("Digit1", "Digit2", "Digit3")
    far.expect_top("centre-0", "8 of diamonds")
    far.expect_top("pile-A-0", "a hidden card")
    far.expect_top("pile-A-1", "a space")
    assert far.view.version == 1
    wire.release()
    near.expect_top("centre-0", "8 of diamonds")
    far.expect_top("pile-A-2", "queen of diamonds")


def test_a_card_moves_into_a_space_that_an_unanswered_play_has_made(server, visit):
    match, tokens = server.prepare(
        position("A: 6h | (2d) Kc | 8s | 8d | 8c; B: 4s; centre: 5c | Ts")
    )
    with Wire(server.start().port, lag=0.15) as wire:
        tab = visit(seat_link(wire, match, tokens[0]))
        tab.expect_top("centre-0", "5 of clubs")
        wire.hold()
        tab.press("Digit1", "Digit2")
        tab.expect_top("pile-A-0", "king of clubs")
        wire.release()
        tab.expect_top("pile-A-1", "2 of diamonds")
        expect(tab["#notice"]).to_have_text("")
        tab.page.close()


def test_a_play_that_is_lost_with_its_connection_is_sent_again(server, visit):
    match, tokens = server.prepare(position(RUN))
    tab = visit(seat_link(server.start(), match, tokens[0]))
    tab.expect_top("centre-0", "5 of clubs")
    tab.page.evaluate(LOSE_THE_NEXT_COMMAND)
    tab.press("Digit1")
    tab.expect_top("pile-A-0", "2 of diamonds")
    assert sum('"menu"' in text for text in tab.received) == 2


def test_a_run_that_loses_its_race_slides_back_and_says_so(table):
    far, near, wire = table
    wire.hold()
    far.press("Digit1", "Digit2")
    far.expect_top("centre-0", "7 of spades")
    near.press("Digit1")
    near.wait_past(1)
    wire.release()
    expect(far["#notice"]).to_contain_text("Too late")
    far.expect_top("centre-0", "4 of spades")
    far.expect_top("pile-A-0", "6 of hearts")
    far.expect_top("pile-A-1", "7 of spades")


def test_a_silent_network_is_noticed_at_both_ends_and_the_page_comes_back(table):
    far, near, wire = table
    wire.hold()
    far.press("Digit1")
    expect(far["#lost"]).to_have_text("Connection lost. Reconnecting…", use_inner_text=True)
    expect(far["#lost"]).to_be_visible(timeout=10_000)
    far.expect_top("centre-0", "6 of hearts")
    expect(near["#absence"]).to_have_text(re.compile("Your opponent is away"))
    wire.release()
    expect(far["#lost"]).to_be_hidden()
    expect(near["#absence"]).to_be_hidden()
    far.problems[:] = [each for each in far.problems if "WebSocket" not in each]
    near.press("Digit2")
    far.expect_top("centre-1", "jack of hearts")


def test_without_a_connection_nothing_is_promised_and_the_buttons_say_why_they_fail(server, visit):
    first, second = seat_both(server, visit, position(RUN))
    second.page.close()
    expect(first["#absence"]).to_contain_text("You win in")
    alone = visit(server.url)
    alone["#deal"].click()
    expect(alone["#pause"]).to_be_visible()
    server.kill()
    expect(first["#absence"]).to_be_hidden()
    first["#resign-button"].click()
    first["#give-up"].click()
    expect(first["#notice"]).to_contain_text("until the connection is back")
    expect(alone["#lost"]).to_be_visible()
    alone["#pause"].click()
    expect(alone["#notice"]).to_contain_text("until the connection is back")
    for tab in (first, alone):
        tab.page.close()
        tab.problems[:] = [each for each in tab.problems if "WebSocket" not in each]


def test_a_quiet_table_is_not_taken_for_a_lost_connection(table):
    far, _, _ = table
    far.page.wait_for_function("() => received.filter((t) => t.includes('\"beat\"')).length > 4")
    assert sum('"menu"' in text for text in far.received) == 1


def test_a_message_that_crosses_with_leaving_is_no_error(server, visit):
    tab = visit(server.start().url)
    tab.start("classic", "")
    tab.invitation()
    tab.press("Escape")
    tab.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            send.call(this, text);
            if (text.includes('"leave"')) send.call(this, '{"type": "pause"}');
        };
    }""")
    tab["#leave-button"].click()
    tab.page.wait_for_function("() => received.some((text) => text.includes('no_match'))")
    expect(tab["#deal"]).to_be_visible()
    expect(tab["#start-error"]).to_have_text("")


def test_an_invitation_is_not_forgotten_while_it_cannot_be_called_off(server, visit):
    tab = visit(server.start().url, SHORT)
    tab.start("classic", "")
    invitation = tab.invitation()
    tab.press("Escape")
    server.kill()
    expect(tab["#lost"]).to_be_visible()
    tab["#leave-button"].click()
    server.start()
    expect(tab["#lost"]).to_be_hidden()
    tab["#share-button"].click()
    assert tab.invitation() == invitation
    tab.problems[:] = [each for each in tab.problems if "WebSocket" not in each]


@pytest.mark.parametrize(
    ("spit_cards", "phase"), [("; A spit: 2c; B spit: 2d", "spit"), ("", "slap")]
)
def test_the_notice_of_a_lost_race_outlasts_a_block(server, visit, spit_cards, phase):
    game = position(f"A: 6h | Kh; B: 4s | 3s | Kd; centre: 5c | 9s{spit_cards}")
    match, tokens = server.prepare(game)
    with Wire(server.start().port) as wire:
        far = visit(seat_link(wire, match, tokens[0]))
        near = visit(seat_link(server, match, tokens[1]))
        near.expect_top("centre-0", "5 of clubs")
        expect(far["#pile-A-0"]).to_be_visible()
        expect(far["#absence"]).to_be_hidden()
        wire.hold()
        far.press("Digit1")
        near.press("Digit1")
        near.wait_past(1)
        wire.release()
        expect(far["#notice"]).to_contain_text("Too late")
        near.press("Digit2")
        expect(far["#match"]).to_have_attribute("data-phase", phase)
        assert "Too late" in far["#notice"].inner_text()
        expect(far["#spit:visible, #prompt.loud:visible"]).to_have_count(1)
        far.page.close()
