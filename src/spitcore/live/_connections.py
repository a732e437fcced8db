"""A host's connections: their seats, heartbeats, round-trip times and queued messages."""

import heapq
from collections.abc import Mapping
from typing import Any, TypeAlias, final

import attrs

from spitcore._match.messages import Beat, Hello, HostMessage
from spitcore._model.arguments import earliest, later_than
from spitcore._model.seats import Seat
from spitcore.live._lag import MAX_SAMPLES, TIMEOUT, LagMeter
from spitcore.live._recorder import Line

Connection: TypeAlias = str | int
"""A value that you choose, to identify one connection to a `Host`."""

HEARTBEATS_PER_TIMEOUT = 3


@final
@attrs.frozen
class Send:
    """An output of `Host.advance`: a message for you to deliver to one connection."""

    connection: Any
    """The string or integer that you passed to `Host.join` for the receiving connection."""
    message: HostMessage
    """The message. Serialise it with `to_json`, or pass it directly to a local `Client`."""


@attrs.define
class Link:
    """The state of one connection. The field names are keys in a stored snapshot."""

    connection: Connection
    heard_at: float
    seats: tuple[Seat, ...] = ()
    round_trips: tuple[float, ...] = ()
    """The samples that the caller has supplied."""
    events_only: bool = False
    silence: float | None = None
    """The heartbeat timeout; `None` if the client has not asked for heartbeats."""
    beat_at: float = 0.0
    """The time at which the next heartbeat is due."""
    is_silent: bool = False
    """Whether the heartbeat has timed out. No heartbeats are sent until the next message."""
    lag: LagMeter | None = None
    """Set from the client's `hello` until the match ends, if the host measures lag."""

    @property
    def meter(self) -> LagMeter | None:
        """The lag meter, unless this is a spectator or the caller supplies the round trips."""
        return self.lag if self.seats and not self.round_trips else None

    @property
    def beat_interval(self) -> float:
        """The seconds from one heartbeat to the next, unless an answer brings that forward."""
        interval = self.silence / HEARTBEATS_PER_TIMEOUT if self.silence else TIMEOUT
        return min(interval, TIMEOUT) if self.meter else interval

    @property
    def viewers(self) -> tuple[Seat | None, ...]:
        """The seats for which the connection receives updates; `(None,)` for a spectator."""
        return self.seats or (None,)

    @property
    def silent_at(self) -> float | None:
        """The time at which the heartbeat will time out, unless a message arrives first."""
        return None if self.silence is None or self.is_silent else self.heard_at + self.silence

    @property
    def next_deadline(self) -> float | None:
        """The time of the next heartbeat or timeout; `None` if there will be neither."""
        has_heartbeat = (self.silence or self.meter) and not self.is_silent
        return earliest(self.silent_at, self.beat_at) if has_heartbeat else None

    @property
    def round_trip(self) -> float | None:
        """The median round-trip time, which one slow sample cannot distort."""
        samples = self.meter.samples if self.meter else self.round_trips
        return sorted(samples)[(len(samples) - 1) // 2] if samples else None

    def on_message(self, now: float) -> None:
        """Restarts the heartbeat timeout."""
        if self.is_silent:
            self.schedule_beat(now)
        self.heard_at, self.is_silent = now, False

    def apply_options(self, hello: Hello, now: float) -> None:
        """Applies the options that the client has asked for."""
        self.events_only = hello.events_only
        if self.silence != hello.silence:
            self.silence = hello.silence
            self.schedule_beat(now)

    def start_measuring(self, now: float) -> None:
        """Starts timing heartbeats, unless it has started already."""
        if not self.lag:
            self.lag, self.beat_at = LagMeter(), now

    def schedule_beat(self, now: float) -> None:
        """Schedules the next heartbeat."""
        self.beat_at = later_than(now, self.beat_interval)

    def on_beat_answered(self, now: float) -> None:
        """Takes a sample of the round-trip time, if it is being measured."""
        if self.meter and (delay := self.meter.on_answer(now, self.beat_interval)) is not None:
            self.beat_at = now + delay

    def skip(self, stopped: float, now: float) -> None:
        """Continues as if no time had passed since `stopped`."""
        self.heard_at = now + (self.heard_at - stopped)
        self.beat_at = now + (self.beat_at - stopped)
        if self.lag:
            self.lag.spoil_sample()

    def add_round_trip(self, seconds: float) -> None:
        """Adds a sample, and discards the oldest if there are too many."""
        self.round_trips = (*self.round_trips, seconds)[-MAX_SAMPLES:]


class Connections:
    """All of a match's connections, and the outputs that `Host.advance` has yet to return."""

    def __init__(self, measures_lag: bool) -> None:
        self.links: dict[Connection, Link] = {}
        self.outbox: list[Line | Send] = []
        self._measures_lag = measures_lag
        # These two indexes keep the cost of a message or a heartbeat from growing with the number
        # of spectators. An entry in the heap is stale if its link's deadline has changed.
        self._seated: dict[Connection, Link] = {}
        self._heartbeats: list[tuple[float, str, Connection]] = []

    def save(self) -> dict[str, Any]:
        """Returns the connections' keys of a snapshot."""
        links = self.links.values()
        return {"links": links, "outputs": self.outbox, "measure_lag": self._measures_lag}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Takes on the state that `save` returned."""
        self.outbox, self._measures_lag = list(saved["outputs"]), saved.get("measure_lag", False)
        for link in saved["links"]:
            self._track(link)

    @property
    def next_deadline(self) -> float | None:
        """The time of the next heartbeat or timeout on any connection."""
        while self._heartbeats:
            due, _, connection = self._heartbeats[0]
            if (link := self.links.get(connection)) and link.next_deadline == due:
                return due
            heapq.heappop(self._heartbeats)
        return None

    def join(self, connection: Connection, seat: Seat | None, now: float) -> Link:
        """Adds a connection, or gives one another seat."""
        link = self.links.get(connection) or Link(connection, now)
        link.on_message(now)
        if seat is not None and seat not in link.seats:
            link.seats += (seat,)
        self._track(link)
        return link

    def on_message(self, link: Link, message: object, now: float, is_over: bool) -> None:
        """Updates a link's heartbeat, options and latency for a message that it has sent."""
        link.on_message(now)
        if isinstance(message, Hello):
            link.apply_options(message, now)
            if self._measures_lag and not is_over:
                link.start_measuring(now)
        elif isinstance(message, Beat):
            link.on_beat_answered(now)
        self._track(link)

    def skip(self, stopped: float, now: float) -> None:
        """Delays every heartbeat and timeout by the time since `stopped`."""
        for link in self.links.values():
            link.skip(stopped, now)
            self._schedule(link)

    def _track(self, link: Link) -> None:
        """Adds a link. Call this again after each change to its seats or its heartbeat."""
        self.links[link.connection] = link
        if link.seats:
            self._seated[link.connection] = link
        if len(self._heartbeats) > 2 * len(self.links):  # Most entries are stale or duplicates.
            self._heartbeats = []
            for each in self.links.values():
                self._schedule(each)
        else:
            self._schedule(link)

    def _schedule(self, link: Link) -> None:
        if (due := link.next_deadline) is not None:
            # The `repr` breaks ties, since a string and an integer cannot be compared.
            heapq.heappush(self._heartbeats, (due, repr(link.connection), link.connection))

    def active_links(self, seat: Seat) -> list[Link]:
        """Returns the seat's connections whose heartbeat has not timed out."""
        return [link for link in self._seated.values() if seat in link.seats and not link.is_silent]

    def drop(self, connection: Connection) -> None:
        """Removes a connection, and any messages queued for it."""
        self.links.pop(connection, None)
        self._seated.pop(connection, None)
        self.outbox = [
            each for each in self.outbox if isinstance(each, Line) or each.connection != connection
        ]

    def run_heartbeats(self, now: float, caller_now: float) -> bool:
        """Sends the heartbeats that are due, and returns whether any connection has timed out.

        `now` is earlier than `caller_now` while the host is catching up.
        """
        has_timed_out = False
        while self.next_deadline == now:
            link = self.links[heapq.heappop(self._heartbeats)[-1]]
            if link.silent_at == now:
                link.is_silent = has_timed_out = True
            else:
                # Two heartbeats that leave together could not be timed.
                link.schedule_beat(caller_now if link.meter else now)
                self._schedule(link)
                self.send(link.connection, Beat())
        return has_timed_out

    def take_outputs(self, now: float) -> list[Line | Send]:
        """Empties the outbox, and starts timing the heartbeats in it."""
        outputs, self.outbox = self.outbox, []
        for each in outputs:
            if isinstance(each, Send) and isinstance(each.message, Beat):
                link = self.links.get(each.connection)
                if link and link.meter:
                    link.meter.on_sent(now)
        return outputs

    def stop_measuring(self) -> None:
        """Stops the heartbeats that serve only to measure lag."""
        for link in self.links.values():
            link.lag = None

    def send(self, connection: Connection, message: HostMessage) -> None:
        """Queues a message."""
        self.outbox.append(Send(connection, message))
