"""What a host asks its caller to do."""

import math
from collections.abc import Container, Mapping
from typing import Any, TypeAlias, final

import attrs

from spitcore._match.messages import Beat, Hello, HostMessage, Reply, Update
from spitcore._model.arguments import earliest
from spitcore._model.events import Event
from spitcore._model.seats import SEATS, Seat
from spitcore.live._recorder import Line
from spitcore.live._updates import UpdateBuilder

Connection: TypeAlias = str | int


@final
@attrs.frozen
class Send:
    """A message for one connection."""

    connection: Any
    """The string or integer by which it joined."""
    message: HostMessage
    """For a `Client` as it is, or for a socket by way of `to_json`."""


SAMPLES = 5
BEATS_IN_A_SILENCE = 3


@attrs.define
class Link:
    """What a host knows of a connection."""

    connection: Connection
    heard_at: float
    seats: tuple[Seat, ...] = ()
    round_trips: tuple[float, ...] = ()
    events_only: bool = False
    silence: float | None = None
    beat_at: float = 0.0
    """When the next beat is to be sent, if it has asked for them."""
    is_silent: bool = False
    wants_facts: bool = False

    @property
    def viewers(self) -> tuple[Seat | None, ...]:
        """The seats for which it gets updates; `None` if it watches."""
        return self.seats or (None,)

    @property
    def silent_at(self) -> float | None:
        """When it will count as away, unless it is heard. No beats are sent after that."""
        return None if self.silence is None or self.is_silent else self.heard_at + self.silence

    @property
    def next_deadline(self) -> float | None:
        """When it next needs a beat or falls silent, if it has a heartbeat."""
        return None if (end := self.silent_at) is None else min(end, self.beat_at)

    @property
    def round_trip(self) -> float | None:
        """The median of its samples, so that one slow answer does not hold the other seat back."""
        samples = self.round_trips
        return sorted(samples)[(len(samples) - 1) // 2] if samples else None

    def hear(self, now: float) -> None:
        """Notes a sign of life."""
        if self.is_silent:
            self.plan_beat(now)
        self.heard_at, self.is_silent = now, False

    def grant(self, hello: Hello, now: float) -> None:
        """Takes on what its client asks for."""
        self.events_only, self.wants_facts = hello.events_only, hello.facts
        if self.silence != hello.silence:
            self.silence = hello.silence
            self.plan_beat(now)

    def plan_beat(self, now: float) -> None:
        """Sets the time of the next beat, which is later than now however coarse the clock."""
        interval = (self.silence or 0) / BEATS_IN_A_SILENCE
        self.beat_at = max(now + interval, math.nextafter(now, math.inf))

    def add_round_trip(self, seconds: float) -> None:
        """Keeps the latest few samples."""
        self.round_trips = (*self.round_trips, seconds)[-SAMPLES:]


Address: TypeAlias = tuple[Connection, Seat | None]
"""Where one update goes. A connection that holds both seats has two."""


class Connections:
    """The connections, and the outputs that the caller has yet to take."""

    def __init__(self) -> None:
        self.links: dict[Connection, Link] = {}
        self.outbox: list[Line | Send] = []

    def holding(self, seat: Seat) -> list[Link]:
        """The connections by which a seat is present."""
        return [link for link in self.links.values() if seat in link.seats and not link.is_silent]

    def round_trip(self, seat: Seat) -> float:
        """That of the seat's quickest connection, or it could gain by keeping a slow one open."""
        quickest = None
        for link in self.holding(seat):
            quickest = earliest(quickest, link.round_trip)
        return quickest or 0.0

    def drop(self, connection: Connection) -> None:
        """Forgets a connection, and whatever was still to be sent to it."""
        self.links.pop(connection, None)
        self.outbox = [
            each for each in self.outbox if isinstance(each, Line) or each.connection != connection
        ]

    def keep_heartbeats(self, now: float) -> bool:
        """Sends the beats that are due. Gives whether any connection has just fallen silent."""
        beating = [link for link in self.links.values() if link.silence and not link.is_silent]
        has_fallen_silent = False
        for link in beating:
            if link.silent_at == now:
                link.is_silent = has_fallen_silent = True
            elif link.beat_at == now:
                link.plan_beat(now)
                self.send(link.connection, Beat())
        return has_fallen_silent

    def send(self, connection: Connection, message: HostMessage) -> None:
        """Lines up a message."""
        self.outbox.append(Send(connection, message))

    def tell_all(
        self,
        updates: UpdateBuilder,
        events: tuple[Event, ...],
        replies: Mapping[Address, Reply],
        but: Container[Address] = (),
    ) -> None:
        """Sends an update for each seat of each connection. Those that can share one do.

        Sending takes time, and whoever is sent to first has a head start. So the seats take turns
        to be first, and the watchers come last.
        """
        first = SEATS[updates.number % 2]
        for seat in (first, first.other, None):
            made: dict[bool, Update] = {}
            for link in self.links.values():
                if seat not in link.viewers or (link.connection, seat) in but:
                    continue
                whole, reply = not link.events_only, replies.get((link.connection, seat))
                if reply:
                    update = updates.update_for(seat, events, whole=whole, reply=reply)
                elif whole in made:
                    update = made[whole]
                else:
                    update = made[whole] = updates.update_for(seat, events, whole=whole)
                self.send(link.connection, update)
