"""The online example as a process of its own on loopback, and what its benchmarks share."""

import contextlib
import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection

from spitcore import Game, records
from spitcore.live import Line

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "online"
sys.path.append(str(EXAMPLE))

from store import Booking as Booking  # noqa: E402
from store import Store  # noqa: E402


@contextlib.contextmanager
def serving(*options: str, games: Iterable[Game] = ()) -> Iterator[tuple[int, list[Booking]]]:
    """Gives the server's port, and the booking of each game that it was given to start with."""
    with contextlib.ExitStack() as stack:
        database = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "matches.sqlite3"
        with contextlib.closing(Store(database)) as store:
            bookings = [_stored(game, store) for game in games]
        # A countdown is a delay on purpose, and would drown any that is measured.
        usual = ["--port", "0", "--database", str(database), "--countdown", "0"]
        command = [sys.executable, str(EXAMPLE / "server.py"), *usual, *options]
        server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(server.terminate)
        if not (greeting := server.stdout.readline() if server.stdout else ""):
            sys.exit("The server did not start")
        yield int(greeting.rstrip("/\n").rpartition(":")[2]), bookings


def _stored(game: Game, store: Store) -> Booking:
    booking = store.create(records.loads(records.header(game)), None)
    store.exchange(booking, booking.invite or "")
    for _, events, after in game.steps():
        store.append(booking.id, Line(records.line(events), after.version))
    return booking


def address(port: int) -> str:
    return f"ws://127.0.0.1:{port}/socket"


async def receive(socket: ClientConnection) -> Any:
    message = json.loads(await socket.recv())
    if message["type"] == "error":
        raise RuntimeError(f"the server answered: {message['message']}")
    return message


async def enter(socket: ClientConnection, **request: object) -> Any:
    await socket.send(json.dumps(request))
    while (message := await receive(socket))["type"] != "joined":
        pass
    return message


async def give(socket: ClientConnection, seen_version: int, **command: object) -> None:
    message = {"type": "command", "id": 0, "seen_version": seen_version, "command": command}
    await socket.send(json.dumps(message))


async def reply(socket: ClientConnection) -> Any:
    """The next update that answers a command."""
    while not (update := await receive(socket)).get("reply"):
        pass
    return update


def spread(delays: list[float]) -> str:
    cuts = statistics.quantiles(delays, n=100, method="inclusive")
    figures = {"median": cuts[49], "95%": cuts[94], "99%": cuts[98], "worst": max(delays)}
    return ", ".join(f"{name} {seconds * 1000:.1f} ms" for name, seconds in figures.items())
