"""A worker that is a few lines behind serves a message without reading the whole match."""

import random
from unittest import mock

import pytest

from spitcore import Game, Rules, records
from spitcore._match import history
from spitcore.live import Host, Submit
from spitcore.realtime import Referee
from spitcore.records import Record, RecordError
from tests.helpers import CLASSIC, SPEED, A, played_out

GAME = played_out(steps=40)
WHOLE = Record(GAME, ("Ann", None), {"k": "v"}, times=[n / 2 for n in range(40)], has_seed=True)
LINES = records.dumps(WHOLE).splitlines(keepends=True)


def first(count):
    return records.loads_record("".join(LINES[: 1 + count]))


@pytest.mark.parametrize("count", [0, 17, 40])
def test_the_later_lines_complete_a_record(count):
    rest = "".join(LINES[1 + count :])
    assert records.loads_record(rest, after=first(count)) == WHOLE
    assert records.loads_record(rest.replace("\n", "\r\n").encode(), after=first(count)) == WHOLE


def test_a_record_keeps_its_format_and_its_lack_of_a_seed():
    head, *lines = records.dumps(GAME, include_seed=False).splitlines(keepends=True)
    record = records.loads_record("".join(lines), after=records.loads_record(head))
    assert (record.times, record.has_seed, record.game.table) == (None, False, GAME.table)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (LINES[2] + LINES[2], "line 2: event 6: the rules refuse"),
        ("\n" + LINES[2] + LINES[3].replace(":1.0,", ":0.25,"), "line 3: times must not decrease"),
        (LINES[0], "line 1: .*second record"),
        (LINES[2][:-9], "line 1: the last line is cut short"),
    ],
)
def test_the_later_lines_are_verified_and_numbered_from_one(text, words):
    with pytest.raises(RecordError, match=words):
        records.loads_record(text, after=first(1))


def test_a_time_may_not_precede_the_records_own():
    with pytest.raises(RecordError, match=r"line 1: times must not decrease"):
        records.loads_record(LINES[3].replace(":1.0,", ":0.25,"), after=first(2))


def test_a_torn_line_can_be_left_out_and_a_game_is_not_a_record():
    assert records.loads_record(LINES[2][:-9], after=first(1), recover=True) == first(1)
    with pytest.raises(TypeError, match="after must be a Record"):
        records.loads_record("", after=GAME)


def test_serving_a_late_command_never_walks_the_whole_history():
    game = played_out(Rules.speed(target_score=10**6), steps=2000)
    before = game.undo().undo()
    cached = Record(before, times=[0] * 1998)
    host = Host(Record(game, times=[0] * 2000), taken=[A.other])
    host.join("A", A, 0)
    host.advance(0)
    text, snapshot = records.line(game.events_since(before.version), time=1), host.snapshot()
    late = Submit(
        next(step.command for step in game.steps() if step.command.seat is A), before.version
    )
    wrong = Submit(
        records.decode_command({"type": "slap", "seat": "A", "centre": 0}), before.version
    )
    with mock.patch.object(history, "oldest_first", side_effect=AssertionError):
        host = Host.restore(records.loads_record(text, after=cached), snapshot)
        for message in (late, wrong):
            host.receive("A", message, 1)
        assert host.advance(1)[-1].message.reply.refusal.code == "wrong_phase"
        assert host.record.game == host.game


@pytest.mark.parametrize("rules", [CLASSIC, SPEED, Rules.japanese_speed(rounds_to_win=9)], ids=str)
def test_a_new_referee_judges_a_late_command_as_one_that_saw_the_whole_match(rules):
    chance, old, seen, codes = random.Random(1), Referee(Game.new(rules, seed=1)), [], set()
    for now in range(600):
        if old.game.outcome:
            break
        seen.append(old.game)
        then = chance.choice(seen[-chance.choice([3, 80, 300]) :])
        late = chance.choice(then.legal_commands())
        if old.game.check(late):
            verdicts = []
            for referee in (Referee(old.game), old):
                for lost in referee._race.judge._lost:
                    lost.clear()
                referee.submit(late, now, seen_version=then.version)
                verdicts += referee.advance(now)
            assert verdicts[0] == verdicts[1]
            codes.add(verdicts[0].refusal.code)
        old.submit(chance.choice(old.game.legal_commands()), now)
        old.advance(now)
    assert "too_late" in codes
