"""The time as a host knows it, and when a late call means that the host was down."""

from collections.abc import Mapping
from typing import Any

from spitcore._model.arguments import earliest, later_than
from spitcore.realtime._race import Race

WAKE_INTERVAL = 2.0
"""The most seconds between timers while a forfeit clock runs, so that a stall is always noticed."""
MAX_LATENESS = 5.0
"""The seconds past its timer after which a call is taken to follow downtime."""


class Clock:
    """Owns the caller's latest time. An overdue deadline is still processed at its own time."""

    def __init__(self, race: Race, catch_up: bool | None) -> None:
        self._race, self._catch_up = race, catch_up
        self.now, self.is_set = 0.0, False

    def save(self) -> dict[str, Any]:
        """Returns the clock's keys of a snapshot."""
        return {"now": self.now if self.is_set else None, "catch_up": self._catch_up}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Takes on the state that `save` returned, unless this clock has its own `catch_up`."""
        if self._catch_up is None:
            self._catch_up = saved.get("catch_up")
        if saved["now"] is not None:
            self.set(saved["now"])

    def set(self, now: float) -> None:
        """Sets the time."""
        self.now, self.is_set = now, True

    def timer(self, deadline: float | None) -> float | None:
        """Returns the time at which the caller should wake the host, given its next deadline."""
        clocks = self._race.clocks
        if clocks and clocks.is_running and not self._catches_up:
            return earliest(deadline, later_than(self.now, WAKE_INTERVAL))
        return deadline

    def was_down(self, deadline: float | None, now: float) -> bool:
        """Returns whether the time from the previous call until `now` was downtime."""
        if self._catches_up or now <= self.now + MAX_LATENESS:
            return False
        timer = self.timer(deadline)
        return timer is not None and now > timer + MAX_LATENESS

    @property
    def _catches_up(self) -> bool:
        return self._race.clocks is None if self._catch_up is None else self._catch_up
