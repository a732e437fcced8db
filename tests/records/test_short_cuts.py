"""What makes the codec quick changes none of its answers."""

import json
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spitcore import Game, Seat, Slap, records
from spitcore.live import Host, Rejection, Send, Submit, to_json
from spitcore.records import RecordError, _lines, _objects
from spitcore.records._description import COMMAND, EVENT, TIMED_LINE, VIEW
from spitcore.records._messages import HOST_MESSAGE
from spitcore.testing import games
from tests.helpers import A, B


def compact(data):
    return json.dumps(data, separators=(",", ":"))


@given(games())
def test_the_text_is_that_of_the_data(game):
    for seat in (*Seat, None):
        view = game.view(seat)
        assert VIEW.write(view) == compact(records.encode(view))
        for event in game.events[:1] + game.events[-20:]:
            assert EVENT.write(event.seen_by(seat)) == compact(records.encode(event.seen_by(seat)))
    host = Host(game, bots={A: "hard", B: "hard"}, countdown=1, time_limit=9)
    host.join("w", None, 0)
    for output in host.advance(5):
        if isinstance(output, Send):
            assert to_json(output.message) == compact(HOST_MESSAGE.encode(output.message))


def test_any_text_and_any_number_are_written_as_json_would():
    message = Rejection('"%s{}\\', "é\n\ud800", id=10**30)
    assert to_json(message) == compact(HOST_MESSAGE.encode(message))
    for time in (3, 1e-7, 1e22, float("inf")):
        parts = {"time": time, "events": Game.new().apply(records.decode_command(CALL)).events[1:]}
        assert TIMED_LINE.write(parts) == compact(TIMED_LINE.encode(parts))


CALL = {"type": "spit", "seat": "A"}
SLAP = {"type": "slap", "seat": "A", "centre": 1}


@pytest.mark.parametrize("centre", [True, 1.0, [1]], ids=repr)
def test_a_remembered_command_does_not_let_its_look_alike_through(centre):
    assert records.decode_command(SLAP) is records.decode_command(SLAP)
    with pytest.raises(RecordError, match="centre: expected an integer"):
        records.decode_command(SLAP | {"centre": centre})


def test_no_sender_can_fill_the_memory_with_commands(monkeypatch):
    monkeypatch.setattr(COMMAND, "_known", {})
    monkeypatch.setattr(_objects, "MOST_REMEMBERED", 3)
    records.decode_command({"type": "play", "seat": "A", "card": "10H", "centre": 0})
    assert COMMAND._known == {}
    for centre in range(5):
        assert records.decode_command(SLAP | {"centre": centre}) == Slap(A, centre)
    assert len(COMMAND._known) == 3


def test_data_from_encode_is_the_callers_own():
    view = Game.new().view(A)
    first = records.encode(view)
    untouched = json.dumps(first)
    first["rules"]["piles"].clear()
    first["table"]["sides"][0]["piles"][0]["down"].append("x")
    first["legal_commands"][0].clear()
    assert json.dumps(records.encode(view)) == untouched
    assert "x" not in to_json(Submit(view.legal_commands()[0], 1))


def a_record():
    host = Host(records.Record.new(seed=1), bots={A: "hard", B: "hard"})
    host.advance(0), host.advance(4)
    return records.dumps(host.record)


def result_of(text):
    try:
        return records.loads_record(text)
    except RecordError as error:
        return str(error)


RECORD = a_record()


@given(
    st.integers(RECORD.index("\n"), len(RECORD)),
    st.integers(0, 2),
    st.sampled_from(["", "0", "1", ".", '"', "{", "}", "]", ",", " ", "\n", "},{", "true", "٣"]),
)
def test_a_usual_line_is_read_as_any_other_would_be(place, cut, put):
    text = RECORD[:place] + put + RECORD[place + cut :]
    with mock.patch.object(_lines, "recognise", return_value=None):
        ordinary = result_of(text)
    assert result_of(text) == ordinary


@pytest.mark.parametrize("change", ['"seat":"A","seat":"A"', '"seat":"C"', '"seat":A'])
def test_a_line_that_only_looks_usual_is_refused_with_its_number(change):
    assert result_of(RECORD.replace('"seat":"A"', change, 1)).startswith("line ")
