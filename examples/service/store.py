"""Keeps matches in PostgreSQL, so that any worker can serve any message.

To write your own service, start with `Store.update`. It locks a match, restores its `Host`, lets
the caller act on it, and then stores the result and queues the messages in one transaction.
worker.py delivers those messages to the sockets, and app.py has the routes.
"""

import asyncio
import json
import logging
import secrets
import time
from collections.abc import Callable
from typing import Any, TypeAlias

from psycopg import AsyncConnection
from psycopg_pool import AsyncConnectionPool

from spitcore import Seat, records
from spitcore.live import Host, Line, Send, to_json
from spitcore.records import Record

TABLES = """
CREATE TABLE IF NOT EXISTS matches (
    id text PRIMARY KEY,
    tokens text[] NOT NULL,  -- The secret for each seat, or NULL for a bot's.
    snapshot text NOT NULL,
    wake_at float8,  -- The host's next deadline.
    workers text[] NOT NULL DEFAULT '{}'  -- The workers that hold its connections.
);
CREATE INDEX IF NOT EXISTS active_matches ON matches (id)
    WHERE wake_at IS NOT NULL OR workers <> '{}';
CREATE TABLE IF NOT EXISTS lines (
    match text REFERENCES matches ON DELETE CASCADE,
    version bigint,  -- The match's version after the line, or 0 for the header.
    text text NOT NULL,
    PRIMARY KEY (match, version)
);
"""
# Each worker listens on a database connection whose application name is the worker's name.
LIVE_WORKERS = "ARRAY(SELECT application_name FROM pg_stat_activity)"

MAX_CACHED_RECORDS = 1000

Action: TypeAlias = Callable[[Host, float], None]


def worker_of(connection: str | int) -> str:
    """Returns the worker that holds a connection, whose name is `WORKER/NUMBER`."""
    return str(connection).partition("/")[0]


class Store:
    """One worker's access to the matches, with a cache of their records."""

    def __init__(self, pool: AsyncConnectionPool[AsyncConnection[Any]]) -> None:
        self.pool = pool
        self._records: dict[str, Record] = {}  # From the least to the most recently used.

    async def create(self, record: Record, bot: str | None) -> tuple[str, list[str | None]]:
        """Stores a new match, and returns its ID and each seat's token."""
        bots = {Seat.B: bot} if bot else {}
        host = Host(record, bots=bots, countdown=0.9, time_limit=120, catch_up=False)
        match = secrets.token_hex(8)
        tokens = [None if seat in bots else secrets.token_hex(16) for seat in Seat]
        async with self.pool.connection() as db, db.transaction():
            row = match, tokens, json.dumps(host.snapshot())
            await db.execute("INSERT INTO matches VALUES (%s, %s, %s)", row)
            await db.execute(
                "INSERT INTO lines VALUES (%s, 0, %s)", (match, records.header(record))
            )
        return match, tokens

    async def tokens(self, match: str) -> list[str | None] | None:
        """Returns each seat's token, or `None` if there is no such match."""
        async with self.pool.connection() as db:
            cursor = await db.execute("SELECT tokens FROM matches WHERE id = %s", [match])
            row = await cursor.fetchone()
        return row[0] if row else None

    async def neglected(self, overdue_at: float) -> list[str]:
        """Returns the matches that have a missed deadline, or a connection on a dead worker."""
        query = f"""SELECT id FROM matches WHERE (wake_at IS NOT NULL OR workers <> '{{}}')
                    AND (wake_at < %s OR NOT workers <@ {LIVE_WORKERS})"""
        async with self.pool.connection() as db:
            return [match async for (match,) in await db.execute(query, [overdue_at])]

    async def update(self, match: str, action: Action | None = None) -> float | None:
        """Applies an action to a match, and returns the time at which to wake the match next.

        With no action, this wakes the match and drops the connections of dead workers.
        """
        arrival = time.time()  # Waiting for the lock must not count against a player in a race.
        try:
            async with self.pool.connection() as db, db.transaction():
                host = await self._lock_and_restore(db, match)
                now = max(arrival, host.now or 0)  # Workers' clocks differ a little.
                if action:
                    action(host, now)
                else:
                    await _drop_dead_workers(db, host, now)
                await _save(db, match, host, _advance(host, max(time.time(), now)))
        except BaseException:
            self._records.pop(match, None)
            raise
        # Only after the commit: a record that was rolled back would be ahead of the stored lines.
        self._records.pop(match, None)
        self._records[match] = host.record
        if len(self._records) > MAX_CACHED_RECORDS:
            del self._records[next(iter(self._records))]
        return host.next_deadline

    async def _lock_and_restore(self, db: AsyncConnection[Any], match: str) -> Host:
        cursor = await db.execute("SELECT snapshot FROM matches WHERE id = %s FOR UPDATE", [match])
        ((snapshot,),) = await cursor.fetchall()
        cached = self._records.get(match)
        query = "SELECT text FROM lines WHERE match = %s AND version > %s ORDER BY version"
        cursor = await db.execute(query, (match, cached.game.version if cached else -1))
        text = "".join(line for (line,) in await cursor.fetchall())
        if cached:
            return Host.restore(records.loads_record(text, after=cached), snapshot)
        # Verifying a whole match can take a while, so other matches keep running meanwhile.
        return Host.restore(await asyncio.to_thread(records.loads_record, text), snapshot)


async def _drop_dead_workers(db: AsyncConnection[Any], host: Host, now: float) -> None:
    ((alive,),) = await (await db.execute(f"SELECT {LIVE_WORKERS}")).fetchall()
    for connection in host.connections:
        if worker_of(connection) not in alive:
            host.leave(connection, now)


def _advance(host: Host, now: float) -> list[Line | Send]:
    try:
        return host.advance(now)
    except Exception:
        # Only a bot can cause this. It must not roll back the person's command.
        logging.exception("A bot failed")
        return host.advance(now)


async def _save(
    db: AsyncConnection[Any], match: str, host: Host, outputs: list[Line | Send]
) -> None:
    """Stores the lines and the snapshot. PostgreSQL sends the notifications when that commits."""
    lines = [(match, each.version, each.text) for each in outputs if isinstance(each, Line)]
    sends = [(each.connection, to_json(each.message)) for each in outputs if isinstance(each, Send)]
    sends += [(connection, "") for connection in host.silent]  # No text means "close it".
    # A payload must be under 8,000 bytes, so each has one message. It is numbered because
    # PostgreSQL merges identical payloads within a transaction.
    notices = [
        (worker_of(connection), f"{number} {connection} {text}")
        for number, (connection, text) in enumerate(sends)
    ]
    workers = sorted({worker_of(connection) for connection in host.connections})
    async with db.pipeline():
        await db.execute(
            "UPDATE matches SET snapshot = %s, wake_at = %s, workers = %s WHERE id = %s",
            (json.dumps(host.snapshot()), host.next_deadline, workers, match),
        )
        for line in lines:
            await db.execute("INSERT INTO lines VALUES (%s, %s, %s)", line)
        for notice in notices:
            await db.execute("SELECT pg_notify(%s, %s)", notice)
