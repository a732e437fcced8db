"""Queues the messages that tell a match's connections what has happened."""

from collections.abc import Container, Mapping
from typing import Any, TypeAlias

import attrs

from spitcore._match.messages import Hello, Rejection, Reply, Update
from spitcore._model.events import Event, RoundEnded, Slapped
from spitcore._model.seats import SEATS, Seat
from spitcore.live._clock import Clock
from spitcore.live._connections import Connection, Connections, Link
from spitcore.live._identity import Identity
from spitcore.live._presence import Presence
from spitcore.live._updates import UpdateBuilder
from spitcore.realtime._race import Race

Address: TypeAlias = tuple[Connection, Seat | None]
"""Where one update goes. A connection that holds both seats has two."""

_SUMMARY_EVENTS = frozenset({RoundEnded, Slapped})


class Publisher:
    """Owns the numbering of updates, and decides which connections receive each one."""

    def __init__(
        self,
        race: Race,
        presence: Presence,
        connections: Connections,
        identity: Identity,
        clock: Clock,
    ) -> None:
        self._race, self._presence, self._connections = race, presence, connections
        self._identity, self._clock = identity, clock
        self._number = 0
        self._summary = race.game.round_summary()

    def save(self) -> dict[str, Any]:
        """Returns the publisher's key of a snapshot."""
        return {"number": self._number}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Takes on the state that `save` returned."""
        self._number = saved["number"]

    def welcome(self, connection: Connection, viewer: Seat | None) -> None:
        """Sends a connection its first update for a seat."""
        self._connections.send(connection, self._updates().welcome(viewer))

    def answer_hello(self, link: Link, hello: Hello) -> None:
        """Sends the whole view, or a new welcome if the client follows some other stream."""
        is_following = hello.stream_key in (None, *map(self._identity.stream_key, link.viewers))
        for viewer in link.viewers:
            if is_following:
                update = self._updates().update_for(viewer, with_view=True)
                self._connections.send(link.connection, update)
            else:
                self.welcome(link.connection, viewer)

    def answer(self, connection: Connection, seat: Seat, answer: Reply | Rejection) -> None:
        """Answers a command that changed nothing. A refusal can name a card in a hidden hand."""
        link = self._connections.links.get(connection)
        if isinstance(answer, Rejection):
            viewer = link.viewers[0] if link and seat not in link.seats else seat
            stream_key = self._identity.stream_key(viewer)
            self._connections.send(connection, attrs.evolve(answer, stream_key=stream_key))
        elif link and seat in link.seats:
            update = self._updates().update_for(seat, with_view=not link.events_only, reply=answer)
            self._connections.send(connection, update)

    def broadcast(
        self,
        events: tuple[Event, ...] = (),
        replies: Mapping[Address, Reply] | None = None,
        skip: Container[Address] = (),
    ) -> None:
        """Queues an update for each seat of each connection. Identical updates share one object.

        Sending takes time, so the first receiver has a head start. The seats therefore take turns
        to be first, and spectators come last.
        """
        if not _SUMMARY_EVENTS.isdisjoint(map(type, events)):
            self._summary = self._race.game.round_summary()
        self._number += 1
        updates, first = self._updates(), SEATS[self._number % 2]
        for seat in (first, first.other, None):
            shared: dict[bool, Update] = {}
            for link in self._connections.links.values():
                if seat not in link.viewers or (link.connection, seat) in skip:
                    continue
                with_view = not link.events_only
                if replies and (reply := replies.get((link.connection, seat))):
                    update = updates.update_for(seat, events, with_view=with_view, reply=reply)
                elif with_view in shared:
                    update = shared[with_view]
                else:
                    update = shared[with_view] = updates.update_for(
                        seat, events, with_view=with_view
                    )
                self._connections.send(link.connection, update)

    def _updates(self) -> UpdateBuilder:
        return UpdateBuilder(
            self._race, self._presence, self._identity, self._clock.now, self._number, self._summary
        )
