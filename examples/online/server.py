"""Serves Spit and Speed online: the table page and its socket, with every match kept in SQLite."""

import argparse
import asyncio
import contextlib
import gc
import math
import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path

from lobby import Lobby, Settings
from pages import serve_page
from store import Store
from visitor import Visitor
from websockets.asyncio.server import serve

LARGEST_FRAME = 16 * 1024


async def run(args: argparse.Namespace, store: Store) -> None:
    settings = Settings(
        countdown=args.countdown, time_limit=args.time_limit, max_hold=args.max_hold
    )
    lobby = Lobby(store, settings)
    async with serve(
        lambda socket: Visitor(socket, lobby, args.rate).attend(),
        args.host,
        args.port,
        process_request=serve_page,
        max_size=LARGEST_FRAME,
        compression=None,
        close_timeout=1,
    ) as server:
        host, port = next(iter(server.sockets)).getsockname()[:2]
        print(f"Play at http://{f'[{host}]' if ':' in host else host}:{port}/", flush=True)
        await server.serve_forever()


def at_least(least: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= float(text) < math.inf:
            raise argparse.ArgumentTypeError(f"must be a finite number, at least {least}")
        return float(text)

    return number


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on")
    add("--port", type=int, default=8000, help="0 takes any free port")
    add("--database", type=Path, default=Path("matches.sqlite3"), help="where matches are kept")
    add("--countdown", type=at_least(0), default=0.9, help="seconds from the calls to the flip")
    add("--time-limit", type=at_least(1), default=120, help="seconds stalling or away, to forfeit")
    add(
        "--max-hold", type=at_least(0), default=0.25, help="most seconds of lag that are evened out"
    )
    add("--rate", type=at_least(10), default=30, help="messages a second that a client may send")
    args = parser.parse_args()
    sys.setswitchinterval(0.0005)  # So that a thread that loads a match soon gives way to play.
    # A full collection stops every match while it walks through all their events, so make it rare.
    gc.set_threshold(2000, 10, 1000)
    try:
        store = Store(args.database)
    except (OSError, sqlite3.Error) as error:
        parser.error(f"cannot use {args.database}: {error}")
    try:
        with contextlib.closing(store), contextlib.suppress(KeyboardInterrupt):
            asyncio.run(run(args, store))
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on {args.host}, port {args.port}: {error}")


if __name__ == "__main__":
    main()
