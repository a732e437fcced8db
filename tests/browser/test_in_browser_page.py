"""The page with no server: built by the real tool, with the real wheel in Pyodide."""

import functools
import subprocess
import sys

import pytest
from build_play_page import QuietHandler
from playwright.sync_api import expect

from spitcore import Rules, Seat, records
from spitcore.bots import GreedyBot, TacticalBot
from spitcore.simulation import play_match
from tests.browser.tab import Tab
from tests.browser.wire import served
from tests.helpers import ROOT
from tests.server.harness import check_nothing_leaked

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
    expect(tab["[name=bot]"]).to_have_count(4)

    tab.start("speed", "hard", rounds_to_win=0, target_score=1, draw_size=2)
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
    expect(tab["#statistics"]).to_contain_text("Cards a minute")
    tab["#rematch"].click()
    expect(tab["#spit"]).to_be_visible()
    assert tab.view.rules == game.rules


def test_a_match_outlasts_a_reload_and_is_offered_after_back(built, visit):
    tab = visit(built[1])
    wait_for_python(tab)
    tab.start("classic", "easy")
    tab["#spit"].click()
    expect(tab["#centre-0"]).to_contain_text("card")
    before = tab.view
    tab.page.reload()
    expect(tab["#match"]).to_be_visible(timeout=120_000)
    tab.page.go_back()
    tab["#unfinished a"].click()
    assert tab.view.version >= before.version
    assert tab.view.table.sides[Seat.A].piles == before.table.sides[Seat.A].piles
    tab["#resume"].click()
    expect(tab["#resume"]).to_be_hidden()
    tab["#pause"].click()
    expect(tab["#prompt"]).to_have_text("Paused")

    tab.page.go_back()
    saved = tab.page.evaluate("localStorage['spitcore:record']")
    tab["#deal"].click()
    tab["#replace button"].first.click()
    assert tab.page.evaluate("localStorage['spitcore:record']") == saved
    tab.start("speed", "easy")
    tab["#deal-anyway"].click()
    expect(tab["#draw-A"]).to_be_visible()

    tab.page.go_back()
    expect(tab["#start"]).to_be_visible()
    tab.page.evaluate("localStorage['spitcore:record'] = '{'")
    tab.page.reload()
    wait_for_python(tab)
    tab["#unfinished a"].click()
    expect(tab["#start-error"]).to_have_text("This browser no longer has that match")
    expect(tab["#unfinished a"]).to_have_count(0)


def test_an_older_tab_never_overwrites_newer_progress(built, visit):
    def saved():
        return records.loads(old.page.evaluate("localStorage['spitcore:record']"))

    old = visit(built[1])
    wait_for_python(old)
    idle, new = (Tab(old.page.context, built[1]) for _ in range(2))
    wait_for_python(idle)
    old.start("classic", "easy")
    old["#pause"].click()
    expect(old["#prompt"]).to_have_text("Paused")
    new["#unfinished a"].click(timeout=120_000)
    new["#resume"].click()
    new["#spit"].click()
    expect(new["#centre-0"]).to_contain_text("card")
    new["#pause"].click()
    expect(new["#prompt"]).to_have_text("Paused")
    progress = saved()

    old["#resume"].click()
    expect(old["#centre-0"]).to_contain_text("card")
    idle["#deal"].click()
    idle["#replace button"].first.click()
    idle["#unfinished a"].click()
    expect(idle["#centre-0"]).to_contain_text("card")
    assert saved() == progress
    old["#resume"].click()
    expect(old["#resume"]).to_be_hidden()
    old["#pause"].click()
    expect(old["#prompt"]).to_have_text("Paused")

    new.page.go_back()
    new.start("speed", "easy")
    new["#deal-anyway"].click()
    expect(new["#draw-A"]).to_be_visible()
    new["#pause"].click()
    expect(new["#prompt"]).to_have_text("Paused")
    old["#resign-button"].click()
    expect(old["#draw-A"]).to_be_visible()
    expect(old["#resign"]).to_be_hidden()
    assert saved().outcome is None
    assert idle.problems + new.problems == []


def test_a_download_that_fails_is_said_plainly_and_can_be_tried_again(built, visit):
    faults = {}

    class Faulty(QuietHandler):
        def send_head(self):
            if any(part in self.path and how == "missing" for part, how in faults.items()):
                return self.send_error(404)
            return super().send_head()

        def copyfile(self, source, target):
            is_cut = any(part in self.path for part in faults)
            target.write(source.read(1000 if is_cut else None))

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

    with served(functools.partial(Faulty, directory=built[0])) as address:
        tab = visit(address + "icon.svg")
        for part in (".wasm", "stdlib.zip", "pyodide.mjs", "spitcore-"):
            for how in ("missing", "cut"):
                faults = {part: how}
                tab.page.goto(address)
                failure = "The game could not be downloaded."
                expect(tab["#progress-text"]).to_have_text(failure, timeout=120_000)
        faults = {}
        tab["#retry"].click()
        wait_for_python(tab)
    tab.problems.clear()  # The console has each cause.


def test_the_wheel_plays_every_rule_set_on_python_3_14_under_any_path(built, visit):
    with served(functools.partial(QuietHandler, directory=built[0].parent)) as address:
        tab = visit(url := f"{address}table/")
        wait_for_python(tab)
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
