"""Reaction times for bots."""

import math
from collections.abc import Callable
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
        """Returns a bot's pace for playing a beginner: 3 seconds per command on average."""
        return Pace(3.0, 0.9)

    @staticmethod
    def medium() -> "Pace":
        """Returns a bot's pace for playing a regular player: 1.6 seconds per command on average."""
        return Pace(1.6, 0.5)

    @staticmethod
    def hard() -> "Pace":
        """Returns a bot's pace for playing a fast player: 0.8 seconds per command on average."""
        return Pace(0.8, 0.25)


@final
class PacedBot:
    """Wraps a bot so that it acts after a reaction time, as a person does.

    Use this class to run a bot in your own event loop, for example on the client side of a
    connection. It never reads a clock: you pass the time to `see` and `advance`.

    The bot chooses a command in `see`, and `advance` returns that command one reaction time later.
    If `see` finds in the meantime that the command has become illegal, the bot chooses again and
    the delay restarts.

    Examples:
        >>> player = PacedBot(GreedyBot(), Pace(reaction=0.5, spread=0))
        >>> player.see(Game.new().view(Seat.B), now=10.0)
        >>> player.next_deadline, player.advance(10.25), player.advance(10.5)
        (10.5, None, Spit(seat=Seat.B, centre=None, card=None))
    """

    def __init__(
        self, bot: Bot, pace: Pace | Callable[[View], Pace], *, seed: int | None = None
    ) -> None:
        """Creates a paced bot, which does nothing until you show it the table with `see`.

        Args:
            bot: The bot that chooses the commands. Pass an instance, not a class.
            pace: How fast the bot reacts, or a function that returns that for the view in which the
                bot has chosen a command.
            seed: Makes the reaction times repeatable. The default is a random seed.
        """
        self._chooser = PacedChooser(bot, pace, seed)
        self._now: float | None = None
        self._pending: tuple[Command, float] | None = None

    @property
    def next_deadline(self) -> float | None:
        """The time at which `advance` will return the command that the bot chose in `see`, or
        `None` if the bot has no command waiting.

        Use it to set a timer. Read it again after each `see`, which may change it.
        """
        return self._pending[1] if self._pending else None

    def see(self, view: View, now: float) -> None:
        """Shows the bot the table, so that it can choose a command for `advance` to return later.

        Call this at the start of the match and after every command, including the bot's own. If the
        bot is still waiting to make an earlier choice, and that command is still legal, it keeps
        it.

        A `Referee` may delay a command before applying it. Skip `see` while `referee.waiting(seat)`
        lists the bot's last command, or the bot may choose that command again.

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
        """Returns the command that the bot chose in `see`, once its reaction time has passed.

        Call this when `next_deadline` is reached, and pass the command to `Game.apply`,
        `Referee.submit` or `Client.give`. Each command is returned only once. The result is `None`
        if it is too early, or if the bot has no command waiting.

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

    def __init__(self, bot: Bot, pace: Pace | Callable[[View], Pace], seed: int | None) -> None:
        if isinstance(bot, type) or not isinstance(bot, Bot):
            raise wrong_type("bot", "an object with a choose method, such as GreedyBot()", bot)
        self._bot = bot
        self._pace = pace if callable(pace) else require_pace(pace)
        self._rng = Random(resolve_seed(seed))

    def choose(self, view: View) -> tuple[Command, float] | None:
        """Returns the bot's command and its reaction time in seconds, or `None` if it waits."""
        if (command := validated_choice(self._bot, view)) is None:
            return None
        pace = require_pace(self._pace(view)) if callable(self._pace) else self._pace
        variance = math.log1p((pace.spread / pace.reaction) ** 2)
        factor = self._rng.lognormvariate(-variance / 2, math.sqrt(variance))
        return command, pace.reaction * factor


def require_pace(value: object) -> Pace:
    """Returns the value if it is a `Pace`, and otherwise raises `TypeError`."""
    return require(value, Pace, "pace", "a Pace, such as Pace.medium()")
