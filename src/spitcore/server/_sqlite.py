"""The store for one process. It keeps rooms in memory, and commits to SQLite in batches."""

import asyncio
import concurrent.futures
import contextlib
import functools
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from spitcore import Seat
from spitcore.server._booking import Booking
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

# The lock keeps a second server out of the file. `FULL` makes a commit survive a power cut, and on
# macOS that also needs `fullfsync`.
_PRAGMAS = "locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"
COMMIT_INTERVAL = 0.01
"""The least time between commits. A commit costs far more than a row, so a busy server batches."""
SLOW_COMMIT = 1.0
"""Once a commit takes this long, nobody can see or join a match, so the wait is downtime."""


class SqliteStore(Store):
    """Applies each action at once, and holds its messages until its batch has been committed."""

    DATABASE_ERRORS = (sqlite3.Error, OSError)

    def __init__(self, path: Path, *options: Any) -> None:
        super().__init__(*options)
        self._path = path
        self._db: sqlite3.Connection | None = None
        self._thread = concurrent.futures.ThreadPoolExecutor(1, "spitcore-sqlite")
        self._rooms: dict[str, Room] = {}  # From the least to the most recently opened.
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._queued: dict[str, list[Changes]] = {}
        self._committing: dict[str, list[Changes]] = {}
        self._commit_began, self._is_writing = 0.0, False

    def now(self) -> float:
        return time.monotonic()

    async def open(self) -> None:
        await self._write([])

    async def create(self, room: Room) -> None:
        self._make_space()
        await self._write(statements_for(room.booking.match, room.take_changes()))

    async def apply(
        self, room_id: str, action: Action[T], arrival: float | None = None, sender: object = None
    ) -> T:
        while room_id not in self._rooms:
            if room_id not in self._loading:
                self._loading[room_id] = self._spawn(self._load(room_id))
            await asyncio.shield(self._loading[room_id])
        return self._act(room_id, action, arrival)

    def disconnect(self, room_id: str, connection: str) -> None:
        del self._mailboxes[connection]
        self._act_if_open(room_id, lambda room, now: room.leave(connection, now))

    async def close(self) -> None:
        await super().close()
        self._rooms.clear()
        await asyncio.wrap_future(self._thread.submit(self._close_database))

    def _act(self, room_id: str, action: Action[T], arrival: float | None) -> T:
        room = self._rooms[room_id]
        now = self.now() if arrival is None else arrival
        now = max(now, room.host.now or now)
        try:
            if self._is_stalled():
                room.skip_downtime(now)
            returned = action(room, now)
        except Rejected:
            raise
        except Exception as error:
            self._fail(room_id, error)
            raise Rejected("store_failed") from error
        self._set_timer(room_id, room.next_deadline)
        changes = room.take_changes()
        if changes.lines or changes.booking or changes.deleted or room_id in self._queued:
            self._queued.setdefault(room_id, []).append(changes)
            if not self._is_writing:
                self._is_writing = True
                self._spawn(self._commit_queued())
        elif room_id in self._committing:
            self._committing[room_id].append(changes)
        else:
            self._deliver(changes.sends)
        return returned

    def _act_if_open(self, room_id: str, action: Action[None]) -> None:
        with contextlib.suppress(Rejected):  # The room has failed, and its members have been told.
            if room_id in self._rooms:
                self._act(room_id, action, None)

    def _wake(self, room_id: str) -> None:
        if self._is_stalled():
            self._set_timer(room_id, self.now() + SLOW_COMMIT / 10)
        else:
            self._act_if_open(room_id, Room.advance)

    def _is_stalled(self) -> bool:
        return bool(self._committing) and self.now() > self._commit_began + SLOW_COMMIT

    def _is_unsaved(self, room_id: str) -> bool:
        return room_id in self._queued or room_id in self._committing

    async def _commit_queued(self) -> None:
        try:
            while self._queued:
                self._committing, self._queued, self._commit_began = self._queued, {}, self.now()
                batch = {
                    room_id: [
                        each for changes in queue for each in statements_for(room_id, changes)
                    ]
                    for room_id, queue in self._committing.items()
                }
                errors = await asyncio.wrap_future(self._thread.submit(self._commit_batch, batch))
                for room_id in [*self._timers] if self._is_stalled() else []:
                    self._act_if_open(room_id, Room.advance)  # This skips the rest of the wait.
                for room_id, queue in self._committing.items():
                    self._finish(room_id, queue, errors.get(room_id))
                self._committing = {}
                await asyncio.sleep(self._commit_began + COMMIT_INTERVAL - self.now())
        finally:
            self._committing, self._is_writing = {}, False

    def _finish(self, room_id: str, queue: list[Changes], error: Exception | None) -> None:
        if error:
            self._fail(room_id, error)
            return
        for changes in queue:
            self._deliver(changes.sends)
            self._announce(changes.results)
            if changes.deleted:
                self._drop(room_id)

    def _fail(self, room_id: str, error: Exception) -> None:
        """Forgets a room that is ahead of the database. It resumes from its last commit."""
        self._log(error)
        self._queued.pop(room_id, None)
        room = self._drop(room_id)
        self._eject(room.members if room else ())

    def _drop(self, room_id: str) -> Room | None:
        self._set_timer(room_id, None)
        return self._rooms.pop(room_id, None)

    def _make_space(self) -> None:
        if len(self._rooms) >= self._max_matches:
            for room_id, room in self._rooms.items():
                if not (room.members or self._is_unsaved(room_id)):
                    self._drop(room_id)
                    return
            raise Rejected("full.server")

    async def _load(self, room_id: str) -> None:
        try:
            rows = await self._read("SELECT booking FROM spitcore_rooms WHERE id = ?", room_id)
            if not rows:
                raise Rejected("no_such_match")
            self._make_space()
            with self._guard():
                booking = Booking.loads(rows[0][0])
                lines = await self._read(SELECT_LINES, booking.match, -1)
                # Verifying a long match takes seconds, and the other matches must keep running.
                room = await asyncio.to_thread(self._open_room, booking, lines)
            self._make_space()  # Other rooms may have opened meanwhile.
            self._rooms[room_id] = room
        finally:
            del self._loading[room_id]

    async def _read(self, query: str, *values: object) -> list[Any]:
        return await self._run(lambda: self._database().execute(query, values).fetchall())

    async def _write(self, statements: list[Statement]) -> None:
        await self._run(functools.partial(self._commit, statements))

    async def _run(self, job: Callable[[], T]) -> T:
        with self._guard():
            return await asyncio.wrap_future(self._thread.submit(job))

    # The methods below run on the database's thread.

    def _commit_batch(self, batch: dict[str, list[Statement]]) -> dict[str, Exception]:
        """Returns the error of each room that could not be stored, after storing the others."""
        try:
            self._commit([each for statements in batch.values() for each in statements])
        except Exception as error:
            if len(batch) == 1:
                return dict.fromkeys(batch, error)
            alone = (self._commit_batch({room_id: batch[room_id]}) for room_id in batch)
            return {room_id: error for errors in alone for room_id, error in errors.items()}
        return {}

    def _commit(self, statements: list[Statement]) -> None:
        with self._database() as db:
            for statement in statements:
                db.execute(*statement)

    def _database(self) -> sqlite3.Connection:
        if self._db is None:
            # Only its owner may read the file, because it has tokens, seeds and hidden cards.
            self._path.touch(mode=0o600)
            self._db = db = sqlite3.connect(self._path.absolute(), timeout=1)
            try:
                for pragma in _PRAGMAS:
                    db.execute(f"PRAGMA {pragma}")
                with db:
                    db.execute("BEGIN EXCLUSIVE")
                    if not _columns(db, "spitcore_rooms"):
                        _create_tables(db)
            except sqlite3.Error:
                self._close_database()
                raise
        return self._db

    def _close_database(self) -> None:
        if self._db:
            self._db.close()
        self._db = None


def _columns(db: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table])]


def _create_tables(db: sqlite3.Connection) -> None:
    """Creates the tables, with a room for each match that the online example stored in the file."""
    for table in TABLES:
        db.execute(table)
    if _columns(db, "matches") != ["id", "bot", "token_a", "token_b", "invite"]:
        return
    rows = db.execute("SELECT * FROM names") if _columns(db, "names") else []
    names = {(match, seat): name for match, seat, name in rows}
    for match, bot, token_a, token_b, invite in db.execute("SELECT * FROM matches").fetchall():
        taken = (Seat.A,) if invite or bot else tuple(Seat)
        named = names.get((match, "A")), names.get((match, "B"))
        booking = Booking(match, (token_a, token_b), bot, invite, taken, named)
        for statement in statements_for(match, Changes(booking)):
            db.execute(*statement)
    db.execute("INSERT INTO spitcore_lines SELECT match, version, line FROM lines")
