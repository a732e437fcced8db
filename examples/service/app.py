"""A service for spitcore matches: FastAPI under uvicorn, with several workers, on PostgreSQL."""

import argparse
import asyncio
import contextlib
import logging
import os
import secrets
import sys
import time
from collections.abc import AsyncIterator
from importlib.resources import files
from pathlib import Path
from typing import Literal

import psycopg
import uvicorn
from fastapi import FastAPI, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from psycopg_pool import AsyncConnectionPool
from pydantic import BaseModel
from store import TABLES, Store
from worker import Worker

from spitcore import Rules, Seat
from spitcore import pydantic as fields
from spitcore.live import Host, Rejection, to_json
from spitcore.records import Record

HERE = Path(__file__).resolve().parent
MAX_FRAME_BYTES = 4096  # The host itself rejects a message of over 1,024 characters.
MESSAGES_A_SECOND = 30
BURST = 90
MAX_CONNECTIONS = 8  # For each match, because every connection is in its snapshot.
DATABASE_DOWN = Rejection("store_failed", "The service cannot reach its database: try again")


class Refused(Exception):
    """Raised with a code and a message, to send a socket that error and then close it."""


class NewMatch(BaseModel):
    rules: fields.Rules | None = None
    bot: Literal[*Host.LEVELS] | None = None  # type: ignore[valid-type]


@contextlib.asynccontextmanager
async def lifespan(_app: FastAPI) -> AsyncIterator[dict[str, Worker]]:
    conninfo = os.environ["SPITCORE_DATABASE"]
    pool = AsyncConnectionPool(conninfo, kwargs={"autocommit": True}, timeout=5, open=False)
    async with pool:
        worker = Worker(Store(pool), conninfo)
        worker.start()
        yield {"worker": worker}
        await worker.stop()


app = FastAPI(title="spitcore service", lifespan=lifespan)
app.mount("/spitcore_js", StaticFiles(directory=str(files("spitcore") / "js")))


@app.exception_handler(psycopg.OperationalError)
async def database_down(_request: Request, _error: Exception) -> JSONResponse:
    return JSONResponse({"detail": DATABASE_DOWN.message}, status_code=503)


@app.get("/", include_in_schema=False)
async def page() -> FileResponse:
    return FileResponse(HERE / "index.html")


@app.post("/matches")
async def create(request: Request, new: NewMatch) -> dict[str, str]:
    """Creates a match, and returns a secret link for each seat that a person plays."""
    record = Record.new(new.rules or Rules.classic())
    match, tokens = await request.state.worker.store.create(record, new.bot)
    links = {seat.name: token for seat, token in zip(Seat, tokens, strict=True) if token}
    return {seat: f"{request.base_url}#{match}/{token}" for seat, token in links.items()}


@app.websocket("/socket/{match}/{token}")
async def play(socket: WebSocket, match: str, token: str) -> None:
    await socket.accept()
    rejection = None
    try:
        await run_connection(socket, match, await seat_for(socket.state.worker.store, match, token))
    except* Refused as refusals:
        rejection = Rejection(*refusals.exceptions[0].args)
    except* psycopg.OperationalError as errors:
        logging.warning("Closing a socket: %s", errors.exceptions[0])
        rejection = DATABASE_DOWN
    except* WebSocketDisconnect:
        pass
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # The socket may have gone.
        if rejection:
            await socket.send_text(to_json(rejection))
        await socket.close()


async def seat_for(store: Store, match: str, token: str) -> Seat:
    tokens = await store.tokens(match) if match.isalnum() else None
    if tokens is None:
        raise Refused("no_such_match", "There is no such match")
    for seat, secret in zip(Seat, tokens, strict=True):
        if secret and secrets.compare_digest(secret.encode(), token.encode()):
            return seat
    raise Refused("bad_token", "That link is not for a seat in this match")


async def run_connection(socket: WebSocket, match: str, seat: Seat) -> None:
    """Joins a socket to its match, and carries its messages until either end closes."""
    worker: Worker = socket.state.worker
    connection, mailbox = await worker.open_mailbox()

    def join(host: Host, now: float) -> None:
        if len(host.connections) >= MAX_CONNECTIONS:
            raise Refused("full", "This match has too many connections")
        host.join(connection, seat, now)

    try:
        await worker.update(match, join)
        async with asyncio.TaskGroup() as tasks:
            reading = tasks.create_task(read_messages(socket, match, connection))
            while text := await mailbox.get():
                await socket.send_text(text)
            reading.cancel()
    finally:
        worker.close_mailbox(match, connection)


async def read_messages(socket: WebSocket, match: str, connection: str) -> None:
    allowance, last = float(BURST), time.monotonic()

    def receive(host: Host, now: float) -> None:
        host.receive(connection, frame.get("text") or frame.get("bytes") or "", now)

    while (frame := await socket.receive())["type"] == "websocket.receive":
        now = time.monotonic()
        allowance, last = min(allowance + (now - last) * MESSAGES_A_SECOND, BURST) - 1, now
        if allowance < 0:
            raise Refused("too_fast", "Too many messages: slow down")
        await socket.state.worker.update(match, receive)
    raise WebSocketDisconnect


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", help='a PostgreSQL connection string; "" uses PGHOST and so on')
    parser.add_argument("--workers", type=int, default=2, help="default 2")
    parser.add_argument("--host", default="127.0.0.1", help="default 127.0.0.1")
    parser.add_argument("--port", type=int, default=8000, help="default 8000")
    args = parser.parse_args()
    try:
        with psycopg.connect(args.database) as db:
            db.execute("SELECT pg_advisory_xact_lock(0)")  # Other machines may be starting too.
            db.execute(TABLES)
    except psycopg.Error as error:
        sys.exit(f"Cannot use that database: {error}")
    os.environ["SPITCORE_DATABASE"] = args.database
    print(f"Create a match at http://{args.host}:{args.port}/docs", flush=True)
    uvicorn.run(
        "app:app",
        app_dir=str(HERE),
        host=args.host,
        port=args.port,
        workers=args.workers,
        ws_max_size=MAX_FRAME_BYTES,
        log_level="warning",  # At a lower level, the log would show each socket's token.
    )


if __name__ == "__main__":
    main()
