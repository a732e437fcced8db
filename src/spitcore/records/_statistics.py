"""How each seat played, counted from a record."""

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
    """What one seat did, in a round or in a whole match."""

    plays: int
    """The cards that it played to the centre. Flips and moves are not plays."""
    seconds: float | None
    """How long play was open, which leaves out the waits for calls, countdowns and slaps. `None`
    if the record lacks any of the times."""
    longest_run: int
    """The most cards that it played with no flip, and no play by the other seat, between them."""
    slaps_won: int
    """How often it slapped first."""

    @property
    def plays_per_minute(self) -> float | None:
        """Its plays for each minute of open play; `None` if there is no time to divide by."""
        return 60 * self.plays / self.seconds if self.seconds else None


@final
@attrs.frozen
class Statistics:
    """A tally for each seat, in all and by round."""

    total: tuple[Tally, Tally]
    """For the whole match."""
    rounds: Mapping[int, tuple[Tally, Tally]] = attrs.field(hash=False)
    """For each round in which a command was given, by its number."""


def statistics(game: Game | Record) -> Statistics:
    """Each seat's plays, speed, longest run and slaps won. Only the speed needs times.

    Examples:
        >>> host = Host(Record.new(), bots={Seat.A: "easy", Seat.B: "hard"})
        >>> _ = host.advance(0), host.advance(3600)
        >>> easy, hard = statistics(host.record).total
        >>> easy.plays_per_minute < hard.plays_per_minute
        True
    """
    entries = list(_entries(as_record(game)))
    rounds = itertools.groupby(entries, lambda entry: entry.round)
    return Statistics(_tallies(entries), {number: _tallies([*some]) for number, some in rounds})


class _Entry(NamedTuple):
    round: int
    command: Command
    open_for: float | None
    """How long play had been open since the command before."""


def _entries(record: Record) -> Iterator[_Entry]:
    times: Iterable[float | None] = record.times or itertools.repeat(None)
    table, then = initial_game(record.game).table, None if record.times is None else 0.0
    for step, now in zip(record.game.steps(), times, strict=False):
        waited = None if now is None or then is None else now - then
        if table.phase is not Phase.PLAY and now is not None:
            waited = 0.0
        yield _Entry(table.round, step.command, waited)
        table, then = step.game.table, now


def _tallies(entries: list[_Entry]) -> tuple[Tally, Tally]:
    spells = [entry.open_for for entry in entries]
    seconds = None if None in spells else round(sum(filter(None, spells), 0.0), 6)
    commands = [entry.command for entry in entries]
    first, second = (_tally(seat, commands, seconds) for seat in SEATS)
    return first, second


def _tally(seat: Seat, commands: list[Command], seconds: float | None) -> Tally:
    # Every flip follows a call, so a call ends a run.
    is_own_play = [type(c) is Play and c.seat is seat for c in commands if type(c) in (Play, Spit)]
    runs = [sum(run) for _, run in itertools.groupby(is_own_play)]
    slaps = sum(type(c) is Slap and c.seat is seat for c in commands)
    return Tally(sum(runs), seconds, max(runs, default=0), slaps)
