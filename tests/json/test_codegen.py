"""The generated encoders agree with each other and with `json`."""

import json
import linecache
import traceback

import pytest
from hypothesis import given

from spitcore import Game, Seat, Slapped, records
from spitcore._json.messages import HOST_MESSAGE
from spitcore._json.record_lines import TIMED_LINE
from spitcore._json.values import EVENT, VIEW
from spitcore.live import Host, Rejection, Send, Submit, to_json
from spitcore.testing import games
from tests.helpers import A, B


def compact(data):
    return json.dumps(data, separators=(",", ":"))


@given(games(jokers=True))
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


def test_data_from_encode_is_the_callers_own():
    view = Game.new().view(A)
    first = records.encode(view)
    untouched = json.dumps(first)
    first["rules"]["piles"].clear()
    first["table"]["sides"][0]["piles"][0]["down"].append("x")
    first["legal_commands"][0].clear()
    assert json.dumps(records.encode(view)) == untouched
    assert "x" not in to_json(Submit(view.legal_commands()[0], 1))


def test_a_traceback_shows_the_generated_source():
    with pytest.raises(KeyError) as caught:
        records.encode(Slapped("nobody", 0))
    linecache.checkcache()
    assert "'type': 'slapped'" in traceback.extract_tb(caught.tb)[-1].line
