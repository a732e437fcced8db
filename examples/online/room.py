"""Runs one match by connecting its `Host` to the sockets, the database and the clock.

A `spitcore.live.Host` does no I/O. A `Room` passes it each message with the current time, then
saves and sends whatever it outputs. To write your own server, start with `Room._advance`. lobby.py
creates the rooms, and visitor.py forwards each client's messages to its room.
"""

import asyncio
import itertools
import logging
import sqlite3
import time
from collections.abc import Callable
from typing import NamedTuple

from narrator import Narrator, RematchStatus
from protocol import Rejected
from store import Booking, Store

from spitcore import Game, Seat
from spitcore.live import Host, Line

STORE_FAILED = ("store_failed", "The server could not read or save the match")


class Member(NamedTuple):
    """One connection to a room. A spectator's `seat` is `None`."""

    seat: Seat | None
    send: Callable[[str], None]
    wants_captions: bool = False


class Room:
    """One match in memory, and the connections to it."""

    def __init__(self, booking: Booking, host: Host, store: Store, time_limit: float) -> None:
        self.booking = booking
        self.members: dict[int, Member] = {}
        self.narrator = Narrator(host, booking.bot, time_limit)
        for seat, name in store.names(booking.id).items():
            self.narrator.names[seat] = name
        self._close_reason: tuple[str, str] | None = None
        self._host = host
        self._store = store
        # For each member, the key of the last captions that it was sent.
        self._captions_keys: dict[int, object] = {}
        self._member_ids = itertools.count()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def game(self) -> Game:
        return self._host.game

    @property
    def is_closed(self) -> bool:
        return self._close_reason is not None

    def enter(self, member: Member) -> int:
        """Adds a member, and returns its ID for `receive`, `leave` and `add_round_trip`."""
        member_id = next(self._member_ids)
        self.members[member_id] = member
        self._host.join(member_id, member.seat, time.monotonic())
        self._advance()
        return member_id

    def leave(self, member_id: int) -> None:
        del self.members[member_id]
        self._captions_keys.pop(member_id, None)
        if not self.is_closed:
            self._host.leave(member_id, time.monotonic())
            self._advance()

    def receive(self, member_id: int, message: object) -> None:
        if self._close_reason:
            raise Rejected(*self._close_reason)
        self._host.receive(member_id, message, time.monotonic())
        self._advance()

    def add_round_trip(self, member_id: int, seconds: float) -> None:
        self._host.add_round_trip(member_id, seconds)

    def set_paused(self, seat: Seat | None, paused: bool) -> None:
        """Pauses or resumes the match for the player in `seat`."""
        if self._close_reason:
            raise Rejected(*self._close_reason)
        if not (seat and self.booking.bot):
            raise Rejected("bad_request", "Only a player against a bot can pause or resume")
        (self._host.pause if paused else self._host.resume)(time.monotonic())
        self._advance()

    def set_name(self, seat: Seat, name: str) -> None:
        self._store.set_name(self.booking.id, seat, name)
        self.narrator.names[seat] = name

    def announce(self, rematch: RematchStatus) -> None:
        """Sends new captions if the status of the rematch has changed."""
        self.narrator.rematch = rematch
        self._send_captions()

    def close(self, code: str, message: str) -> None:
        """Stops running the match, and sends every member an error with the reason."""
        self._close_reason = code, message
        if self._timer:
            self._timer.cancel()
        for member in self.members.values():
            member.send(Rejected(code, message).text)

    def _advance(self) -> None:
        """Saves and sends the host's output, then sets a timer for its next deadline."""
        if self._timer:
            self._timer.cancel()
        try:
            for output in self._host.advance(time.monotonic()):
                if isinstance(output, Line):
                    self._store.append(self.booking.id, output)
                else:
                    member = self.members[output.connection]
                    member.send(self.narrator.render(output.message, member.seat))
        except sqlite3.Error:
            # The host has events that the store lacks, so close the room. Clients then rejoin, and
            # the match resumes from the last saved command.
            logging.exception("Could not save a match")
            self.close(*STORE_FAILED)
            return
        self._send_captions()
        if (deadline := self._host.next_deadline) is not None:
            delay = deadline - time.monotonic()
            self._timer = asyncio.get_running_loop().call_later(delay, self._advance)

    def _send_captions(self) -> None:
        captions_key = self.narrator.captions_key
        for member_id, member in self.members.items():
            if member.wants_captions and self._captions_keys.get(member_id) != captions_key:
                self._captions_keys[member_id] = captions_key
                member.send(self.narrator.captions(member.seat))
