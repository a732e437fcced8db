"""`python -m spitcore.server`, and the parts that work without the extras."""

import gc
import json
import runpy
import signal
import socket
import subprocess
import sys
from unittest import mock

import pytest
import uvicorn

import spitcore.server
from spitcore import Rules, Spit, records
from spitcore.live import Submit, to_json
from spitcore.server import Server, Solo
from spitcore.server.__main__ import main
from tests.helpers import ROOT, A
from tests.server.harness import Threads


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for owner, name in ((signal, "signal"), (gc, "set_threshold"), (sys, "setswitchinterval")):
        monkeypatch.setattr(owner, name, mock.Mock())
    monkeypatch.setattr("logging.basicConfig", mock.Mock())


def test_it_listens_on_loopback_and_logs_no_address(monkeypatch, capsys):
    def run(server, sockets):
        assert isinstance(server.config.app(), Server)
        assert (sockets[0].getsockname()[0], server.config.log_level) == ("127.0.0.1", "warning")
        print("Running")

    monkeypatch.setattr(uvicorn.Server, "run", run)
    monkeypatch.setattr(uvicorn.Config, "configure_logging", mock.Mock())
    monkeypatch.setattr(sys, "argv", ["", "--port", "0"])
    runpy.run_path(spitcore.server.__main__.__file__, run_name="__main__")
    assert capsys.readouterr().out.endswith("/socket\nRunning\n")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--countdown nan", "countdown must be a finite number"),
        ("--origin spit.example", "an origin is an address"),
        ("--workers 2", "more with --database postgresql://"),
        ("--page .", "a folder that has an index.html"),
        ("--database taken.sqlite3", "cannot use the database: database is locked"),
        ("--database none/matches.sqlite3", "No such file or directory"),
        ("--port {port}", "cannot listen on 127.0.0.1"),
    ],
)
def test_a_bad_option_is_explained(options, words, capsys, monkeypatch):
    monkeypatch.setattr(uvicorn.Config, "configure_logging", mock.Mock())
    with Threads("taken.sqlite3"), socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = options.format(port=taken.getsockname()[1]).split()
        with pytest.raises(SystemExit, match="2"):
            main(arguments)
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("missing", "module", "extra"),
    [("starlette.applications", "_app", "server"), ("psycopg", "_postgres", "postgres")],
)
def test_a_missing_extra_is_named(missing, module, extra):
    with mock.patch.dict(sys.modules, {missing: None}):
        sys.modules.pop(f"spitcore.server.{module}", None)
        with pytest.raises(ImportError, match=rf"spitcore\[{extra}\]"):
            spitcore.server.Server("postgresql://")


def test_solo_imports_without_the_extras():
    code = "from spitcore.server import Solo; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"starlette", "uvicorn", "sqlite3", "asyncio"}.isdisjoint(loaded)


def test_solo_saves_its_match_and_continues_it():
    def say(solo, **message):
        posted.clear()
        solo.receive(json.dumps(message))
        solo.advance()
        return [json.loads(text) for text in posted]

    posted, saves, rules = [], [], records.encode(Rules.speed())
    solo = Solo(posted.append, saves.append)
    assert say(solo, type="join", match="any", token=None)[0]["code"] == "no_such_match"
    assert (say(solo, type="?")[0]["code"], say(solo, type="pause")) == ("bad_request", [])
    assert say(solo, type="describe", rules=rules)[0]["game"] == "Speed"
    say(solo, type="create", rules=rules, bot="hard", name="Ann")
    say(solo, **json.loads(to_json(Submit(Spit(A), 1))))
    assert say(solo, type="rematch")[0]["code"] == "bad_request"
    assert say(solo, type="leave")[0]["type"] == "menu"
    record = records.loads_record(saves[-1])
    assert (record.names, record.tags) == (("Ann", None), {"bot": "hard"})
    later = Solo(posted.append, saves.append, saves[-1])
    joined, update, _ = say(later, type="join", match="any", token=None, paused=True)
    assert (joined["bot"], update["paused"], update["version"]) == ("hard", True, 2)
    again = say(later, type="join", match="other", token=None)[0]
    replaced = say(later, type="create", rules=rules, bot="easy")[0]
    assert joined["match"] == again["match"] != replaced["match"]


def test_solo_opens_a_match_that_an_earlier_release_saved():
    saved = (ROOT / "tests" / "server" / "stored" / "in_browser.jsonl").read_text(encoding="utf-8")
    posted, saves = [], []
    solo = Solo(posted.append, saves.append, saved)
    solo.receive('{"type": "join", "match": "bot", "token": null}')
    solo.advance()
    assert json.loads(posted[-1])["names"] == ["You", "Hard bot"]
    assert saves == [saved]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "words"),
    [
        (f"online.py --matches 2 --seconds 1 --reaction 0.05 --against {ROOT}", "against that"),
        ("races.py --races 2 --warm-up 0", "Without it, the far seat won"),
        ("neighbours.py --seconds 0.2 --events 100", "keeps joining 100 events: median"),
    ],
    ids=["online", "races", "neighbours"],
)
def test_a_benchmark_runs(command, words):
    script, *options = command.split(maxsplit=8)
    run = [sys.executable, ROOT / "benchmarks" / script, *options]
    done = subprocess.run(run, capture_output=True, text=True)
    assert (done.returncode, words in done.stdout) == (0, True), done.stderr
