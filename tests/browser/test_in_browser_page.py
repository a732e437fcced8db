"""The page with no server: built by the real tool, with the real wheel in Pyodide."""

import functools
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from spitcore import Rules, Seat, records
from spitcore.bots import GreedyBot, TacticalBot
from spitcore.simulation import play_match
from tests.examples.online_server import ROOT, check_nothing_leaked

BUILD = [sys.executable, ROOT / "tools" / "build_play_page.py"]

THE_PAGES_GAME = """
import gc, spitcore.live, spitcore.records
[game] = [each.game for each in gc.get_objects() if isinstance(each, spitcore.live.Host)]
spitcore.records.dumps(game)
"""
A_WHOLE_MATCH = """
from spitcore import Rules, records
from spitcore.bots import GreedyBot, TacticalBot
from spitcore.simulation import play_match
records.dumps(play_match(TacticalBot, GreedyBot, Rules.named({name!r}), seed=1))
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The folder, and the address at which `--serve` offers it."""
    folder = tmp_path_factory.mktemp("site") / "table"
    command = [*BUILD, folder, "--serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            greeting = process.stdout.readline()
            assert greeting.startswith("Play at "), "the build failed"
            yield folder, greeting.split()[-1]
        finally:
            process.terminate()


def python_in(tab, code):
    [worker] = tab.page.workers
    return worker.evaluate("code => self.pyodide.runPython(code)", code)


def wait_for_python(tab):
    expect(tab["#start"]).to_be_visible(timeout=120_000)


def test_a_person_plays_the_bot_to_the_end_of_a_match(built, visit):
    tab = visit(built[1])
    wait_for_python(tab)
    texts, fractions = zip(*tab.page.evaluate("progressSeen"), strict=True)
    assert any(text.startswith("Downloading Python") for text in texts)
    assert "Installing spitcore…" in texts
    assert list(fractions) == sorted(fractions)
    expect(tab["[name=bot]"]).to_have_count(3)

    tab.start("speed", "hard", target_score=1, draw_size=2)
    bot = GreedyBot(seed=1)
    while not (view := tab.view).outcome:
        if command := bot.choose(view):
            tab.give_by_keyboard(command, view)
        tab.wait_past(view.version)
    expect(tab["#match-end"]).to_be_visible()

    game = records.loads(python_in(tab, THE_PAGES_GAME))
    assert game.outcome.reason == "target_score"
    assert {step.command.seat for step in game.steps()} == {Seat.A, Seat.B}
    check_nothing_leaked(tab.received, game, Seat.A)
    tab["#match-end [data-leaves]"].click()
    expect(tab["#start"]).to_be_visible()


def test_the_wheel_plays_every_rule_set_on_python_3_14_under_any_path(built, visit):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=built[0].parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            url = f"http://127.0.0.1:{host.server_port}/table/"
            tab = visit(url)
            wait_for_python(tab)
        finally:
            host.shutdown()
    assert all(request.startswith(url) for request in tab.requests)
    assert python_in(tab, "import sys; '%d.%d' % sys.version_info[:2]") == "3.14"
    assert "site-packages" in python_in(tab, "import spitcore; spitcore.__file__")
    for name in Rules.NAMES:
        there = records.loads(python_in(tab, A_WHOLE_MATCH.format(name=name)))
        assert there.outcome.reason in ("out_of_cards", "target_score", "rounds_won")
        assert there == play_match(TacticalBot, GreedyBot, Rules.named(name), seed=1)


def test_the_build_leaves_other_peoples_files_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    done = subprocess.run([*BUILD, tmp_path], capture_output=True, text=True)
    assert done.returncode == 1
    assert "holds other files" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
