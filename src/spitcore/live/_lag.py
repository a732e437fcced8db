"""Measures a connection's round-trip time with heartbeats.

A client answers a heartbeat with a bare one, so an answer cannot say which heartbeat it is for. A
sample is therefore taken only when exactly one heartbeat is unanswered.
"""

import attrs

MAX_SAMPLES = 5
INTERVAL = 2.0
"""The seconds between timed heartbeats, once there are enough samples."""
TIMEOUT = 4.0
"""The seconds after which an unanswered heartbeat is presumed lost, and another is sent."""


@attrs.define
class LagMeter:
    """The state of one connection's measurement. The field names are keys in a stored snapshot."""

    samples: tuple[float, ...] = ()
    sent_at: float | None = None
    """When the first unanswered heartbeat was handed to the caller; `None` if there is none."""
    is_ambiguous: bool = False
    """Whether another heartbeat or downtime has followed it, so that its answer cannot be timed."""

    def on_sent(self, now: float) -> None:
        """Notes that `Host.advance` has returned a heartbeat."""
        if self.sent_at is None:
            self.sent_at = now
        else:
            self.spoil_sample()

    def spoil_sample(self) -> None:
        """Keeps the answer to an unanswered heartbeat from being timed."""
        self.is_ambiguous = self.sent_at is not None

    def on_answer(self, now: float, longest_gap: float) -> float | None:
        """Takes a sample if it can, and returns the seconds until the next heartbeat.

        Returns `None` for an answer that nothing asked for. `longest_gap` is the time that the host
        waits for an answer before it sends another heartbeat.
        """
        if self.sent_at is None:
            return None
        seconds, was_ambiguous = max(now - self.sent_at, 0.0), self.is_ambiguous
        self.sent_at, self.is_ambiguous = None, False
        if was_ambiguous:
            # If neither was lost, the second answer comes one gap later. It must not be timed.
            return 1.25 * longest_gap
        self.samples = (*self.samples, seconds)[-MAX_SAMPLES:]
        if len(self.samples) < MAX_SAMPLES:
            return 0.0
        return max(min(INTERVAL, longest_gap) - seconds, 0.0)
