import contextlib
import io
import json
import pickle
import re
import sys
import types

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spitcore import records
from spitcore._match import replay
from spitcore.records import RecordError, _files
from spitcore.testing import check_table
from tests.helpers import after, position
from tests.records.mutation import mutated
from tests.records.stored import STORED, TIMED

START = position("A: (Th) 9h; B: Kd; centre: 5c | 8s")
GAME = after(START, "A play 9h 1", "A play Th 1", "B slap 0", "A spit", "B spit")
TEXT = records.dumps(GAME)
LINES = TEXT.splitlines(keepends=True)


def fault(text, **options):
    with pytest.raises(RecordError) as caught:
        records.loads(text, **options)
    return str(caught.value)


def with_line(number, text):
    return "".join([*LINES[: number - 1], text + "\n", *LINES[number:]])


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("\ufeff" + TEXT, id="byte-order mark"),
        pytest.param(TEXT.replace("\n", "\r\n"), id="CRLF"),
        pytest.param("\n" + TEXT.replace("\n", "\n \n"), id="blank lines"),
        pytest.param(TEXT.replace("\n", "\r"), id="CR"),
        pytest.param(TEXT.replace("]\n", "]", 1), id="a line appended after a lost newline"),
        pytest.param(TEXT.replace("\n", " "), id="every newline lost"),
        pytest.param(TEXT.rstrip(), id="no final newline"),
        pytest.param(TEXT.replace('"Th"', '"10H"').replace('"9h"', '"9♥"'), id="10H"),
        pytest.param(
            "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in LINES),
            id="reordered keys",
        ),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_game(text, tmp_path):
    path = tmp_path / "match.jsonl"
    path.write_bytes(text.encode())
    assert text != TEXT
    assert records.loads(text) == records.loads(text.encode()) == records.load(path) == GAME


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "the record is empty"),
        ("".join(LINES[1:]), "line 1: $: expected an object, got an array"),
        (TEXT.replace('"seed":"1"', '"seed":1'), "line 1: $.seed: expected a whole number in a"),
        (TEXT.replace('"seed":"1"', f'"seed":"{"9" * 309}"'), "line 1: a seed has at most"),
        (TEXT.replace('"revision":1', '"revision":0'), "line 1: $.revision: expected an integer"),
        (
            TEXT.replace('"format":1', '"format":3,"novelty":0'),
            "line 1: format version 3 is newer than 2: upgrade spitcore",
        ),
        (
            TEXT.replace('"revision":1', '"revision":2'),
            "line 1: rules revision 2 is newer than 1: upgrade spitcore",
        ),
        (json.dumps(json.loads(LINES[0]), indent=2), "line 1: not JSON at column 2"),
        (
            TEXT.encode("utf-16"),
            "line 1: not JSON at column 1 (Expecting value); a record is UTF-8",
        ),
        (TEXT.encode().replace(b'"played"', b'"\xff"'), "line 2: $[0].type: expected one of"),
        (with_line(2, LINES[1].replace('"centre":1', '"centre":0')), "line 2: event 1: the rules"),
        ("".join(LINES[:2] + LINES[1:]), "line 3: event 3: the rules refuse Played"),
        ("\n" + with_line(2, ""), "line 4: event 1: the rules refuse Played"),
        (with_line(2, '[{"type":"blocked"}]'), "line 2: event 1: no command begins with Blocked"),
        (with_line(2, "[]"), "line 2: $: expected 1 to 32 items, got 0"),
        (with_line(2, '[{"type":"blocked","type":"blocked"}]'), "line 2: an object has the same"),
        (with_line(2, "9" * 5000), "line 2: a number has too many digits"),
        (with_line(2, LINES[1][:30]), "line 2: not JSON at column"),
        (TEXT + TEXT, "line 7: a second record begins here"),
        (TEXT.rstrip() + TEXT, "line 6: a second record begins here"),
        (TEXT.replace("\n", "\r\n") + "\ufeff" + TEXT, "line 7: a second record begins here"),
        (TEXT.replace("\n", "\r") + "  ]", "line 7: not JSON at column 3"),
        (TEXT + "\0\0\n" + LINES[1], "line 7: not JSON at column 1"),
        ("\0" * 99, "line 1: the header is cut short"),
        (TEXT + "junk\n", "line 7: not JSON at column 1"),
        (LINES[0][:50], "line 1: the header is cut short"),
    ],
    ids=lambda value: value if len(value) < 80 else "",
)
@pytest.mark.parametrize("recover", [False, True])
def test_a_fault_names_its_line(text, message, recover):
    assert fault(text, recover=recover).startswith(message)


def test_a_last_line_cut_anywhere_is_named_and_can_be_recovered(tmp_path):
    whole = "".join(LINES[:-1])
    for tail in [*(LINES[-1][:cut] for cut in range(1, len(LINES[-1]) - 1)), "\0" * 99, "[{\n\n"]:
        assert fault(whole + tail).startswith("line 6: the last line is cut short")
        assert records.loads(whole + tail, recover=True) == GAME.undo()
    (tmp_path / "cut").write_text(TEXT[:-9])
    assert records.load(tmp_path / "cut", recover=True) == GAME.undo()


def test_a_whole_command_before_a_cut_one_on_the_same_line_is_recovered():
    assert records.loads(TEXT.rstrip() + '[{"type":"]}', recover=True) == GAME


@pytest.mark.parametrize("end", [TEXT, TEXT.rstrip(), TEXT + '[{"ty'], ids=["whole", "bare", "cut"])
def test_any_length_of_zeros_at_the_end_is_what_a_crash_leaves(end):
    assert "the last line is cut short" in fault(end + "\0" * 2**17)
    assert records.loads(end + "\0" * 2**17, recover=True) == GAME


@pytest.mark.parametrize("blank", ["\n", " \r\n", "\xa0\n"])
def test_blank_lines_take_no_step_of_python_each(blank):
    def steps(count):
        text, calls = LINES[0] + blank * count + LINES[1] + blank * count, []
        sys.setprofile(lambda *event: calls.append(event))
        try:
            assert records.loads(text).version == 3
        finally:
            sys.setprofile(None)
        return len(calls)

    steps(1)  # This fills the caches.
    assert steps(2**20) < 2 * steps(1)


@pytest.mark.parametrize("file", [io.StringIO("\ufeff" + TEXT), io.BytesIO(TEXT.encode())])
def test_an_open_file_is_read_and_left_open(file):
    assert (records.load(file), file.closed) == (GAME, False)
    with pytest.raises(RecordError, match="the record is empty"):
        records.load(file)


@pytest.mark.parametrize(
    ("data", "encoding"),
    [(TEXT.encode().replace(b"played", b"\xff"), "utf-8"), (TEXT.encode(), "utf-16")],
    ids=["a bad byte", "the wrong encoding"],
)
def test_a_text_file_that_cannot_be_decoded_is_a_record_error(data, encoding):
    with pytest.raises(RecordError, match="the file is damaged, or open in the wrong encoding"):
        records.load(io.TextIOWrapper(io.BytesIO(data), encoding))


def test_a_path_is_not_a_record():
    with pytest.raises(TypeError, match="a path or an open file"):
        records.load(TEXT.encode())
    with pytest.raises(TypeError, match="load takes a path"):
        records.loads(STORED["speed"])


def test_a_line_and_its_nesting_have_limits():
    assert records.loads(with_line(2, LINES[1].strip().ljust(65_535))) == GAME
    assert (
        fault(with_line(2, LINES[1].strip().ljust(65_537)))
        == "line 2: a line holds at most 65,536 characters"
    )
    assert fault(TEXT + "[" * 65_537, recover=True).startswith("line 7: a line holds at most")
    assert fault(with_line(2, "[" * 33 + "]" * 33)) == "line 2: brackets nest at most 32 deep"
    hidden = '["' + "]" * 20_000 + '\\"",' + "[" * 20_000
    assert fault(with_line(2, hidden)) == "line 2: brackets nest at most 32 deep"
    assert "expected an object" in fault(with_line(2, "[" * 32 + "]" * 32))


def test_a_file_past_the_limit_is_refused_before_any_line_is_parsed(tmp_path):
    path = tmp_path / "huge"
    with path.open("wb") as file:
        file.truncate(256 * 2**20 + 1)
    # Its first line is too long as well, which reading would have found first.
    with pytest.raises(RecordError, match=r"^a record holds at most 256 MiB$"):
        records.load(path)


def test_a_stream_of_unknown_size_is_stopped_at_the_limit(monkeypatch):
    monkeypatch.setattr(_files, "MAX_RECORD_SIZE", len(TEXT) - 1)
    assert fault(TEXT) == "a record holds at most 256 MiB"
    endless = types.SimpleNamespace(read=lambda size: b"\n" * size)
    with pytest.raises(RecordError, match=r"^a record holds at most 256 MiB$"):
        records.load(endless)


@contextlib.contextmanager
def after_a_rule_fix():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(replay, "RULES_REVISION", 2)
        yield


OLD_RULE = "".join(LINES[:2]).replace('"pile":0,"centre":1', '"pile":0,"centre":0')


def test_a_match_from_before_a_rule_fix_loads_goes_on_and_saves_again():
    assert "does not fit" in fault(OLD_RULE)
    with after_a_rule_fix():
        game = records.loads(OLD_RULE)
        assert str(game.table.centre[0][-1]) == "9h"
        game = pickle.loads(pickle.dumps(after(game, "A play Th 0", "A slap 0").undo()))
        assert '"revision":1' in records.dumps(game)
        assert records.loads(records.dumps(game)) == game


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            with_line(2, LINES[1].replace("9h", "2c")),
            "line 2: event 1: Played loses, duplicates or",
        ),
        (with_line(2, LINES[1].replace('"pile":0', '"pile":9')), "line 2: event 1: Played loses"),
        (
            TEXT.replace('"Kd"', "null", 1),
            "line 1: event 0: MatchStarted loses, duplicates or hides",
        ),
        (with_line(2, '[{"type":"blocked"}]'), "line 2: no command begins with Blocked"),
        (
            re.sub('"events":.*', '"events":[{"type":"blocked"}]}', TEXT),
            "line 1: a match must begin with MatchStarted",
        ),
    ],
    ids=lambda value: value if len(value) < 80 else "",
)
def test_an_older_revision_must_still_keep_its_cards(text, message):
    with after_a_rule_fix():
        assert fault(text).startswith(message)


SAMPLES = [TEXT, *(each["speed"].read_text(encoding="utf-8") for each in (STORED, TIMED))]


@st.composite
def spoiled_records(draw):
    text = draw(st.sampled_from(SAMPLES))
    if not draw(st.integers(0, 3)):
        data = text.encode()
        start = draw(st.integers(0, len(data)))
        return data[:start] + draw(st.binary(max_size=3)) + data[start + draw(st.integers(0, 9)) :]
    lines = text.splitlines()
    bulky = [number for number, line in enumerate(lines) if len(line) > 300]
    number = draw(st.sampled_from(bulky) | st.integers(0, len(lines) - 1))
    lines[number] = json.dumps(draw(mutated(json.loads(lines[number]))))
    return "\n".join(lines)


@pytest.mark.slow
@given(spoiled_records(), st.booleans(), st.booleans())
@settings(max_examples=max(500, settings().max_examples))
def test_whatever_the_record_only_a_record_error_comes_out(text, recover, older):
    with after_a_rule_fix() if older else contextlib.nullcontext():
        try:
            record = records.loads_record(text, recover=recover)
        except RecordError:
            return
        check_table(record.game.table)
        assert records.loads(records.dumps(record.game)) == record.game
        assert records.dumps(records.loads_record(records.dumps(record))) == records.dumps(record)
        assert str(records.audit(record))
