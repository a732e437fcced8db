"""Heartbeats among many connections."""

from unittest import mock

from spitcore.live import Beat, Hello, Host, _connections
from tests.helpers import A
from tests.live.table import BOTH_CAN_PLAY, Table


def links_read_in_two_idle_seconds(spectators):
    """Returns how often the host reads any attribute of any connection's state."""
    host = Host(BOTH_CAN_PLAY, bots={A: "easy"})
    for number in range(spectators):
        host.join(number, None, number / 1e4)
        host.receive(number, Hello(silence=1), number / 1e4)
    host.advance(0.1)
    reads = []

    def read(link, name):
        reads.append(name)
        return object.__getattribute__(link, name)

    with mock.patch.object(_connections.Link, "__getattribute__", read):
        beats = host.advance(2.1)
    assert (len(beats) >= 2 * spectators, len(host.silent)) == (True, spectators)
    return len(reads)


def test_the_work_of_heartbeats_grows_in_proportion_to_the_connections():
    assert links_read_in_two_idle_seconds(400) < 9 * links_read_in_two_idle_seconds(50)


def test_a_flood_of_messages_does_not_grow_the_heartbeat_queue():
    table = Table(measure_lag=False)
    for number in range(200):
        table.say("A", Hello(silence=3600 - number)).say("B", Hello(silence=3))
    assert len(table.host._match.connections._heartbeats) <= 5
    assert table.at(1).take("B")[-1] == Beat()


def test_string_and_integer_connections_can_have_a_heartbeat_at_the_same_time():
    host = Host(BOTH_CAN_PLAY)
    for name in (1, "1"):
        host.join(name, None, 0)
        host.receive(name, Hello(silence=3), 0)
    host.advance(0)
    assert {send.connection for send in host.advance(1)} == {1, "1"}
