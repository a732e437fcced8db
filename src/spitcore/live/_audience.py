"""Who is connected to a match, and which of them is sent what."""

from collections.abc import Container, Mapping
from typing import TypeAlias

from spitcore._match.messages import Beat, HostMessage, Reply, Update
from spitcore._model.events import Event
from spitcore._model.seats import SEATS, Seat
from spitcore._model.seconds import earliest
from spitcore.live._link import Link
from spitcore.live._outputs import Connection, Line, Send, new_send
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
        self.outbox.append(new_send(connection, message))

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
                whole, reply = not link.events_only, replies.get((link.connection, seat))
                if reply:
                    update = standing.told_to(seat, events, whole=whole, reply=reply)
                elif whole in made:
                    update = made[whole]
                else:
                    update = made[whole] = standing.told_to(seat, events, whole=whole)
                self.send(link.connection, update)
