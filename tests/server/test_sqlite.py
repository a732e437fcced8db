"""What is particular to SQLite: its lock, its batches, and the online example's old databases."""

import threading
import time
from pathlib import Path

import pytest

from spitcore import Game, Spit, records
from spitcore.live import Submit, to_json
from spitcore.server import _sqlite
from tests.helpers import A, B
from tests.server.harness import PATIENCE, run_sql, wait_until
from tests.server.test_failures import break_writes
from tests.server.test_lobby import CREATE, place, watch
from tests.server.test_matches import play


@pytest.fixture
def database(tmp_path):
    return tmp_path / "matches.sqlite3"


def open_old(serve, database, name):
    """Returns the server and the old rows, after checking that every record is whole."""
    run_sql(database, (Path(__file__).parent / "stored" / name).read_text(encoding="utf-8"))
    rows = run_sql(database, "SELECT * FROM matches")
    lines = run_sql(database, "SELECT match, line FROM lines ORDER BY version")
    server = serve()
    for match, *_ in rows:
        old = records.loads_record("".join(line for each, line in lines if each == match))
        new = server.use(lambda server, match=match: server.record(match))
        assert (new.game, new.game.seed, new.times) == (old.game, old.game.seed, old.times)
    return server, rows


def test_a_database_of_the_first_layout_opens(serve, database):
    server, (begun, invited, against_a_bot) = open_old(serve, database, "first_layout.sql")
    first, second = server.rejoin(begun[0], begun[2:4])
    assert (first.view.version, first.view.table.called) == (14, (True, False))
    play(first, second)
    server.kill()
    assert server.start().stored_game(begun[0]).outcome
    assert server.client().enter(type="join", match=invited[0], token=invited[4]).view.seat is B
    player = server.client().enter(type="join", match=against_a_bot[0], token=against_a_bot[2])
    assert (player.joined["bot"], player.update["present"]) == ("easy", [True, True])


def test_a_database_of_the_second_layout_opens_and_its_offer_of_a_rematch_lapses(serve, database):
    server, (finished, offered, _) = open_old(serve, database, "second_layout.sql")
    captions = watch(server, finished[0]).captions
    assert (captions["names"], captions["rematch_by"]) == (["Zoë", "Bo"], None)
    assert server.rejoin(finished[0], finished[2:4])[1].view.outcome.winner is A
    friend = server.client().enter(type="join", match=offered[0], token=offered[4], captions=True)
    assert friend.expect("captions")["names"] == ["Bo", "You"]


def test_only_its_owner_can_read_the_file_and_commits_wait_for_the_disk(server, database):
    assert server.use(lambda server: server._store._read("PRAGMA synchronous")) == [(2,)]
    assert database.stat().st_mode & 0o077 == 0


def stall_disk(server):
    """Blocks the database's thread until the event that it returns is set."""
    released = threading.Event()
    server.workers[0].app._store._thread.submit(released.wait, PATIENCE)
    return released


def test_nothing_is_sent_before_its_commit_and_only_the_match_at_fault_fails(server, errors):
    pairs = [server.pair() for _ in range(3)]
    break_writes(server, pairs[1][0].match)
    released, store = stall_disk(server), server.workers[0].app._store
    for first, second in pairs:
        first.submit(Spit(A))
        wait_until(lambda room=first.match: store._is_unsaved(room))
        second.submit(Spit(A))
        with pytest.raises(TimeoutError):
            second.socket.recv(0.05)
    released.set()
    assert [first.receive()["type"] for first, _ in pairs] == ["update", "error", "update"]
    assert [pairs[0][1].receive()["type"] for _ in range(2)] == ["update", "error"]
    assert len(errors()) == 1


@pytest.mark.parametrize("resends", [False, True])
def test_a_stalled_disk_forfeits_nobody(serve, monkeypatch, resends):
    monkeypatch.setattr(_sqlite, "SLOW_COMMIT", 0.1)
    server = serve(time_limit=1.8)
    (first, second), (third, _) = server.pair(), server.pair()
    released = stall_disk(server)
    for index in range(11):
        if resends or not index:  # A real client sends a command again until it is answered.
            first.socket.send(to_json(Submit(Spit(A), 1, 1, "key", 1)))
        time.sleep(0.2)
    released.set()
    for client in (second, third):
        client.send(type="hello")
        while client.receive()["type"] != "beat":
            pass
        client.submit(Spit(client.view.seat))
        assert client.until(is_wanted=lambda update: update["reply"])["reply"]["refusal"] is None


def test_a_bug_in_a_background_task_is_logged(server, monkeypatch, errors):
    first, _ = server.pair()
    with monkeypatch.context() as patch:
        patch.setattr(_sqlite, "statements_for", lambda *_: 1 / 0)
        first.submit(Spit(A))
        wait_until(lambda: "ZeroDivisionError" in "".join(errors()))


def test_a_match_is_loaded_once_and_others_go_on_meanwhile(server, monkeypatch):
    loads, may_end, real = [], threading.Event(), records.loads_record

    def slowly(text, **options):
        if "speed" not in text:
            loads.append(may_end.wait(PATIENCE))
        return real(text, **options)

    monkeypatch.setattr(records, "loads_record", slowly)
    match, _ = server.prepare(Game.new())
    watchers = server.client(), server.client()
    for watcher in watchers:
        watcher.send(type="join", match=match, token=None)
    server.client().enter(**CREATE)
    may_end.set()
    assert ([watcher.expect("joined")["match"] for watcher in watchers], loads) == (
        [match] * 2,
        [True],
    )


def test_a_match_cannot_be_joined_while_its_deletion_waits_for_the_disk(server, monkeypatch):
    maker, late = server.client().enter(**CREATE), server.client()

    async def find(match):
        return match

    monkeypatch.setattr(server.workers[0].app._store, "find", find)
    released = stall_disk(server)
    maker.send(type="leave", cancel=True)
    maker.expect("menu")
    late.send(**place(maker))
    assert late.error() == "no_such_match"
    released.set()


def test_a_member_of_a_match_whose_deletion_waits_for_the_disk_cannot_act(server):
    maker = server.client().enter(**CREATE)
    watcher, released = watch(server, maker.match), stall_disk(server)
    maker.send(type="leave", cancel=True)
    maker.expect("menu")
    watcher.send(type="rematch")
    assert watcher.until("error")["code"] == "store_failed"
    released.set()
