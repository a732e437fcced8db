"""A crash, a stall, a failed write and a failing bot lose nothing and cost nobody anything."""

import asyncio
import signal
import sys
from unittest import mock

import pytest

from spitcore import Game, Play, Resign, Spit
from spitcore.bots import TacticalBot
from spitcore.live import Host
from tests.helpers import A, B
from tests.live.table import BOTH_CAN_PLAY
from tests.server.harness import PATIENCE, Threads, is_postgresql, run_sql, wait_until
from tests.server.test_matches import CLASSIC, SINGLE_DEAL, act, play

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows lacks the signal")


def test_no_acknowledged_play_is_lost_when_the_server_is_killed(process):
    match, tokens = process.prepare(Game.new(SINGLE_DEAL, seed=1))
    first, second = process.start().rejoin(match, tokens)
    acknowledged = []
    for _ in range(2):
        acknowledged += play(first, second, most=7)
        views = first.view, second.view
        process.kill()
        first, second = process.start().rejoin(match, tokens)
        assert (first.view, second.view) == views
    assert any(isinstance(command, Play) for command in acknowledged)
    acknowledged += play(first, second)
    game = process.stored_game(match)
    assert game.outcome
    assert [step.command for step in game.steps()] == acknowledged


@unix_only
@pytest.mark.slow
def test_a_suspended_server_forfeits_nobody_and_its_bot_does_not_play_on(process):
    process.options += ("--time-limit", "4")
    match, tokens = process.prepare(BOTH_CAN_PLAY)
    solo, (token, _) = process.prepare(BOTH_CAN_PLAY, bot="easy")
    first, second = process.start().rejoin(match, tokens)
    player = process.client().enter(type="join", match=solo, token=token)
    first.send(type="hello", silence=3)
    first.until("beat")
    process.suspend(9.5)
    assert min(second.expect("update")["clocks"]) > 1.5
    assert (second.view.outcome, second.update["present"]) == (None, [True, True])
    player.submit(Resign(A))
    assert player.until(is_wanted=lambda update: update["events"])["version"] == 3


@unix_only
def test_after_sigterm_the_sockets_are_closed_and_the_database_is_whole(process, tmp_path):
    first, second = process.start().pair()
    act(first, Spit(A), second)
    process.process.send_signal(signal.SIGTERM)
    assert (process.process.wait(PATIENCE), first.closing()) == (0, (None, 1012))
    assert [path.name for path in tmp_path.glob("matches.sqlite3-*")] == []
    assert process.stored_game(first.match).table.called == (True, False)
    assert process.log.read_text() == ""


def break_writes(server, match):
    if is_postgresql(server.database):
        server.sql(
            f"ALTER TABLE spitcore_lines ADD CONSTRAINT broken CHECK (match <> '{match}') NOT VALID"
        )
        return "ALTER TABLE spitcore_lines DROP CONSTRAINT broken"
    server.sql(
        f"CREATE TRIGGER broken BEFORE INSERT ON spitcore_lines WHEN new.match = '{match}' "
        "BEGIN SELECT RAISE(FAIL, 'broken'); END"
    )
    return "DROP TRIGGER broken"


def test_a_play_that_cannot_be_stored_is_told_to_nobody_and_stops_no_other_match(server, errors):
    (first, second), (third, fourth) = server.pair(), server.pair()
    act(second, Spit(B), first)
    repair = break_writes(server, first.match)
    first.submit(Spit(A))
    assert (act(third, Spit(A), fourth), first.error()) == (None, "store_failed")
    assert "flipped" not in "".join(first.received + second.received)
    (logged,) = errors()
    assert ("broken" in logged, first.match in logged) == (True, False)
    server.sql(repair)
    first.enter(type="join", match=first.match, token=first.token)
    assert (first.view.table.called, act(first, Spit(A))) == ((False, True), None)


def test_a_bug_in_one_match_is_logged_and_the_match_can_be_joined_again(server, errors):
    first, _ = server.pair()
    with mock.patch.object(Host, "receive", side_effect=ZeroDivisionError):
        first.submit(Spit(A))
        assert first.error() == "store_failed"
    assert "ZeroDivisionError" in errors()[0]
    assert first.enter(type="join", match=first.match, token=first.token).view.version == 1


def test_a_damaged_match_is_an_error_and_can_be_deleted(server, errors):
    match, _ = server.prepare(Game.new())
    server.sql("UPDATE spitcore_lines SET line = 'junk'")
    client = server.client()
    client.send(type="join", match=match, token=None)
    assert client.error() == "store_failed"
    server.use(lambda server: server.delete(match))
    client.send(type="join", match=match, token=None)
    assert (client.error(), "RecordError" in errors()[0]) == ("no_such_match", True)


def test_a_failing_bot_is_logged_and_asked_again(server, errors):
    with mock.patch.object(TacticalBot, "choose", side_effect=ZeroDivisionError):
        player = server.client().enter(type="create", rules=CLASSIC, bot="hard")
        assert act(player, Spit(A)) is None
    player.until(is_wanted=lambda update: update["events"])
    assert "ZeroDivisionError" in errors()[0]


def test_an_error_in_on_finished_is_logged_and_harms_no_match(serve, errors):
    seen = []

    async def on_finished(result):
        seen.append(await server.workers[0].app.record(result.match))
        raise ZeroDivisionError

    server = serve(on_finished=on_finished)
    first, second = server.pair()
    act(first, Resign(A), second)
    wait_until(lambda: seen)
    for client in (first, second):
        client.send(type="rematch")
    assert first.expect("joined")["match"] != first.match
    assert (seen[0].game.outcome.winner, "ZeroDivisionError" in errors()[0]) == (B, True)


@pytest.mark.parametrize("seconds", [0.3, 60])
def test_closing_waits_for_on_finished_or_logs_its_match(serve, errors, monkeypatch, seconds):
    monkeypatch.setattr("spitcore.server._store.CALLBACK_TIMEOUT", 1)
    done = []

    async def on_finished(result):
        await asyncio.sleep(seconds)
        done.append(result.match)

    server = serve(on_finished=on_finished)
    first, second = server.pair()
    act(first, Resign(A), second)
    server.kill()
    assert (done == [first.match], first.match in "".join(errors())) == (seconds < 1, seconds > 1)


def test_a_match_that_is_over_or_empty_makes_no_writes_and_its_sockets_stay_alive(server):
    (first, second), empty = server.pair(), server.pair()
    second.send(type="hello")
    second.until("beat")
    first.submit(Resign(A))
    first.until(is_wanted=lambda update: update["events"])
    for client in empty:
        client.socket.close()
    first.send(type="hello")
    first.until("beat")
    stores = [worker.app._store for worker in server.workers]
    wait_until(lambda: not any(store._timers or store._tasks for store in stores))
    mark = "SELECT xmin::text FROM spitcore_rooms ORDER BY id"
    mark = mark if is_postgresql(server.database) else "SELECT total_changes()"
    before = server.use(lambda server: server._store._read(mark))
    second.send(type="beat")  # Its latency no longer matters.
    for _ in range(5):
        first.send(type="beat")
        first.until("beat")
    assert server.use(lambda server: server._store._read(mark)) == before
    assert not any(store._timers for store in stores)


def test_a_users_own_tables_are_left_alone(database):
    run_sql(database, "CREATE TABLE matches (id text); INSERT INTO matches VALUES ('mine')")
    with Threads(database) as server:
        server.pair()
    assert run_sql(database, "SELECT * FROM matches") == [("mine",)]
