"""The store for any number of workers. Each action locks its room's row and restores the room.

Every message travels by `NOTIFY`, even to a socket on the same worker, so that messages arrive in
the order of their commits. So does each room's next deadline, to the worker that keeps its timer.
"""

import asyncio
import contextlib
import hashlib
import json
import time
import weakref
from collections.abc import AsyncIterator
from typing import Any, TypeAlias

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import AsyncConnectionPool

from spitcore import Seat
from spitcore.records import Record
from spitcore.server._booking import Booking, random_token
from spitcore.server._protocol import Rejected
from spitcore.server._room import Changes, Room
from spitcore.server._store import (
    SELECT_LINES,
    TABLES,
    Action,
    Statement,
    Store,
    T,
    statements_for,
)

_Database: TypeAlias = psycopg.AsyncConnection[Any]

TIMEOUT = 3
"""The seconds to wait for a lock or a connection. It is longer than a host's time between timers,
so a command that gives up always leaves a timer overdue, and its wait counts as downtime."""
MAX_LATENESS = 0.5
"""A timer that is handled later than this was kept waiting, and the wait is downtime."""
WAKE_DELAY = 0.02
"""A command that arrives just before a deadline needs time to join its room's queue. A punctual
timer would overtake it, and give the race to the held command of the player with lower latency."""
RETRY_DELAY = 0.5
SWEEP_INTERVAL = 1
POOL_SIZE = 8
NOTIFICATION_SIZE = 7900

# The user's connection string may override these. A vanished machine is noticed in about 15 s.
_CONNECTION_DEFAULTS = {
    **{
        "connect_timeout": TIMEOUT,
        "target_session_attrs": "read-write",
        "tcp_user_timeout": 15_000,
    },
    **{"keepalives_idle": 5, "keepalives_interval": 2, "keepalives_count": 5},
}
_SESSION_SETTINGS = f"""
    SET lock_timeout = '{TIMEOUT}s'; SET statement_timeout = '10s'; SET idle_session_timeout = 0;
    SET idle_in_transaction_session_timeout = '5s'; SET tcp_user_timeout = '15s';
    SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 5;
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off'"""
_IS_ACTIVE = "(wake_at IS NOT NULL OR workers <> '{}')"
_MORE_COLUMNS = f"""
    ALTER TABLE spitcore_rooms
        ADD snapshot text, ADD wake_at float8, ADD workers text[] NOT NULL DEFAULT '{{}}';
    CREATE INDEX spitcore_active_rooms ON spitcore_rooms (id) WHERE {_IS_ACTIVE}"""
_SAVE_STATE = "UPDATE spitcore_rooms SET snapshot = ?, wake_at = ?, workers = ? WHERE id = ?"
_NEGLECTED = f"""
    WITH live AS (SELECT array_agg(application_name) AS names FROM pg_stat_activity)
    SELECT id, ARRAY(SELECT unnest(workers) EXCEPT SELECT unnest(names)) FROM spitcore_rooms, live
    WHERE {_IS_ACTIVE} AND (wake_at < ? OR NOT workers <@ names)"""


class _Busy(Rejected):
    """Another transaction has the room, and the caller chose not to wait."""


class PostgresStore(Store):
    """One worker's connections to the database, with a cache of records."""

    DATABASE_ERRORS = (psycopg.Error, TimeoutError)

    def __init__(self, url: str, *options: Any) -> None:
        super().__init__(*options)
        self._url = url
        self._pool: AsyncConnectionPool[_Database] | None = None
        self._loops: list[asyncio.Task[None]] = []
        self._channel = ""
        self._opening, self._is_listening = asyncio.Lock(), asyncio.Event()
        self._records: dict[str, Record] = {}  # From the least to the most recently used.
        # A room's actions queue here, so that a locked row takes only one pooled connection.
        self._locks = weakref.WeakValueDictionary[object, asyncio.Lock]()

    def now(self) -> float:
        return time.time()

    async def open(self) -> None:
        async with self._connection():
            pass

    async def create(self, room: Room) -> None:
        await self._write(statements_for(room.booking.match, room.take_changes()))

    async def apply(
        self, room_id: str, action: Action[T], arrival: float | None = None, sender: object = None
    ) -> T:
        # A socket that closes must not cancel a commit, or its result would never be announced.
        return await asyncio.shield(self._spawn(self._transact(room_id, action, arrival, sender)))

    def disconnect(self, room_id: str, connection: str) -> None:
        async def leave() -> None:
            # Once this worker has a new name, a sweep removes the connections of the old one.
            while self._is_listening.is_set() and connection.startswith(self._channel):
                try:
                    await self._transact(room_id, lambda room, now: room.leave(connection, now))
                    return
                except Rejected as error:
                    if error.code != "store_failed":
                        raise
                await asyncio.sleep(RETRY_DELAY)

        del self._mailboxes[connection]
        self._spawn(leave())

    async def close(self) -> None:
        self._mailboxes.pop(_timer_of(self._channel), None)
        await super().close()
        for task in self._loops:
            task.cancel()
        await asyncio.gather(*self._loops, return_exceptions=True)
        if self._pool:
            await self._pool.close()
        self._pool, self._opening, self._is_listening = None, asyncio.Lock(), asyncio.Event()

    async def _transact(
        self,
        room_id: str,
        action: Action[T],
        arrival: float | None = None,
        sender: object = "server",
        *,
        waits: bool = True,
    ) -> T:
        async with contextlib.AsyncExitStack() as locks:
            with self._guard():
                async with asyncio.timeout(TIMEOUT):
                    for key in ((room_id, sender), room_id):
                        await locks.enter_async_context(self._locks.setdefault(key, asyncio.Lock()))
            return await self._act(room_id, action, arrival, waits)

    async def _act(self, room_id: str, action: Action[T], arrival: float | None, waits: bool) -> T:
        query = "SELECT booking, snapshot FROM spitcore_rooms WHERE id = ? FOR UPDATE"
        async with self._connection() as db, db.transaction():
            rows = await _rows(db, query if waits else f"{query} SKIP LOCKED", room_id)
            if not rows:
                raise Rejected("no_such_match") if waits else _Busy("store_failed")
            room = await self._restore(db, *rows[0])
            locked_at, timer = self.now(), room.next_deadline
            # The workers' clocks differ a little, and messages can reach the lock out of order.
            now = max(locked_at - WAKE_DELAY if arrival is None else arrival, room.host.now or 0)
            if timer is not None and timer < now and timer < locked_at - MAX_LATENESS:
                room.skip_downtime(now)
            returned = action(room, now)
            changes, statements = room.take_changes(), []
            if (snapshot := room.snapshot()) != rows[0][1]:
                workers = sorted({_public_name(_channel_of(each)) for each in room.members})
                deadline = room.next_deadline
                statements = [(_SAVE_STATE, (snapshot, deadline, workers, room_id))]
                if deadline is not None:
                    # A held command waits for the slowest player's. On that player's worker, the
                    # timer queues behind it, however busy the worker is.
                    keeper = _timer_of(_channel_of(room.slowest_player or self._channel))
                    changes.sends.append((keeper, json.dumps([room_id, deadline + WAKE_DELAY])))
            await _execute(db, statements + statements_for(room_id, changes) + _notices(changes))
        # Only after the commit, or a record that was rolled back would be ahead of the database.
        self._records.pop(room.booking.match, None)
        self._records[room.booking.match] = room.host.record
        if len(self._records) > self._max_matches:
            del self._records[next(iter(self._records))]
        self._announce(changes.results)
        return returned

    async def _restore(self, db: _Database, stored: str, snapshot_text: str | None) -> Room:
        booking, snapshot = Booking.loads(stored), snapshot_text and json.loads(snapshot_text)
        if cached := self._records.get(booking.match):
            version = cached.game.version
            is_current = snapshot and snapshot["host"]["version"] == version
            lines = [] if is_current else await _rows(db, SELECT_LINES, booking.match, version)
            return self._open_room(booking, lines, snapshot, cached)
        lines = await _rows(db, SELECT_LINES, booking.match, -1)
        # Verifying a long match takes seconds, during which this session is rightly idle.
        await db.execute("SET LOCAL idle_in_transaction_session_timeout = '60s'")
        room = await asyncio.to_thread(self._open_room, booking, lines, snapshot)
        await db.execute("SET LOCAL idle_in_transaction_session_timeout = '5s'")
        return room

    def _wake(self, room_id: str) -> None:
        del self._timers[room_id]
        self._spawn(self._advance_if_due(room_id))

    async def _advance_if_due(self, room_id: str) -> None:
        query = "SELECT 1 FROM spitcore_rooms WHERE id = ? AND wake_at <= ?"
        # If the deadline has moved, a newer timer has been sent. A timer never queues for the row's
        # lock, so the commands that are waiting for it go first.
        while await self._read(query, room_id, self.now()):
            with contextlib.suppress(_Busy):
                await self._transact(room_id, Room.advance, waits=False)
                return
            await asyncio.sleep(WAKE_DELAY)

    async def _sweep(self) -> None:
        """Takes over from dead workers, whose timers and sockets have died with them."""

        async def tidy(room_id: str, dead_workers: list[str]) -> None:
            def remove_their_members(room: Room, now: float) -> None:
                for connection in [*room.members]:
                    if _public_name(_channel_of(connection)) in dead_workers:
                        room.leave(connection, now)
                room.advance(now)

            with contextlib.suppress(Rejected):
                await self._transact(room_id, remove_their_members, waits=False)

        while True:
            await asyncio.sleep(SWEEP_INTERVAL)
            await self._is_listening.wait()
            with contextlib.suppress(Rejected):
                for row in await self._read(_NEGLECTED, self.now() - SWEEP_INTERVAL):
                    lock = self._locks.get(row[0])
                    if not (lock and lock.locked()):  # One waiting room must not delay the others.
                        await tidy(*row)

    async def _listen(self, pool: AsyncConnectionPool[_Database]) -> None:
        while True:
            # Any role could listen on a channel, so its name is a secret. It is new each time, so
            # that a sweep removes the connections that have missed messages.
            self._channel = f"spitcore_{random_token()}"
            timer = _timer_of(self._channel)
            self._mailboxes[timer] = lambda text: self._set_timer(*json.loads(text))
            with contextlib.suppress(Rejected), self._guard():
                name = _public_name(self._channel)
                async with await self._connect(application_name=name) as db:
                    await db.execute(f"LISTEN {self._channel}")
                    # This comes last, because monitors can read a session's last query.
                    await db.execute(_SESSION_SETTINGS)
                    await pool.check()  # After a restart, the pool's connections are dead too.
                    self._is_listening.set()
                    unfinished = ""
                    async for notice in db.notifies():
                        text = unfinished + notice.payload.partition(" ")[2]
                        *lines, unfinished = text.split("\n")
                        self._deliver(line.partition(" ")[::2] for line in lines)
            self._is_listening.clear()
            self._mailboxes.pop(timer, None)
            self._eject([*self._mailboxes])
            await asyncio.sleep(RETRY_DELAY)

    async def _worker_name(self) -> str:
        with self._guard():
            async with asyncio.timeout(TIMEOUT):
                await self._is_listening.wait()
        return self._channel

    async def _read(self, query: str, *values: object) -> list[Any]:
        async with self._connection() as db:
            return await _rows(db, query, *values)

    async def _write(self, statements: list[Statement]) -> None:
        async with self._connection() as db, db.transaction():
            await _execute(db, statements)

    @contextlib.asynccontextmanager
    async def _connection(self) -> AsyncIterator[_Database]:
        with self._guard():
            async with (self._pool or await self._start()).connection() as db:
                yield db

    def _options(self) -> dict[str, Any]:
        fixed = {"client_encoding": "utf8", "autocommit": True}
        return _CONNECTION_DEFAULTS | conninfo_to_dict(self._url) | fixed

    async def _connect(self, **options: Any) -> _Database:
        return await psycopg.AsyncConnection.connect(**self._options() | options)

    async def _start(self) -> AsyncConnectionPool[_Database]:
        async def configure(db: _Database) -> None:
            await db.execute(_SESSION_SETTINGS)

        async with self._opening:
            if self._pool is None:
                async with await self._connect() as db, db.transaction():
                    await _create_tables(db)
                self._pool = pool = AsyncConnectionPool[_Database](
                    kwargs=self._options(),
                    min_size=2,
                    max_size=POOL_SIZE,
                    configure=configure,
                    timeout=TIMEOUT,
                    reconnect_timeout=2,  # Otherwise its delay between retries grows to minutes.
                    open=False,
                )
                await pool.open()
                self._loops = [*map(asyncio.create_task, (self._listen(pool), self._sweep()))]
            return self._pool


def _channel_of(connection: str) -> str:
    return connection.partition("/")[0]


def _timer_of(channel: str) -> str:
    """Returns the address at which a worker is sent deadlines, as if it were a connection."""
    return f"{channel}/timer"


def _public_name(channel: str) -> str:
    """Returns the name under which every role can see that a worker is listening."""
    return f"spitcore {hashlib.sha256(channel.encode()).hexdigest()[:16]}"


def _notices(changes: Changes) -> list[Statement]:
    """Returns the notifications that carry each worker's messages, as lines cut into pieces."""
    texts: dict[str, str] = {}
    for connection, text in changes.sends:
        channel = _channel_of(connection)
        texts[channel] = f"{texts.get(channel, '')}{connection} {text}\n"
    # A piece is numbered because PostgreSQL merges identical notifications in a transaction.
    return [
        ("SELECT pg_notify(?, ?)", (channel, f"{start} {text[start : start + NOTIFICATION_SIZE]}"))
        for channel, text in texts.items()
        for start in range(0, len(text), NOTIFICATION_SIZE)
    ]


async def _rows(db: _Database, query: str, *values: object) -> list[Any]:
    return await (await db.execute(query.replace("?", "%s"), values)).fetchall()


async def _execute(db: _Database, statements: list[Statement]) -> None:
    async with db.pipeline():
        for query, values in statements:
            await db.execute(query.replace("?", "%s"), values)


async def _columns(db: _Database, table: str) -> list[str]:
    query = "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0"
    return [name for (name,) in await _rows(db, f"{query} ORDER BY attnum", table)]


async def _create_tables(db: _Database) -> None:
    """Creates the tables, with a room for each match that the service example stored here."""
    await db.execute("SET LOCAL statement_timeout = 0")
    await db.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
    await db.execute("SELECT pg_advisory_xact_lock(hashtext('spitcore_rooms'))")
    if await _columns(db, "spitcore_rooms"):
        return
    await db.execute(";".join([*TABLES, _MORE_COLUMNS]))
    if await _columns(db, "matches") != ["id", "tokens", "snapshot", "wake_at", "workers"]:
        return
    for match, tokens, text in await _rows(db, "SELECT id, tokens, snapshot FROM matches"):
        host = json.loads(text) | {"links": [], "measure_lag": False, "catch_up": False}
        bot = next((each["level"] for each in host["bots"]), None)
        taken = tuple(seat for seat in Seat if seat.name in host["taken"] and tokens[seat])
        state = json.dumps({"host": host, "members": {}}), None, list[str](), match
        booking = Booking(match, tuple(tokens), bot, taken=taken)
        await _execute(db, [*statements_for(match, Changes(booking)), (_SAVE_STATE, state)])
    await db.execute("INSERT INTO spitcore_lines SELECT match, version, text FROM lines")
