"""The service example over real sockets, with each match's two seats on different workers.

It needs a database: run it under `pg_virtualenv -o fsync=on`. The races are those of races.py, but
the service knows the lag only from its own heartbeats.
"""

import argparse
import asyncio
import contextlib
import importlib.util
import json
import time
from collections.abc import AsyncIterator, Iterator
from random import Random
from typing import Any

from psycopg_pool import AsyncConnectionPool
from races import CARDS, FAR, NEAR, POSITION, REACTION, proxy
from service_workers import EXAMPLE, running_worker
from serving import give, spread
from websockets.asyncio.client import ClientConnection, connect

from spitcore import Game, Rules, parse_position
from spitcore.records import Record

TABLES = 16
SECONDS_OF_PLAY = 30


async def create(games: list[Game]) -> list[list[str]]:
    """Stores the matches, and returns the path of each seat's socket in each."""
    spec = importlib.util.spec_from_file_location("service_store", EXAMPLE / "store.py")
    assert spec
    assert spec.loader
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    async with AsyncConnectionPool("", kwargs={"autocommit": True}, open=False) as pool:
        created = [await module.Store(pool).create(Record(game, times=()), None) for game in games]
    return [[f"{match}/{token}" for token in tokens] for match, tokens in created]


@contextlib.asynccontextmanager
async def seated(
    port: int, path: str
) -> AsyncIterator[tuple[ClientConnection, asyncio.Queue[Any]]]:
    """Yields a socket whose heartbeats are answered at once, and a queue of its other messages."""
    updates: asyncio.Queue[Any] = asyncio.Queue()

    async def read() -> None:
        async for text in socket:
            if (message := json.loads(text))["type"] == "beat":
                await socket.send(text)
            else:
                updates.put_nowait(message)

    async with connect(f"ws://127.0.0.1:{port}/socket/{path}", proxy=None) as socket:
        await socket.send('{"type": "hello", "silence": 6}')
        reading = asyncio.create_task(read())
        yield socket, updates
        reading.cancel()


async def wins_race(port: int, path: str, seat: str) -> bool:
    async with seated(port, path) as (socket, updates):
        while not all((update := await updates.get())["present"]):
            pass
        await give(socket, update["version"], type="spit", seat=seat)
        while (update := await updates.get())["view"]["table"]["phase"] != "play":
            pass
        await asyncio.sleep(REACTION)
        await give(socket, update["version"], type="play", seat=seat, card=CARDS[seat], centre=0)
        while not (update := await updates.get())["reply"]:
            pass
        return update["reply"]["refusal"] is None


async def race(ports: list[int], count: int, seed: int) -> None:
    rules, rng = Rules.classic(), Random(seed)
    game = Game.from_table(parse_position(POSITION, rules), rules)

    async def table(matches: Iterator[tuple[int, list[str]]]) -> int:
        await asyncio.sleep(2 * rng.random())
        wins = 0
        for number, paths in matches:
            near_seat, far_seat = (0, 1) if number % 2 else (1, 0)
            near_won, far_won = await asyncio.gather(
                wins_race(near, paths[near_seat], "AB"[near_seat]),
                wins_race(far, paths[far_seat], "AB"[far_seat]),
            )
            if near_won == far_won:
                raise RuntimeError("a race had no single winner")
            wins += far_won
        return wins

    matches = enumerate(await create([game] * count))
    async with (
        asyncio.timeout(60 + count / 2),
        proxy(ports[0], NEAR, rng) as near,
        proxy(ports[1], FAR, rng) as far,
    ):
        won = sum(await asyncio.gather(*(table(matches) for _ in range(TABLES))))
    print(f"The far seat won {won:,} of {count:,} races: {won / count:.1%}", flush=True)


async def play(port: int, path: str, rng: Random, delays: list[float]) -> None:
    """Gives a command about every 0.8 s, and times the answer to each play and move."""
    await asyncio.sleep(rng.random())
    async with seated(port, path) as (socket, updates):
        update, end = await updates.get(), time.monotonic() + SECONDS_OF_PLAY
        while time.monotonic() < end:
            await asyncio.sleep(rng.uniform(0.5, 1.1))
            while not updates.empty():
                update = await updates.get()
            legal = update["view"]["legal_commands"]
            commands = [each for each in legal if each["type"] != "move"] or update["useful_moves"]
            if commands and not update["waiting"] and update["flip_in"] is None:
                sent = time.monotonic()
                await give(socket, update["version"], **commands[0])
                while not (update := await updates.get())["reply"]:
                    pass
                if commands[0]["type"] != "spit":  # A call's answer waits for the countdown.
                    delays.append(time.monotonic() - sent)


async def load(ports: list[int], count: int, seed: int) -> None:
    rng, delays = Random(seed), list[float]()
    matches = await create([Game.new(seed=rng.getrandbits(64)) for _ in range(count)])
    async with asyncio.timeout(SECONDS_OF_PLAY + 60):
        seats = (seat for paths in matches for seat in zip(ports, paths, strict=True))
        await asyncio.gather(*(play(port, path, rng, delays) for port, path in seats))
    print(f"At {count} matches, {len(delays):,} commands were answered in: {spread(delays)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=2000, help="default 2000")
    parser.add_argument("--matches", type=int, default=50, help="played at once; default 50")
    parser.add_argument("--seed", type=int, default=1, help="default 1")
    args = parser.parse_args()
    if not (1 <= args.races <= 100_000 and 1 <= args.matches <= 400):
        parser.error("give 1 to 100000 races, and 1 to 400 matches")
    with running_worker() as first, running_worker() as second:
        asyncio.run(load([first.port, second.port], args.matches, args.seed))
        asyncio.run(race([first.port, second.port], args.races, args.seed))


if __name__ == "__main__":
    main()
