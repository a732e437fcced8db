"""The referee, for a caller that keeps its own connections, bots and messages."""

from typing import TypeGuard, final

from spitcore._match.game import Game
from spitcore._model.arguments import require_duration, require_time
from spitcore._model.commands import Command, Resign, require_command
from spitcore._model.seats import Seat, require_seat
from spitcore.realtime._race import Race, Verdict, require_seen


def _is_forfeit(command: Command) -> TypeGuard[Resign]:
    return isinstance(command, Resign) and command.forfeit


@final
class Referee:
    """Runs one match in real time, so that the seat nearer the host has no advantage.

    Pass it each command with `submit`. Call `advance` after that, and whenever `next_deadline`
    comes, and send out the verdicts. Times are seconds on any clock that never runs backwards. A
    referee is mutable, and not for two threads at once.

    It takes both seats to be present. A [`Host`][spitcore.live.Host] does all that it does, and
    also looks after connections, messages, bots and pauses.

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
        """A referee that takes the game on from where it stands.

        Args:
            game: A new game, or one in mid-match.
            max_hold: The longest that the nearer seat's commands are held; 0 holds none.
            countdown: How long the second call is held before the flip.
            time_limit: How long a seat may hold the match up before it forfeits. The clock starts
                at the first `submit` or `advance`.
        """
        self._race = Race(game, max_hold, countdown, time_limit)
        self._unqueued: list[tuple[Command, object]] = []
        self._now: float | None = None

    @property
    def game(self) -> Game:
        """The game after every verdict so far."""
        return self._race.game

    @property
    def flip_at(self) -> float | None:
        """When the cards will be flipped, while a countdown runs."""
        return self._race.flip_at

    @property
    def next_deadline(self) -> float | None:
        """When to call `advance`, which may be already. `None` while only a command can matter."""
        return self._now if self._unqueued else self._race.next_deadline

    def set_round_trip(self, seat: Seat, seconds: float) -> None:
        """Sets the time from the host to a seat and back, for the commands submitted from now on.

        Raises:
            OutOfRangeError: It is negative or not finite.
        """
        self._race.round_trips[require_seat(seat)] = require_duration(seconds, "a round trip")

    def waiting(self, seat: Seat) -> tuple[Command, ...]:
        """The seat's commands that are being held, in order, a call under countdown among them."""
        return tuple(each.command for each in self._race.queues[require_seat(seat)])

    def forfeit_at(self, seat: Seat) -> float | None:
        """When the seat forfeits if the match does not move on; `None` if it is not holding it up.

        Tell that seat alone: in Speed this shows whether its hand holds a play.
        """
        return self._race.forfeit_at(require_seat(seat))

    def submit(
        self, command: Command, now: float, *, seen_version: int | None = None, tag: object = None
    ) -> None:
        """Takes a command that has just arrived. Its one verdict will come from `advance`.

        Args:
            command: The command. The host must have checked that it is the sender's own seat's.
                A forfeit is the host's own word, so it is neither held nor kept in line.
            now: The time.
            seen_version: The version of the view that the sender had. With it, a lost race is
                refused as `TOO_LATE`, and a call sent twice cannot count for the next flip.
            tag: Anything, such as a request's number, to be handed back in the verdict.

        Raises:
            OutOfRangeError: Time has run backwards, or the game has never had that version. The
                command is then not taken.
        """
        seat = require_command(command).seat
        if seen_version is not None:
            seen_version = require_seen(seen_version, self.game)
        now = self._set_clock(now)
        if self._race.is_flooding(seat) or _is_forfeit(command):
            self._unqueued.append((command, tag))
        else:
            self._race.hold(command, tag, seen_version, now)

    def advance(self, now: float) -> tuple[Verdict, ...]:
        """Judges all that has fallen due, and gives the verdicts in the order they took effect.

        Raises:
            OutOfRangeError: Time has run backwards, or is not finite.
        """
        race, now = self._race, self._set_clock(now)
        verdicts = [
            race.concede(each, tag, now) if _is_forfeit(each) else race.turn_away(each, tag, now)
            for each, tag in self._unqueued
        ]
        self._unqueued.clear()
        while (deadline := race.next_deadline) is not None and deadline <= now:
            if verdict := race.step(deadline):
                verdicts.append(verdict)
        return tuple(verdicts)

    def _set_clock(self, now: float) -> float:
        now = require_time(now, "now", self._now)
        if self._now is None:
            self._race.set_present((True, True), now)
        self._now = now
        return now
