"""A host times its own heartbeats."""

import json

import pytest

from spitcore.bots import GreedyBot, Pace
from spitcore.live import Beat, Hello, Host, Submit
from tests.helpers import B, command
from tests.live.table import BOTH_CAN_PLAY, Table


def measuring(hello=None):
    """A has not said hello, and so is not measured. B has said hello at time 0."""
    return Table(max_hold=10).say("B", hello or Hello())


def beats(table, name="B"):
    return table.take(name).count(Beat())


def answer_for(table, seconds, round_trip):
    """Answers each of B's heartbeats a round trip later, and returns when each was sent."""
    end, sent, answers = table.now + seconds, [], []
    while True:
        for _ in range(beats(table)):
            sent.append(round(table.now, 6))
            answers.append(table.now + round_trip)
        deadline = table.host.next_deadline
        table.now = min([end, *answers[:1], *([] if deadline is None else [deadline])])
        if table.now == end:
            return sent
        if answers and answers[0] == table.now:
            answers.pop(0)
            table.say("B", Beat())
        else:
            table.advance()


def measured(table):
    """Returns B's round trip, as shown by how long a copy of the host holds A's play."""
    host = Host.restore(table.host.game, json.dumps(table.host.snapshot()))
    host.add_round_trip("A", 0)
    host.receive("A", Submit(command("A play 6c 0"), 1), table.now)
    held = host.snapshot()["held"][0]
    return round(held["due"] - held["arrival"], 6)


def test_five_heartbeats_come_at_once_and_then_one_every_two_seconds():
    table = measuring()
    assert answer_for(table, 5, round_trip=0.15) == [0, 0.15, 0.3, 0.45, 0.6, 2.6, 4.6]
    assert measured(table) == 0.15


def test_it_follows_a_change_of_lag():
    table = measuring()
    answer_for(table, 5, round_trip=0.15)
    answer_for(table, 7, round_trip=0.05)
    assert measured(table) == 0.05


@pytest.mark.parametrize("silence", [None, 9])
def test_a_round_trip_of_two_seconds_is_measured(silence):
    table = measuring(Hello(silence=silence))
    assert answer_for(table, 13, round_trip=2) == [0, 2, 4, 6, 8, 10, 12]
    assert measured(table) == 2


@pytest.mark.parametrize("round_trip", [1.05, 1.4])
def test_an_answer_that_could_be_for_either_of_two_heartbeats_is_never_timed(round_trip):
    table = measuring(Hello(silence=3))
    answer_for(table, 60, round_trip)
    assert (measured(table), table.host.silent) == (0, ())


@pytest.mark.parametrize(("silence", "sent"), [(None, [4, 9.1]), (6, [2, 4.6])])
def test_a_lost_heartbeat_spoils_one_answer_and_no_more(silence, sent):
    table = measuring(Hello(silence=silence))
    assert beats(table) == 1
    assert answer_for(table, sent[1] + 0.05, round_trip=0.1) == sent
    assert measured(table) == 0
    table.at(sent[1] + 0.1).say("B", Beat())
    assert measured(table) == 0.1


def test_an_answer_that_nothing_asked_for_is_ignored():
    table = measuring()
    answer_for(table, 1, round_trip=0.15)
    for _ in range(9):
        table.say("B", Beat())
    assert (beats(table), measured(table), table.host.next_deadline) == (
        0,
        0.15,
        pytest.approx(2.6),
    )


@pytest.mark.parametrize("late", [0.5, 60])
def test_a_heartbeat_is_timed_from_the_advance_that_returns_it(late):
    table = Table()
    table.host.receive("B", Hello(), 0)
    table.now = late
    assert beats(table.advance()) == 1
    assert measured(table.at(late + 0.125).say("B", Beat())) == 0.125


def test_a_restore_between_a_heartbeat_and_its_answer_loses_nothing():
    table = measuring().at(0.1).advance()
    table = Table(host=Host.restore(BOTH_CAN_PLAY, json.dumps(table.host.snapshot())), joined="")
    assert measured(table.at(0.25).say("B", Beat())) == 0.25
    assert beats(table.say("A", Hello()), "A") == 1


def test_no_heartbeat_is_sent_if_a_round_trip_is_supplied_first():
    table = Table()
    table.host.receive("B", Hello(), 0)
    table.host.add_round_trip("B", 0.2)
    assert (beats(table.advance()), table.host.next_deadline) == (0, None)


def test_the_callers_round_trips_are_used_instead():
    table = measuring()
    answer_for(table, 1, round_trip=0.15)
    table.host.add_round_trip("B", 0.5)
    assert (answer_for(table, 10, round_trip=0.15), measured(table)) == ([], 0.5)


def test_only_a_seated_connection_that_has_said_hello_is_measured():
    table = measuring().join("w").say("w", Hello()).at(10)
    assert (beats(table, "A"), beats(table, "w"), beats(table)) == (0, 0, 3)


def test_it_stops_when_the_match_ends():
    table = measuring().give("A resign").say("A", Hello())
    assert (table.host.next_deadline, beats(table, "A")) == (None, 0)


def test_it_can_be_turned_off():
    table = Table(measure_lag=False).say("B", Hello())
    assert (table.host.next_deadline, beats(table)) == (None, 0)


def is_held(table, text):
    return len(table.lines) == len(table.give(text).lines)


def test_a_seat_whose_round_trip_is_too_long_to_measure_is_not_held():
    table = measuring(Hello(silence=6)).lag(A=0.15)
    answer_for(table, 30, round_trip=2.1)
    assert not is_held(table, "B play 6d 0")


def test_a_bot_has_no_latency_and_so_is_held():
    table = Table(joined="A", bots={B: (GreedyBot(), Pace(1, 0))}).lag(A=0.125)
    assert (len(table.at(1.1).lines), len(table.at(1.125).lines)) == (0, 1)


@pytest.mark.parametrize("restarts", [False, True])
def test_a_seat_keeps_its_estimate_across_a_reconnect(restarts):
    table = measuring()
    answer_for(table, 1, round_trip=0.15)
    table.lag(A=0.05).leave("B")
    if restarts:
        host = Host.restore(table.host.game, table.host.snapshot(), down_until=0)
        table = Table(host=host, joined="A")
    assert measured(table.join("B")) == 0.15
    assert (is_held(table, "B play 6d 0"), is_held(table, "A move Kc 3")) == (False, True)


def test_a_heartbeat_that_spans_downtime_is_not_timed():
    table = Table(time_limit=60, max_hold=10).say("B", Hello())
    table.now = 30
    assert measured(table.say("B", Beat())) == 0
