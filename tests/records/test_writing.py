import codecs
import errno
import gzip
import io
import json
import os
import random
import stat
import sys
import tempfile
from unittest import mock

import pytest
from hypothesis import given, settings

from spitcore import Game, records
from spitcore.records import RecordError, _files
from spitcore.testing import games
from tests.helpers import CLASSIC, SPEED, after, played_out

GAME = played_out(steps=40)


@given(games(jokers=True))
@settings(max_examples=50)
def test_any_game_goes_there_and_back(game):
    text = records.dumps(game)
    assert records.loads(text) == records.loads(text.encode()) == game


@pytest.mark.parametrize("rules", [CLASSIC, SPEED], ids=repr)
def test_a_loaded_match_goes_on_exactly_as_the_original(rules):
    game, chance = played_out(rules, steps=250), random.Random(0)
    twin, saved_in = records.loads(records.dumps(game)), game.table.round
    while not game.outcome:
        command = chance.choice(game.legal_commands())
        game, twin = game.apply(command), twin.apply(command)
    assert twin == game
    assert game.table.round > saved_in > 1


def test_without_its_seed_a_match_replays_and_goes_on_with_a_fresh_one():
    text = records.dumps(GAME, include_seed=False)
    first, second = records.loads(text), records.loads(text)
    assert "seed" not in text
    assert first.events == GAME.events
    assert len({first.seed, second.seed, GAME.seed}) == 3
    assert records.loads(records.dumps(first)) == first


def test_the_seed_is_a_string():
    assert json.loads(records.header(Game.new(seed=2**100)))["seed"] == str(2**100)


def test_a_record_can_be_appended_command_by_command_or_several_at_once():
    lines = [records.line(step.events) for step in GAME.steps()]
    assert [line.count("\n") for line in lines] == [1] * 40
    assert records.header(GAME) + "".join(lines) == records.dumps(GAME)
    assert records.line(GAME.events_since(1)) == "".join(lines)
    assert records.line(()) == ""


def test_a_line_that_could_not_be_loaded_is_not_written():
    with pytest.raises(RecordError, match="no command begins with MatchStarted"):
        records.line(GAME.events)
    with pytest.raises(TypeError, match="must be an event"):
        records.line(GAME.legal_commands())
    with pytest.raises(TypeError, match="must be a Game"):
        records.dumps(GAME.view(None))


def test_a_record_too_large_to_load_is_not_written(monkeypatch):
    monkeypatch.setattr(_files, "MAX_RECORD_SIZE", 2000)
    with pytest.raises(RecordError, match="a record holds at most"):
        records.dumps(GAME)


def test_save_replaces_a_file_and_leaves_nothing_else(tmp_path):
    path = tmp_path / "match.jsonl"
    records.save(Game.new(), path, include_seed=False)
    assert "seed" not in path.read_text()
    records.save(GAME, str(path))
    assert (records.load(path), list(tmp_path.iterdir())) == (GAME, [path])


def test_a_failed_save_leaves_the_old_match_whole(tmp_path, monkeypatch):
    def disk_full(_handle):
        raise OSError("disk full")

    path = tmp_path / "match.jsonl"
    records.save(GAME, path)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="disk full"):
        records.save(after(GAME, "A resign"), path)
    assert (records.load(path), list(tmp_path.iterdir())) == (GAME, [path])


@pytest.mark.parametrize("mode", ["w+", "wb+"])
def test_an_open_file_is_written_and_left_open(mode):
    with tempfile.NamedTemporaryFile(mode) as file:
        records.save(GAME, file)
        file.seek(0)
        assert records.load(file) == GAME
    records.save(GAME, text := io.StringIO())
    assert text.getvalue() == records.dumps(GAME)
    with pytest.raises(TypeError, match="path must be a path or an open file, not None"):
        records.save(GAME, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stream_from_codecs_is_written_in_its_own_encoding(encoding):
    records.save(GAME, codecs.getwriter(encoding)(file := io.BytesIO()))
    assert file.getvalue() == records.dumps(GAME).encode(encoding)
    file.seek(0)
    assert records.load(codecs.getreader(encoding)(file)) == GAME


@pytest.mark.parametrize("mode", ["wt", "wb"])
def test_a_compressed_file_is_written(tmp_path, mode):
    with gzip.open(tmp_path / "match.gz", mode) as file:
        records.save(GAME, file)
    with gzip.open(tmp_path / "match.gz") as file:
        assert records.load(file) == GAME


WRITERS = [lambda path: records.save(GAME, path), lambda path: records.Writer(path, GAME)]


@pytest.mark.parametrize("write", WRITERS)
def test_a_missing_folder_is_reported_by_the_callers_own_path(tmp_path, write):
    with pytest.raises(FileNotFoundError) as caught:
        write(tmp_path / "nowhere" / "match.jsonl")
    assert caught.value.filename == str(tmp_path / "nowhere" / "match.jsonl")


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("make", [os.mkdir, getattr(os, "mkfifo", os.mkdir)])
def test_what_is_not_a_regular_file_is_not_replaced(tmp_path, write, make):
    make(path := tmp_path / "special")
    with pytest.raises(OSError, match=r"Not a regular file: .*special"):
        write(path)
    assert (path.is_file(), list(tmp_path.iterdir())) == (False, [path])


@pytest.mark.parametrize("write", WRITERS)
def test_a_read_only_file_is_not_replaced(tmp_path, write):
    (path := tmp_path / "kept").touch(0o444)
    with pytest.raises(PermissionError, match=r"read-only: .*kept"):
        write(path)
    assert path.read_text() == ""


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot sync a folder")
class TestTheFolder:
    def test_is_synced_once_the_file_has_its_name(self, tmp_path, monkeypatch):
        path, synced = tmp_path / "match.jsonl", []

        def note(handle):
            synced.append((stat.S_ISDIR(os.fstat(handle).st_mode), path.exists()))

        monkeypatch.setattr(os, "fsync", note)
        records.save(GAME, path)
        assert synced == [(False, False), (True, True)]

    def test_may_be_one_that_cannot_be_synced_but_may_not_fail(self, tmp_path, monkeypatch):
        codes = [errno.EIO, errno.EINVAL]

        def fail_for_a_folder(handle):
            if stat.S_ISDIR(os.fstat(handle).st_mode):
                raise OSError(codes.pop(), "no sync")

        monkeypatch.setattr(os, "fsync", fail_for_a_folder)
        records.save(GAME, tmp_path / "match.jsonl")
        with pytest.raises(OSError, match="no sync"):
            records.save(GAME, tmp_path / "match.jsonl")


@pytest.mark.parametrize("error", [None, OSError("not supported")])
def test_on_macos_a_save_also_empties_the_drives_cache(tmp_path, monkeypatch, error):
    fcntl = mock.Mock(**{"fcntl.side_effect": error})
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(sys, "platform", "darwin")
    records.save(Game.new(), tmp_path / "match")
    fcntl.fcntl.assert_called_once_with(mock.ANY, fcntl.F_FULLFSYNC)
