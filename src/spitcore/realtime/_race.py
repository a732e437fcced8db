"""Puts the two seats' commands in a fair order. `Referee` and `Host` each run a `Race`.

A command from the seat with the lower latency is held for the difference in round-trip times. A
race reads no clock: its owner calls `step` whenever `next_deadline` is reached.
"""

import hashlib
import itertools
from collections import deque
from collections.abc import Iterator
from typing import Any, final

import attrs

from spitcore._engine.legality import make_refusal
from spitcore._match.game import Game, require_game
from spitcore._match.history import makes_progress
from spitcore._model.arguments import earliest, require_duration, require_int
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit
from spitcore._model.errors import OutOfRangeError
from spitcore._model.events import Event
from spitcore._model.refusals import Facts, Refusal
from spitcore._model.seats import SEATS, Seat
from spitcore.realtime._clocks import Clocks
from spitcore.realtime._judge import Judge, too_soon

MAX_HELD_COMMANDS = 64

_TOO_MANY_COMMANDS = make_refusal(Facts("too_many_commands"))


@final
@attrs.frozen
class Verdict:
    """The result of one command, as `Referee.advance` returns it.

    A verdict contains hidden cards, so do not send it to a player. Send `game.view(seat)` and each
    `event.seen_by(seat)` instead.
    """

    command: Command
    """The command as it was submitted, or the referee's own `Resign` if a seat ran out of time."""
    tag: object
    """The `tag` that was passed to `submit`; `None` if a seat ran out of time."""
    events: tuple[Event, ...]
    """The events that the command caused; empty if it was refused."""
    refusal: Refusal | None
    """Why the command was refused; `None` if it was accepted."""
    game: Game
    """The game after the command."""
    time: float = attrs.field(default=0.0, eq=False)
    """When the command was applied or refused, on the caller's clock. This is the time at which it
    was due, even if `advance` was called later. Equality ignores this field."""


@attrs.define
class HeldCommand:
    """A command in a seat's queue. The field names are keys in a stored snapshot."""

    command: Command
    tag: Any
    seen_version: int | None
    arrival_version: int
    arrival: float
    due: float
    counting_down: bool = False
    """Whether this is an accepted second call, which is applied when the countdown ends."""
    false_start: bool = False
    """Whether this arrived during a countdown, and so will be refused when its turn comes."""


class Race:
    """Holds the game, a queue of held commands for each seat, and the forfeit clocks."""

    def __init__(
        self, game: Game, max_hold: float, countdown: float, time_limit: float | None
    ) -> None:
        self.max_hold = require_duration(max_hold, "max_hold")
        self.countdown = require_duration(countdown, "countdown")
        self.clocks: Clocks | None = None
        if time_limit is not None:
            self.clocks = Clocks.full(require_duration(time_limit, "time_limit", allow_zero=False))
        self.judge = Judge(require_game(game))
        self.queues = [deque[HeldCommand]() for _ in SEATS]
        self.round_trips = [0.0, 0.0]
        self.present = (False, False)
        self.paused_at: float | None = None
        self.next_deadline: float | None = None
        """When to call `step` next. It is cached because it is read so often."""

    @property
    def game(self) -> Game:
        """The game after every verdict so far."""
        return self.judge.game

    @property
    def is_paused(self) -> bool:
        """Whether the race is paused."""
        return self.paused_at is not None

    @property
    def flip_at(self) -> float | None:
        """The time at which the countdown to a flip ends; `None` if there is no countdown."""
        for queue in self.queues:
            if queue and queue[0].counting_down and not self.game.outcome:
                return queue[0].due
        return None

    def held(self) -> Iterator[HeldCommand]:
        """Returns both seats' held commands."""
        return itertools.chain(*self.queues)

    def forfeit_at(self, seat: Seat) -> float | None:
        """Returns the time at which the seat will forfeit, or `None` if no clock runs for it."""
        if self.clocks is None or (end := self.clocks.ends(seat)) is None:
            return None
        due = end
        for queue in self.queues:
            for held in queue:
                # A seat must not forfeit because a command that arrived in time was held.
                if held.arrival <= end and held.due > due:
                    due = held.due
        return due

    def set_present(self, present: tuple[bool, bool], now: float) -> None:
        """Sets which seats are present. No clock runs while both are absent."""
        for seat in SEATS:
            if self.clocks and self.present[seat] and not present[seat]:
                self.clocks.on_leave(seat)
        self.present = present
        self._run_clocks(now)
        self._update_deadline()

    def pause(self, now: float) -> None:
        """Freezes the forfeit clocks and the held commands."""
        self.paused_at = now
        self._run_clocks(now)
        self._update_deadline()

    def resume(self, now: float) -> None:
        """Continues as if no time had passed since `pause`."""
        assert self.paused_at is not None
        for held in self.held():
            held.arrival = now + (held.arrival - self.paused_at)
            held.due = now + (held.due - self.paused_at)
        self.paused_at = None
        self._run_clocks(now)
        self._update_deadline()

    def is_queue_full(self, seat: Seat) -> bool:
        """Returns whether the seat's queue is full, in which case `hold` must not be called."""
        return len(self.queues[seat]) >= MAX_HELD_COMMANDS

    def refuse_overflow(self, command: Command, tag: object, now: float) -> Verdict:
        """Refuses a command because its seat's queue is full."""
        return self._refuse(command, tag, _TOO_MANY_COMMANDS, now)

    def hold(self, command: Command, tag: object, seen_version: int | None, now: float) -> None:
        """Queues a command, and delays it by its seat's advantage in round-trip time."""
        seat = command.seat
        head_start = self.round_trips[seat.other] - self.round_trips[seat]
        due = now + min(max(head_start, 0), self.max_hold)
        self.queues[seat].append(
            HeldCommand(command, tag, seen_version, self.game.version, now, due)
        )
        self._update_deadline()

    def end_match(self, command: Resign, tag: object, now: float) -> Verdict:
        """Applies a resignation or forfeit immediately, ahead of any held command."""
        if refusal := self.game.check(command):
            return self._refuse(command, tag, refusal, now)
        verdict = self._accept(command, tag, now)
        self._update_deadline()
        return verdict

    def step(self, deadline: float) -> Verdict | None:
        """Judges the command, or declares the forfeit, that is due at `next_deadline`.

        Returns `None` if the command was a second call that started a countdown.
        """
        if seats := [s for s in SEATS if (queue := self.queues[s]) and queue[0].due == deadline]:
            verdict = self._judge_next(self._break_tie(seats))
            self._update_deadline()
            return verdict
        # If both seats run out of time together, the one that has done nothing for longer loses.
        expired = [seat for seat in SEATS if self.forfeit_at(seat) == deadline]
        oldest = min(self.judge.last_active[seat] for seat in expired)
        idlest = [seat for seat in expired if self.judge.last_active[seat] == oldest]
        return self.end_match(Resign(self._break_tie(idlest), forfeit=True), None, deadline)

    def _update_deadline(self) -> None:
        """Recomputes `next_deadline`. Call this after every change to a queue or a clock."""
        due = None
        for seat in () if self.is_paused else SEATS:
            if queue := self.queues[seat]:
                due = earliest(due, queue[0].due)
            due = earliest(due, self.forfeit_at(seat))
        self.next_deadline = due

    def _break_tie(self, seats: list[Seat]) -> Seat:
        """Picks a seat using the secret seed, so the choice is repeatable but unpredictable."""
        if len(seats) == 1:
            return seats[0]
        toss = f"spitcore tie {self.game.seed} {self.game.version}"
        return seats[hashlib.shake_256(toss.encode()).digest(1)[0] % 2]

    def _judge_next(self, seat: Seat) -> Verdict | None:
        queue = self.queues[seat]
        first = queue[0]
        refusal = self._check(first)
        if first.counting_down:
            for held in self.held():
                if held.arrival < first.due and isinstance(held.command, Play | Move | Slap):
                    held.false_start = True
        elif not refusal and self._starts_a_countdown(first.command):
            first.counting_down = True
            self._run_clocks(first.due)
            first.due += self.countdown
            return None
        queue.popleft()
        if queue:
            queue[0].due = max(queue[0].due, first.due)
        if refusal:
            return self._refuse(first.command, first.tag, refusal, first.due)
        return self._accept(first.command, first.tag, first.due)

    def _check(self, held: HeldCommand) -> Refusal | None:
        if held.false_start and not self.game.outcome:
            return too_soon(held.command)
        return self.judge.check(held.command, held.seen_version, held.arrival_version)

    def _starts_a_countdown(self, command: Command) -> bool:
        is_second_call = isinstance(command, Spit) and any(self.game.table.called)
        return is_second_call and self.countdown > 0

    def _refuse(self, command: Command, tag: object, refusal: Refusal, now: float) -> Verdict:
        self.judge.refuse(command, refusal)
        return Verdict(command, tag, (), refusal, self.game, now)

    def _accept(self, command: Command, tag: object, now: float) -> Verdict:
        events = self.judge.accept(command)
        if self.clocks and makes_progress(events):
            self.clocks.on_progress(self.present)
        self._run_clocks(now)
        return Verdict(command, tag, events, None, self.game, now)

    def _run_clocks(self, now: float) -> None:
        if self.clocks:
            present = (False, False) if self.is_paused else self.present
            self.clocks.run(self.game, present, self.flip_at is not None, now)


def require_seen_version(seen_version: object, game: Game) -> int:
    """Returns `seen_version`, or raises `OutOfRangeError` if the game has not reached it."""
    if not 0 <= (version := require_int(seen_version, "seen_version")) <= game.version:
        raise OutOfRangeError(f"seen_version must be from 0 to {game.version}, the game's version")
    return version
