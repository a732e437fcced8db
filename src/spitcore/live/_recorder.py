"""Writes the record of a live match, line by line, and measures its playing time."""

from collections.abc import Mapping
from typing import Any, final

import attrs

from spitcore._match.game import Game
from spitcore._match.history import Batch
from spitcore.records._record import Record, continued, latest_time
from spitcore.records._writing import format_line


@final
@attrs.frozen
class Line:
    """An output of `Host.advance`: a line to append to the stored record of the match.

    Store it before you send any later output, so that no player sees a command that a crash could
    lose. It contains hidden cards, so never send it to a player.
    """

    text: str
    """One command's events as a line of JSON, with their time if the record keeps times. Append it
    after `records.header`, or pass it to `Writer.append`."""
    version: int
    """The version of the match after the line's events."""


@attrs.define
class Stopwatch:
    """Measures elapsed time, and can be paused. The field names are keys in a stored snapshot."""

    counted: float
    """The reading when the stopwatch last stopped."""
    since: float | None = None
    """The time at which it was last started; `None` while it is stopped."""

    def run(self, running: bool, now: float) -> None:
        """Starts or stops the stopwatch. Does nothing if it is already in that state."""
        if running != (self.since is not None):
            self.counted, self.since = self.reading(now), now if running else None

    def reading(self, now: float) -> float:
        """Returns the total seconds for which the stopwatch has run."""
        return self.counted if self.since is None else self.counted + max(now - self.since, 0)


class Recorder:
    """Writes lines in the format of the record that the host was given."""

    def __init__(self, record: Record) -> None:
        self._initial_record = record
        self._latest_time = latest_time(record.times)
        self.times = list(record.times or ())
        self.stopwatch = Stopwatch(self._latest_time)

    def save(self) -> dict[str, Any]:
        """Returns the recorder's key of a snapshot."""
        return {"stopwatch": self.stopwatch if self.is_timed else None}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Takes on the state that `save` returned."""
        self.stopwatch = saved.get("stopwatch") or self.stopwatch

    @property
    def is_timed(self) -> bool:
        """Whether the record's format has times."""
        return self._initial_record.times is not None

    def write(self, events: Batch, game: Game, time: float | None) -> Line:
        """Returns the line for the events that produced `game`, and remembers their time."""
        if not self.is_timed:
            return Line(format_line(events, None), game.version)
        if time is not None:
            # Rounding must not make this time earlier than one already in the record.
            time = self._latest_time = max(round(time, 3), self._latest_time)
        self.times.append(time)
        return Line(format_line(events, time), game.version)

    def record(self, game: Game, count: int) -> Record:
        """Returns the record of `game`, which is the match after its first `count` commands."""
        return continued(self._initial_record, game, self.times[:count])
