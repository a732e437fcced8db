"""Reaction times for bots."""

import math
from random import Random
from typing import final

import attrs

from spitcore._engine.shuffle import resolve_seed
from spitcore._match.view import View, require_view
from spitcore._model.arguments import require, require_duration, require_time, wrong_type
from spitcore._model.commands import Command
from spitcore._model.errors import OutOfRangeError
from spitcore.bots._players import validated_choice
from spitcore.bots._simple import Bot


@final
@attrs.frozen
class Pace:
    """A bot's reaction time: the delay between choosing a command and making it.

    Pass a pace to a `Host`, a `PacedBot` or a simulation to set a bot's difficulty. Each delay is
    drawn from a log-normal distribution.

    The default, `Pace()`, is meant for simulations and is faster than `Pace.hard()`. Against a
    person, use `Pace.easy()`, `Pace.medium()` or `Pace.hard()`.

    Raises:
        OutOfRangeError: `reaction` or `spread` is out of range.

    Examples:
        >>> Pace.easy().reaction > Pace.hard().reaction > Pace().reaction
        True
    """

    reaction: float = 0.6
    """The mean reaction time, in seconds. Must be greater than 0."""
    spread: float = 0.2
    """The standard deviation of the reaction time, in seconds: from 0 to 1,000 times `reaction`."""

    def __attrs_post_init__(self) -> None:
        # Store plain floats, because a NumPy type would propagate to every time computed from them.
        reaction = require_duration(self.reaction, "reaction", allow_zero=False)
        object.__setattr__(self, "reaction", reaction)
        object.__setattr__(self, "spread", require_duration(self.spread, "spread"))
        if self.spread > 1000 * self.reaction:
            raise OutOfRangeError("spread must be at most 1,000 times the reaction")

    @staticmethod
    def easy() -> "Pace":
        """Returns a pace for playing against a beginner: 3 seconds per command on average."""
        return Pace(3.0, 0.9)

    @staticmethod
    def medium() -> "Pace":
        """Returns a pace for playing against a regular player: 1.6 seconds on average."""
        return Pace(1.6, 0.5)

    @staticmethod
    def hard() -> "Pace":
        """Returns a pace for playing against a fast player: 0.8 seconds on average."""
        return Pace(0.8, 0.25)


@final
class PacedBot:
    """Wraps a bot so that it acts after a reaction time, as a person does.

    Use this class to run a bot in your own event loop, for example on the client side of a
    connection. It never reads a clock: you pass the time to `see` and `advance`.

    The bot chooses a command in `see`, and `advance` returns that command one reaction time later.
    If `see` finds that the pending command has become illegal, the bot chooses again and the delay
    restarts.

    Examples:
        >>> player = PacedBot(GreedyBot(), Pace(reaction=0.5, spread=0))
        >>> player.see(Game.new().view(Seat.B), now=10.0)
        >>> player.next_deadline, player.advance(10.25), player.advance(10.5)
        (10.5, None, Spit(seat=Seat.B, centre=None, card=None))
    """

    def __init__(self, bot: Bot, pace: Pace, *, seed: int | None = None) -> None:
        """Creates a paced bot with no pending command.

        Args:
            bot: The bot that chooses the commands. Pass an instance, not a class.
            pace: How fast the bot reacts.
            seed: Makes the reaction times repeatable. The default is a random seed.
        """
        self._chooser = PacedChooser(bot, pace, seed)
        self._now: float | None = None
        self._pending: tuple[Command, float] | None = None

    @property
    def next_deadline(self) -> float | None:
        """The time at which to call `advance`, or `None` if no command is pending.

        A call to `see` may change this time.
        """
        return self._pending[1] if self._pending else None

    def see(self, view: View, now: float) -> None:
        """Shows the bot the table, and lets it choose a command unless a legal one is pending.

        Call this at the start of the match and after every command, including the bot's own. With a
        `Referee`, skip the call while `referee.waiting(seat)` holds the bot's last command.
        Otherwise the bot may choose that command again.

        Args:
            view: The current view for the bot's seat.
            now: The current time in seconds, from a monotonic clock.

        Raises:
            IllegalCommand: The bot chose a command that is illegal in `view`.
            OutOfRangeError: `now` is not finite, or is earlier than in a previous call.
        """
        require_view(view)
        self._now = require_time(now, "now", self._now)
        if self._pending and view.check(self._pending[0]) is None:
            return
        self._pending = None
        if choice := self._chooser.choose(view):
            command, seconds = choice
            self._pending = command, self._now + seconds

    def advance(self, now: float) -> Command | None:
        """Returns the pending command if its reaction time has passed, and otherwise `None`.

        Call this when `next_deadline` is reached. Each command is returned only once.

        Args:
            now: The current time in seconds, from a monotonic clock.

        Raises:
            OutOfRangeError: `now` is not finite, or is earlier than in a previous call.
        """
        self._now = require_time(now, "now", self._now)
        if self._pending is None or self._now < self._pending[1]:
            return None
        (command, _), self._pending = self._pending, None
        return command


class PacedChooser:
    """Asks a bot for commands and draws a reaction time for each. The caller does the timing."""

    def __init__(self, bot: Bot, pace: Pace, seed: int | None) -> None:
        if isinstance(bot, type) or not isinstance(bot, Bot):
            raise wrong_type("bot", "an object with a choose method, such as GreedyBot()", bot)
        self._bot = bot
        self._pace = require_pace(pace)
        self._rng = Random(resolve_seed(seed))

    def choose(self, view: View) -> tuple[Command, float] | None:
        """Returns the bot's command and its reaction time in seconds, or `None` if it waits."""
        if (command := validated_choice(self._bot, view)) is None:
            return None
        variance = math.log1p((self._pace.spread / self._pace.reaction) ** 2)
        factor = self._rng.lognormvariate(-variance / 2, math.sqrt(variance))
        return command, self._pace.reaction * factor


def require_pace(value: object) -> Pace:
    """Returns the value if it is a `Pace`, and otherwise raises `TypeError`."""
    return require(value, Pace, "pace", "a Pace, such as Pace.medium()")
