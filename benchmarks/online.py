"""Holds many bot matches at once on a server, and times each command to its event.

On SQLite the server is one process, which on Linux has a core to itself. On PostgreSQL each match's
seats are on two workers. Every seat is a socket on loopback with a paced bot behind it, and a match
that ends is followed by another. The delay runs from sending a command to receiving its events, so
it includes the host's hold, the commit and this process's own backlog.
"""

import argparse
import asyncio
import contextlib
import gc
import json
import os
import random
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil
from serving import ROOT, Player, connected, serving, spread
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
    transactions: int = 0


class Bot:
    """Makes any play, or else a useful move. It reads the JSON alone, so as to cost little."""

    def __init__(self, player: Player, reaction: float, tally: Tally) -> None:
        self.player, self.reaction, self.tally = player, reaction, tally
        self.version = 0
        self.plan: tuple[object, asyncio.TimerHandle] | None = None
        self.sent_at: float | None = None

    async def play(self) -> None:
        try:
            while not (update := await self.player.receive())["view"]["table"]["outcome"]:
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
        broadcast([self.player.socket], json.dumps(message))

    def drop_plan(self) -> None:
        if self.plan:
            self.plan[1].cancel()
        self.plan = None


async def hold_table(
    ports: tuple[int, int],
    args: argparse.Namespace,
    tally: Tally,
    seated: asyncio.Barrier,
    delay: float,
) -> None:
    await asyncio.sleep(delay)
    async with (
        connected(ports[0], args.silence) as first,
        connected(ports[1], args.silence) as second,
    ):

        async def deal() -> None:
            joined = await first.enter(type="create", rules=encode(Rules.classic()), bot=None)
            await second.enter(type="join", match=joined["match"], token=joined["invite"])

        await deal()
        await seated.wait()
        while True:
            await asyncio.gather(
                *(Bot(each, args.reaction, tally).play() for each in (first, second))
            )
            tally.finished += 1
            await deal()


def transactions(database: str | None) -> int:
    if database is None:
        return 0
    import psycopg

    query = "SELECT xact_commit + xact_rollback FROM pg_stat_database WHERE datname = %s"
    with psycopg.connect(database) as db:
        return int(db.execute(query, [db.info.dbname]).fetchall()[0][0])


async def measure(ports: tuple[int, int], args: argparse.Namespace) -> Tally:
    def totals() -> tuple[float, float, int]:
        server_cpu = sum(sum(each.cpu_times()[:2]) for each in servers)
        return server_cpu, time.process_time(), transactions(args.database)

    tally, seated, servers = Tally(), asyncio.Barrier(args.matches + 1), psutil.Process().children()
    empty = sum(each.memory_info().rss for each in servers)
    async with asyncio.timeout(2 * args.seconds + 60), asyncio.TaskGroup() as group:
        tables = [
            group.create_task(hold_table(ports, args, tally, seated, number / 100))
            for number in range(args.matches)
        ]
        await seated.wait()
        # The first heartbeats queue behind all the connecting, and commands are held by them.
        await asyncio.sleep(args.seconds / 5)
        tally.delays.clear()
        tally.refused = tally.finished = 0
        before = totals()
        await asyncio.sleep(args.seconds)
        after = totals()
        tally.cpu_seconds = [after[0] - before[0], after[1] - before[1]]
        tally.transactions = after[2] - before[2]
        tally.memory = sum(each.memory_info().rss for each in servers) - empty
        for table in tables:
            table.cancel()
    return tally


@contextlib.contextmanager
def kept_apart() -> Iterator[None]:
    """Gives a lone server, with its threads, a core of its own."""
    cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
    servers = psutil.Process().children()
    if sys.platform == "linux" and len(cores) > 1 and len(servers) == 1:
        for thread in servers[0].threads():
            os.sched_setaffinity(thread.id, cores[:1])
        os.sched_setaffinity(0, cores[1:])
    yield
    if sys.platform == "linux":
        os.sched_setaffinity(0, cores)


def run(args: argparse.Namespace, checkout: Path) -> float:
    """Prints the figures, and returns the server's CPU time for each command."""
    with serving(database=args.database, checkout=checkout) as (ports, _), kept_apart():
        tally = asyncio.run(measure(ports, args))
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
    if args.database:
        print(f"and {tally.transactions / args.seconds / args.matches:.1f} transactions a second")
    return float(server_cpu / rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--matches", type=int, default=200, help="default 200")
    add("--seconds", type=float, default=30, help="default 30, after a fifth as long to warm up")
    add("--reaction", type=float, default=0.8, help="mean seconds; default 0.8")
    add("--silence", type=float, help="the clients' heartbeat timeout; a page's is 6 by default")
    add("--database", help="a postgresql:// URL; the default is a temporary SQLite file")
    add("--against", type=Path, metavar="CHECKOUT", help="another checkout, to compare with")
    args = parser.parse_args()
    if not (1 <= args.matches <= 1000 and 0 < args.seconds <= 3600 and 0.05 <= args.reaction <= 60):
        parser.error("give 1 to 1000 matches, up to 3600 seconds, and a reaction of 0.05 to 60")
    gc.disable()  # The clients' own pauses would be counted against the server.
    cost = run(args, ROOT)
    if args.against:
        print(f"\n{args.against}:")
        print(f"\nCPU time for a command, against that: {cost / run(args, args.against):.2f} x")


if __name__ == "__main__":
    main()
