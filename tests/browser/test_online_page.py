"""Whole matches on the online page."""

import re

from playwright.sync_api import expect

from spitcore import Game, Move, Rules, Seat, Slap, Spit, parse_position
from spitcore.bots import GreedyBot
from spitcore.records import Record
from tests.browser.tab import PHONE, seat_both, seat_link
from tests.helpers import position
from tests.server.harness import check_nothing_leaked


def play(first, second, most=2000):
    """A, always the quicker, plays by keyboard, and B by touch."""
    bot = GreedyBot(seed=1)
    for _ in range(most):
        view = first.view
        if view.outcome:
            return
        if command := bot.choose(view):
            first.give_by_keyboard(command, view)
        else:
            view = second.view
            second.give_by_touch(bot.choose(view), view)
        first.wait_past(view.version)
        second.wait_past(view.version)


def invite_a_friend(server, visit, rules, **house_rules):
    first = visit(server.start().url)
    first.start(rules, "", **house_rules)
    invitation = first.invitation()
    second = visit(invitation, PHONE).accept()
    expect(first["#share"]).to_be_hidden()
    expect(second["#spit"]).to_be_visible()
    return first, second, invitation


def check_the_end(server, tabs):
    for tab in tabs.values():
        expect(tab["#match-end"]).to_be_visible()
    received = {seat: tab.received for seat, tab in tabs.items()}
    match = tabs[Seat.A].page.url.partition("match=")[2].partition("&")[0]
    titles = {seat: tab["#match-title"].inner_text() for seat, tab in tabs.items()}
    for tab in tabs.values():
        tab.page.close()
    game = server.stored_game(match)
    assert titles[game.outcome.winner] == "You win!"
    assert titles[game.outcome.winner.other] == "Your opponent wins"
    for seat, texts in received.items():
        check_nothing_leaked(texts, game, seat)
    return game


def test_friends_play_speed_by_sharing_a_link_while_another_watches(server, visit):
    first, second, _ = invite_a_friend(server, visit, "speed", rounds_to_win=0, target_score=1)
    watcher = visit(first["#watch-link"].input_value(), reduced_motion="reduce")
    expect(watcher["#prompt"]).to_contain_text("watching")
    assert (len(first.cards_shown()), len(second.cards_shown())) == (5, 5)
    assert watcher.cards_shown() == set()
    play(first, second)
    game = check_the_end(server, {Seat.A: first, Seat.B: second, None: watcher})
    assert game.rules == Rules.speed(target_score=1)
    assert game.outcome.reason == "target_score"


def test_friends_play_japanese_speed_to_the_last_flip(server, visit):
    rules = Rules.japanese_speed(stack_matches=True, stack_before_flip=True)
    match, tokens = server.prepare(Game.new(rules, seed=2**100 + 4))
    server.start()
    first = visit(seat_link(server, match, tokens[0]), reduced_motion="reduce")
    second = visit(seat_link(server, match, tokens[1]), PHONE, reduced_motion="reduce")
    expect(second["#spit"]).to_be_visible()
    play(first, second)
    expect(first["#match-detail"]).to_contain_text("the match on rounds")
    commands = [
        step.command for step in check_the_end(server, {Seat.A: first, Seat.B: second}).steps()
    ]
    assert isinstance(commands[0], Move)
    assert any(isinstance(each, Spit) and each.card for each in commands)


def test_whoever_wins_the_round_and_loses_the_slap_is_told_who_took_how_many(server, visit):
    game = position("A: 6h; B: Kd; centre: 5c | ... 9s")
    match, tokens = server.prepare(game, names=("Ann", "Bo"))
    server.start()
    first, second = (visit(seat_link(server, match, token)) for token in tokens)
    first["#pile-A-0"].click()
    expect(second["#round-text"]).to_have_text("Ann wins round 1. You had 1 card left to play")
    second.press("ArrowLeft")
    told = (
        "You win round 1. Bo slaps the smaller pile. "
        "You take 49 cards and now hold 49. Bo takes 2 cards and now holds 3"
    )
    expect(first["#round-text"]).to_have_text(told)
    first.page.reload()
    expect(first["#round-text"]).to_have_text(told)


def test_a_finished_match_shows_its_statistics_and_offers_a_rematch(server, visit):
    rules = Rules.classic(rounds_to_win=1)
    table = parse_position("A: 6h | 7h; B: Kd; centre: 5c | 9s", rules)
    match, tokens = server.prepare(Record(Game.from_table(table, rules), times=()), ("Ann", "Bo"))
    server.start()
    first, second = (visit(seat_link(server, match, token)) for token in tokens)
    first["#pile-A-0"].click()
    first["#pile-A-1"].click()
    rows = [
        "YouAnn",
        "Rounds won01",
        "Cards played02",
        re.compile(r"a minute0[1-9]"),
        "Longest run02",
        "Slaps won00",
    ]
    expect(second["#statistics tr"]).to_have_text(rows)
    second["#rematch"].click()
    expect(first["#rematch-offer"]).to_have_text("Bo would like a rematch.")
    expect(second["#rematch-offer"]).to_have_text("The rematch is on offer.")
    first["#rematch"].click()
    for tab, other in ((first, "Bo"), (second, "Ann")):
        expect(tab["#spit"]).to_be_visible()
        expect(tab["#far-score"]).to_have_text(f"{other} Rounds 0/1 · Cards 26")


def test_friends_play_classic_spit_to_its_end(server, visit):
    match, tokens = server.prepare(Game.new(Rules.classic(stack_matches=True), seed=2**100))
    server.start()
    first = visit(seat_link(server, match, tokens[0]), reduced_motion="reduce")
    second = visit(seat_link(server, match, tokens[1]), PHONE, reduced_motion="reduce")
    expect(second["#spit"]).to_be_visible()
    play(first, second)
    game = check_the_end(server, {Seat.A: first, Seat.B: second})
    assert game.outcome.reason == "out_of_cards"
    assert any(isinstance(step.command, Slap) for step in game.steps())


def test_pages_come_back_after_the_server_is_killed_and_after_a_reload(server, visit):
    first, second, _ = invite_a_friend(server, visit, "classic")
    play(first, second, most=8)
    views = first.view, second.view
    server.kill()
    for tab in (first, second):
        expect(tab["#lost"]).to_contain_text("Reconnecting")
    server.start()
    for tab in (first, second):
        expect(tab["#lost"]).to_be_hidden()
        # The browser itself logs each attempt that finds the server down.
        tab.problems[:] = [each for each in tab.problems if "WebSocket connection" not in each]
    second.page.reload()
    for tab in (first, second):
        expect(tab["#far-score"]).to_contain_text("Rounds")
    assert (first.view, second.view) == views
    play(first, second, most=4)
    assert second.view.version > views[1].version


def test_a_used_invitation_only_watches_and_resigning_ends_the_match(server, visit):
    first, second, invitation = invite_a_friend(server, visit, "four_piles")
    late = visit(invitation)
    expect(late["#notice"]).to_contain_text("so you are watching")
    assert late.view.seat is None
    second["#resign-button"].tap()
    second["#give-up"].tap()
    expect(first["#match-detail"]).to_have_text("You win the match: your opponent resigned")
    first["#match-end [data-leaves]"].click()
    first.start("large_pile", "hard", rounds_to_win=0)
    expect(first["#far-score"]).to_have_text("Hard bot Cards 26")
    first["#spit"].click()
    expect(first["#centre-0"]).to_contain_text("card")


def test_a_player_is_told_when_an_opponent_who_has_left_will_forfeit(server, visit):
    first, second, _ = invite_a_friend(server, visit, "classic")
    play(first, second, most=2)
    second.page.close()
    warning = r"Your opponent is away\. You win in 1\d\d s, unless they come back\."
    expect(first["#absence"]).to_have_text(re.compile(warning))
    expect(first["#far-score"]).to_contain_text("Your opponent Rounds 0/2")


def test_a_friend_who_never_got_the_seats_token_still_gets_the_seat(server, visit):
    _, second, invitation = invite_a_friend(server, visit, "classic")
    second.page.evaluate(
        "Object.keys(localStorage).filter(key => key.endsWith(':B'))"
        ".forEach(key => localStorage.removeItem(key))"
    )
    second.page.goto("about:blank")
    second.page.goto(invitation)
    expect(second["#spit"]).to_be_visible()


def test_two_players_with_one_name_can_be_told_apart(server, visit):
    first, _ = seat_both(server, visit, Game.new(seed=1), names=("Sam", "sam"))
    watcher = visit(first["#watch-link"].input_value())
    expect(watcher[".chip bdi"]).to_have_text(["Sam (1)", "sam (2)"])


def test_a_reshuffle_is_explained_until_the_reader_calls(server, visit):
    game = position("A: 6h | Kh; B: Kd; centre: 5c | ... 9s", Rules.speed())
    first, second = seat_both(server, visit, game)
    first["#pile-A-0"].click()
    told = re.compile("Nobody can play. .* 2 cards from the centre to make new spit cards")
    expect(first["#round-text"]).to_have_text(told)
    first["#spit"].click()
    second.page.reload()
    expect(second["#round-text"]).to_have_text(told)
    second["#spit"].click()
    expect(second["#centre-0"]).to_contain_text("card")
    expect(second["#round-end"]).to_be_hidden()


def test_a_void_round_is_explained(server, visit):
    game = position("A: Kh; B: Kd; centre: 5c | 9s", Rules.japanese_speed())
    for tab in (tabs := seat_both(server, visit, game)):
        tab["#spit"].click()
    expect(tabs[0]["#round-text"]).to_have_text(
        "Round 1 is void: both players flipped their last card at once"
    )
