"""A server in processes of its own on loopback, and what its benchmarks share."""

import asyncio
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from spitcore import Game, Seat
from spitcore.server import Server

ROOT = Path(__file__).resolve().parent.parent


class Booking(NamedTuple):
    id: str
    tokens: tuple[str | None, str | None]


@contextlib.contextmanager
def serving(
    *options: str, games: Iterable[Game] = (), database: str | None = None, checkout: Path = ROOT
) -> Iterator[tuple[tuple[int, int], list[Booking]]]:
    """Gives a port for each seat, and the booking of each game that it was given to start with.

    With a PostgreSQL `database`, each port is a worker of its own.
    """

    async def store(path: str) -> list[Booking]:
        server = Server(path)
        bookings = [Booking(*await server.create(game, taken=Seat)) for game in games]
        await server.close()
        return bookings

    with contextlib.ExitStack() as stack:
        path = database or f"{stack.enter_context(tempfile.TemporaryDirectory())}/matches.sqlite3"
        bookings, ports = asyncio.run(store(path)), []
        # A countdown is a delay on purpose, and would drown any that is measured.
        usual = ["--port", "0", "--database", path, "--countdown", "0"]
        command = [sys.executable, f"{checkout}/examples/online/server.py", *usual, *options]
        variables = os.environ | {"PYTHONPATH": f"{checkout}/src"}
        for _ in range(2 if database else 1):
            server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables)
            stack.callback(stack.enter_context(server).terminate)
            if not (greeting := server.stdout.readline() if server.stdout else ""):
                sys.exit("The server did not start")
            ports.append(int(greeting.rstrip("/\n").rpartition(":")[2]))
        yield (ports[0], ports[-1]), bookings


class Player:
    """A socket that answers heartbeats at once, and queues the other messages."""

    def __init__(self, socket: ClientConnection, silence: float | None) -> None:
        self.hello = json.dumps({"type": "hello", "silence": silence})
        self.socket, self._messages = socket, asyncio.Queue[Any]()

    async def read(self) -> None:
        async for text in self.socket:
            if (message := json.loads(text))["type"] == "beat":
                await self.socket.send(text)
            else:
                self._messages.put_nowait(message)

    async def receive(self) -> Any:
        message = await self._messages.get()
        if message["type"] == "error":
            raise RuntimeError(f"the server answered: {message['message']}")
        return message

    async def enter(self, **request: object) -> Any:
        await self.socket.send(json.dumps(request))
        while (message := await self.receive())["type"] != "joined":
            pass
        await self.socket.send(self.hello)
        return message

    async def give(self, seen_version: int, **command: object) -> None:
        message = {"type": "command", "id": 0, "seen_version": seen_version, "command": command}
        await self.socket.send(json.dumps(message))

    async def reply(self) -> Any:
        """The next update that answers a command."""
        while not (update := await self.receive()).get("reply"):
            pass
        return update


@contextlib.asynccontextmanager
async def connected(port: int, silence: float | None = None) -> AsyncIterator[Player]:
    async with connect(f"ws://127.0.0.1:{port}/socket", proxy=None) as socket:
        player = Player(socket, silence)
        reading = asyncio.create_task(player.read())
        try:
            yield player
        finally:
            reading.cancel()


def spread(delays: list[float]) -> str:
    cuts = statistics.quantiles(delays, n=100, method="inclusive")
    figures = {"median": cuts[49], "95%": cuts[94], "99%": cuts[98], "worst": max(delays)}
    return ", ".join(f"{name} {seconds * 1000:.1f} ms" for name, seconds in figures.items())
