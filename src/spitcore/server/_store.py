"""What every store does: it applies an action to a room, commits the result, and then delivers it.

The code above this layer does not know which database it has.
"""

import asyncio
import contextlib
import inspect
import itertools
import json
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from typing import Any, ClassVar, TypeAlias, TypeVar

from spitcore import records
from spitcore.records import Record
from spitcore.server._booking import Booking
from spitcore.server._protocol import Rejected
from spitcore.server._room import REMOVED, Changes, Result, Room, Settings, annotated, logger

T = TypeVar("T")
Action: TypeAlias = Callable[[Room, float], T]
Statement: TypeAlias = tuple[str, Sequence[object]]

CLOSE_TIMEOUT = 2.0
CALLBACK_TIMEOUT = 30.0

TABLES = (
    "CREATE TABLE spitcore_rooms (id text PRIMARY KEY, match text UNIQUE, booking text NOT NULL)",
    "CREATE TABLE spitcore_matches (id text PRIMARY KEY, room text NOT NULL, names text NOT NULL)",
    """CREATE TABLE spitcore_lines (
        match text, version bigint, line text NOT NULL, PRIMARY KEY (match, version))""",
)
_SAVE_ROOM = """INSERT INTO spitcore_rooms (id, match, booking) VALUES (?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET match = excluded.match, booking = excluded.booking"""
_SAVE_MATCH = """INSERT INTO spitcore_matches VALUES (?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET names = excluded.names"""
SELECT_LINES = "SELECT line FROM spitcore_lines WHERE match = ? AND version > ? ORDER BY version"


def call_after(seconds: float, callback: Callable[[T], None], value: T) -> asyncio.TimerHandle:
    """Sets a timer with a margin, because uvloop's can be early and would then be set again."""
    return asyncio.get_running_loop().call_later(seconds + 0.0015, callback, value)


def statements_for(room_id: str, changes: Changes) -> list[Statement]:
    """Returns the SQL that stores a room's changes, in either database."""
    statements: list[Statement] = []
    if booking := changes.booking:
        statements.append((_SAVE_ROOM, (room_id, booking.match, booking.dumps())))
        statements.append((_SAVE_MATCH, (booking.match, room_id, json.dumps(booking.names))))
    statements += [("INSERT INTO spitcore_lines VALUES (?, ?, ?)", row) for row in changes.lines]
    if changes.deleted:
        tables = ("rooms WHERE match", "matches WHERE id", "lines WHERE match")
        statements += [(f"DELETE FROM spitcore_{each} = ?", [changes.deleted]) for each in tables]
    return statements


class Store(ABC):
    """One process's access to the rooms. A failure is logged, and raised as `store_failed`."""

    DATABASE_ERRORS: ClassVar[tuple[type[Exception], ...]] = ()

    def __init__(
        self, settings: Settings, max_matches: int, on_finished: Callable[[Result], object] | None
    ) -> None:
        self.settings, self._max_matches, self._on_finished = settings, max_matches, on_finished
        self._mailboxes: dict[str, Callable[[str], None]] = {}
        self._numbers = itertools.count()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._callbacks: set[asyncio.Task[None]] = set()

    @abstractmethod
    def now(self) -> float:
        """Returns the time on the rooms' clock."""

    @abstractmethod
    async def open(self) -> None:
        """Opens the database and creates its tables, unless that has been done."""

    @abstractmethod
    async def create(self, room: Room) -> None:
        """Commits a new room, whose ID is that of its first match."""

    @abstractmethod
    async def apply(
        self, room_id: str, action: Action[T], arrival: float | None = None, sender: object = None
    ) -> T:
        """Applies an action, at the time when its message arrived if that is given.

        If actions must wait, each `sender` takes its turn, so that none can crowd out another.
        """

    @abstractmethod
    def disconnect(self, room_id: str, connection: str) -> None:
        """Stops delivering to a connection, and takes it out of its room without waiting."""

    @abstractmethod
    async def _read(self, query: str, *values: object) -> list[Any]:
        """Returns the rows of a query."""

    @abstractmethod
    async def _write(self, statements: list[Statement]) -> None:
        """Commits statements in one transaction."""

    @abstractmethod
    def _wake(self, room_id: str) -> None:
        """Advances a room whose timer has fired."""

    async def connect(self, mailbox: Callable[[str], None]) -> str:
        """Returns the name of a new connection, whose messages are passed to `mailbox`."""
        connection = f"{await self._worker_name()}/{next(self._numbers)}"
        self._mailboxes[connection] = mailbox
        return connection

    async def find(self, match: str) -> str:
        """Returns the ID of the room in which a match is or was played."""
        return str((await self._match_row(match))[0])

    async def record(self, match: str) -> Record:
        """Returns a match as it has been committed."""
        names = tuple(json.loads((await self._match_row(match))[1]))
        text = "".join(line for (line,) in await self._read(SELECT_LINES, match, -1))
        return await asyncio.to_thread(lambda: annotated(records.loads_record(text), names))

    async def delete(self, match: str) -> None:
        """Deletes a match if it exists, and its room if it is the current one."""

        def close_room(room: Room, _now: float) -> None:
            if room.booking.match == match:
                room.delete()

        with contextlib.suppress(Rejected):  # A room that cannot be opened has no members.
            await self.apply(await self.find(match), close_room)
        await self._write(statements_for("", Changes(deleted=match)))

    async def close(self) -> None:
        """Gives the work in progress some time to finish, and stops the timers."""
        await _finish_or_cancel(self._tasks, CLOSE_TIMEOUT)
        for room_id in [*self._timers]:
            self._set_timer(room_id, None)
        await _finish_or_cancel(self._callbacks, CALLBACK_TIMEOUT)

    async def _worker_name(self) -> str:
        return "local"

    async def _match_row(self, match: str) -> Any:
        if match.isascii() and match.isalnum():
            for row in await self._read(
                "SELECT room, names FROM spitcore_matches WHERE id = ?", match
            ):
                return row
        raise Rejected("no_such_match")

    def _open_room(
        self,
        booking: Booking,
        lines: Iterable[tuple[str]],
        snapshot: Any = None,
        after: Record | None = None,
    ) -> Room:
        record = records.loads_record("".join(line for (line,) in lines), after=after)
        return Room(self.settings, booking, record, snapshot)

    @contextlib.contextmanager
    def _guard(self) -> Iterator[None]:
        """Logs any failure, and turns it into `store_failed`."""
        try:
            yield
        except Rejected:
            raise
        except Exception as error:
            self._log(error)
            raise Rejected("store_failed") from error

    def _log(self, error: Exception) -> None:
        if isinstance(error, self.DATABASE_ERRORS):
            # The later lines of a database's error can quote a row, and so a token.
            reason = str(error).partition("\n")[0] or "it did not answer in time"
            logger.error("The database failed: %s", reason)
        else:
            logger.error("A match failed", exc_info=error)

    def _set_timer(self, room_id: str, deadline: float | None) -> None:
        if timer := self._timers.pop(room_id, None):
            timer.cancel()
        if deadline is not None:
            self._timers[room_id] = call_after(deadline - self.now(), self._wake, room_id)

    def _deliver(self, sends: Iterable[tuple[str, str]]) -> None:
        for connection, text in sends:
            if mailbox := self._mailboxes.get(connection):
                mailbox(text)

    def _eject(self, connections: Iterable[str]) -> None:
        """Tells connections that their room has failed, so that they join it again."""
        error = self.settings.narrator.error(Rejected("store_failed"))
        self._deliver([(each, text) for each in connections for text in (error, REMOVED)])

    def _announce(self, results: Iterable[Result]) -> None:
        async def call(callback: Callable[[Result], object], result: Result) -> None:
            try:
                if inspect.isawaitable(returned := callback(result)):
                    await returned
            except (Exception, asyncio.CancelledError):
                logger.exception("on_finished failed for the match %s", result.match)

        for result in results:
            if self._on_finished:
                self._callbacks.add(task := asyncio.create_task(call(self._on_finished, result)))
                task.add_done_callback(self._callbacks.discard)

    def _spawn(self, coroutine: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Starts a task that `close` waits for."""

        def on_done(task: asyncio.Task[T]) -> None:
            self._tasks.discard(task)
            error = None if task.cancelled() else task.exception()
            if error and not isinstance(error, Rejected):  # That has been logged or answered.
                logger.error("A task failed", exc_info=error)

        self._tasks.add(task := asyncio.create_task(coroutine))
        task.add_done_callback(on_done)
        return task


async def _finish_or_cancel(tasks: set[asyncio.Task[Any]], seconds: float) -> None:
    """Empties a set of tasks, each of which removes itself when it is done."""
    deadline = time.monotonic() + seconds
    while tasks and (seconds := deadline - time.monotonic()) > 0:
        await asyncio.wait(tasks, timeout=seconds)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
