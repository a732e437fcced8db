"""How fast a bot acts."""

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
    """How long a player takes over each command. The times have a log-normal distribution.

    The default, `Pace()`, is for simulations, and is quicker than `Pace.hard()`. Against a person,
    use one of the three that have names.

    Examples:
        >>> Pace.easy().reaction > Pace.hard().reaction > Pace().reaction
        True
    """

    reaction: float = 0.6
    """The mean, in seconds; over 0."""
    spread: float = 0.2
    """The standard deviation, in seconds."""

    def __attrs_post_init__(self) -> None:
        # Kept as plain floats, or a NumPy type would spread to every time worked out from them.
        reaction = require_duration(self.reaction, "reaction", zero=False)
        object.__setattr__(self, "reaction", reaction)
        object.__setattr__(self, "spread", require_duration(self.spread, "spread"))
        if self.spread > 1000 * self.reaction:
            raise OutOfRangeError("spread must be at most 1,000 times the reaction")

    @staticmethod
    def easy() -> "Pace":
        """For someone learning the game."""
        return Pace(3.0, 0.9)

    @staticmethod
    def medium() -> "Pace":
        """For someone who knows it."""
        return Pace(1.6, 0.5)

    @staticmethod
    def hard() -> "Pace":
        """For someone quick."""
        return Pace(0.8, 0.25)


@final
class PacedBot:
    """A bot that takes time, as a person does. Like a referee, it leaves the clock to the host.

    It chooses when it sees the table, and acts a reaction time later. If that command has stopped
    being legal meanwhile, it starts again.

    Examples:
        >>> player = PacedBot(GreedyBot(), Pace(reaction=0.5, spread=0))
        >>> player.see(Game.new().view(Seat.B), now=10.0)
        >>> player.next_deadline, player.advance(10.25), player.advance(10.5)
        (10.5, None, Spit(seat=Seat.B, centre=None, card=None))
    """

    def __init__(self, bot: Bot, pace: Pace, *, seed: int | None = None) -> None:
        """A bot at a pace. The seed fixes its reaction times."""
        self._thinker = PacedChooser(bot, pace, seed)
        self._now: float | None = None
        self._plan: tuple[Command, float] | None = None

    @property
    def next_deadline(self) -> float | None:
        """When it will act, unless it sees a change first. `None` while it waits for one."""
        return self._plan[1] if self._plan else None

    def see(self, view: View, now: float) -> None:
        """Shows it the table. Do so at the start and after every command, its own too.

        Under a referee, skip this while `referee.waiting(seat)` holds the bot's last command, or it
        may plan that one again.

        Raises:
            IllegalCommand: The bot chose a command that the view refuses.
        """
        require_view(view)
        self._now = require_time(now, "now", self._now)
        if self._plan and view.check(self._plan[0]) is None:
            return
        self._plan = None
        if choice := self._thinker.choose(view):
            command, seconds = choice
            self._plan = command, self._now + seconds

    def advance(self, now: float) -> Command | None:
        """Its command, once, if the time for it has come."""
        self._now = require_time(now, "now", self._now)
        if self._plan is None or self._now < self._plan[1]:
            return None
        (command, _), self._plan = self._plan, None
        return command


class PacedChooser:
    """A bot and its pace, with no clock."""

    def __init__(self, bot: Bot, pace: Pace, seed: int | None) -> None:
        if isinstance(bot, type) or not isinstance(bot, Bot):
            raise wrong_type("bot", "an object with a choose method, such as GreedyBot()", bot)
        self._bot = bot
        self._pace = require_pace(pace)
        self._rng = Random(resolve_seed(seed))

    def choose(self, view: View) -> tuple[Command, float] | None:
        """The bot's command, if it has one, and the seconds that it takes to give it."""
        if (command := validated_choice(self._bot, view)) is None:
            return None
        variance = math.log1p((self._pace.spread / self._pace.reaction) ** 2)
        factor = self._rng.lognormvariate(-variance / 2, math.sqrt(variance))
        return command, self._pace.reaction * factor


def require_pace(value: object) -> Pace:
    """The value, if it is a pace."""
    return require(value, Pace, "pace", "a Pace, such as Pace.medium()")
