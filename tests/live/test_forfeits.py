import pytest

from spitcore import Game
from spitcore.bots import GreedyBot, Pace
from spitcore.live import Beat, Hello
from tests.helpers import SPEED, A, B, after, position
from tests.live.table import BOTH_CAN_PLAY, ONLY_A_CAN_PLAY, OPENING, Table

A_WINS, B_WINS = "A wins the match (B forfeit)", "B wins the match (A forfeit)"


def test_whoever_waits_for_a_seat_that_has_left_is_told_that_it_wins_and_does():
    table = Table(joined="ABw", time_limit=10).at(1).give("B play 6d 0").at(2).leave("B")
    for name in "Aw":
        assert table.latest[name].clocks == (None, 10)
    assert table.at(11.9).outcome is None
    assert table.at(12).outcome == A_WINS


def test_a_friend_who_finds_the_creator_gone_is_told_at_once_and_cannot_lose():
    table = Table(Game.new(), joined="A", time_limit=10).leave("A").at(100).join("B")
    assert [update.clocks for update in table.take("B")] == [(10, None)]
    assert table.at(110).outcome == B_WINS


def test_whoever_returns_alone_after_a_restart_cannot_lose():
    table = Table(joined="A", time_limit=10, taken=[A, B])
    assert table.latest["A"].clocks == (None, 10)
    assert table.at(10).outcome == A_WINS


def test_no_clock_runs_and_no_command_is_taken_until_both_seats_have_been():
    table = Table(Game.new(), joined="A", time_limit=10).give("A spit")
    assert (table.answers("A"), table.latest["A"].waiting) == (["waiting"], True)
    assert table.host.next_deadline is None
    assert table.at(50).join("B").latest["A"].clocks == table.latest["B"].clocks == (10, 10)


def test_a_watcher_starts_no_clock():
    table = Table(time_limit=10).at(9).leave("A").leave("B").join("w")
    assert (table.latest["w"].clocks, table.host.next_deadline) == ((None, None), None)


def test_coming_back_does_not_refill_the_time_away_but_the_match_moving_on_does():
    table = Table(time_limit=10).leave("B").at(6).join("B").at(7).leave("B")
    assert table.latest["A"].clocks == (None, 4)
    assert table.give("A play 6c 0").latest["A"].clocks == (None, 4)
    assert table.join("B").give("A play 7c 0").leave("B").latest["A"].clocks == (None, 10)


def test_leaving_and_coming_back_gains_nothing_and_refills_the_other():
    table = Table(time_limit=10).at(9).leave("B").at(12).join("B")
    assert table.latest["B"].clocks == (10, 1)
    assert table.at(13).outcome == A_WINS


def test_a_seat_is_present_while_any_of_its_connections_is():
    table = Table(joined=["A", "B", "B2"], time_limit=10).leave("B")
    assert table.take("A") == []
    assert table.leave("B2").latest["A"].present == (True, False)


@pytest.mark.parametrize(("play", "outcome"), [("A play 6c 0", A_WINS), ("B play 6d 0", B_WINS)])
def test_a_host_knows_from_the_record_alone_who_acted_last(play, outcome):
    for seed in range(10):
        game = Game.from_table(BOTH_CAN_PLAY.table, BOTH_CAN_PLAY.rules, seed=seed)
        assert Table(after(game, play), time_limit=10).at(10).outcome == outcome


def test_the_time_for_holding_up_is_told_to_the_other_seat_and_no_watcher():
    table = Table(ONLY_A_CAN_PLAY, joined="ABw", time_limit=10)
    assert [table.latest[name].clocks for name in "ABw"] == [(10, None)] * 3


@pytest.mark.parametrize(("hand", "known_to_b"), [("Kd", (10, None)), ("4d", (None, 10))])
def test_a_clock_does_not_show_whether_a_hidden_hand_holds_a_play(hand, known_to_b):
    table = Table(position(f"A: 6c; B: {hand}; centre: 5s | Ts", SPEED), time_limit=10)
    assert (table.latest["A"].clocks, table.latest["B"].clocks) == ((10, None), known_to_b)


def test_nobody_holds_the_match_up_during_a_countdown():
    table = Table(OPENING, countdown=3, time_limit=2).give("A spit").at(1).give("B spit")
    assert (table.latest["B"].flip_in, table.latest["B"].clocks) == (3, (None, None))
    assert table.at(4).latest["B"].clocks[B] == 2


def test_a_command_that_arrives_at_the_last_instant_is_in_time():
    table = Table(ONLY_A_CAN_PLAY, time_limit=10)
    table.now = 10
    assert table.give("A play 6c 0").outcome is None


def test_a_person_never_forfeits_to_a_bot():
    table = Table(joined="A", bots={B: "hard"}, time_limit=1).at(1000)
    assert (table.outcome, table.latest["A"].clocks) == (None, (None, None))
    assert table.leave("A").at(2000).outcome is None


def test_a_bot_can_forfeit_to_a_bot():
    bots = {A: (GreedyBot(), Pace(100, 0)), B: "hard"}
    assert Table(Game.new(), joined="w", bots=bots, time_limit=50).at(50).outcome == B_WINS


def test_a_silent_connection_is_away_until_it_is_heard_again():
    table = Table(time_limit=10, measure_lag=False)
    table.say("B", Hello(silence=3)).at(2.5).say("B", Beat())
    assert table.take("B")[1:] == [Beat(), Beat()]
    assert table.at(5.4).latest["A"].present == (True, True)
    assert (table.at(5.5).latest["A"].present, table.latest["B"].clocks[B]) == ((True, False), 10)
    assert table.host.silent == ("B",)
    table.take("B")
    assert table.at(9).take("B") == []
    assert table.say("B", Beat()).latest["A"].present == (True, True)
    assert table.at(10).take("B")[1:] == [Beat()]


def test_nobody_loses_to_a_seat_that_falls_silent_at_that_instant():
    table = Table(ONLY_A_CAN_PLAY, time_limit=3).say("B", Hello(silence=3))
    assert table.at(3).outcome is None
    assert table.at(6).outcome == A_WINS


@pytest.mark.parametrize("is_paused", [False, True])
def test_the_caller_can_declare_a_forfeit(is_paused):
    table = Table().do("pause") if is_paused else Table()
    assert table.do("forfeit", B).do("forfeit", A).outcome == A_WINS
    assert (len(table.lines), table.latest["A"].paused) == (1, False)
