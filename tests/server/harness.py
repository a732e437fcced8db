"""A server on loopback, in a thread or as a real process, and a plain client for it."""

import asyncio
import concurrent.futures
import contextlib
import itertools
import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time

import psutil
import uvicorn
from websockets import ConnectionClosed
from websockets.sync.client import connect

from spitcore import Game, Rules, Seat, records
from spitcore.server import Server
from spitcore.testing import check_hidden
from tests.helpers import ROOT

EXAMPLE = [sys.executable, ROOT / "examples" / "online" / "server.py"]
PATIENCE = 30  # Seconds; only so that a broken test ends.
UNHURRIED = ("--countdown", "0", "--rate", "100000")


def wait_until(is_true):
    end = time.monotonic() + PATIENCE
    while not is_true():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.01)


def is_postgresql(database):
    return str(database).startswith("postgresql://")


def run_sql(database, script):
    """Returns the rows of the last statement. An SQLite server must not have the file open."""
    if is_postgresql(database):
        import psycopg

        with psycopg.connect(database, autocommit=True, client_encoding="utf8") as db:
            cursor = db.execute(script)
            return cursor.fetchall() if cursor.description else []
    with contextlib.closing(sqlite3.connect(database)) as db:
        run = db.execute if script.startswith("SELECT") else db.executescript
        return run(script).fetchall()


class Worker:
    """An ASGI application under uvicorn, in a thread."""

    def __init__(self, app, lifespan="on"):
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.app, self.port = app, listener.getsockname()[1]
        self.uvicorn = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan=lifespan))
        self.uvicorn.main_loop = self.serve  # Its own polls ten times a second.
        self.is_running = threading.Event()
        self.thread = threading.Thread(target=asyncio.run, args=[self.uvicorn.serve([listener])])
        self.thread.start()
        assert self.is_running.wait(PATIENCE)

    async def serve(self):
        self.loop, self.should_stop = asyncio.get_running_loop(), asyncio.Event()
        self.is_running.set()
        await self.should_stop.wait()

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE)

    def stop(self):
        if self.thread.is_alive():
            self.loop.call_soon_threadsafe(self.should_stop.set)
            self.thread.join()


class Site(contextlib.ExitStack):
    """A database and whatever serves it. Clients take the ports in turn."""

    def __init__(self, database):
        super().__init__()
        self.database = database
        self.callback(self.kill)

    def prepare(self, game, names=None, **options):
        """Stores a known game for two people, and returns its ID and tokens."""
        options = {"names": names, "taken": Seat, "rematch": True} | options
        return self.use(lambda server: server.create(game, **options))

    def stored_game(self, match):
        return self.use(lambda server: server.record(match)).game

    def client(self, path="/socket", **options):
        address = f"ws://127.0.0.1:{next(self.ports)}{path}"
        client = Client(self.enter_context(connect(address, proxy=None, max_queue=None, **options)))
        if path.endswith("/socket") and "origin" not in options:
            client.menu = client.expect("menu")
        return client

    def pair(self, rules=None):
        first, second = self.client(), self.client()
        rules = records.encode(rules or Rules.classic())
        first.enter(type="create", rules=rules, bot=None)
        second.enter(type="join", match=first.match, token=first.joined["invite"])
        first.expect("update")
        return first, second

    def rejoin(self, match, tokens):
        first, second = self.client(), self.client()
        first.enter(type="join", match=match, token=tokens[0])
        second.enter(type="join", match=match, token=tokens[1])
        if not all(first.update["present"]):
            first.expect("update")
        return first, second


class Threads(Site):
    """`Server`s in this process: one on SQLite, and two on PostgreSQL."""

    def __init__(self, database, **options):
        self.workers = []
        super().__init__(database)
        self.options = {"countdown": 0, "rate": 100_000} | options
        self.start()

    def start(self):
        count = 2 if is_postgresql(self.database) else 1
        self.workers = [Worker(Server(self.database, **self.options)) for _ in range(count)]
        self.ports = itertools.cycle([worker.port for worker in self.workers])
        return self

    def kill(self):
        for worker in self.workers:
            worker.stop()

    def use(self, job):
        return self.workers[0].call(job(self.workers[0].app))

    def sql(self, statement):
        """Runs a statement through the server's own connection, which may have the only lock."""
        self.use(lambda server: server._store._write([(statement, ())]))


class Process(Site):
    """The online example's command, on one worker."""

    def __init__(self, folder, *options, database=None):
        self.process = None
        super().__init__(database or folder / "matches.sqlite3")
        self.log, self.options, self.port = folder / "errors.txt", options, 0

    def start(self):
        """Starts it, on the same port as before if it has run already."""
        options = ["--port", str(self.port), "--database", self.database, *self.options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*EXAMPLE, *options], stdout=subprocess.PIPE, stderr=log, text=True
            )
        greeting = self.process.stdout.readline()
        assert greeting.startswith("Play at http://127.0.0.1:"), self.log.read_text()
        self.url = greeting.split()[-1]
        self.port = int(self.url.rstrip("/").rpartition(":")[2])
        self.ports = itertools.repeat(self.port)
        return self

    def kill(self):
        """SIGKILL: it gets no chance to tidy up."""
        if self.process:
            if self.process.poll() is None:
                for child in psutil.Process(self.process.pid).children():
                    child.kill()
            self.process.kill()
            self.process.communicate()
            self.process = None

    def suspend(self, seconds):
        os.kill(self.process.pid, signal.SIGSTOP)
        time.sleep(seconds)
        os.kill(self.process.pid, signal.SIGCONT)

    def use(self, job):
        """Kills the server if it has the file's lock, and opens the database with another."""

        async def run():
            try:
                return await job(server)
            finally:
                await server.close()

        if not is_postgresql(self.database):
            self.kill()
        server = Server(self.database)
        with concurrent.futures.ThreadPoolExecutor() as thread:  # Playwright has this one's loop.
            return thread.submit(asyncio.run, run()).result()


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.received = []
        self.sent = 0

    @property
    def view(self):
        return records.decode_view(self.update["view"])

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self):
        self.received.append(self.socket.recv(PATIENCE))
        message = json.loads(self.received[-1])
        if message["type"] == "update":
            self.update = message
        return message

    def expect(self, kind):
        while (message := self.receive())["type"] == "beat" != kind:
            pass
        assert message["type"] == kind, message
        return message

    def until(self, kind="update", is_wanted=lambda message: True):
        while not ((message := self.receive())["type"] == kind and is_wanted(message)):
            pass
        return message

    def closing(self):
        """Reads to the end, and returns the last error's code and the close code."""
        with contextlib.suppress(ConnectionClosed):
            self.until("nothing")
        return json.loads(self.received[-1]).get("code"), self.socket.close_code

    def error(self):
        return self.expect("error")["code"]

    def enter(self, **request):
        self.send(**request)
        self.joined = self.expect("joined")
        self.match, self.token = self.joined["match"], self.joined["token"]
        self.expect("update")
        return self

    def submit(self, command, seen=None):
        self.sent += 1
        seen = self.update["view"]["version"] if seen is None else seen
        self.send(type="command", id=self.sent, seen_version=seen, command=records.encode(command))


def check_nothing_leaked(texts, game, seat):
    """Checks each message that a client got against the game as it stood at that moment."""
    games = {step.game.version: step.game for step in game.steps()}
    games[1] = Game.replay(game.events[:1])
    updates = 0
    now = games[1]
    for text in texts:
        message = json.loads(text)
        since = None
        if message["type"] == "update":
            updates += 1
            now = games[message["view"]["version"]]
            since = now.version - len(message["events"])
            # An invited player's page watches at first.
            assert message["view"] in [records.encode(now.view(each)) for each in (seat, None)]
        check_hidden(text, now, seat, since=since)
        assert str(game.seed) not in text
    assert updates
