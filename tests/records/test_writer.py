import contextlib
import os
import subprocess
import sys
from unittest import mock

import attrs
import pytest

from spitcore import Game, OutOfRangeError, records
from spitcore.records import Record, RecordError, Writer, _files
from tests.helpers import after, played_out, position

START = Record.new(names=("Zoë", "Bo"), seed=1)
CALLED = after(START.game, "A spit")
FLIPPED = after(CALLED, "B spit")
WHOLE = attrs.evolve(START, game=FLIPPED, times=(1, 2.5))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.jsonl"


@pytest.mark.parametrize(
    "appends",
    [
        [(CALLED, 1), (FLIPPED, 2.5)],
        [(CALLED, 1), (CALLED, 2), (WHOLE, None), (WHOLE, None)],
        [(WHOLE, 9)],
        [(line, None) for line in records.dumps(WHOLE).splitlines()[1:]],
        [("\ufeff" + "\r\n\r\n".join(records.dumps(WHOLE).splitlines()[1:]), None)],
        [(records.line(CALLED.events_since(1)), 1), (Record(FLIPPED), 2.5)],
    ],
    ids=["games", "again", "a record", "timed lines", "lines from Windows", "a plain line"],
)
def test_it_appends_what_the_file_lacks(path, appends):
    writer = Writer(path, START)
    for later, time in appends:
        writer.append(later, time=time)
    assert path.read_text() == records.dumps(WHOLE)
    assert (writer.record, writer.game) == (WHOLE, FLIPPED)


def test_a_match_that_is_there_is_never_replaced(path):
    path.touch()
    Writer(path, START).append(CALLED, time=1)
    writer = Writer(str(path), Game.new())
    assert writer.game == CALLED
    writer.append(FLIPPED, time=2.5)
    assert records.load_record(path) == WHOLE


def test_a_missing_file_needs_a_match(path):
    with pytest.raises(FileNotFoundError, match=r"match\.jsonl"):
        Writer(path)


def test_a_file_in_format_1_gets_lines_of_format_1(path):
    writer = Writer(path, START.game)
    writer.append(records.dumps(WHOLE).splitlines()[1])
    writer.append(FLIPPED, time=2.5)
    assert path.read_text() == records.dumps(FLIPPED)
    assert writer.record == Record(FLIPPED)


def test_a_file_without_its_seed_takes_a_match_through_its_deals(path):
    game = played_out(steps=150)
    writer = Writer(path, Record(Game.new(seed=1), has_seed=False))
    for step in game.steps():
        writer.append(step.game)
    assert game.table.round > 1
    assert path.read_text() == records.dumps(game, include_seed=False)


@pytest.mark.parametrize("zeros", [0, 5000])
def test_a_file_cut_at_any_byte_is_mended_and_goes_on(path, zeros):
    text = records.dumps(WHOLE).encode()
    ends = [index for index, byte in enumerate(text) if byte == ord("\n")]
    for size in range(ends[0], len(text) + 1):
        path.write_bytes(text[:size] + bytes(zeros))
        writer = Writer(path)
        assert len(writer.record.times) == sum(end <= size for end in ends[1:])
        writer.append(WHOLE)
        assert path.read_bytes() == text


KILLED = """
import os, resource, signal, sys
from spitcore import records

folder, text = sys.argv[1], sys.stdin.read()
header, *lines = text.splitlines(keepends=True)
start = records.loads_record(header)
records.dumps(records.loads_record(text))  # Builds the codecs once, instead of in every child.
for size in range(len(text) + 1):
    if not os.fork():  # The system kills it for writing past this byte.
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        writer = records.Writer(f"{folder}/{size}", start)
        for line in lines:
            writer.append(line)
        os._exit(0)
    print(os.WIFSIGNALED(os.wait()[1]), flush=True)
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="It needs fork and a limit on a file's size")
def test_a_writer_killed_at_every_byte_loses_only_the_line_that_it_was_writing(tmp_path):
    text = records.dumps(WHOLE)
    run = [sys.executable, "-c", KILLED, tmp_path]
    killed = subprocess.check_output(run, input=text, text=True).split()
    assert killed == ["True"] * len(text) + ["False"]
    for size in range(len(text) + 1):
        writer = Writer(tmp_path / str(size), START)
        assert len(writer.record.times) == max(text[: size + 1].count("\n") - 1, 0)
        writer.append(WHOLE)
        assert (tmp_path / str(size)).read_text() == text


def test_a_file_as_people_save_it_is_mended_at_the_right_byte(path):
    typed = records.dumps(attrs.evolve(WHOLE, game=CALLED, times=[1])).replace(r"\u00eb", "ë")
    path.write_bytes(f'\ufeff{typed}\n[{{"type":"é'.replace("\n", "\r\n").encode()[:-1])
    Writer(path).append(WHOLE)
    assert records.load_record(path) == WHOLE


@pytest.mark.parametrize("text", ["Dear Ann,\n", '{"type":"spitcore_ma', 2 * records.dumps(WHOLE)])
def test_a_file_with_any_other_fault_is_left_alone(path, text):
    path.write_text(text)
    with pytest.raises(RecordError, match="line"):
        Writer(path, START)
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("later", "time", "error", "words"),
    [
        (START.game, 3, RecordError, "is not a continuation of the match in the file"),
        (after(START.game, "B spit", "A spit"), 3, RecordError, "is not a continuation of"),
        (after(Game.new(seed=2), "A spit", "B spit"), 3, RecordError, "is not a continuation of"),
        (2 * records.line(FLIPPED.events_since(2)), 3, RecordError, "does not follow from"),
        (records.dumps(WHOLE), 3, RecordError, "a second record begins here"),
        (records.line(FLIPPED.events_since(2))[:-5], 3, RecordError, "not JSON at column"),
        ('[{"type":"called","seat":"A","seat":"B"}]', 3, RecordError, "the same key twice"),
        ("[" * 33 + "]" * 33, 3, RecordError, "brackets nest at most 32 deep"),
        (FLIPPED, 0.5, OutOfRangeError, "times must not decrease"),
        (FLIPPED.events_since(2), 3, TypeError, "later must be the Game after the command"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_what_would_spoil_the_file_is_not_written(path, later, time, error, words):
    writer = Writer(path, START)
    writer.append(CALLED, time=1)
    with pytest.raises(error, match=words):
        writer.append(later, time=time)
    writer.append(FLIPPED, time=2.5)
    assert records.load_record(path) == WHOLE


def test_a_second_writer_is_noticed(path):
    first, second = Writer(path, START), Writer(path)
    first.append(WHOLE)
    with pytest.raises(RecordError, match="something else has changed the file"):
        second.append(CALLED)
    assert records.load_record(path) == WHOLE


def test_it_keeps_to_its_file_when_the_working_folder_changes(path):
    with contextlib.chdir(path.parent):
        writer = Writer(path.name, START)
    writer.append(WHOLE)
    assert records.load_record(path) == WHOLE


def test_it_stops_at_the_largest_record(path, monkeypatch):
    writer = Writer(path, START)
    monkeypatch.setattr(_files, "MAX_RECORD_SIZE", len(records.dumps(WHOLE)) - 1)
    with pytest.raises(RecordError, match="a record holds at most"):
        writer.append(WHOLE)
    assert records.load_record(path) == START


@pytest.mark.parametrize(
    ("options", "expected"), [({}, [CALLED, FLIPPED]), ({"durable": False}, [])]
)
def test_it_syncs_each_line_unless_told_otherwise(path, monkeypatch, options, expected):
    writer, synced = Writer(path, START, **options), []
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append(records.load(path)))
    writer.append(CALLED)
    writer.append(FLIPPED)
    assert synced == expected


def test_a_write_that_fails_is_taken_back_and_can_be_tried_again(path, monkeypatch):
    def disk_full(_handle):
        raise OSError("disk full")

    writer = Writer(path, START)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", disk_full)
        with pytest.raises(OSError, match="disk full"):
            writer.append(WHOLE)
    assert writer.record == records.load_record(path) == START
    writer.append(WHOLE)
    assert records.load_record(path) == WHOLE


@pytest.mark.parametrize(
    "other",
    [attrs.evolve(START, game=Game.new(seed=2)), attrs.evolve(START, names=("Zoë", "Al"))],
    ids=["another deal", "another name"],
)
def test_a_file_replaced_by_another_of_the_same_size_is_noticed(path, other):
    writer = Writer(path, START)
    records.save(other, path)
    assert len(records.dumps(other)) == len(records.dumps(START))
    with pytest.raises(RecordError, match="something else has changed the file"):
        writer.append(CALLED)
    assert records.load_record(path) == other


def test_another_last_line_is_noticed_and_an_identical_copy_is_not(path):
    writer = Writer(path, CALLED)
    records.save(after(START.game, "B spit"), path)
    with pytest.raises(RecordError, match="something else has changed the file"):
        writer.append(FLIPPED)
    records.save(CALLED, path)
    writer.append(FLIPPED)
    assert records.load(path) == FLIPPED


RACE = position("A: 6c | 7c | Kc; B: Jd | Qd | 2d; centre: 5s | Ts")
RACED = after(RACE, "A play 6c 0", "B play Jd 1", "A play 7c 0", "B play Qd 1")
RACE_LINES = records.dumps(RACED).splitlines()[1:]


def writer_whose_first_line_failed(path, monkeypatch):
    writer = Writer(path, RACE)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", mock.Mock(side_effect=OSError("disk full")))
        with pytest.raises(OSError, match="disk full"):
            writer.append(RACE_LINES[0])
    return writer


def test_a_line_that_failed_can_be_passed_again(path, monkeypatch):
    writer = writer_whose_first_line_failed(path, monkeypatch)
    for line in RACE_LINES:
        writer.append(line)
    assert records.load(path) == RACED


def test_no_line_may_skip_one_that_failed_or_was_refused(path, monkeypatch):
    writer = writer_whose_first_line_failed(path, monkeypatch)
    writer.append(writer.record)  # This adds nothing, so the line is still missing.
    with pytest.raises(RecordError, match="an earlier line was not written"):
        writer.append(RACE_LINES[1])
    writer.append(RACE_LINES[0])
    with pytest.raises(RecordError, match="an earlier line was not written"):
        writer.append(RACE_LINES[2])
    writer.append(RACED.undo())
    writer.append(RACE_LINES[3])
    assert records.load(path) == RACED
