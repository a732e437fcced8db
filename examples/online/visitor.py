"""One socket: its requests, its limits and its round trip."""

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

MOST_UNSENT_BYTES = 2**20
BURST_SECONDS = 3
ENTRY_COST = 10  # In messages: entering a match may load it, and is told to all who are there.
PING_EVERY = 2


class Visitor:
    def __init__(self, socket: ServerConnection, lobby: Lobby, rate: float) -> None:
        self._socket = socket
        self._lobby = lobby
        self._rate = rate
        self._allowance = rate * BURST_SECONDS
        self._last_heard = time.monotonic()
        self._round_trips: deque[float] = deque(maxlen=5)
        self._place: tuple[Room, int] | None = None

    async def attend(self) -> None:
        pinging = asyncio.create_task(self._measure_round_trips())
        self._send(menu(friends=True))
        try:
            with contextlib.suppress(ConnectionClosed):
                async for text in self._socket:
                    if not self._may_speak():
                        await self._turn_out()
                        return
                    await self._answer(text)
                    await asyncio.sleep(0)  # A full inbox would otherwise keep other matches out.
        finally:
            pinging.cancel()
            self._leave()

    async def _answer(self, text: str | bytes) -> None:
        try:
            await self._carry_out(read_request(text))
        except Rejected as rejection:
            self._send(rejection.text)
        except (sqlite3.Error, RecordError):
            logging.exception("Could not open a match")
            self._send(Rejected(*STORE_FAILED).text)

    async def _carry_out(self, request: Request) -> None:
        match request:
            case ForHost(message):
                room, number = self._require_place()
                room.receive(number, message)
            case Describe(rules, against_bot):
                time_limit = None if against_bot else self._lobby.settings["time_limit"]
                self._send(describe(rules, time_limit))
            case Create() | Join():
                await self._enter(request)
            case Rematch():
                room, number = self._require_place()
                await self._enter(await self._lobby.rematch(room, room.members[number]))
            case Leave(cancel):
                if cancel and self._place:
                    room, number = self._place
                    seat = room.members[number].seat
                    self._leave()
                    self._lobby.call_off(room, seat)
                self._leave()
                self._send(menu(friends=True))

    async def _enter(self, request: Create | Join) -> None:
        self._leave()
        self._allowance -= ENTRY_COST
        self._place = room, number = await self._lobby.enter(request, self._send)
        for seconds in self._round_trips:
            room.add_round_trip(number, seconds)

    def _require_place(self) -> tuple[Room, int]:
        if self._place is None:
            raise Rejected("no_match", "Create or join a match first")
        return self._place

    def _leave(self) -> None:
        if self._place:
            room, number = self._place
            self._place = None
            room.leave(number)

    def _send(self, text: str) -> None:
        # `broadcast` never waits, so a client that stops reading holds up nobody else.
        broadcast([self._socket], text)
        transport = self._socket.transport
        if not transport.is_closing() and transport.get_write_buffer_size() > MOST_UNSENT_BYTES:
            transport.abort()

    def _may_speak(self) -> bool:
        now = time.monotonic()
        earned = (now - self._last_heard) * self._rate
        self._allowance = min(self._allowance + earned, self._rate * BURST_SECONDS) - 1
        self._last_heard = now
        return self._allowance >= 0

    async def _turn_out(self) -> None:
        self._leave()
        self._send(Rejected("too_fast", "Too many messages: slow down").text)
        await self._socket.close(CloseCode.POLICY_VIOLATION, "too many messages")

    async def _measure_round_trips(self) -> None:
        # With the socket's own pings, which a browser answers without asking the page's script.
        with contextlib.suppress(ConnectionClosed):
            while True:
                pong = await self._socket.ping()
                self._round_trips.append(await pong)
                if self._place:
                    room, number = self._place
                    room.add_round_trip(number, self._round_trips[-1])
                await asyncio.sleep(PING_EVERY)
