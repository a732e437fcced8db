"""One worker process: its sockets' mailboxes, its timers, and its connection for notifications.

Every message to a player goes through PostgreSQL's `NOTIFY`, even when the player's socket is on
this worker, so that messages arrive in the order in which their transactions committed.
"""

import asyncio
import itertools
import logging
import secrets
import time
from collections.abc import Coroutine
from typing import Any

import psycopg
from psycopg import sql
from store import Action, Store

MAX_UNSENT_MESSAGES = 256
SWEEP_SECONDS = 1
RETRY_SECONDS = 0.5
# A command that arrives just before a deadline needs time to reach the match's lock. A punctual
# timer could overtake it, and give the race to the held command of the player with lower latency.
WAKE_DELAY_SECONDS = 0.02
# PostgreSQL then notices within about half a minute that a worker's machine has vanished, and the
# worker notices as quickly that the database's machine has.
KEEPALIVES: dict[str, Any] = {
    "options": "-c tcp_keepalives_idle=10 -c tcp_keepalives_interval=5 -c tcp_keepalives_count=4",
    **{"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 4},
}


class Worker:
    """Connects this process's sockets to the matches in the store."""

    def __init__(self, store: Store, conninfo: str) -> None:
        self.store = store
        self._conninfo = conninfo
        self._name = ""
        self._is_listening = asyncio.Event()
        self._numbers = itertools.count()
        # The messages for each socket on this worker. An empty string tells the socket to close.
        self._mailboxes: dict[str, asyncio.Queue[str]] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        self._spawn(self._listen())
        self._spawn(self._sweep())

    async def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def open_mailbox(self) -> tuple[str, asyncio.Queue[str]]:
        """Returns a name for a new connection, and the queue in which its messages will arrive."""
        await self._is_listening.wait()
        connection = f"{self._name}/{next(self._numbers)}"
        self._mailboxes[connection] = asyncio.Queue()
        return connection, self._mailboxes[connection]

    def close_mailbox(self, match: str, connection: str) -> None:
        """Takes a connection out of its match. This keeps trying while the database is down."""
        self._mailboxes.pop(connection, None)
        self._spawn(self._leave(match, connection))

    async def update(self, match: str, action: Action | None = None) -> None:
        """Applies an action to a match, and sets a timer for the match's next deadline."""
        deadline = await self.store.update(match, action)
        if timer := self._timers.pop(match, None):
            timer.cancel()
        if deadline is not None:
            self._timers[match] = asyncio.get_running_loop().call_later(
                deadline + WAKE_DELAY_SECONDS - time.time(), lambda: self._spawn(self._wake(match))
            )

    async def _wake(self, match: str) -> None:
        try:
            await self.update(match)
        except psycopg.OperationalError as error:
            logging.warning("Could not wake a match, so a sweep will: %s", error)

    async def _leave(self, match: str, connection: str) -> None:
        while True:
            try:
                return await self.update(match, lambda host, now: host.leave(connection, now))
            except psycopg.OperationalError:
                await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self) -> None:
        while True:
            # A new name each time, so that other workers drop the old name's connections.
            self._name = f"spitcore_{secrets.token_hex(8)}"
            try:
                async with await psycopg.AsyncConnection.connect(
                    self._conninfo, autocommit=True, application_name=self._name, **KEEPALIVES
                ) as db:
                    await db.execute(sql.SQL("LISTEN {}").format(sql.Identifier(self._name)))
                    await self.store.pool.check()  # After a restart, its connections are dead.
                    self._is_listening.set()
                    async for notice in db.notifies():
                        _, connection, text = notice.payload.split(" ", 2)
                        self._deliver(connection, text)
            except psycopg.OperationalError as error:
                logging.warning("Not listening to the database: %s", error)
            # Missed notifications are never replayed, so every client must join again.
            self._is_listening.clear()
            for connection in [*self._mailboxes]:
                self._deliver(connection, "")
            await asyncio.sleep(RETRY_SECONDS)

    def _deliver(self, connection: str, text: str) -> None:
        if mailbox := self._mailboxes.get(connection):
            is_last = not text or mailbox.qsize() >= MAX_UNSENT_MESSAGES
            mailbox.put_nowait("" if is_last else text)
            if is_last:
                del self._mailboxes[connection]

    async def _sweep(self) -> None:
        """Takes over from dead workers, whose timers and sockets have died with them."""
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            try:
                matches = await self.store.neglected(overdue_at=time.time() - SWEEP_SECONDS)
            except psycopg.OperationalError:
                continue  # `_listen` reports that the database is down.
            # One match that cannot be loaded must not stop the others.
            for result in await asyncio.gather(*map(self._wake, matches), return_exceptions=True):
                if result:
                    logging.error("Could not wake a match", exc_info=result)

    def _spawn(self, coroutine: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)  # The event loop keeps only a weak reference to a task.
        task.add_done_callback(self._tasks.discard)
