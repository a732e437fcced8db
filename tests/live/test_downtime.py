"""A host that is called long after its timer, as when its process has been suspended."""

import pytest

from spitcore import Game, Phase
from spitcore.bots import GreedyBot, Pace
from spitcore.live import Hello, Host, Submit
from spitcore.records import Record
from tests.helpers import A, B, after, command
from tests.live.table import BOTH_CAN_PLAY, OPENING, Table

STEADY = {B: (GreedyBot(seed=1), Pace(1, 0))}


def stall(table, until):
    table.now = until
    return table.advance()


@pytest.mark.parametrize("until", [8.01, 124, 3600, 1e9])
@pytest.mark.parametrize("silence", [None, 6])
def test_a_stall_costs_nobody_anything(until, silence):
    table = Table(Record(BOTH_CAN_PLAY, times=()), time_limit=120, countdown=1)
    table.at(1).say("A", Hello(silence=silence)).say("B", Hello(silence=silence))
    update = stall(table, until).latest["A"]
    assert (table.host.silent, update.present, update.resume_in) == ((), (True, True), 1)
    assert table.at(until + 1).latest["A"].clocks == (119, 119)
    assert table.give("A play 6c 0").host.record.times == (1,)


def test_the_host_sets_a_timer_every_two_seconds_only_while_a_clock_runs():
    table = Table(time_limit=120).at(1).advance()
    assert (table.host.next_deadline, table.at(3).host.next_deadline) == (3, 5)
    assert table.leave("A").leave("B").host.next_deadline is None
    assert Table(time_limit=120, catch_up=True).host.next_deadline == 120


def test_a_call_that_is_up_to_five_seconds_late_catches_up():
    assert stall(Table(time_limit=120), 7).give("A play Kc 0").latest["A"].clocks == (113, 113)


def test_queued_output_is_not_a_timer():
    table = Table(time_limit=120, countdown=1)
    table.host.join("w", None, 0)
    assert not stall(table, 6).host.paused


def test_any_call_notices_the_downtime():
    table = Table(time_limit=10)
    table.now = 100
    assert (table.give("A play 6c 0").answers("A"), table.outcome) == (["ok"], None)


def test_a_restored_host_notices_downtime_without_being_told():
    old = Table(time_limit=120).at(20).leave("B").host
    table = stall(Table(host=Host.restore(old.game, old.snapshot()), joined=""), 3600)
    assert (table.outcome, table.latest["A"].clocks) == (None, (None, 120))


@pytest.mark.parametrize("countdown", [0, 1])
@pytest.mark.parametrize("hold", [0, 0.2])
def test_a_command_that_arrived_in_time_is_not_overtaken(countdown, hold):
    table = Table(time_limit=10, countdown=countdown).lag(A=0, B=hold).at(9.9)
    table.host.receive("A", Submit(command("A play 6c 0"), 1), 9.9)
    table.now = 100
    assert table.give("B play 6d 0", seen=1).answers("A") == ["ok"]
    assert table.at(102).host.game == after(BOTH_CAN_PLAY, "A play 6c 0")


def test_the_flip_waits_for_the_downtime_and_the_countdown():
    table = Table(OPENING, time_limit=10, countdown=2).give("A spit").give("B spit")
    assert stall(table.at(0.5).advance(), 100).latest["A"].flip_in == 3.5
    assert table.at(103.4).host.game.phase is Phase.SPIT
    assert table.at(103.5).host.game.phase is Phase.PLAY


def test_a_pause_outlasts_a_stall_and_its_countdown_starts_again():
    table = Table(time_limit=10, countdown=1).say("A", Hello(silence=6)).do("pause")
    host = stall(table, 100).host
    assert (host.paused, host.resume_at, host.silent) == (True, None, ())
    assert stall(table.do("resume"), 200).host.resume_at == 201


def test_a_host_with_no_forfeit_clocks_catches_up_unless_told_not_to():
    assert stall(Table(joined="A", bots=STEADY, time_limit=5), 100).lines
    table = stall(Table(joined="A", bots=STEADY, catch_up=False).at(0.25).advance(), 100)
    assert (table.lines, table.host.next_deadline) == ([], 100.75)


def test_a_timed_host_catches_up_if_told_to():
    table = Table(Game.new(), time_limit=120, catch_up=True).give("A spit")
    assert stall(table, 3600).outcome == "A wins the match (B forfeit)"


@pytest.mark.parametrize(
    ("stored", "given", "is_over"),
    [(True, None, True), (True, False, False), (None, True, True), (None, None, False)],
)
def test_a_snapshot_keeps_the_choice_unless_it_is_replaced(stored, given, is_over):
    old = Table(time_limit=120, catch_up=stored).host
    host = Host.restore(old.game, old.snapshot(), catch_up=given)
    assert bool(stall(Table(host=host, joined=""), 3600).outcome) is is_over


def test_the_records_times_never_go_backwards_when_a_hold_passes_the_limit():
    table = Table(Record(OPENING, times=()), time_limit=10).lag(A=0, B=0.2).at(9.9)
    assert table.give("A spit").at(11).host.record.times == (10.1, 10.1)
    assert table.host.game.outcome.winner is A
