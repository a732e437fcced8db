"""One match in memory: its host, joined to the store, the sockets and the event loop's clock."""

import asyncio
import itertools
import logging
import sqlite3
import time
from collections.abc import Callable
from typing import NamedTuple

from narrator import Narrator
from protocol import Rejected
from store import Booking, Store

from spitcore import Game, Seat
from spitcore.live import Host, Line

STORE_FAILED = ("store_failed", "The server could not read or save the match")


class Member(NamedTuple):
    seat: Seat | None
    send: Callable[[str], None]
    wants_captions: bool = False


class Room:
    def __init__(self, booking: Booking, host: Host, store: Store, time_limit: float) -> None:
        self.booking = booking
        self.members: dict[int, Member] = {}
        self.narrator = Narrator(host, booking.bot, time_limit)
        for seat, name in store.names(booking.id).items():
            self.narrator.names[seat] = name
        self._ending: tuple[str, str] | None = None
        self._host = host
        self._store = store
        self._stages: dict[int, object] = {}  # What each member has been given captions for.
        self._numbers = itertools.count()
        self._alarm: asyncio.TimerHandle | None = None
        self.announce_offer()

    @property
    def game(self) -> Game:
        return self._host.game

    @property
    def is_closed(self) -> bool:
        return self._ending is not None

    def enter(self, member: Member) -> int:
        """Gives the number by which the room knows the newcomer."""
        number = next(self._numbers)
        self.members[number] = member
        self._host.join(number, member.seat, time.monotonic())
        self._advance()
        return number

    def leave(self, number: int) -> None:
        del self.members[number]
        self._stages.pop(number, None)
        if not self.is_closed:
            self._host.leave(number, time.monotonic())
            self._advance()

    def receive(self, number: int, message: object) -> None:
        if self._ending:
            raise Rejected(*self._ending)
        self._host.receive(number, message, time.monotonic())
        self._advance()

    def add_round_trip(self, number: int, seconds: float) -> None:
        self._host.add_round_trip(number, seconds)

    def set_name(self, seat: Seat, name: str) -> None:
        self._store.set_name(self.booking.id, seat, name)
        self.narrator.names[seat] = name

    def announce_offer(self) -> None:
        """Tells the members whether a rematch is on offer."""
        offer = self._store.offer(self.booking.id)
        self.narrator.rematch_by = offer.asker if offer and offer.is_open else None
        self._send_captions()

    def close(self, code: str, words: str) -> None:
        """Stops the match here, and tells its members why."""
        self._ending = code, words
        if self._alarm:
            self._alarm.cancel()
        for member in self.members.values():
            member.send(Rejected(code, words).text)

    def _advance(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        try:
            for output in self._host.advance(time.monotonic()):
                if isinstance(output, Line):
                    self._store.append(self.booking.id, output)
                else:
                    member = self.members[output.connection]
                    member.send(self.narrator.retell(output.message, member.seat))
        except sqlite3.Error:
            # The host is now ahead of the store. Clients join again, at the last saved play.
            logging.exception("Could not save a match")
            self.close(*STORE_FAILED)
            return
        self._send_captions()
        if (deadline := self._host.next_deadline) is not None:
            delay = deadline - time.monotonic()
            self._alarm = asyncio.get_running_loop().call_later(delay, self._advance)

    def _send_captions(self) -> None:
        stage = self.narrator.stage
        for number, member in self.members.items():
            if member.wants_captions and self._stages.get(number) != stage:
                self._stages[number] = stage
                member.send(self.narrator.captions(member.seat))
