"""Holds many bot matches at once on the online example, and times each command to its event.

The server is a process of its own, and on Linux has a core to itself. Every seat is a socket on
loopback with a paced bot behind it, and a match that ends is followed by another. The delay runs
from sending a command to receiving its events, so it includes the host's hold, the SQLite commit
and this process's own backlog.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import sys
import time
from dataclasses import dataclass, field
from typing import Any

import psutil
from serving import address, enter, receive, serving, spread
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import broadcast

from spitcore import Rules
from spitcore.records import encode

SPREAD = 0.3  # Of reaction times, as a share of their mean.


@dataclass
class Tally:
    delays: list[float] = field(default_factory=list)
    refused: int = 0
    finished: int = 0
    cpu_seconds: list[float] = field(default_factory=list)
    """The server's, and then the clients'."""
    memory: int = 0
    """The bytes by which the server has grown."""


class Player:
    """Makes any play, or else a useful move. It reads the JSON alone, so as to cost little."""

    def __init__(self, socket: ClientConnection, reaction: float, tally: Tally) -> None:
        self.socket, self.reaction, self.tally = socket, reaction, tally
        self.version = 0
        self.plan: tuple[object, asyncio.TimerHandle] | None = None
        self.sent_at: float | None = None

    async def play(self) -> None:
        try:
            while not (update := await receive(self.socket))["view"]["table"]["outcome"]:
                self.see(update)
        finally:
            self.drop_plan()

    def see(self, update: Any) -> None:
        if update["reply"] and self.sent_at is not None:
            if update["reply"]["refusal"]:
                self.tally.refused += 1
            else:
                self.tally.delays.append(time.monotonic() - self.sent_at)
            self.sent_at = None
        self.version, legal = update["version"], update["view"]["legal_commands"]
        if self.plan and self.plan[0] not in legal:
            self.drop_plan()
        choices = [each for each in legal if each["type"] != "move"] or update["useful_moves"]
        if choices and self.plan is None and self.sent_at is None and not update["waiting"]:
            seconds = self.reaction * random.lognormvariate(-(SPREAD**2) / 2, SPREAD)
            command = random.choice(choices)
            self.plan = command, asyncio.get_running_loop().call_later(seconds, self.give, command)

    def give(self, command: object) -> None:
        self.plan, self.sent_at = None, time.monotonic()
        message = {"type": "command", "id": 0, "seen_version": self.version, "command": command}
        broadcast([self.socket], json.dumps(message))

    def drop_plan(self) -> None:
        if self.plan:
            self.plan[1].cancel()
        self.plan = None


async def hold_table(url: str, reaction: float, tally: Tally, seated: asyncio.Barrier) -> None:
    async with connect(url, proxy=None) as first, connect(url, proxy=None) as second:

        async def deal() -> None:
            joined = await enter(first, type="create", rules=encode(Rules.classic()), bot=None)
            await enter(second, type="join", match=joined["match"], token=joined["invite"])

        await deal()
        await seated.wait()
        while True:
            await asyncio.gather(
                *(Player(each, reaction, tally).play() for each in (first, second))
            )
            tally.finished += 1
            await deal()


async def measure(
    url: str, server: psutil.Process, matches: int, seconds: float, reaction: float
) -> Tally:
    tally, seated = Tally(), asyncio.Barrier(matches + 1)
    processes, empty = (server, psutil.Process()), server.memory_info().rss
    async with asyncio.timeout(2 * seconds + 60), asyncio.TaskGroup() as group:
        tables = [
            group.create_task(hold_table(url, reaction, tally, seated)) for _ in range(matches)
        ]
        await seated.wait()
        # The first pings queue behind all the connecting, and the host holds commands by them.
        await asyncio.sleep(seconds / 5)
        tally.delays.clear()
        tally.refused = tally.finished = 0
        before = [sum(each.cpu_times()[:2]) for each in processes]
        await asyncio.sleep(seconds)
        tally.cpu_seconds = [
            sum(p.cpu_times()[:2]) - b for p, b in zip(processes, before, strict=True)
        ]
        tally.memory = server.memory_info().rss - empty
        for table in tables:
            table.cancel()
    return tally


def keep_apart(server: psutil.Process) -> None:
    if sys.platform == "linux" and len(cores := sorted(os.sched_getaffinity(0))) > 1:
        os.sched_setaffinity(server.pid, cores[:1])
        os.sched_setaffinity(0, cores[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200, help="default 200")
    parser.add_argument(
        "--seconds", type=float, default=30, help="default 30, after a fifth as long to warm up"
    )
    parser.add_argument("--reaction", type=float, default=0.8, help="mean seconds; default 0.8")
    args = parser.parse_args()
    if not (1 <= args.matches <= 1000 and 0 < args.seconds <= 3600 and 0.05 <= args.reaction <= 60):
        parser.error("give 1 to 1000 matches, up to 3600 seconds, and a reaction of 0.05 to 60")
    with serving() as (port, _):
        [server] = psutil.Process().children()
        keep_apart(server)
        gc.disable()  # The clients' own pauses would be counted against the server.
        tally = asyncio.run(
            measure(address(port), server, args.matches, args.seconds, args.reaction)
        )
    if len(tally.delays) < 2:
        sys.exit("Too few commands to measure: give it more seconds")
    print(f"{args.matches} matches at once for {args.seconds:g} s; {tally.finished} finished")
    rate = len(tally.delays) / args.seconds
    print(f"{len(tally.delays):,} commands accepted ({rate:.0f} a second), {tally.refused} refused")
    print("Command to event:", spread(tally.delays))
    server_cpu, clients_cpu = (each / args.seconds for each in tally.cpu_seconds)
    print(f"Share of a core: the server {server_cpu:.0%}, the clients {clients_cpu:.0%}")
    cpu, memory = 1000 * server_cpu / args.matches, tally.memory / args.matches / 1e3
    print(f"For each match, with its sockets: {cpu:.2f} ms of CPU a second, {memory:.0f} kB")


if __name__ == "__main__":
    main()
