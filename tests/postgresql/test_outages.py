"""What goes wrong with a real PostgreSQL server. These tests restart it, so they run in turn."""

import asyncio
import contextlib
import itertools
import json
import os
import signal
import subprocess
import time
from pathlib import Path
from unittest import mock

import psycopg
import pytest

from spitcore import Game, Spit, records
from spitcore.server import Server, _postgres, _store
from spitcore.server import __main__ as command_line
from tests.helpers import ROOT, A, B, command
from tests.live.table import BOTH_CAN_PLAY, ONLY_A_CAN_PLAY, OPENING
from tests.server.harness import PATIENCE, Threads, run_sql, wait_until
from tests.server.test_matches import CLASSIC, SINGLE_DEAL, act, play, show_latency


@pytest.fixture(autouse=True)
def only_on_a_throwaway_server(request):
    if not (request.config.getoption("--postgresql") and "PGVERSION" in os.environ):
        pytest.fail("Run these tests under pg_virtualenv, with --postgresql")


def cluster(*action):
    subprocess.run(["pg_ctlcluster", os.environ["PGVERSION"], "regress", *action], check=True)


@contextlib.contextmanager
def locked(database, match):
    with psycopg.connect(database) as db:
        db.execute("SELECT FROM spitcore_rooms WHERE id = %s FOR UPDATE", [match])
        yield


@contextlib.contextmanager
def without_connections(worker):
    pool = worker.app._store._pool
    taken = [worker.call(pool.getconn()) for _ in range(_postgres.POOL_SIZE)]
    yield
    for db in taken:
        worker.call(pool.putconn(db))


def waiters(database):
    return run_sql(database, "SELECT count(*) FROM pg_locks WHERE NOT granted")[0][0]


def join_again(client):
    """Retries as a real client does, and returns the seconds that it took."""
    start, match, token = time.monotonic(), client.match, client.token
    while True:
        client.send(type="join", match=match, token=token)
        while (kind := client.receive()["type"]) not in ("joined", "error"):
            pass
        if kind == "joined":
            client.expect("update")
            return time.monotonic() - start
        assert time.monotonic() < start + PATIENCE
        time.sleep(0.2)


def test_a_locked_row_delays_only_its_own_match_and_not_for_long(server, errors):
    (first, _), (third, fourth) = server.pair(), server.pair()
    watchers = [server.client() for _ in range(3 * _postgres.POOL_SIZE)]
    with locked(server.database, first.match):
        for watcher in watchers:
            watcher.send(type="join", match=first.match, token=None)
        wait_until(lambda: waiters(server.database) == 2)
        assert act(third, Spit(A), fourth) is None
        server.client().enter(type="create", rules=CLASSIC, bot=None)
        assert waiters(server.database) == 2
        assert {watcher.error() for watcher in watchers} == {"store_failed"}
    assert errors()


@pytest.mark.parametrize("seconds", [2, 4.5], ids=["it gets the lock", "it is retried"])
def test_a_call_that_waits_for_the_lock_past_the_time_limit_is_in_time(serve, errors, seconds):
    server = serve(time_limit=1.5, countdown=0.2)
    match, tokens = server.prepare(ONLY_A_CAN_PLAY)
    first, second = server.rejoin(match, tokens)
    with locked(server.database, match):
        first.submit(command("A play 6c 0"))
        time.sleep(seconds)
    if seconds > _postgres.TIMEOUT:
        assert (first.error(), bool(errors())) == ("store_failed", True)
        join_again(first)
        while first.update["paused"]:
            first.until()
        first.submit(command("A play 6c 0"))
    assert second.until(is_wanted=lambda update: update["events"])["events"][0]["type"] == "played"
    errors()


def test_dead_connections_are_removed_from_a_match_that_has_had_a_timeout(server, errors):
    first, second = server.pair()
    with locked(server.database, first.match):
        for client, seat in ((first, A), (second, B)):
            client.submit(Spit(seat))
        assert (first.error(), second.error()) == ("store_failed", "store_failed")
    join_again(first), join_again(second)
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    run_sql(
        server.database, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}"
    )
    assert first.until("error")["code"] == "store_failed"
    join_again(first)
    while all(first.update["present"]):
        first.until()
    assert errors()


def test_spectators_wait_their_turn_together(server):
    first, _ = server.pair()
    server.ports = itertools.repeat(server.workers[0].port)
    watchers = [server.client().enter(type="join", match=first.match, token=None) for _ in range(9)]
    with locked(server.database, first.match):
        for watcher in watchers:
            watcher.send(type="hello")
            watcher.until("beat")
        first.submit(Spit(A))
        time.sleep(0.2)
    assert watchers[2].until()["events"]  # The call comes before the answer to its hello.


@pytest.mark.parametrize("obstacle", ["the lock", "its busy worker"])
def test_a_timer_does_not_overtake_a_command_that_is_waiting_for(serve, obstacle):
    server = serve(max_hold=10)
    match, tokens = server.prepare(BOTH_CAN_PLAY)
    near, far = server.rejoin(match, tokens)
    for client, delay in ((near, 0), (far, 1)):
        show_latency(client, delay)
        client.submit(command(f"{client.update['seat']} slap 0"))
        client.until(is_wanted=lambda update: update["reply"])
    near.submit(command("A play 6c 0"))
    wait_until(
        lambda: (
            '"held": [{' in run_sql(server.database, "SELECT snapshot FROM spitcore_rooms")[0][0]
        )
    )
    is_busy = obstacle == "its busy worker"
    with without_connections(server.workers[1]) if is_busy else locked(server.database, match):
        far.submit(command("B play 6d 0"))
        time.sleep(1.2)
    assert far.until(is_wanted=lambda update: update["reply"])["reply"]["refusal"] is None


# A pool with its usual settings would next retry 14 s after this, or 55 s after the longer one.
OUTAGE = 72 if os.environ.get("HYPOTHESIS_PROFILE") == "thorough" else 17


@pytest.mark.parametrize(("seconds", "as_standby"), [(OUTAGE, False), (0, True)])
def test_play_resumes_after_the_database_restarts(serve, errors, seconds, as_standby):
    server = serve(time_limit=3)
    ((folder,),) = run_sql(server.database, "SHOW data_directory")
    match, tokens = server.prepare(Game.new(SINGLE_DEAL, seed=1))
    first, second = server.rejoin(match, tokens)
    played = play(first, second, most=5)
    cluster("stop", "-m", "immediate")
    try:
        assert (first.error(), second.error()) == ("store_failed", "store_failed")
        end = time.monotonic() + seconds
        for client in itertools.cycle((first, second)):  # A silent socket would be closed.
            client.send(type="join", match=match, token=client.token)
            assert client.until("error")["code"] == "store_failed"
            if time.monotonic() >= end:
                break
        if as_standby:
            Path(folder, "standby.signal").touch()
    finally:
        cluster("start")
    if as_standby:
        time.sleep(2)
        cluster("promote")
    assert join_again(first) + join_again(second) < 8
    for client in (first, second):
        client.send(type="hello")
        client.until("beat")
    game = server.stored_game(match)
    assert ([step.command for step in game.steps()], game.outcome) == (played, None)
    second.submit(next(iter(game.legal_commands(B) or game.legal_commands())))
    assert second.until(is_wanted=lambda update: update["reply"])
    logged = "".join(errors())
    assert ("The database failed" in logged, tokens[0] in logged) == (True, False)


def test_an_idle_session_timeout_closes_nothing(serve, database):
    run_sql(
        database, f"ALTER DATABASE {database.rpartition('/')[2]} SET idle_session_timeout = 300"
    )
    first, second = serve().pair()
    time.sleep(1)
    assert act(first, Spit(A), second) is None


def test_a_database_in_sql_ascii_keeps_any_name(errors):
    run_sql(
        "postgresql://", "CREATE DATABASE old ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0"
    )
    with Threads("postgresql:///old") as server:
        match = server.client().enter(type="create", rules=CLASSIC, bot=None, name="Zoë 🃏").match
        watcher = server.client().enter(type="join", match=match, token=None, captions=True)
        assert watcher.expect("captions")["names"][0] == "Zoë 🃏"


def test_another_role_cannot_learn_a_channel_even_if_it_monitors_the_server(server):
    server.pair()
    channels = [worker.app._store._channel for worker in server.workers]
    with psycopg.connect(server.database, autocommit=True) as db:
        db.execute("CREATE ROLE stranger IN ROLE pg_monitor; SET ROLE stranger")
        seen = str(db.execute("SELECT * FROM pg_stat_activity").fetchall())
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            db.execute("SELECT * FROM spitcore_rooms")
    assert "SET lock_timeout" in seen
    assert not any(channel in seen for channel in channels)


def test_another_worker_takes_over_from_one_that_is_killed(serve, process):
    process.options += ("--countdown", "1")
    survivor = serve()
    match, tokens = survivor.prepare(OPENING)
    doomed = process.start().client().enter(type="join", match=match, token=tokens[0])
    other = survivor.client().enter(type="join", match=match, token=tokens[1])
    act(other, Spit(B))
    doomed.submit(Spit(A), seen=other.update["version"])  # It joined first, so has the timer.
    other.until(is_wanted=lambda update: update["flip_in"])
    process.kill()
    other.until(is_wanted=lambda u: u["view"]["table"]["phase"] == "play" and not u["present"][0])
    assert [step.command for step in survivor.stored_game(match).steps()][-2:] == [Spit(B), Spit(A)]


def test_a_worker_stops_promptly_while_it_waits_for_a_lock(process):
    first, _ = process.start().pair()
    with locked(process.database, first.match):
        first.submit(Spit(A))
        wait_until(lambda: waiters(process.database))
        process.process.send_signal(signal.SIGTERM)
        assert process.process.wait(PATIENCE) == 0  # The lock is still held.


def test_closing_gives_up_on_work_that_cannot_finish(server, monkeypatch):
    monkeypatch.setattr(_store, "CLOSE_TIMEOUT", 0.1)
    first, _ = server.pair()
    with locked(server.database, first.match):
        server.kill()
    assert server.start().stored_game(first.match).version == 1


def test_one_command_starts_several_workers(process):
    process.options += ("--workers", "2")
    match, tokens = process.prepare(Game.new(SINGLE_DEAL, seed=1))
    play(*process.start().rejoin(match, tokens))
    query = """SELECT count(*) FROM pg_stat_activity
        WHERE datname = current_database() AND application_name LIKE 'spitcore %'"""
    wait_until(lambda: run_sql(process.database, query) == [(2,)])
    process.process.send_signal(signal.SIGTERM)
    assert (process.process.wait(PATIENCE), process.log.read_text()) == (0, "")
    assert process.stored_game(match).outcome


def test_the_command_passes_its_socket_to_the_workers(database, monkeypatch):
    monkeypatch.setattr(command_line, "Multiprocess", supervisor := mock.Mock())
    monkeypatch.setattr("uvicorn.Config.configure_logging", mock.Mock())
    monkeypatch.setattr(signal, "signal", mock.Mock())
    command_line.main(["--database", database, "--workers", "3", "--port", "0"])
    assert supervisor.call_args.args[0].workers == 3


def test_a_database_that_does_not_exist_is_named(monkeypatch, capsys):
    monkeypatch.setattr("uvicorn.Config.configure_logging", mock.Mock())
    with pytest.raises(SystemExit, match="2"):
        command_line.main(["--database", "postgresql:///none"])
    assert 'database "none" does not exist' in capsys.readouterr().err


def test_servers_that_start_together_create_the_tables_once(database):
    async def main():
        servers = Server(database), Server(database)
        created = await asyncio.gather(*(server.create() for server in servers * 2))
        await asyncio.gather(*(server.close() for server in servers))
        return {match for match, _ in created}

    assert asyncio.run(main()) == {
        match for (match,) in run_sql(database, "SELECT id FROM spitcore_rooms")
    }


def test_a_countdown_that_waited_for_the_lock_starts_again(serve):
    server = serve(countdown=1)
    player = server.client().enter(type="create", rules=CLASSIC, bot="easy")
    player.send(type="pause")
    player.send(type="resume")
    player.until(is_wanted=lambda update: update.get("resume_in"))
    with locked(server.database, player.match):
        time.sleep(1.9)
    assert player.until(is_wanted=lambda update: update.get("resume_in"))["resume_in"] == 1


def test_the_service_examples_database_opens(serve, database):
    run_sql(database, (ROOT / "tests" / "server" / "stored" / "service.sql").read_text())
    rows = run_sql(database, "SELECT id, tokens, snapshot FROM matches")
    rows.sort(key=lambda row: len(json.loads(row[2])["taken"]))
    (unused, unused_tokens, _), (solo, (token, _), _), (begun, tokens, _) = rows
    server = serve()
    for match, *_ in rows:
        lines = run_sql(
            database, f"SELECT text FROM lines WHERE match = '{match}' ORDER BY version"
        )
        old = records.loads_record("".join(text for (text,) in lines))
        assert server.use(lambda server, match=match: server.record(match)) == old
    first, second = server.rejoin(begun, tokens)
    assert (first.view.table.called, first.update["paused"]) == ((True, False), False)
    second.submit(Spit(B))
    assert first.until(is_wanted=lambda update: update["events"])["events"][0]["seat"] == "B"
    assert server.client().enter(type="join", match=solo, token=token).joined["bot"] == "easy"
    assert (
        server.client().enter(type="join", match=unused, token=unused_tokens[1]).update["waiting"]
    )
