"""One connection to a match: its seats, its heartbeat and its round trip."""

import math

import attrs

from spitcore._match.messages import Hello
from spitcore._model.seats import Seat
from spitcore.live._outputs import Connection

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
