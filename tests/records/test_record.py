import copy
import json
import pickle

import attrs
import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spitcore import Game, OutOfRangeError, Seat, Spit, records
from spitcore.live import Host, Line, Submit
from spitcore.records import Record, RecordError
from spitcore.testing import games
from tests.helpers import SPEED, after, played_out

GAME = after(Game.new(seed=1), "A spit", "B spit")
RECORD = Record(GAME, ("Ann", None), {"event": "Final"}, (0.5, 2))
TEXT = records.dumps(RECORD)


def test_format_2_has_names_and_tags_in_its_header_and_a_time_on_each_line():
    header, first, second = TEXT.splitlines()
    assert header.startswith(
        '{"type":"spitcore_match","format":2,"revision":1,"seed":"1",'
        '"names":["Ann",null],"tags":{"event":"Final"},"events":['
    )
    assert first == '{"time":0.5,"events":[{"type":"called","seat":"A","centre":null}]}'
    assert second + "\n" == records.line(GAME.events_since(2), time=2)
    assert records.header(RECORD) == header + "\n"
    assert records.loads(TEXT) == GAME


@pytest.mark.parametrize(("name", "index"), [("record_header", 0), ("timed_line", 1)])
def test_the_schema_has_format_2(name, index):
    schema = {"$defs": records.schema()["$defs"], "$ref": f"#/$defs/{name}"}
    jsonschema.validate(json.loads(TEXT.splitlines()[index]), schema)


def test_a_match_with_no_names_tags_or_times_is_format_1():
    text = records.dumps(Record(GAME))
    assert text == records.dumps(GAME)
    assert '"format":1' in text
    assert records.loads_record(text) == Record(GAME)
    assert records.loads_record(text).times is None


def test_a_new_record_keeps_times_and_so_does_one_with_a_name_or_a_tag():
    new = Record.new(SPEED, seed=3)
    assert new == Record(Game.new(SPEED, seed=3), times=[])
    assert records.loads_record(records.header(new)).times == ()
    assert Record(GAME, names=["", None]).times == Record(GAME, tags={"": ""}).times == (None, None)


@st.composite
def any_records(draw):
    game = draw(games(jokers=True))
    count = len(list(game.steps()))
    clock = sorted(draw(st.lists(st.floats(0, 1e9), min_size=count, max_size=count)))
    unknown = draw(st.sets(st.integers(0, count)))
    return Record(
        game,
        draw(st.tuples(*[st.none() | st.text(max_size=100)] * 2)),
        draw(st.dictionaries(st.text(max_size=20), st.text(max_size=100), max_size=5)),
        [None if index in unknown else time for index, time in enumerate(clock)],
    )


@given(any_records())
@settings(max_examples=40)
def test_any_record_goes_there_and_back(record):
    text = records.dumps(record)
    assert text.isascii()
    assert records.loads_record(text) == pickle.loads(pickle.dumps(record)) == record
    assert hash(copy.deepcopy(record)) == hash(record)


def test_a_record_without_its_seed_is_saved_again_without_one():
    text = records.dumps(RECORD, include_seed=False)
    assert records.dumps(records.loads_record(text)) == text
    assert "seed" not in text


def test_the_largest_header_loads():
    tags = {chr(0x1F600 + number): "🂡" * 39 for number in range(100)}
    record = Record(played_out(steps=1), ("🂡" * 100,) * 2, tags)
    assert records.loads_record(records.dumps(record)) == record


def test_a_name_may_be_typed_into_the_file_but_only_in_utf_8():
    text = TEXT.replace("Ann", "Zoë\u2028\x85")
    assert records.loads_record(text.encode()).names == ("Zoë\u2028\x85", None)
    with pytest.raises(RecordError, match=r"line 1: a name has .* a byte that is not UTF-8"):
        records.loads(TEXT.replace("Ann", "Zoë").encode("cp1252"))


def test_tags_are_the_records_own():
    tags = {"event": "Final"}
    record = Record(GAME, tags=tags)
    tags["event"] = "Heat"
    assert record.tags == {"event": "Final"}
    with pytest.raises(TypeError):
        record.tags["event"] = "Heat"


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"game": GAME.view(None)}, TypeError, "game must be a Game"),
        ({"names": "AB"}, TypeError, "names must be a pair"),
        ({"names": ("Ann", 1)}, TypeError, "a name must be a str"),
        ({"names": (None, "x" * 101)}, OutOfRangeError, "a name holds at most 100 characters"),
        ({"names": ("\ud83d", None)}, OutOfRangeError, "a name has a lone surrogate"),
        ({"tags": ["final"]}, TypeError, "tags must be a dict"),
        ({"tags": {"round": 1}}, TypeError, "a tag must be a str"),
        ({"tags": {"a": "x" * 4000}}, OutOfRangeError, "at most 4,000 characters in all"),
        ({"tags": dict.fromkeys(map(str, range(101)), "")}, OutOfRangeError, "at most 100 tags"),
        ({"times": 1.5}, TypeError, "times must be a list"),
        ({"times": [1]}, OutOfRangeError, "for each command: 2, not 1"),
        ({"times": [2, 1]}, OutOfRangeError, "times must not decrease, but 1.0 follows 2.0"),
        ({"times": [-1, 1]}, OutOfRangeError, "a time must be at least 0"),
        ({"times": [0, float("nan")]}, OutOfRangeError, "a time must be a finite number"),
        ({"has_seed": None}, TypeError, "has_seed must be True or False"),
    ],
)
def test_a_record_refuses_what_could_not_be_loaded(change, error, words):
    with pytest.raises(error, match=words):
        attrs.evolve(RECORD, **change)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace('"format":2', '"format":1'), 'line 1: names and tags need "format":2'),
        (TEXT.replace('"Ann"', f'"{"x" * 101}"'), "line 1: a name holds at most 100"),
        (TEXT.replace('"Final"', "7"), 'line 1: $.tags["event"]: expected a string, got 7'),
        (TEXT.replace(":0.5", ":2.5"), "line 3: times must not decrease, but 2.0 follows 2.5"),
        (TEXT.replace(":0.5", ":NaN"), "line 2: $.time: expected a number from 0"),
        (TEXT.replace(":0.5", ':"0.5"'), 'line 2: $.time: expected a number, got "0.5"'),
    ],
    ids=lambda value: value if len(value) < 80 else "",
)
def test_a_fault_in_format_2_names_its_line(text, message):
    with pytest.raises(RecordError) as caught:
        records.loads(text)
    assert str(caught.value).startswith(message)


def test_the_header_of_a_hosts_game_loads_with_its_timed_lines():
    host = Host(Record.new(seed=1))
    text = records.header(host.game)
    host.join("ann", Seat.A, now=10)
    host.join("bo", Seat.B, now=10)
    host.receive("ann", Submit(Spit(Seat.A), seen_version=1), now=11.5)
    text += "".join(each.text for each in host.advance(now=12) if isinstance(each, Line))
    record = records.loads_record(text)
    assert (record, record.times) == (host.record, (1.5,))
    assert Host.restore(record, host.snapshot()).record == record


@pytest.mark.parametrize("start", [GAME, Record(GAME), RECORD], ids=["game", "untimed", "timed"])
@pytest.mark.parametrize("times", [(0, 2), (0, None), (None, 0)], ids=str)
def test_any_header_keeps_the_times_of_its_lines_however_they_are_read(start, times, tmp_path):
    steps = zip(GAME.steps(), times, strict=True)
    rows = [records.header(start), *(records.line(step.events, time=time) for step, time in steps)]
    whole = records.loads_record("".join(rows))
    assert (whole.game, whole.times) == (GAME, times)
    assert records.loads_record(records.dumps(whole)) == whole
    for count in (1, 2, 3):
        earlier = records.loads_record("".join(rows[:count]))
        assert records.loads_record("".join(rows[count:]), after=earlier) == whole
    (path := tmp_path / "match.jsonl").write_text("".join(rows))
    records.Writer(path).append(after(GAME, "A resign"), time=3)
    assert records.load_record(path).times == (*times, 3)


def test_times_after_the_header_of_a_game_must_not_decrease():
    lines = TEXT.replace(":0.5", ":2.5").splitlines(keepends=True)[1:]
    with pytest.raises(RecordError, match="line 3: times must not decrease"):
        records.loads(records.header(GAME) + "".join(lines))
