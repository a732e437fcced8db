"""Keeping a live match's record, and the match's own time."""

from typing import final

import attrs

from spitcore._match.game import Game
from spitcore._match.history import Batch
from spitcore.records._record import Record, latest_time
from spitcore.records._writing import line_of


@final
@attrs.frozen
class Line:
    """A line to add to the match's record, before any later output is sent. It holds secrets."""

    text: str
    """One command's events, with their time if the record keeps times. A `Writer` takes it."""
    version: int
    """The version of the match after it."""


@attrs.define
class Stopwatch:
    """Counts the time for which it has run."""

    counted: float
    """The seconds that it showed when it last stopped."""
    since: float | None = None
    """When it was started, while it runs."""

    def run(self, running: bool, now: float) -> None:
        """Starts or stops it, unless it is so already."""
        if running != (self.since is not None):
            self.counted, self.since = self.reading(now), now if running else None

    def reading(self, now: float) -> float:
        """The seconds that it shows."""
        return self.counted if self.since is None else self.counted + (now - self.since)


class Recorder:
    """Writes lines in the format of the record that the host was given."""

    def __init__(self, record: Record) -> None:
        self._given = record
        self._latest = latest_time(record.times)
        self.times = list(record.times or ())
        self.stopwatch = Stopwatch(self._latest)

    @property
    def is_timed(self) -> bool:
        """Whether the record has a place for times."""
        return self._given.times is not None

    def write(self, events: Batch, game: Game, time: float | None) -> Line:
        """The line for a command that has led to this game, at this time on the stopwatch."""
        if not self.is_timed:
            return Line(line_of(events, None), game.version)
        if time is not None:
            # Rounding must not put it before a time that the record came with.
            time = self._latest = max(round(time, 3), self._latest)
        self.times.append(time)
        return Line(line_of(events, time), game.version)

    def record(self, game: Game, count: int) -> Record:
        """The record of an earlier or the present game, which has this many of the times."""
        times = tuple(self.times[:count]) if self.is_timed else None
        return attrs.evolve(self._given, game=game, times=times)
