"""The public referee, for a program that manages its own connections, bots and messages."""

import math
from collections.abc import Iterator
from typing import NamedTuple, TypeGuard, final

from spitcore._match.game import Game
from spitcore._model.arguments import require_duration, require_time
from spitcore._model.commands import Command, Resign, require_command
from spitcore._model.seats import Seat, require_seat
from spitcore.realtime._race import Race, Verdict, require_seen_version


class _Unqueued(NamedTuple):
    """A forfeit, or a command for a full queue. The next `advance` gives its verdict."""

    command: Command
    tag: object
    arrival: float
    position: int
    """How many of the seat's commands were waiting when it arrived."""


def _is_forfeit(command: Command) -> TypeGuard[Resign]:
    return isinstance(command, Resign) and command.forfeit


@final
class Referee:
    """Orders two players' commands so that the one with lower network latency has no advantage.

    Use a referee if your server has its own message protocol. Otherwise use a
    [`Host`][spitcore.live.Host], which does the same and also manages connections, messages, bots
    and pauses. A referee assumes that both players are always connected.

    Pass each command to `submit`. Call `advance` after that, and again whenever `next_deadline` is
    reached, and tell the players about the verdicts that it returns. Times are seconds on any
    monotonic clock. A referee is mutable, and is not thread-safe.

    Examples:
        >>> referee = Referee(Game.new())
        >>> referee.set_round_trip(Seat.B, 0.125)
        >>> referee.submit(Spit(Seat.A), now=10.0)
        >>> referee.advance(10.0), referee.next_deadline
        ((), 10.125)
        >>> [verdict.events for verdict in referee.advance(10.125)]
        [(Called(seat=Seat.A, centre=None, card=None),)]
    """

    def __init__(
        self,
        game: Game,
        *,
        max_hold: float = 0.25,
        countdown: float = 0,
        time_limit: float | None = None,
    ) -> None:
        """Creates a referee, which puts commands from two networked players in a fair order.

        Args:
            game: A new game, or one in progress.
            max_hold: The most seconds for which a command from the seat with lower latency is
                delayed. 0 turns latency compensation off.
            countdown: The delay in seconds before the cards are flipped, once both players have
                called "spit".
            time_limit: The seconds for which a seat may hold the match up before it forfeits, or
                `None` for no limit. The clock starts at the first `submit` or `advance`.
        """
        self._race = Race(game, max_hold, countdown, time_limit, lambda: (True, True))
        self._round_trips = [0.0, 0.0]
        self._unqueued: list[_Unqueued] = []
        self._now: float | None = None

    @property
    def game(self) -> Game:
        """The current game, with every accepted command applied."""
        return self._race.game

    @property
    def flip_at(self) -> float | None:
        """The time at which the cards will be flipped; `None` unless a countdown is running."""
        return self._race.flip_at

    @property
    def next_deadline(self) -> float | None:
        """The time at which to call `advance` next, which may be in the past.

        `None` means that nothing will happen until a command is submitted.
        """
        return self._now if self._unqueued else self._race.next_deadline

    def set_round_trip(self, seat: Seat, seconds: float) -> None:
        """Sets a seat's network round-trip time in seconds. Both seats start at 0.

        Call this whenever you measure a player's latency. Later commands from the seat with the
        lower time are delayed by the difference, up to `max_hold`.

        Raises:
            OutOfRangeError: `seconds` is negative or not finite.
        """
        self._round_trips[require_seat(seat)] = require_duration(seconds, "a round trip")

    def waiting(self, seat: Seat) -> tuple[Command, ...]:
        """Returns the commands that a seat has submitted and that have no verdict yet, in order.

        They include a call of "spit" that is waiting for the countdown. Use this to keep a bot from
        choosing the same command again while its last one is still queued.
        """
        commands = [each.command for each in self._race.queues[require_seat(seat)]]
        for each in self._unqueued:
            if each.command.seat is seat:
                commands.insert(each.position, each.command)
        return tuple(commands)

    def forfeit_at(self, seat: Seat) -> float | None:
        """Returns the time at which a seat will forfeit unless the match makes progress.

        The result is `None` if the seat is not holding the match up, or there is no time limit.
        Show it only to that seat: in Speed it reveals whether a hidden hand has a playable card.
        """
        return self._race.forfeit_at(require_seat(seat))

    def submit(
        self, command: Command, now: float, *, seen_version: int | None = None, tag: object = None
    ) -> None:
        """Queues a command that has just arrived. `advance` returns exactly one verdict for it.

        Args:
            command: The command. You must check that its seat belongs to the sender. A `Resign`
                with `forfeit=True` skips the queue, so never accept one from a player.
            now: The current time in seconds, from a monotonic clock.
            seen_version: The version of the view that the sender had. If you pass it, a command
                that lost a race is refused as `TOO_LATE`, and a duplicate call of "spit" cannot
                count towards the next flip.
            tag: Any value, such as a request id. It is returned in the verdict.

        Raises:
            OutOfRangeError: `now` is earlier than a time passed before, or the game has not reached
                `seen_version`. The command is not queued.
        """
        seat = require_command(command).seat
        if seen_version is not None:
            seen_version = require_seen_version(seen_version, self.game)
        now = self._set_clock(now)
        if self._race.is_queue_full(seat) or _is_forfeit(command):
            self._unqueued.append(_Unqueued(command, tag, now, len(self.waiting(seat))))
        else:
            self._race.hold(command, tag, seen_version, now, self._round_trips)

    def advance(self, now: float) -> tuple[Verdict, ...]:
        """Applies or refuses each command that is due, and returns the verdicts in order.

        Call this after each `submit`, and whenever `next_deadline` is reached.

        Args:
            now: The current time in seconds, from a monotonic clock.

        Raises:
            OutOfRangeError: `now` is earlier than a time passed before, or is not finite.
        """
        race, now = self._race, self._set_clock(now)
        verdicts: list[Verdict] = []
        for command, tag, arrival, _ in self._unqueued:
            # Whatever was due before it arrived comes first, as it does in a `Host`.
            verdicts += self._judge_until(math.nextafter(arrival, -math.inf))
            if _is_forfeit(command):
                verdicts.append(race.end_match(command, tag, arrival))
            else:
                verdicts.append(race.refuse_overflow(command, tag, arrival))
        self._unqueued.clear()
        return (*verdicts, *self._judge_until(now))

    def _judge_until(self, time: float) -> Iterator[Verdict]:
        while (deadline := self._race.next_deadline) is not None and deadline <= time:
            if verdict := self._race.step(deadline):
                yield verdict

    def _set_clock(self, now: float) -> float:
        now = require_time(now, "now", self._now)
        if self._now is None:
            self._race.run_clocks(now)
        self._now = now
        return now
