"""Heartbeats among many connections."""

import tracemalloc

from spitcore.live import Beat, Hello, Host
from tests.helpers import A, calls_made
from tests.live.table import BOTH_CAN_PLAY


def work_in_two_idle_seconds(spectators):
    host = Host(BOTH_CAN_PLAY, bots={A: "easy"})
    for number in range(spectators):
        host.join(number, None, number / 1e4)
        host.receive(number, Hello(silence=1), number / 1e4)
    host.advance(0.1)
    work = calls_made(lambda: host.advance(2.1))
    assert len(host.silent) == spectators
    return work


def test_the_work_of_heartbeats_grows_in_proportion_to_the_connections():
    assert work_in_two_idle_seconds(400) < 9 * work_in_two_idle_seconds(50)


def test_a_flood_of_messages_does_not_fill_the_memory():
    host = Host(BOTH_CAN_PLAY)
    host.join("w", None, 0)
    tracemalloc.start()
    for number in range(2000):
        host.receive("w", Hello(silence=3600 - number), 0)
        host.receive("w", Hello(silence=3), 0)
        host.advance(0)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 50_000  # One queued heartbeat for each message would take several times this.
    assert [send.message for send in host.advance(1)] == [Beat()]
