"""Who is connected to a match, and which of them is sent what."""

import statistics
from collections.abc import Container, Mapping
from typing import TypeAlias

import attrs

from spitcore._match.messages import Beat, HostMessage, Reply, Update
from spitcore._model.events import Event
from spitcore._model.seats import SEATS, Seat
from spitcore.live._link import Link
from spitcore.live._outputs import Connection, Line, Send
from spitcore.live._standing import Standing

Address: TypeAlias = tuple[Connection, Seat | None]
"""Where one update goes. A connection that holds both seats has two."""


class Audience:
    """The connections, and the outputs that the caller has yet to take."""

    def __init__(self) -> None:
        self.links: dict[Connection, Link] = {}
        self.outbox: list[Line | Send] = []

    def holding(self, seat: Seat) -> list[Link]:
        """The connections by which a seat is present."""
        return [link for link in self.links.values() if seat in link.seats and not link.is_silent]

    def round_trip(self, seat: Seat) -> float:
        """A steady figure for the seat.

        It is a median, so that one slow answer does not hold the other seat back. And it is that of
        the seat's quickest connection, or a player could keep a slow one open to gain by the hold.
        """
        samples = [link.round_trips for link in self.holding(seat) if link.round_trips]
        return min(map(statistics.median_low, samples), default=0.0)

    def drop(self, connection: Connection) -> None:
        """Forgets a connection, and whatever was still to be sent to it."""
        self.links.pop(connection, None)
        self.outbox = [
            each for each in self.outbox if isinstance(each, Line) or each.connection != connection
        ]

    def deadlines(self) -> list[float]:
        """For each connection with a heartbeat, when it next needs a beat or falls silent."""
        links = self.links.values()
        return [min(end, link.beat_at) for link in links if (end := link.silent_at) is not None]

    def keep_heartbeats(self, now: float) -> bool:
        """Sends the beats that are due. Gives whether any connection has just fallen silent."""
        beating = [link for link in self.links.values() if link.silent_at is not None]
        for link in beating:
            if link.silent_at == now:
                link.is_silent = True
            elif link.beat_at == now:
                link.plan_beat(now)
                self.send(link.connection, Beat())
        return any(link.is_silent for link in beating)

    def send(self, connection: Connection, message: HostMessage) -> None:
        """Lines up a message."""
        self.outbox.append(Send(connection, message))

    def tell_all(
        self,
        standing: Standing,
        events: tuple[Event, ...],
        replies: Mapping[Address, Reply],
        but: Container[Address] = (),
    ) -> None:
        """Sends an update for each seat of each connection. Those that can share one do.

        Sending takes time, and whoever is sent to first has a head start. So the seats take turns
        to be first, and the watchers come last.
        """
        first = SEATS[standing.number % 2]
        for seat in (first, first.other, None):
            made: dict[bool, Update] = {}
            for link in self.links.values():
                if seat not in link.viewers or (link.connection, seat) in but:
                    continue
                if (whole := not link.events_only) not in made:
                    made[whole] = standing.told_to(seat, events, whole=whole)
                reply = replies.get((link.connection, seat))
                update = attrs.evolve(made[whole], reply=reply) if reply else made[whole]
                self.send(link.connection, update)
