import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spitcore import Game, Phase, records
from spitcore.bots import GreedyBot, Pace
from spitcore.live import Hello, Host, Line, LiveError, Submit, to_json
from spitcore.records import RecordError
from tests.helpers import A, B, after, command, position
from tests.live.table import BOTH_CAN_PLAY, OPENING, Table
from tests.records.mutation import mutated

STORED = Path(__file__).parent / "format_1"


def restored(table, **options):
    game = records.loads(records.dumps(table.host.game))
    return Table(host=Host.restore(game, json.dumps(table.host.snapshot()), **options), joined="")


def counting_down():
    return (
        Table(OPENING, countdown=2, time_limit=10).give("A spit").give("B spit").at(0.5).advance()
    )


def test_a_match_saved_during_the_countdown_goes_on_where_it_was():
    table = restored(counting_down())
    assert (table.host.next_deadline, table.host.connections) == (2, ("A", "B"))
    assert (table.at(2).host.game.phase, table.answers("B")) == (Phase.PLAY, ["ok"])


@pytest.mark.parametrize("now", [-500, 9000])
def test_downtime_ends_the_connections_and_counts_against_nobody(now):
    table = restored(counting_down(), down_until=now)
    assert table.host.connections == ()
    assert (table.join("A").latest["A"].flip_in, table.latest["A"].clocks) == (1.5, (None, 10))


def test_downtime_does_not_give_back_time_spent_away():
    table = restored(Table(time_limit=10).leave("B").at(4).advance(), down_until=1000)
    assert table.at(2000).join("A").latest["A"].clocks == (None, 6)


def test_a_pause_outlasts_downtime_and_so_does_the_countdown_out_of_it():
    table = restored(counting_down().do("pause"), down_until=100).at(200).join("A")
    assert table.latest["A"].paused
    table = restored(table.do("resume").at(200.5).advance(), down_until=7).join("A")
    assert table.latest["A"].resume_in == 1.5
    assert table.at(8.5).latest["A"].flip_in == 1.5


def test_outputs_that_have_not_been_taken_are_in_the_snapshot():
    table = Table()
    table.host.receive("A", Submit(command("A play 6c 0"), 1), 0)
    table.host.receive("A", Submit(command("A play Kc 0"), 1), 1)
    twin = restored(table).host
    assert (twin.game, twin.next_deadline) == (BOTH_CAN_PLAY, 1)
    assert twin.advance(1) == table.host.advance(1)
    assert twin.game == after(BOTH_CAN_PLAY, "A play 6c 0")


def test_the_rest_of_a_run_is_still_late_for_the_next_worker():
    table = Table(position("A: 5h | 6h | Qc; B: 3d | Qd; centre: 4c | Kd"))
    table.give("B play 3d 0").give("A play 5h 0", seen=1)
    assert restored(table).give("A play 6h 0", seen=1).answers("A") == ["too_late"]


def test_a_bot_keeps_its_plan_from_worker_to_worker():
    table = Table(joined="A", bots={B: "easy"})
    due = table.host.next_deadline
    for share in (0.3, 0.6, 0.9):
        table = restored(table.at(due * share).advance())
    assert len(table.at(due).lines) == 1


def test_a_bots_reaction_time_does_not_run_in_downtime():
    table = Table(joined="A", bots={B: "easy"})
    due = table.host.next_deadline
    table = restored(table.at(0.25).advance(), down_until=100).at(200).join("A")
    assert table.host.next_deadline == pytest.approx(200 + due - 0.25)


def test_a_bot_of_ones_own_must_be_given_again_and_only_for_its_seat():
    own = GreedyBot(), Pace(1, 0)
    table = Table(joined="A", bots={B: own})
    for bots in ({}, {A: own, B: own}):
        with pytest.raises(LiveError, match=r"has bots in \[Seat.B\]"):
            restored(table, bots=bots)
    assert restored(table, bots={B: "hard"}).host.snapshot()["bots"][0]["level"] == "hard"


@pytest.mark.parametrize("down_until", [None, 5])
def test_a_host_that_has_never_been_told_the_time_can_be_restored(down_until):
    table = restored(Table(Game.new(), joined="", time_limit=3), down_until=down_until)
    assert table.at(6).join("A").join("B").latest["A"].clocks == (3, 3)


(HELD,), (LINK, _) = (counting_down().host.snapshot()[key] for key in ("held", "links"))
BOT = {"seat": "B", "level": "easy", "plan": None}
PLAN = {"command": {"type": "spit", "seat": "B"}, "timer": {"left": 1, "ends": None}}
LINE = {"type": "line", "text": '[{"type":"slapped","seat":"A","centre":0}]', "version": 4}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 9}, "belongs to version 9, but the game is at 3"),
        ({"format": 2, "new": 1}, "snapshot format 2 is newer than 1"),
        ({"now": "noon"}, r"\$.now: expected a number"),
        ({"links": [{}]}, r"\$.links\[0\]: missing key"),
        (
            {"outputs": [{"type": "send", "connection": 1.5, "message": {}}]},
            "a string or an integer",
        ),
        ({"resume_at": 5}, r"\$.resume_at: only a paused match"),
        ({"now": None}, r"\$.now: a host with connections"),
        ({"bots": 2 * [BOT]}, "two bots have the same seat"),
        ({"bots": [BOT | {"plan": PLAN, "retry_at": 1}]}, "both a plan and a retry"),
        ({"links": 2 * [LINK]}, "a connection is listed twice"),
        ({"links": [LINK | {"seats": ["A", "A"]}]}, "a seat is listed twice"),
        ({"links": [LINK | {"silence": 1e-9}]}, "silence: expected a number from 1 to 3600"),
        ({"links": [LINK | {"silence": 3, "beat_at": -1e15}]}, "the heartbeat is long overdue"),
        ({"held": [HELD | {"tag": []}]}, "a person's command has a sender"),
        ({"held": [HELD | {"seen_version": 4}]}, r"held\[0\]: the match has not reached"),
        ({"answers": 2 * [{"horizon": 4, "latest": []}]}, "answers: the match has not reached"),
        ({"outputs": [LINE]}, r"\$.outputs\[0\].text: event 3: the rules refuse"),
        ({"outputs": [LINE | {"text": "["}]}, r"\$.outputs\[0\].text: not JSON"),
    ],
)
def test_a_snapshot_that_does_not_belong_is_refused(change, words):
    host = counting_down().host
    with pytest.raises(RecordError, match=words):
        Host.restore(host.game, host.snapshot() | change)


def busy(**options):
    """A host with something in most parts of its snapshot."""
    table = Table(records.Record(BOTH_CAN_PLAY, times=()), joined="A", countdown=1, **options)
    host = table.say("A", Hello(silence=3)).join("w" if options.get("bots") else "B").host
    table.lag(A=0, B=0.2)
    for number, text in enumerate(["A play 6c 0", "A play Kc 0", "A play 7c 0"]):
        host.receive("A", Submit(command(text), 1, number, "key", number), number / 4)
    return host


BUSY = [
    busy(time_limit=9, measure_lag=True),
    busy(bots={B: "hard"}),
    counting_down().do("pause").do("resume").host,
]


@pytest.mark.slow
@settings(max_examples=max(600, settings().max_examples))
@given(st.data(), st.sampled_from(BUSY), st.sampled_from([None, 50]))
def test_a_damaged_snapshot_is_refused_or_gives_a_host_that_works(data, original, down_until):
    snapshot = data.draw(mutated(original.snapshot()))
    try:
        host = Host.restore(original.record, snapshot, down_until=down_until)
    except (RecordError, LiveError):
        return
    now = host.now or 0
    host.join("A", A, now)
    host.receive("A", Submit(command("A play 7c 0"), 1, 9, "key", 9), now)
    host.resume(now)
    for output in host.advance(now + 30):
        assert isinstance(output, Line) or to_json(output.message)
    assert records.loads_record(records.dumps(host.record)) == host.record
    assert Host.restore(host.record, json.dumps(host.snapshot())).game == host.game


def test_a_snapshot_does_not_grow_with_the_match():
    table = Table().say("A", Hello(silence=5))
    for number in range(150):
        table.give(f"A move Kc {3 + number % 2}", key="0123456789abcdef", sequence=number)
    assert len(json.dumps(table.host.snapshot())) < 4000


@pytest.mark.parametrize(
    ("name", "answers"),
    [("two_people", ["does_not_fit", "ok"]), ("against_a_bot", []), ("later_keys", ["ok"])],
)
def test_a_stored_snapshot_of_format_1_opens_whole(name, answers):
    record = records.load_record(STORED / f"{name}.jsonl")
    text = (STORED / f"{name}.json").read_text(encoding="utf-8")
    table = Table(host=Host.restore(record, text), joined="")
    # `clocks` has the same time as `forfeit_in`, and every connection now receives the facts.
    stored = json.loads(re.sub(r', "(forfeit_in|wants_facts)": [\w.]+', "", text))
    assert {key: table.host.snapshot()[key] for key in stored} == stored
    assert (table.at(5).answers("A"), len(table.lines)) == (answers, 1)
