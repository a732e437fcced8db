"""Scripted races on a server, over real sockets, between a near seat and a far one.

Each socket goes through a proxy on loopback that delays every chunk, with jitter. Both seats hold
a card for the same pile, and send it exactly the same time after they see the flip. The server
knows their lag only from its own heartbeats. On PostgreSQL, the seats are on two workers.
"""

import argparse
import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator
from random import Random

from serving import Booking, Player, connected, serving

from spitcore import Game, Rules, parse_position

POSITION = "A: 4c | Kc; B: 4d | Kd; A spit: 3c; B spit: 8d; centre: 7s | 9s"
CARDS = {"A": "4c", "B": "4d"}
NEAR, FAR, JITTER = 0.005, 0.080, 0.020  # Each way: 150 ms apart, there and back.
REACTION = 0.2
TABLES = 40


@contextlib.asynccontextmanager
async def proxy(port: int, delay: float, chance: Random) -> AsyncIterator[int]:
    """Gives a port that leads to this one, more slowly."""
    loop = asyncio.get_running_loop()

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        due = 0.0
        with contextlib.suppress(ConnectionError):
            while chunk := await source.read(2**16):
                # Never before the chunk ahead of it, as in TCP.
                due = max(due + 1e-6, loop.time() + delay + chance.uniform(0, JITTER))
                loop.call_at(due, sink.write, chunk)
        await asyncio.sleep(due - loop.time() + 1e-3)
        sink.close()

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1]
        await asyncio.sleep(4 * (delay + JITTER))  # For the last goodbyes to get through.


async def wins_race(player: Player, booking: Booking, seat: str) -> bool:
    await player.enter(type="join", match=booking.id, token=booking.tokens["AB".index(seat)])
    while not all((update := await player.receive())["present"]):
        pass
    await player.give(update["version"], type="spit", seat=seat)
    while (update := await player.receive())["view"]["table"]["phase"] != "play":
        pass
    await asyncio.sleep(REACTION)
    await player.give(update["version"], type="play", seat=seat, card=CARDS[seat], centre=0)
    return (await player.reply())["reply"]["refusal"] is None


async def hold_table(
    ports: tuple[int, int], races: Iterator[tuple[int, Booking]], warm_up: float
) -> list[bool]:
    """Whether the far seat won, for each race that this table takes. It changes seats each time."""
    results = []
    async with connected(ports[0]) as near, connected(ports[1]) as far:
        for player in (near, far):
            await player.socket.send(player.hello)
        await asyncio.sleep(warm_up)
        for number, booking in races:
            seats = "AB" if number % 2 else "BA"
            won = await asyncio.gather(
                wins_race(near, booking, seats[0]), wins_race(far, booking, seats[1])
            )
            if won[0] == won[1]:
                raise RuntimeError("a race had no single winner")
            results.append(won[1])
    return results


async def measure(
    ports: tuple[int, int], bookings: list[Booking], seed: int, warm_up: float
) -> list[bool]:
    chance, races = Random(seed), enumerate(bookings)
    async with (
        asyncio.timeout(60 + len(bookings) / 2),
        proxy(ports[0], NEAR, chance) as near,
        proxy(ports[1], FAR, chance) as far,
    ):
        # The tables start apart, so that they do not all race in the same millisecond.
        starts = [warm_up + chance.random() for _ in range(min(TABLES, len(bookings)))]
        tables = await asyncio.gather(*(hold_table((near, far), races, each) for each in starts))
    return [result for table in tables for result in table]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=2000, help="default 2000")
    parser.add_argument("--seed", type=int, default=1, help="for the jitter; default 1")
    parser.add_argument("--warm-up", type=float, default=10, help="seconds; default 10")
    parser.add_argument("--database", help="a postgresql:// URL; the default is SQLite")
    args = parser.parse_args()
    if not (1 <= args.races <= 100_000 and 0 <= args.warm_up <= 30):
        parser.error("give 1 to 100000 races, and up to 30 seconds to warm up")
    rules = Rules.classic()
    games = [Game.from_table(parse_position(POSITION, rules), rules)] * args.races
    for title, max_hold in (("With the hold", "0.25"), ("Without it", "0")):
        with serving("--max-hold", max_hold, games=games, database=args.database) as (
            ports,
            bookings,
        ):
            results = asyncio.run(measure(ports, bookings, args.seed, args.warm_up))
        won, races = sum(results), len(results)
        print(
            f"{title}, the far seat won {won:,} of {races:,} races: {won / races:.1%}", flush=True
        )


if __name__ == "__main__":
    main()
