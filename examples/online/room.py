"""One match in memory: its host, joined to the store, the sockets and the event loop's clock."""

import asyncio
import itertools
import logging
import sqlite3
import time
from collections.abc import Callable
from typing import NamedTuple

from protocol import Rejected
from store import Booking, Store

from spitcore import Seat
from spitcore.live import Host, Line, to_json

STORE_FAILED = ("store_failed", "The server could not read or save the match")


class Member(NamedTuple):
    seat: Seat | None
    send: Callable[[str], None]


class Room:
    def __init__(self, booking: Booking, host: Host, store: Store) -> None:
        self.booking = booking
        self.members: dict[int, Member] = {}
        self.is_closed = False
        self._host = host
        self._store = store
        self._numbers = itertools.count()
        self._alarm: asyncio.TimerHandle | None = None

    def enter(self, member: Member) -> int:
        """Gives the number by which the room knows the newcomer."""
        number = next(self._numbers)
        self.members[number] = member
        self._host.join(number, member.seat, time.monotonic())
        self._advance()
        return number

    def leave(self, number: int) -> None:
        del self.members[number]
        if not self.is_closed:
            self._host.leave(number, time.monotonic())
            self._advance()

    def receive(self, number: int, message: object) -> None:
        if self.is_closed:
            raise Rejected(*STORE_FAILED)
        self._host.receive(number, message, time.monotonic())
        self._advance()

    def add_round_trip(self, number: int, seconds: float) -> None:
        self._host.add_round_trip(number, seconds)

    def close(self) -> None:
        self.is_closed = True
        if self._alarm:
            self._alarm.cancel()

    def _advance(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        try:
            for output in self._host.advance(time.monotonic()):
                if isinstance(output, Line):
                    self._store.append(self.booking.id, output)
                else:
                    self.members[output.connection].send(to_json(output.message))
        except sqlite3.Error:
            # The host is now ahead of the store. Clients join again, at the last saved play.
            logging.exception("Could not save a match")
            self.close()
            for member in self.members.values():
                member.send(Rejected(*STORE_FAILED).text)
            return
        if (deadline := self._host.next_deadline) is not None:
            delay = deadline - time.monotonic()
            self._alarm = asyncio.get_running_loop().call_later(delay, self._advance)
