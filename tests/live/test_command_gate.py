"""A command with a key and a sequence number takes effect once."""

import json

import pytest

from spitcore.live import to_json
from tests.helpers import A, B, after
from tests.live.table import BOTH_CAN_PLAY, Table

FIRST = {"key": "k", "sequence": 1, "seen": 1}


def test_it_gets_the_same_answer_again_under_its_new_id():
    table = Table().give("A move Kc 3", **FIRST).give("A move Kc 4")
    table.inbox.clear()
    table.give("A move Kc 3", id=9, **FIRST)
    assert (table.latest["A"].reply.id, table.latest["A"].events) == (9, ())
    assert (table.answers("A"), table.inbox, len(table.lines)) == (["ok"], {}, 2)


def test_a_refusal_stands_although_the_card_now_fits():
    table = Table().give("A play 7c 0", **FIRST).give("B play 6d 0").give("A play 7c 0", **FIRST)
    assert table.answers("A") == ["does_not_fit"] * 2


def test_a_command_that_met_a_pause_does_not_take_effect_after_it():
    table = Table().do("pause").give("A play 6c 0", **FIRST).do("resume")
    assert table.give("A play 6c 0", **FIRST).answers("A") == ["paused"] * 2


def test_an_id_alone_may_be_used_again():
    table = Table().give("A move Kc 3", id=0).give("A move Kc 4", id=0)
    assert len(table.lines) == 2


def test_each_seat_and_each_key_counts_for_itself():
    table = Table().give("A move Kc 3", **FIRST).give("B move Kd 3", **FIRST)
    assert len(table.give("A move Kc 4", **FIRST | {"key": "other"}).lines) == 3


def test_a_held_command_is_answered_on_each_connection_that_sent_it():
    table = Table(joined=["A", "A2", "A3", "B"])
    table.lag(A=0, B=0.1)
    for name in ("A2", "A", "A2"):
        table.give("A move Kc 3", by=name, **FIRST)
    assert [table.at(1).answers(name) for name in ("A", "A2", "A3")] == [["ok"], ["ok"], []]
    assert len(table.lines) == 1


def test_a_command_that_a_later_one_has_overtaken_is_dropped():
    table = Table().give("A move Kc 4", **FIRST | {"sequence": 2}).give("A move Kc 3", **FIRST)
    assert table.answers("A") == ["ok", "dropped"]


def test_a_host_made_from_the_record_drops_what_may_have_taken_effect():
    table = Table(after(BOTH_CAN_PLAY, "A move Kc 3", "A move Kc 2"), taken=[A, B])
    table.give("A move Kc 3", **FIRST).give("A move Kc 3", **FIRST | {"sequence": 2, "seen": 3})
    assert table.answers("A") == ["dropped", "ok"]


def test_a_command_too_old_to_be_remembered_is_dropped():
    table = Table().give("A move Kc 3", **FIRST)
    for number in range(40):
        table.give(f"A move Kc {4 if number % 2 else 2}", key=str(number), sequence=1)
    assert table.give("A move Kc 3", **FIRST).answers("A")[-2:] == ["ok", "dropped"]


def test_no_number_of_refusals_keeps_a_seat_from_playing():
    table = Table()
    for number in range(100):
        table.give("A play Kc 0", key="k", sequence=number)
    assert table.give("A play 6c 0", key="k", sequence=100).answers("A")[-1] == "ok"


PLAY = {"type": "play", "seat": "A", "card": "6c", "centre": 0}
MESSAGE = {
    "type": "command",
    "id": 7,
    "key": "k",
    "sequence": 1,
    "seen_version": 1,
    "command": PLAY,
}


@pytest.mark.parametrize(
    ("change", "echo"),
    [
        ({"command": PLAY | {"card": None}}, (7, "k")),
        ({"command": None}, (7, "k")),
        ({"sequence": None}, (7, "k")),
        ({"seen_version": -1}, (7, "k")),
        ({"type": "comand"}, (7, "k")),
        ({"key": 5}, (7, None)),
        ({"id": True}, (None, "k")),
        ({"key": "k" * 65}, (7, None)),
        ({"id": 2**128}, (None, "k")),
        ({"sequence": -(2**128)}, (7, "k")),
    ],
)
def test_a_malformed_command_is_answered_with_its_id_and_key(change, echo):
    (error,) = Table().say("A", json.dumps(MESSAGE | change)).take("A")
    assert (error.code, (error.id, error.key)) == ("bad_request", echo)


@pytest.mark.parametrize("change", [{}, {"command": None}])
def test_a_command_from_a_connection_that_has_not_joined_is_answered_with_them_too(change):
    (error,) = Table().say("stranger", MESSAGE | change).take("stranger")
    assert (error.code, error.id, error.key) == ("no_match", 7, "k")


HUGE = ["🃏" * 700, "k" * 10**6, 10**5000, -(10**5000), [0] * 10**5, {"k" * 10**6: 0}]


@pytest.mark.parametrize("name", ["A", "stranger"])
@pytest.mark.parametrize("value", HUGE, ids=range(len(HUGE)))
def test_an_answer_is_short_whatever_was_sent(name, value):
    messages = [
        *(MESSAGE | {key: value} for key in (*MESSAGE, "match_key")),
        *(MESSAGE | {"command": PLAY | {key: value}} for key in PLAY),
        *({"type": "hello", key: value} for key in ("silence", "events_only", "stream_key")),
        MESSAGE | {"id": 2**128 - 1, "key": "🃏" * 64, "sequence": value},
    ]
    for message in messages:
        table = Table().say(name, message)
        assert len(to_json(table.take(name)[0])) < 3000
        assert len(json.dumps(table.host.snapshot())) < 3000
