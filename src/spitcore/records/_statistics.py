"""Computes statistics about each seat's play from a record."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, final

import attrs

from spitcore._match.game import Game, initial_game
from spitcore._model.commands import Command, Play, Slap, Spit
from spitcore._model.seats import SEATS, Seat
from spitcore._model.table import Phase
from spitcore.records._record import Record, as_record


@final
@attrs.frozen
class Tally:
    """One seat's statistics for a round or for a whole match, as found in `Statistics`."""

    plays: int
    """The number of cards that the seat played to the centre. Flips and moves do not count."""
    seconds: float | None
    """The number of seconds for which cards could be played, or `None` if the time of a command was
    not recorded.

    This excludes time spent waiting for calls of "spit" (which flip new cards), countdowns and
    slaps.
    """
    longest_run: int
    """The most cards that the seat played in a row, with no flip or opponent's play in between."""
    slaps_won: int
    """The number of times that the seat was first to slap, after a round or on a pair."""

    @property
    def plays_per_minute(self) -> float | None:
        """The number of cards that the seat played per minute of playing time (`seconds`), or
        `None` if `seconds` is zero or unknown."""
        return 60 * self.plays / self.seconds if self.seconds else None


@final
@attrs.frozen
class Statistics:
    """Each seat's plays, playing time, longest run and slaps, as `statistics` returns them."""

    total: tuple[Tally, Tally]
    """The tallies of seats A and B for the whole match."""
    rounds: Mapping[int, tuple[Tally, Tally]] = attrs.field(hash=False)
    """The tallies of seats A and B by round number, for each round with at least one command."""


def statistics(game: Game | Record) -> Statistics:
    """Returns each seat's cards played, plays per minute, longest run of plays and slaps won.

    Use it for a summary after a match.

    Args:
        game: The match. `seconds` and `plays_per_minute` are `None` unless this is a `Record` that
            has the time of each command. The other figures need only a `Game`.

    Examples:
        >>> host = Host(Record.new(), bots={Seat.A: "easy", Seat.B: "hard"})
        >>> _ = host.advance(0), host.advance(3600)
        >>> easy, hard = statistics(host.record).total
        >>> easy.plays_per_minute < hard.plays_per_minute
        True
    """
    entries = list(_entries(as_record(game)))
    rounds = itertools.groupby(entries, lambda entry: entry.round)
    return Statistics(_tallies(entries), {number: _tallies([*group]) for number, group in rounds})


class _Entry(NamedTuple):
    round: int
    command: Command
    play_seconds: float | None
    """The seconds spent in `Phase.PLAY` since the previous command, or `None` if unknown."""


def _entries(record: Record) -> Iterator[_Entry]:
    times: Iterable[float | None] = record.times or itertools.repeat(None)
    table, previous_time = initial_game(record.game).table, None if record.times is None else 0.0
    for step, time in zip(record.game.steps(), times, strict=False):
        elapsed = None if time is None or previous_time is None else time - previous_time
        if table.phase is not Phase.PLAY and time is not None:
            elapsed = 0.0
        yield _Entry(table.round, step.command, elapsed)
        table, previous_time = step.game.table, time


def _tallies(entries: list[_Entry]) -> tuple[Tally, Tally]:
    durations = [entry.play_seconds for entry in entries]
    seconds = None if None in durations else round(sum(filter(None, durations), 0.0), 6)
    commands = [entry.command for entry in entries]
    first, second = (_tally(seat, commands, seconds) for seat in SEATS)
    return first, second


def _tally(seat: Seat, commands: list[Command], seconds: float | None) -> Tally:
    # Every flip follows a call, so a call ends a run.
    is_own_play = [type(c) is Play and c.seat is seat for c in commands if type(c) in (Play, Spit)]
    runs = [sum(run) for _, run in itertools.groupby(is_own_play)]
    slaps = sum(type(c) is Slap and c.seat is seat for c in commands)
    return Tally(sum(runs), seconds, max(runs, default=0), slaps)
