"""Times one match's replies on a server, while another match is a nuisance.

The nuisance runs in a process of its own, so that its clients do not delay the one that is timed.
"""

import argparse
import asyncio
import contextlib
import multiprocessing
import time
from collections.abc import Awaitable, Callable

from serving import Booking, Player, connected, serving, spread

from spitcore import Card, Game, Move, Rules, Seat, parse_position

Nuisance = Callable[[int, Booking], Awaitable[object]]


async def nothing(_port: int, _booking: Booking) -> None:
    pass


async def refused_commands(port: int, booking: Booking) -> None:
    """Fifty sockets on one seat each send 20 wrong plays a second, before 50 watchers."""

    async def attend(token: str | None, wait: float) -> None:
        async with connected(port) as player:
            await player.enter(type="join", match=booking.id, token=token)
            due = time.monotonic() + wait
            while token:
                await asyncio.sleep(due - time.monotonic())
                await player.give(1, type="play", seat="A", card="Kh", centre=0)
                await player.reply()
                due += 1 / 20
            await player.socket.wait_closed()

    tokens = [booking.tokens[0], None] * 50
    await asyncio.gather(*(attend(token, index / 2000) for index, token in enumerate(tokens)))


async def rejoining(port: int, booking: Booking) -> None:
    """A watcher joins and leaves five times a second, by a new socket each time."""
    while True:
        async with connected(port) as player:
            await player.enter(type="join", match=booking.id, token=None)
        await asyncio.sleep(0.2)


def pester(nuisance: Nuisance, port: int, booking: Booking, seconds: float) -> None:
    async def run() -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(nuisance(port, booking), seconds)

    asyncio.run(run())


async def replies(port: int, booking: Booking, seconds: float) -> list[float]:
    async def timed(player: Player) -> float:
        await asyncio.sleep(0.05)
        start = time.monotonic()
        await player.give(1, type="slap", seat="A", centre=0)
        await player.reply()
        return time.monotonic() - start

    async with connected(port) as player:
        await player.enter(type="join", match=booking.id, token=booking.tokens[0])
        return [await timed(player) for _ in range(max(round(seconds / 0.05), 2))]


def idled(events: int) -> Game:
    rules = Rules.classic()
    game = Game.from_table(parse_position("A: Kh; B: 6d; centre: 5c | 2s", rules), rules)
    while game.version < events:
        game = game.apply(Move(Seat.A, Card.parse("Kh"), game.version % 2))
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="for each case; default 20")
    parser.add_argument("--events", type=int, default=75_000, help="in the long match")
    args = parser.parse_args()
    if not (0 < args.seconds <= 100 and 1 <= args.events <= 1_000_000):
        parser.error("give up to 100 seconds, and up to 1000000 events")
    cases: list[tuple[str, Nuisance, int]] = [
        ("Alone", nothing, 1),
        ("Beside 1,000 refused commands a second", refused_commands, 1),
        (f"Beside a watcher that keeps joining {args.events:,} events", rejoining, args.events),
    ]
    for title, nuisance, events in cases:
        games = idled(1), idled(events)
        with serving("--max-connections", "50", games=games) as ((port, _), (timed, other)):
            arguments = nuisance, port, other, 1.2 * args.seconds
            process = multiprocessing.Process(target=pester, args=arguments)
            process.start()
            delays = asyncio.run(replies(port, timed, args.seconds))
            process.join()
        if process.exitcode:
            parser.exit(1, "The nuisance failed\n")
        print(f"{title}: {spread(delays)}", flush=True)


if __name__ == "__main__":
    main()
