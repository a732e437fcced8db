"""x"""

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


@final
@attrs.frozen
class Verdict:
    """What came of one command. It holds secrets: send players views and seen events instead."""

    command: Command
    """The command as it was submitted, or the referee's own `Resign` for a forfeit."""
    tag: object
    """Whatever the host submitted with it; `None` for a forfeit."""
    events: tuple[Event, ...]
    """Its events; none if it was refused."""
    refusal: Refusal | None
    """Why it was refused; `None` if it was accepted."""
    game: Game
    """The game after it."""
    time: float = attrs.field(default=0.0, eq=False)
    """When it took effect or was refused, on the caller's clock. That is when its hold or countdown
    ended, however late `advance` came. Equality ignores it."""


MAX_HELD_COMMANDS = 64

_FLOODING = make_refusal(Facts("too_many_commands"))


@attrs.define
class HeldCommand:
    """A command that is being held."""

    command: Command
    tag: Any
    seen_version: int | None
    arrival_version: int
    arrival: float
    due: float
    counting_down: bool = False
    """It is a second call that has been accepted, and takes effect when the countdown ends."""
    false_start: bool = False
    """It came before a flip, and waits only to be refused in its turn."""


class Race:
    """The game, the commands that are held, and the clocks."""

    def __init__(
        self, game: Game, max_hold: float, countdown: float, time_limit: float | None
    ) -> None:
        self.max_hold = require_duration(max_hold, "max_hold")
        self.countdown = require_duration(countdown, "countdown")
        self.clocks: Clocks | None = None
        if time_limit is not None:
            self.clocks = Clocks.full(require_duration(time_limit, "time_limit", zero=False))
        self.judge = Judge(require_game(game))
        self.queues = [deque[HeldCommand]() for _ in SEATS]
        self.round_trips = [0.0, 0.0]
        self.present = (False, False)
        self.stopped_at: float | None = None
        self.next_deadline: float | None = None
        """When the next `step` falls due. `_plan` stores it, since it is read so often."""

    @property
    def game(self) -> Game:
        """The game after every verdict so far."""
        return self.judge.game

    @property
    def is_stopped(self) -> bool:
        """Whether it is between `stop` and `go_on`."""
        return self.stopped_at is not None

    @property
    def flip_at(self) -> float | None:
        """When the countdown ends, while there is one."""
        for queue in self.queues:
            if queue and queue[0].counting_down and not self.game.outcome:
                return queue[0].due
        return None

    def held(self) -> Iterator[HeldCommand]:
        """Both seats' waiting commands."""
        return itertools.chain(*self.queues)

    def forfeit_at(self, seat: Seat) -> float | None:
        """When the seat will forfeit, if its time is running."""
        if self.clocks is None or (end := self.clocks.ends(seat)) is None:
            return None
        due = end
        for queue in self.queues:
            for waiting in queue:
                # A command that came in time is not lost for being held.
                if waiting.arrival <= end and waiting.due > due:
                    due = waiting.due
        return due

    def set_present(self, present: tuple[bool, bool], now: float) -> None:
        """Says which seats are there. No clock runs until one is."""
        for seat in SEATS:
            if self.clocks and self.present[seat] and not present[seat]:
                self.clocks.left(seat)
        self.present = present
        self._run_clocks(now)
        self._plan()

    def stop(self, now: float) -> None:
        """Stops the clocks and the holds."""
        self.stopped_at = now
        self._run_clocks(now)
        self._plan()

    def go_on(self, now: float) -> None:
        """Goes on as if no time had passed since `stop`."""
        assert self.stopped_at is not None
        for waiting in self.held():
            waiting.arrival = now + (waiting.arrival - self.stopped_at)
            waiting.due = now + (waiting.due - self.stopped_at)
        self.stopped_at = None
        self._run_clocks(now)
        self._plan()

    def is_flooding(self, seat: Seat) -> bool:
        """Whether the seat's next command must go to `turn_away`, and not to `hold`."""
        return len(self.queues[seat]) >= MAX_HELD_COMMANDS

    def turn_away(self, command: Command, tag: object, now: float) -> Verdict:
        """Refuses a command for which there is no room."""
        return self._refuse(command, tag, _FLOODING, now)

    def hold(self, command: Command, tag: object, seen_version: int | None, now: float) -> None:
        """Puts a command in its seat's line, for as long as that seat's head start."""
        seat = command.seat
        head_start = self.round_trips[seat.other] - self.round_trips[seat]
        due = now + min(max(head_start, 0), self.max_hold)
        self.queues[seat].append(
            HeldCommand(command, tag, seen_version, self.game.version, now, due)
        )
        self._plan()

    def concede(self, command: Resign, tag: object, now: float) -> Verdict:
        """Ends the match, ahead of any command that is held."""
        if refusal := self.game.check(command):
            return self._refuse(command, tag, refusal, now)
        verdict = self._accept(command, tag, now)
        self._plan()
        return verdict

    def step(self, deadline: float) -> Verdict | None:
        """Does one thing that is due at `next_deadline`. With no verdict, a countdown has begun."""
        if seats := [s for s in SEATS if (queue := self.queues[s]) and queue[0].due == deadline]:
            verdict = self._take_next(self._break_tie(seats))
            self._plan()
            return verdict
        # If both seats run out of time together, the one that has done nothing for longer loses.
        late = [seat for seat in SEATS if self.forfeit_at(seat) == deadline]
        oldest = min(self.judge.last_active[seat] for seat in late)
        idlest = [seat for seat in late if self.judge.last_active[seat] == oldest]
        return self.concede(Resign(self._break_tie(idlest), forfeit=True), None, deadline)

    def _plan(self) -> None:
        """Sets `next_deadline`. Whatever changes a queue or a clock must end with this."""
        due = None
        for seat in () if self.is_stopped else SEATS:
            if queue := self.queues[seat]:
                due = earliest(due, queue[0].due)
            due = earliest(due, self.forfeit_at(seat))
        self.next_deadline = due

    def _break_tie(self, seats: list[Seat]) -> Seat:
        """One of the seats, by a toss that the same match repeats and no player can foresee."""
        if len(seats) == 1:
            return seats[0]
        toss = f"spitcore tie {self.game.seed} {self.game.version}"
        return seats[hashlib.shake_256(toss.encode()).digest(1)[0] % 2]

    def _take_next(self, seat: Seat) -> Verdict | None:
        queue = self.queues[seat]
        first = queue[0]
        refusal = self._refusal_of(first)
        if first.counting_down:
            for waiting in self.held():
                if waiting.arrival < first.due and isinstance(waiting.command, Play | Move | Slap):
                    waiting.false_start = True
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

    def _refusal_of(self, waiting: HeldCommand) -> Refusal | None:
        if waiting.false_start and not self.game.outcome:
            return too_soon(waiting.command)
        return self.judge.check(waiting.command, waiting.seen_version, waiting.arrival_version)

    def _starts_a_countdown(self, command: Command) -> bool:
        is_second_call = isinstance(command, Spit) and any(self.game.table.called)
        return is_second_call and self.countdown > 0

    def _refuse(self, command: Command, tag: object, refusal: Refusal, now: float) -> Verdict:
        self.judge.refuse(command, refusal)
        return Verdict(command, tag, (), refusal, self.game, now)

    def _accept(self, command: Command, tag: object, now: float) -> Verdict:
        events = self.judge.accept(command)
        if self.clocks and makes_progress(events):
            self.clocks.moved_on(self.present)
        self._run_clocks(now)
        return Verdict(command, tag, events, None, self.game, now)

    def _run_clocks(self, now: float) -> None:
        if self.clocks:
            present = (False, False) if self.is_stopped else self.present
            self.clocks.run(self.game, present, self.flip_at is not None, now)


def require_seen(seen_version: object, game: Game) -> int:
    """The version, if the game has had it."""
    if not 0 <= (version := require_int(seen_version, "seen_version")) <= game.version:
        raise OutOfRangeError(f"seen_version must be from 0 to {game.version}, the game's own")
    return version
