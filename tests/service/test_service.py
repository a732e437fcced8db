"""The service example on a real database, with the two seats on different workers."""

import asyncio
import contextlib
import importlib
import json
import os
import re
import subprocess
import time
import urllib.request
from unittest import mock

import psycopg
import pytest
from psycopg_pool import AsyncConnectionPool
from websockets import ConnectionClosed, InvalidHandshake
from websockets.asyncio.client import connect
from websockets.sync.client import connect as connect_now

from benchmarks.service_workers import EXAMPLE
from spitcore import Phase, Spit, records
from spitcore.bots import GreedyBot
from spitcore.live import Client, Submit, to_json
from tests.helpers import ROOT, A, B, position
from tests.live.test_guides import PATIENCE, over_http

ONE_DEAL = {"type": "rules", "name": "speed", "target_score": 1, "equal_ranks": True}


def create(service, **settings):
    """Returns the match's ID, and the path of each seat's socket."""
    status, links = over_http(f"http://127.0.0.1:{service.port}/matches", settings)
    assert status == 200
    paths = [link.partition("#")[2] for link in links.values()]
    return paths[0].partition("/")[0], paths


def address(service, path):
    return f"ws://127.0.0.1:{service.port}/socket/{path}"


def query(text, *values):
    with psycopg.connect("") as db:
        return db.execute(text, values).fetchall()


def stored_game(match):
    rows = query("SELECT text FROM lines WHERE match = %s ORDER BY version", match)
    return records.loads("".join(text for (text,) in rows))


def connections_of(match):
    ((snapshot,),) = query("SELECT snapshot FROM matches WHERE id = %s", match)
    return [link["connection"] for link in json.loads(snapshot)["links"]]


class Player:
    """Plays through a `Client`, and reconnects to the next of its services when one fails."""

    def __init__(self, path, *services):
        self.path, self.services = path, [*services]
        self.client, self.bot = Client(), GreedyBot(seed=1)
        self.accepted, self.welcomes = [], 0

    async def run(self):
        while not self.is_done:
            with contextlib.suppress(OSError, ConnectionClosed, InvalidHandshake):
                async with connect(address(self.services[0], self.path), proxy=None) as socket:
                    await self.play(socket)
            self.services.append(self.services.pop(0))
            await asyncio.sleep(0.1)

    @property
    def is_done(self):
        return self.client.view and self.client.view.outcome and not self.client.unanswered

    async def play(self, socket):
        while not self.is_done:
            text = await socket.recv()
            self.welcomes += '"match_key"' in text
            news = self.client.receive(text, 0)
            if news.answered and not news.refusal:
                self.accepted.append(news.answered)
            if self.client.legal_commands() and not self.client.unanswered:
                await asyncio.sleep(0.04)  # To stay within the rate limit.
                if command := self.bot.choose(self.client.view):
                    self.client.give(command)
            for message in self.client.outgoing():
                await socket.send(to_json(message))


async def until(is_true):
    while not is_true():
        await asyncio.sleep(0.002)


def play_out(match, players, meanwhile=None):
    """Plays to the end, and checks that the record has each acknowledged command exactly once."""

    async def run():
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as tasks:
            for job in [
                *(player.run() for player in players),
                *([meanwhile()] if meanwhile else []),
            ]:
                tasks.create_task(job)

    asyncio.run(run())
    game = stored_game(match)
    assert game.outcome.reason == "target_score"
    for seat, player in zip((A, B), players, strict=False):
        assert player.client.view == game.view(seat)
        assert player.accepted == [s.command for s in game.steps() if s.command.seat is seat]
    asyncio.run(asyncio.wait_for(until(lambda: not connections_of(match)), PATIENCE))


def test_a_whole_match_with_the_seats_on_different_workers(start):
    first, second = start(), start()
    match, (a, b) = create(first, rules=ONE_DEAL)
    players = Player(a, first), Player(b, second)
    play_out(match, players)
    assert [player.welcomes for player in players] == [1, 1]


def test_one_command_starts_several_workers_and_serves_the_page_and_a_bot(start):
    service = start(2)
    site, opener = (
        f"http://127.0.0.1:{service.port}",
        urllib.request.build_opener(urllib.request.ProxyHandler({})),
    )
    for path, words in (("/", b"<title>Spit"), ("/spitcore_js/index.js", b"export { Client }")):
        with opener.open(site + path, timeout=PATIENCE) as response:
            assert words in response.read()
    match, (a,) = create(service, rules=ONE_DEAL | {"draw_size": 0, "hand_size": 3}, bot="hard")
    play_out(match, [Player(a, service)])


def test_the_page_is_the_guides_but_for_its_address():
    guide = (ROOT / "docs" / "guides" / "browser.md").read_text(encoding="utf-8")
    pages = re.findall(r"```html\n(.*?)```", guide, re.DOTALL)
    pages.append((EXAMPLE / "index.html").read_text(encoding="utf-8"))
    ours, theirs = (re.sub(r"(?s)index\.js.*?const byId", "", page, count=1) for page in pages)
    assert ours == theirs


def test_a_worker_killed_in_mid_round_loses_nothing(start):
    first, second = start(), start()
    match, (a, b) = create(first, rules=ONE_DEAL)
    players = Player(a, first, second), Player(b, second)

    async def kill():
        await until(lambda: len(players[0].accepted) >= 2 and players[0].client.unanswered)
        first.kill()

    play_out(match, players, kill)
    assert players[0].welcomes == 2


def test_another_worker_finishes_a_countdown_and_drops_the_dead_workers_connection(start):
    first, second = start(), start()
    match, (a, b) = create(first)

    def wait_for(socket, is_wanted):
        while not is_wanted(message := json.loads(socket.recv(PATIENCE))):
            pass
        return message

    with (
        connect_now(address(first, a), proxy=None) as doomed,
        connect_now(address(second, b), proxy=None) as other,
    ):
        wait_for(other, lambda update: not update["waiting"])
        other.send(to_json(Submit(Spit(B), 1)))
        wait_for(doomed, lambda update: update["events"])
        doomed.send(to_json(Submit(Spit(A), 2)))  # So only the first worker has the timer.
        wait_for(other, lambda update: update["flip_in"])
        first.kill()
        assert stored_game(match).phase is Phase.SPIT
        wait_for(other, lambda u: u["version"] > 2 and u["present"] == [False, True])
        assert len(connections_of(match)) == 1
    assert [step.command for step in stored_game(match).steps()] == [Spit(B), Spit(A)]


def test_a_restart_of_the_database_loses_nothing(start):
    first, second = start(), start()
    match, (a, b) = create(first, rules=ONE_DEAL)
    players = Player(a, first), Player(b, second)
    cluster = ["pg_ctlcluster", os.environ["PGVERSION"], "regress"]

    async def restart():
        await until(lambda: len(players[0].accepted) >= 2 and players[0].client.unanswered)
        await asyncio.to_thread(subprocess.run, [*cluster, "stop", "-m", "immediate"], check=True)
        try:
            await asyncio.sleep(1)
        finally:
            await asyncio.to_thread(subprocess.run, [*cluster, "start"], check=True)

    play_out(match, players, restart)
    assert min(player.welcomes for player in players) >= 2


def messages_until_closed(socket):
    with contextlib.suppress(ConnectionClosed):
        while True:
            yield json.loads(socket.recv(PATIENCE))


def test_a_bad_request_gets_a_clear_error(start):
    service = start()
    match, (a, _) = create(service)
    for path, code in [
        (f"{match}/wrong", "bad_token"),
        (f"{match}/%C3%A9%00", "bad_token"),
        (f"unknown/{a.partition('/')[2]}", "no_such_match"),
        ("%00/x", "no_such_match"),
    ]:
        with connect_now(address(service, path), proxy=None) as socket:
            assert [each["code"] for each in messages_until_closed(socket)] == [code]
    url = f"http://127.0.0.1:{service.port}/matches"
    assert over_http(url, {"bot": "unbeatable"})[0] == 422
    status, answer = over_http(url, {"rules": ONE_DEAL | {"hand_size": 2}})
    assert (status, answer["detail"][0]["msg"]) == (422, "hand_size must be from 3 to 10")


def test_the_size_and_rate_of_messages_and_the_connections_are_limited(start):
    service = start()
    match, (a, _) = create(service)
    with connect_now(address(service, a), proxy=None) as socket:
        socket.recv(PATIENCE)
        socket.send("x" * 1025)
        assert json.loads(socket.recv(PATIENCE))["code"] == "too_large"
        socket.send("x" * 4097)
        assert ([*messages_until_closed(socket)], socket.close_code) == ([], 1009)
    with connect_now(address(service, a), proxy=None) as socket:
        with contextlib.suppress(ConnectionClosed):
            for _ in range(400):
                socket.send('{"type": "beat"}')
        assert [*messages_until_closed(socket)][-1]["code"] == "too_fast"
    asyncio.run(asyncio.wait_for(until(lambda: not connections_of(match)), PATIENCE))
    with contextlib.ExitStack() as stack:
        sockets = (
            stack.enter_context(connect_now(address(service, a), proxy=None)) for _ in range(9)
        )
        firsts = [json.loads(socket.recv(PATIENCE)) for socket in sockets]
        assert [each.get("code") for each in firsts] == [None] * 8 + ["full"]


def test_a_silent_client_is_closed(start):
    service = start()
    _, (a, _) = create(service)
    with connect_now(address(service, a), proxy=None) as socket:
        socket.send('{"type": "hello", "silence": 1}')
        assert "beat" in [each["type"] for each in messages_until_closed(socket)]


@pytest.fixture
def in_process(start, monkeypatch):
    """Runs a coroutine function on a `Store` in this process, with no worker to sweep."""
    monkeypatch.syspath_prepend(EXAMPLE)
    module = importlib.import_module("store")

    async def run(scenario):
        async with AsyncConnectionPool("", kwargs={"autocommit": True}, open=False) as pool:
            async with pool.connection() as db:
                await db.execute(module.TABLES)
            await scenario(module.Store(pool), module)

    return lambda scenario: asyncio.run(run(scenario))


def join_and_call(host, now):
    host.join("w/1", A, now)
    host.receive("w/1", Submit(Spit(A), 1), now)


def test_a_bots_error_does_not_roll_back_the_persons_command(in_process, monkeypatch, caplog):
    monkeypatch.setattr(GreedyBot, "choose", mock.Mock(side_effect=ZeroDivisionError))

    async def scenario(store, _module):
        match, _ = await store.create(records.Record.new(), "easy")
        assert await store.update(match, join_and_call) == pytest.approx(time.time() + 1, abs=1)
        assert stored_game(match).table.called == (True, False)

    in_process(scenario)
    assert "ZeroDivisionError" in caplog.text


def test_a_record_is_cached_only_after_its_commit_and_the_cache_is_bounded(in_process, monkeypatch):
    async def scenario(store, module):
        monkeypatch.setattr(module, "MAX_CACHED_RECORDS", 2)
        matches = [(await store.create(records.Record.new(), "easy"))[0] for _ in range(3)]
        for match in matches:
            await store.update(match)
        assert [*store._records] == matches[1:]
        save = module._save

        async def failing(db, *arguments):
            await save(db, *arguments)
            await db.execute("SELECT 1 / 0")

        with mock.patch.object(module, "_save", failing), pytest.raises(psycopg.Error):
            await store.update(matches[2], join_and_call)
        assert ([*store._records], stored_game(matches[2]).version) == (matches[1:2], 1)
        await store.update(matches[2], join_and_call)
        assert store._records[matches[2]].game == stored_game(matches[2])

    in_process(scenario)


def test_a_timer_does_not_overtake_a_command_that_arrived_before_it(in_process, monkeypatch):
    game = position("A: 4c | Kc; B: 4d | Kd; A spit: 3h; B spit: 8d; centre: 3c | 9s")
    near, far = (game.legal_commands(seat)[0] for seat in (A, B))

    def join(host, now):
        for seat, round_trip in ((A, 0.001), (B, 0.25)):
            host.join(f"w/{seat}", seat, now)
            host.add_round_trip(f"w/{seat}", round_trip)

    def send(command):
        return lambda host, now: host.receive(f"w/{command.seat}", Submit(command, 1), now)

    class SlowToLock(importlib.import_module("store").Store):
        async def _lock_and_restore(self, db, match):
            await asyncio.sleep(0.5)  # Longer than the hold on the near seat's command.
            return await super()._lock_and_restore(db, match)

    async def scenario(store, _module):
        module = importlib.import_module("worker")
        monkeypatch.setattr(module, "WAKE_DELAY_SECONDS", PATIENCE)
        match, _ = await store.create(records.Record(game, times=()), None)
        await store.update(match, join)
        worker = module.Worker(store, "")
        await asyncio.gather(
            SlowToLock(store.pool).update(match, send(far)), worker.update(match, send(near))
        )
        await worker.stop()
        assert [step.command for step in stored_game(match).steps()] == [far]

    in_process(scenario)
