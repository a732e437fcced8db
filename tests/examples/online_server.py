"""The online example as a real process on loopback, and a plain client for it."""

import contextlib
import json
import sqlite3
import subprocess
import sys
from pathlib import Path

from websockets.sync.client import connect

from examples.online.store import Store
from spitcore import Game, Rules, Seat, records
from spitcore.testing import check_hidden

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = ROOT / "examples" / "online" / "server.py"
PATIENCE = 30  # Seconds; only so that a broken test ends.
UNHURRIED = ("--countdown", "0", "--rate", "100000")


class Server(contextlib.ExitStack):
    def __init__(self, folder, *options):
        super().__init__()
        self.database = folder / "matches.sqlite3"
        self.log = folder / "errors.txt"
        self.options = options
        self.port = 0
        self.process = None
        self.callback(self.kill)

    def prepare(self, game, names=()):
        """Stores a known game for two people before the server starts. Gives its id and tokens."""
        with contextlib.closing(Store(self.database)) as store:
            booking = store.create(game, None)
            tokens = booking.token_a, store.exchange(booking, booking.invite)
            for seat, name in zip(Seat, names, strict=False):
                store.set_name(booking.id, seat, name)
        return booking.id, tokens

    def start(self):
        """Starts it, on the same port as before if it has run already."""
        options = ["--port", str(self.port), "--database", self.database, *self.options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, SCRIPT, *options], stdout=subprocess.PIPE, stderr=log, text=True
            )
        greeting = self.process.stdout.readline()
        assert greeting.startswith("Play at http://127.0.0.1:"), self.log.read_text()
        self.url = greeting.split()[-1]
        self.port = int(self.url.rstrip("/").rpartition(":")[2])
        return self

    def kill(self):
        """SIGKILL: it gets no chance to tidy up."""
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def stored_game(self, match):
        """Kills the server, which holds the file's lock, and reads what it had saved."""
        self.kill()
        with contextlib.closing(sqlite3.connect(self.database)) as database:
            query = "SELECT line FROM lines WHERE match = ? ORDER BY version"
            return records.loads("".join(line for (line,) in database.execute(query, (match,))))

    def client(self, **options):
        address = f"ws://127.0.0.1:{self.port}/socket"
        return Client(self.enter_context(connect(address, proxy=None, max_queue=None, **options)))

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
        first.expect("update")
        return first, second


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.received = []
        self.sent = 0
        self.menu = self.expect("menu")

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
        message = self.receive()
        assert message["type"] == kind, message
        return message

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
