"""Handles one WebSocket connection: routes its requests, limits its rate and measures latency.

server.py creates a `Visitor` for each connection. The visitor parses each message with protocol.py,
then passes it to the `Lobby` (lobby.py) or to the `Room` (room.py) that the connection has joined.
"""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections import deque

from lobby import Lobby
from narrator import describe
from protocol import (
    Create,
    Describe,
    ForHost,
    Join,
    Leave,
    Pause,
    Rejected,
    Rematch,
    Request,
    menu,
    read_request,
)
from room import STORE_FAILED, Room
from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection, broadcast

from spitcore.records import RecordError

MAX_UNSENT_BYTES = 2**20
BURST_SECONDS = 3
# Entering a match counts as this many extra messages in the rate limit, because it may load the
# match, and everyone in the room is notified.
ENTRY_COST = 10
PING_INTERVAL = 2  # Seconds.


class Visitor:
    """The server's side of one connection, which may send `rate` messages a second."""

    def __init__(self, socket: ServerConnection, lobby: Lobby, rate: float) -> None:
        self._socket = socket
        self._lobby = lobby
        self._rate = rate
        self._allowance = rate * BURST_SECONDS
        self._last_message_at = time.monotonic()
        self._round_trips: deque[float] = deque(maxlen=5)
        # The room that this connection has joined, and its member ID there.
        self._membership: tuple[Room, int] | None = None

    async def run(self) -> None:
        """Sends the menu, then handles messages until the connection closes."""
        ping_task = asyncio.create_task(self._measure_round_trips())
        self._send(menu(friends=True))
        try:
            with contextlib.suppress(ConnectionClosed):
                async for text in self._socket:
                    if not self._spend_allowance():
                        await self._close_for_rate_limit()
                        return
                    await self._handle_message(text)
                    # Yield to the event loop, so that a backlog here cannot starve other matches.
                    await asyncio.sleep(0)
        finally:
            ping_task.cancel()
            self._leave()

    async def _handle_message(self, text: str | bytes) -> None:
        try:
            await self._handle_request(read_request(text))
        except Rejected as rejection:
            self._send(rejection.text)
        except (sqlite3.Error, RecordError):
            logging.exception("Could not open a match")
            self._send(Rejected(*STORE_FAILED).text)

    async def _handle_request(self, request: Request) -> None:
        match request:
            case ForHost(message):
                room, member_id = self._require_membership()
                room.receive(member_id, message)
            case Describe(rules, against_bot):
                time_limit = None if against_bot else self._lobby.settings["time_limit"]
                self._send(describe(rules, time_limit))
            case Create() | Join():
                await self._enter(request)
            case Pause(paused):
                room, member_id = self._require_membership()
                room.set_paused(room.members[member_id].seat, paused)
            case Rematch():
                room, member_id = self._require_membership()
                await self._enter(await self._lobby.rematch(room, room.members[member_id]))
            case Leave(cancel):
                if cancel and self._membership:
                    room, member_id = self._membership
                    seat = room.members[member_id].seat
                    self._leave()
                    self._lobby.cancel(room, seat)
                self._leave()
                self._send(menu(friends=True))

    async def _enter(self, request: Create | Join) -> None:
        self._leave()
        self._allowance -= ENTRY_COST
        self._membership = room, member_id = await self._lobby.enter(request, self._send)
        for seconds in self._round_trips:
            room.add_round_trip(member_id, seconds)

    def _require_membership(self) -> tuple[Room, int]:
        if self._membership is None:
            raise Rejected("no_match", "Create or join a match first")
        return self._membership

    def _leave(self) -> None:
        if self._membership:
            room, member_id = self._membership
            self._membership = None
            self._lobby.leave(room, member_id)

    def _send(self, text: str) -> None:
        # Unlike `send`, `broadcast` never waits, so a client that stops reading blocks nobody else.
        broadcast([self._socket], text)
        transport = self._socket.transport
        if not transport.is_closing() and transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            transport.abort()

    def _spend_allowance(self) -> bool:
        """Charges one message to a token bucket, and returns whether it is within the limit."""
        now = time.monotonic()
        earned = (now - self._last_message_at) * self._rate
        self._allowance = min(self._allowance + earned, self._rate * BURST_SECONDS) - 1
        self._last_message_at = now
        return self._allowance >= 0

    async def _close_for_rate_limit(self) -> None:
        self._leave()
        self._send(Rejected("too_fast", "Too many messages: slow down").text)
        await self._socket.close(CloseCode.POLICY_VIOLATION, "too many messages")

    async def _measure_round_trips(self) -> None:
        # This uses WebSocket pings, which a browser answers without running the page's script.
        with contextlib.suppress(ConnectionClosed):
            while True:
                pong = await self._socket.ping()
                self._round_trips.append(await pong)
                if self._membership:
                    room, member_id = self._membership
                    room.add_round_trip(member_id, self._round_trips[-1])
                await asyncio.sleep(PING_INTERVAL)
