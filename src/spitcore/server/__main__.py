"""Serve Spit and Speed online: a web page, the JavaScript client, and the matches."""

import argparse
import asyncio
import contextlib
import functools
import gc
import inspect
import logging
import signal
import socket
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spitcore import SpitError
from spitcore.server._app import Server, is_postgresql
from spitcore.server._room import logger
from spitcore.server._socket import MAX_FRAME_BYTES

import uvicorn  # isort: skip  # After `Server`, whose error names the extra to install.
from uvicorn.supervisors import Multiprocess  # isort: skip

_NUMBERS = {
    "countdown": "seconds from the calls to the flip",
    "time_limit": "seconds that a player may be idle or away before forfeiting",
    "max_hold": "most seconds to delay the lower-latency player's commands, to keep races fair",
    "rate": "messages a second that a socket may send",
    "silence": "seconds without a message after which a socket is closed",
    "max_connections": "sockets that each seat of a match may have",
    "max_spectators": "spectators that a match may have",
    "max_matches": "matches that each worker keeps in memory",
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m spitcore.server",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--page", type=Path, metavar="FOLDER", help="the folder that has your index.html")
    add("--host", default="127.0.0.1", help="the address to listen on")
    add("--port", type=int, default=8000, help="the port to listen on; 0 picks a free one")
    add("--database", default="matches.sqlite3", help="an SQLite file, or a postgresql:// URL")
    add("--workers", type=int, default=1, help="processes to run; more than 1 needs PostgreSQL")
    origin = "the address of a page on another site, or behind a proxy; may be repeated"
    add("--origin", action="append", default=[], dest="origins", metavar="URL", help=origin)
    parameters = inspect.signature(Server).parameters
    for name, text in _NUMBERS.items():
        kind = int if parameters[name].annotation is int else float
        add(f"--{name.replace('_', '-')}", type=kind, default=parameters[name].default, help=text)
    return parser


def _start_worker(options: dict[str, Any]) -> Server:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # A short switch interval limits how long a thread that loads a match can block the event loop.
    sys.setswitchinterval(0.0005)
    # A full garbage collection pauses every match while it scans their events, so make it rare.
    gc.set_threshold(2000, 10, 1000)
    return Server(**options)


async def _check(server: Server) -> None:
    logger.disabled = True  # The caller reports the error.
    try:
        await server._store.open()
    finally:
        await server.close()
        logger.disabled = False


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs the server until it is interrupted."""
    parser = _parser()
    options = vars(parser.parse_args(arguments))
    host, port, workers = (options.pop(name) for name in ("host", "port", "workers"))
    if workers < 1 or (workers > 1 and not is_postgresql(options["database"])):
        parser.error("--workers must be 1, or more with --database postgresql://...")
    if options["page"] and not (options["page"] / "index.html").is_file():
        parser.error(f"--page must be a folder that has an index.html, not {options['page']}")
    # On Windows, psycopg cannot use the default event loop.
    loop = "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto"
    config = uvicorn.Config(
        functools.partial(_start_worker, options),
        factory=True,
        workers=workers,
        loop=loop,
        log_level="warning",
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    try:
        with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
            runner.run(_check(Server(**options)))
    except (SpitError, ImportError) as error:
        is_database = isinstance(error, SpitError) and error.__cause__
        parser.error(f"cannot use the database: {error.__cause__}" if is_database else str(error))
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=config.backlog)
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on {host}, port {port}: {error}")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Each socket inherits this.
    address = f"{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    print(
        f"Play at http://{address}/" if options["page"] else f"Listening at ws://{address}/socket",
        flush=True,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listener, contextlib.suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    # A worker process finds `_start_worker` by its module's name, which must not be `__main__`.
    from spitcore.server.__main__ import main as run

    run()
