"""Serve Spit and Speed online: the web page and its WebSocket, with matches stored in SQLite."""

# This is the entry point of the online example. The other modules each do one job:
#
# - pages.py serves the web page in ../table over HTTP.
# - visitor.py handles one WebSocket connection, and protocol.py parses its messages.
# - lobby.py creates and loads matches, and assigns seats.
# - room.py runs one match with a `spitcore.live.Host`. Read it first.
# - narrator.py writes the text that players see.
# - store.py saves matches in SQLite.

import argparse
import asyncio
import contextlib
import functools
import gc
import math
import signal
import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from lobby import Lobby, Settings
from pages import serve_page
from store import Store
from visitor import Visitor
from websockets.asyncio.server import serve

MAX_FRAME_BYTES = 16 * 1024


async def run(args: argparse.Namespace, store: Store) -> None:
    settings = Settings(
        countdown=args.countdown, time_limit=args.time_limit, max_hold=args.max_hold
    )
    lobby = Lobby(store, settings)
    async with serve(
        lambda socket: Visitor(socket, lobby, args.rate).run(),
        args.host,
        args.port,
        process_request=functools.partial(serve_page, origins=args.origin or ()),
        max_size=MAX_FRAME_BYTES,
        compression=None,
        close_timeout=1,
    ) as server:
        # Closing the server ends `serve_forever`, and `main` then closes the database.
        loop = asyncio.get_running_loop()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(server.close))
        host, port = next(iter(server.sockets)).getsockname()[:2]
        print(f"Play at http://{f'[{host}]' if ':' in host else host}:{port}/", flush=True)
        await server.serve_forever()


def at_least(minimum: float) -> Callable[[str], float]:
    """Returns an argparse type that accepts a finite number no smaller than `minimum`."""

    def number(text: str) -> float:
        if not minimum <= float(text) < math.inf:
            raise argparse.ArgumentTypeError(f"must be a finite number, at least {minimum}")
        return float(text)

    return number


def origin(text: str) -> str:
    """Returns the `Origin` header that a browser sends from a page at the given URL."""
    url = urlsplit(text.lower())
    default_port = {"http": ":80", "https": ":443"}.get(url.scheme)
    if not (default_port and url.hostname):
        raise argparse.ArgumentTypeError("must be a URL, such as https://spit.example.org")
    return f"{url.scheme}://{url.netloc.removesuffix(default_port)}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on")
    add("--port", type=int, default=8000, help="the port to listen on; 0 picks a free one")
    add(
        "--origin",
        type=origin,
        action="append",
        help="the URL at which players open the page, if a proxy serves it; may be repeated",
    )
    add("--database", type=Path, default=Path("matches.sqlite3"), help="the SQLite file")
    add("--countdown", type=at_least(0), default=0.9, help="seconds from the calls to the flip")
    add(
        "--time-limit",
        type=at_least(1),
        default=120,
        help="seconds that a player may stall or be disconnected before forfeiting",
    )
    add(
        "--max-hold",
        type=at_least(0),
        default=0.25,
        help="maximum seconds to delay the lower-latency player's commands, to keep races fair",
    )
    add("--rate", type=at_least(10), default=30, help="messages a second that a client may send")
    args = parser.parse_args()
    # A short switch interval limits how long a thread that loads a match can block the event loop.
    sys.setswitchinterval(0.0005)
    # A full garbage collection pauses every match while it scans their events, so make it rare.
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
