import json

import pytest

from spitcore import Seat, records
from spitcore.live import Host, Line, Submit
from spitcore.records import Record, Writer
from tests.helpers import after, command
from tests.live.table import BOTH_CAN_PLAY, OPENING, Table

TIMED = Record(BOTH_CAN_PLAY, ("Ann", "Bo"), {"event": "Final"})


def stored(record, table):
    return records.loads_record(records.dumps(record) + "".join(each.text for each in table.lines))


def test_a_host_times_each_line_from_when_both_seats_are_taken():
    table = Table(TIMED, joined="A").at(100).join("B")
    table.at(101.25).give("A play 6c 0").at(103.0004).give("B play 7d 0")
    assert table.host.record.times == (1.25, 3)
    assert table.host.record == stored(TIMED, table)
    assert table.host.record.names == ("Ann", "Bo")


def test_a_time_is_when_the_command_took_effect_however_late_the_host_wakes():
    table = Table(Record(after(OPENING, "A spit"), times=[7]), countdown=1)
    table.lag(A=0.25, B=0).at(2).give("B spit").host.advance(500)
    assert table.host.record.times == (7, 7 + 2 + 0.25 + 1)


def test_a_pause_and_the_countdown_out_of_it_are_left_out():
    table = Table(TIMED, countdown=1).at(2).do("pause").at(60).do("resume")
    table.at(64).give("A play 6c 0").do("pause").at(90).give("B resign")
    assert table.host.record.times == (5, 5)


def test_time_stops_only_while_every_person_is_away():
    table = Table(TIMED).at(1).leave("A").at(3).leave("B").join("watcher").at(50).join("A")
    assert table.at(51).give("A play 6c 0").host.record.times == (4,)
    table = Table(Record(OPENING, times=()), joined="A", bots={Seat.B: "easy"})
    table.leave("A").at(500).join("A").at(510)
    assert 0 < table.host.record.times[0] < 10


def test_a_record_in_format_1_gets_lines_of_format_1():
    for match in (BOTH_CAN_PLAY, records.loads_record(records.dumps(BOTH_CAN_PLAY))):
        table = Table(match).at(1).give("A play 6c 0")
        assert records.header(match) + table.lines[0].text == records.dumps(table.host.game)
        assert table.host.record == Record(table.host.game)


def test_from_its_record_alone_a_host_goes_on_from_the_last_time():
    record = Record(after(BOTH_CAN_PLAY, "A play 6c 0"), times=[1.0004])
    table = Table(record, joined="", taken=Seat).advance().at(900).join("A").give("A play 7c 0")
    assert table.at(902).give("A resign").host.record.times == (1.0004, 1.0004, 3)


def test_downtime_is_left_out():
    host = Table(TIMED).at(2).advance().host
    table = Table(host=Host.restore(host.record, json.dumps(host.snapshot()), down_until=9000))
    assert table.at(9001).give("A play 6c 0").host.record.times == (3,)


@pytest.mark.parametrize("before", [TIMED, Record(BOTH_CAN_PLAY)], ids=["timed", "untimed"])
@pytest.mark.parametrize("given", [TIMED, Record(BOTH_CAN_PLAY)], ids=["timed", "untimed"])
def test_a_restored_host_writes_in_the_format_of_the_record_that_it_is_given(before, given):
    host = Table(before).host
    host.receive("A", Submit(command("A play 6c 0"), 1), 2)
    host.receive("A", Submit(command("A play 7c 0"), 1), 3)  # The first line is now waiting.
    assert host.record == before
    table = Table(host=Host.restore(given, host.snapshot()), joined="").advance()
    assert table.host.record == stored(given, table)
    if given.times is not None:
        assert table.host.record.times == ((2, 3) if before is TIMED else (None, 0))


def test_a_writer_takes_a_hosts_lines(tmp_path):
    writer = Writer(tmp_path / "match.jsonl", Record.new(seed=1))
    host = Host(writer.record, bots={Seat.A: "easy", Seat.B: "hard"})
    for output in host.advance(0) + host.advance(3600):
        assert isinstance(output, Line)
        writer.append(output.text)
    assert host.game.outcome
    assert records.load_record(tmp_path / "match.jsonl") == host.record
