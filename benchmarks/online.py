"""Holds many bot matches at once on the online example, and times each command to its event.

The server is a process of its own, and on Linux has a core to itself. Every seat is a socket on
loopback with a paced bot behind it, and a match that ends is followed by another. The delay runs
from sending a command to receiving its events, so it includes the host's hold, the SQLite commit
and this process's own backlog.
"""

import argparse
import asyncio
import gc
import os
import sys
import time
from dataclasses import dataclass, field

import psutil
from serving import address, enter, give, receive, serving, spread
from websockets.asyncio.client import ClientConnection, connect

from spitcore import Rules
from spitcore.bots import GreedyBot, Pace, PacedBot
from spitcore.records import decode_view, encode


@dataclass
class Tally:
    delays: list[float] = field(default_factory=list)
    refused: int = 0
    finished: int = 0
    cpu_seconds: list[float] = field(default_factory=list)
    """The server's, and then the clients'."""
    memory: int = 0
    """The bytes by which the server has grown."""


async def play_seat(socket: ClientConnection, pace: Pace, tally: Tally) -> None:
    bot = PacedBot(GreedyBot(), pace)
    version, sent_at = 0, None
    while True:
        try:
            async with asyncio.timeout(bot.next_deadline and bot.next_deadline - time.monotonic()):
                update = await receive(socket)
        except TimeoutError:
            if command := bot.advance(time.monotonic()):
                sent_at = time.monotonic()
                await give(socket, version, **encode(command))
            continue
        if update["reply"] and sent_at is not None:
            if update["reply"]["refusal"]:
                tally.refused += 1
            else:
                tally.delays.append(time.monotonic() - sent_at)
            sent_at = None
        if sent_at is None:
            view = decode_view(update["view"])
            if view.outcome:
                return
            version = view.version
            bot.see(view, time.monotonic())


async def hold_table(url: str, pace: Pace, tally: Tally, seated: asyncio.Barrier) -> None:
    async with connect(url, proxy=None) as first, connect(url, proxy=None) as second:

        async def deal() -> None:
            joined = await enter(first, type="create", rules=encode(Rules.classic()), bot=None)
            await enter(second, type="join", match=joined["match"], token=joined["invite"])

        await deal()
        await seated.wait()
        while True:
            await asyncio.gather(play_seat(first, pace, tally), play_seat(second, pace, tally))
            tally.finished += 1
            await deal()


async def measure(
    url: str, server: psutil.Process, matches: int, seconds: float, pace: Pace
) -> Tally:
    tally, seated = Tally(), asyncio.Barrier(matches + 1)
    processes, empty = (server, psutil.Process()), server.memory_info().rss
    async with asyncio.timeout(2 * seconds + 60), asyncio.TaskGroup() as group:
        tables = [group.create_task(hold_table(url, pace, tally, seated)) for _ in range(matches)]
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
    pace = Pace(args.reaction, args.reaction * 0.3)
    with serving() as (port, _):
        [server] = psutil.Process().children()
        keep_apart(server)
        gc.disable()  # The clients' own pauses would be counted against the server.
        tally = asyncio.run(measure(address(port), server, args.matches, args.seconds, pace))
    if len(tally.delays) < 2:
        sys.exit("Too few commands to measure: give it more seconds")
    print(f"{args.matches} matches at once for {args.seconds:g} s; {tally.finished} finished")
    rate = len(tally.delays) / args.seconds
    print(f"{len(tally.delays):,} commands accepted ({rate:.0f} a second), {tally.refused} refused")
    print("Command to event:", spread(tally.delays))
    server_cpu, clients_cpu = (each / args.seconds for each in tally.cpu_seconds)
    print(f"Share of a core: the server {server_cpu:.0%}, the clients {clients_cpu:.0%}")
    each_match = f"{1000 * server_cpu / args.matches:.2f} ms of CPU a second"
    print(
        f"For each match, with its sockets: {each_match}, {tally.memory / args.matches / 1e3:.0f} kB"
    )


if __name__ == "__main__":
    main()
