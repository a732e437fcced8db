"""Puts the two seats' commands in a fair order. `Referee` and `Host` each run a `Race`.

A command from the seat with the lower latency is held for the difference in round-trip times. A
race reads no clock: its owner calls `step` whenever `next_deadline` is reached.
"""

import hashlib
import itertools
import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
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
from spitcore.realtime._judge import Judge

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
    was due, even if `advance` was called later. It is never earlier than the previous verdict's.
    Equality ignores this field."""


@attrs.define
class HeldCommand:
    """A command in a seat's queue. The field names are keys in a stored snapshot."""

    command: Command
    tag: object
    """The owner's value, which the race only returns in the verdict."""
    seen_version: int | None
    arrival_version: int
    arrival: float
    due: float
    counting_down: bool = False
    """Whether this is an accepted second call, which is applied when the countdown ends."""
    false_start: bool = False
    """Whether this arrived during a countdown, and so will be refused when its turn comes."""


class Race:
    """Owns the game, each seat's queue of held commands, the forfeit clocks and the pause.

    `get_present` returns which seats are present. Call `run_clocks` whenever that changes.
    """

    def __init__(
        self,
        game: Game,
        max_hold: float,
        countdown: float,
        time_limit: float | None,
        get_present: Callable[[], Sequence[bool]],
    ) -> None:
        self.max_hold = require_duration(max_hold, "max_hold")
        self.countdown = require_duration(countdown, "countdown")
        self.clocks = None if time_limit is None else Clocks.full(time_limit)
        self.judge = Judge(require_game(game))
        self.queues = [deque[HeldCommand]() for _ in SEATS]
        self.paused_at: float | None = None
        self.resume_at: float | None = None
        """When the countdown that ends a pause finishes. The race is paused until then."""
        self.next_deadline: float | None = None
        """When to call `step` next. It is cached because it is read so often."""
        self._get_present = get_present
        self._time = -math.inf
        """The time of the latest change. Nothing is due before it, so time never runs backwards."""

    def save(self) -> dict[str, Any]:
        """Returns the race's keys of a snapshot."""
        return {
            "max_hold": self.max_hold,
            "countdown": self.countdown,
            "clocks": self.clocks,
            "paused_at": self.paused_at,
            "resume_at": self.resume_at,
            "held": self._held(),
            **self.judge.save(),
        }

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Gives a new race the state that `save` returned. Call `run_clocks` afterwards."""
        self.max_hold, self.countdown = saved["max_hold"], saved["countdown"]
        self.paused_at, self.resume_at = saved["paused_at"], saved["resume_at"]
        self.clocks = saved["clocks"]
        for held in saved["held"]:
            self.queues[held.command.seat].append(held)
        self.judge.restore(saved)

    @property
    def game(self) -> Game:
        """The game after every verdict so far."""
        return self.judge.game

    @property
    def is_paused(self) -> bool:
        """Whether the race is paused, or is counting down to the end of a pause."""
        return self.paused_at is not None

    @property
    def flip_at(self) -> float | None:
        """The time of the flip; `None` if there is no countdown, or a pause has stopped it."""
        for queue in self.queues:
            if queue and queue[0].counting_down and not self.game.outcome:
                if self.paused_at is None:
                    return queue[0].due
                if self.resume_at is not None:
                    return self.resume_at + (queue[0].due - self.paused_at)
        return None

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

    def run_clocks(self, now: float, has_left: Sequence[Seat] = ()) -> None:
        """Starts or stops each forfeit clock. `has_left` lists the seats that have just left."""
        if self.clocks:
            for seat in has_left:
                self.clocks.on_leave(seat)
            present = (False, False) if self.is_paused else self._get_present()
            self.clocks.run(self.game, present, self.flip_at is not None, now)
        self._time = now
        self._update_deadline()

    def pause(self, now: float) -> bool:
        """Stops the clocks, the queues and any countdown. Returns whether that is a change."""
        if self.game.outcome or (self.is_paused and self.resume_at is None):
            return False
        self.paused_at, self.resume_at = now if self.paused_at is None else self.paused_at, None
        self.run_clocks(now)
        return True

    def resume(self, now: float, countdown: float) -> bool:
        """Starts the countdown that ends a pause, and returns whether there was one to start."""
        if not self.is_paused or self.resume_at is not None:
            return False
        self.resume_at = now + countdown
        self._update_deadline()
        if not countdown:
            self._end_pause(now)
        return True

    def is_queue_full(self, seat: Seat) -> bool:
        """Returns whether the seat's queue is full, in which case `hold` must not be called."""
        return len(self.queues[seat]) >= MAX_HELD_COMMANDS

    def refuse_overflow(self, command: Command, tag: object, now: float) -> Verdict:
        """Refuses a command because its seat's queue is full."""
        return self._refuse(command, tag, _TOO_MANY_COMMANDS, now)

    def hold(
        self,
        command: Command,
        tag: object,
        seen_version: int | None,
        now: float,
        round_trips: Sequence[float | None],
    ) -> None:
        """Queues a command, and delays it by its seat's advantage in round-trip time, if known."""
        own, other = round_trips[command.seat], round_trips[command.seat.other]
        head_start = 0 if own is None or other is None else max(other - own, 0)
        due = now + min(head_start, self.max_hold)
        self.queues[command.seat].append(
            HeldCommand(command, tag, seen_version, self.game.version, now, due)
        )
        self._update_deadline()

    def end_match(self, command: Resign, tag: object, now: float) -> Verdict:
        """Applies a resignation or forfeit immediately, ahead of any held command or pause."""
        self._end_pause(now)
        if refusal := self.game.check(command):
            return self._refuse(command, tag, refusal, now)
        return self._accept(command, tag, now)

    def step(self, now: float) -> Verdict | None:
        """Ends the pause, judges the command or declares the forfeit that is due at `now`.

        Returns `None` if a pause has ended, or if a second call has started a countdown.
        """
        if self.is_paused:
            self._end_pause(now)
            return None
        forfeits = {seat: due for seat in SEATS if (due := self.forfeit_at(seat)) is not None}
        first_forfeit = min(forfeits.values(), default=math.inf)
        commands = {seat: queue[0].due for seat in SEATS if (queue := self.queues[seat])}
        if min(commands.values(), default=math.inf) <= first_forfeit:
            return self._judge_next(self._break_tie(_lowest(commands)), now)
        # If both seats run out of time together, the one that has done nothing for longer loses.
        idlest = _lowest({seat: self.judge.last_active[seat] for seat in _lowest(forfeits)})
        return self.end_match(Resign(self._break_tie(idlest), forfeit=True), None, now)

    def step_early(self, now: float) -> Iterator[Verdict | None]:
        """Judges, in their order, the commands that are held only to compensate for latency."""
        while not self.is_paused and (
            commands := {
                seat: queue[0].due
                for seat in SEATS
                if (queue := self.queues[seat])
                and (self.game.outcome or not queue[0].counting_down)
            }
        ):
            yield self._judge_next(self._break_tie(_lowest(commands)), now)

    def _held(self) -> Iterator[HeldCommand]:
        return itertools.chain(*self.queues)

    def _end_pause(self, now: float) -> None:
        """Continues as if no time had passed since `pause`."""
        if self.paused_at is not None:
            for held in self._held():
                held.arrival = now + (held.arrival - self.paused_at)
                held.due = now + (held.due - self.paused_at)
            self.paused_at = self.resume_at = None
            self.run_clocks(now)

    def _update_deadline(self) -> None:
        """Recomputes `next_deadline`. Call this after every change to a queue or a clock."""
        due = self.resume_at
        for seat in () if self.is_paused else SEATS:
            if queue := self.queues[seat]:
                due = earliest(due, queue[0].due)
            due = earliest(due, self.forfeit_at(seat))
        self.next_deadline = None if due is None else max(due, self._time)

    def _break_tie(self, seats: list[Seat]) -> Seat:
        """Picks a seat using the secret seed, so the choice is repeatable but unpredictable."""
        if len(seats) == 1:
            return seats[0]
        toss = f"spitcore tie {self.game.seed} {self.game.version}"
        return seats[hashlib.shake_256(toss.encode()).digest(1)[0] % 2]

    def _judge_next(self, seat: Seat, now: float) -> Verdict | None:
        queue = self.queues[seat]
        first = queue[0]
        refusal = self._check(first)
        if first.counting_down:
            for held in self._held():
                if held.arrival < first.due and isinstance(held.command, Play | Move | Slap):
                    held.false_start = True
        elif not refusal and self._starts_a_countdown(first.command):
            first.counting_down, first.due = True, now + self.countdown
            self.run_clocks(now)
            return None
        queue.popleft()
        if queue:
            queue[0].due = max(queue[0].due, now)
        if refusal:
            return self._refuse(first.command, first.tag, refusal, now)
        return self._accept(first.command, first.tag, now)

    def _check(self, held: HeldCommand) -> Refusal | None:
        if held.false_start and not self.game.outcome:
            return self.judge.too_soon(held.command)
        return self.judge.check(held.command, held.seen_version, held.arrival_version)

    def _starts_a_countdown(self, command: Command) -> bool:
        is_second_call = isinstance(command, Spit) and any(self.game.table.called)
        return is_second_call and self.countdown > 0

    def _refuse(self, command: Command, tag: object, refusal: Refusal, now: float) -> Verdict:
        self.judge.refuse(command, refusal)
        self._time = now
        self._update_deadline()
        return Verdict(command, tag, (), refusal, self.game, now)

    def _accept(self, command: Command, tag: object, now: float) -> Verdict:
        events = self.judge.accept(command)
        if self.clocks and makes_progress(events):
            self.clocks.on_progress(self._get_present())
        self.run_clocks(now)
        return Verdict(command, tag, events, None, self.game, now)


def _lowest(values: Mapping[Seat, float]) -> list[Seat]:
    """Returns the seat with the lowest value, or both seats if they are equal."""
    lowest = min(values.values())
    return [seat for seat, value in values.items() if value == lowest]


def require_seen_version(seen_version: object, game: Game) -> int:
    """Returns `seen_version`, or raises `OutOfRangeError` if the game has not reached it."""
    if not 0 <= (version := require_int(seen_version, "seen_version")) <= game.version:
        raise OutOfRangeError(f"seen_version must be from 0 to {game.version}, the game's version")
    return version
