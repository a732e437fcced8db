"""The bots that a host runs."""

from collections.abc import Mapping
from random import Random
from typing import Any, TypeAlias, cast

import attrs

from spitcore._match.game import Game
from spitcore._match.view import View
from spitcore._model.arguments import earliest, later_than, wrong_type
from spitcore._model.commands import Command
from spitcore._model.errors import LiveError
from spitcore._model.seats import Seat, require_seat
from spitcore.bots import Bot, Pace
from spitcore.bots._pace import PacedChooser, require_pace
from spitcore.live._levels import ADAPTIVE, Level
from spitcore.live._presence import Presence
from spitcore.realtime._clocks import Timer
from spitcore.realtime._race import Race

RETRY_DELAY = 1.0

BotChoice: TypeAlias = str | tuple[Bot | str, Pace]
Bots: TypeAlias = Mapping[Seat, str | tuple[Bot | str, Pace]]
"""The bot in each seat that has one: the name of a [level](../guides/bots.md#give-it-a-pace), or a
bot and its pace. The pair `("adaptive", pace)` starts that level from a known pace."""


@attrs.frozen
class Plan:
    """A command that a bot has chosen, and a timer for its reaction time."""

    command: Command
    timer: Timer


class SeatedBot:
    """A bot in one seat of a host. Its reaction timer runs only while it may act."""

    def __init__(self, seat: Seat, choice: BotChoice, game: Game) -> None:
        self.seat = require_seat(seat)
        self.level: Level | None = None
        self._choice = choice
        # Derived from the match's seed, so that a seeded match is reproducible.
        rng = Random(f"bot {seat} {game.seed} {game.version}")
        match choice:
            case str(name):
                self.level = Level(name, game)
            case (str(name), start) if name == ADAPTIVE:
                self.level = Level(name, game, require_pace(start))
            case (bot, pace):  # The chooser rejects anything that is not a bot.
                self._chooser = PacedChooser(cast(Bot, bot), pace, rng.getrandbits(64))
            case _:
                raise wrong_type("a bot", 'a level such as "easy", or (bot, pace)', choice)
        if self.level:
            built_in = self.level.bot_class(seed=rng.getrandbits(64))
            self._chooser = PacedChooser(built_in, self.level.pace_in, rng.getrandbits(64))
        self.plan: Plan | None = None
        self.error: Exception | None = None
        """The bot's latest failure, until `Host.advance` raises it."""
        self.retry_at: float | None = None
        """After a failure, the time before which the bot is not asked again."""

    @property
    def choice(self) -> BotChoice:
        """What to seat in a later match, so that the adaptive level keeps its estimate."""
        pace = self.level and self.level.learned_pace
        return (ADAPTIVE, pace) if pace else self._choice

    def save(self) -> dict[str, Any]:
        """Returns the bot's entry in a snapshot."""
        level, reactions = (self.level.name, self.level.reactions) if self.level else (None, None)
        timers = {"plan": self.plan, "retry_at": self.retry_at}
        return {"seat": self.seat, "level": level, **timers, "reactions": reactions}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Takes on the state that `save` returned, perhaps for another kind of bot."""
        self.plan, self.retry_at = saved["plan"], saved.get("retry_at")
        if self.level and self.level.reactions:
            self.level.reactions = saved.get("reactions") or self.level.reactions

    @property
    def next_deadline(self) -> float | None:
        """The time at which the bot will act or be retried; `None` if it is waiting."""
        return self.plan.timer.ends if self.plan else self.retry_at

    def see(self, view: View, may_act: bool, now: float, caller_now: float) -> None:
        """Plans a command unless the current plan is still legal, and starts or stops the timer.

        `now` is earlier than `caller_now` while the host is catching up. A retry is timed from
        `caller_now`, so that a bot fails at most once in each call to the host.
        """
        if self.plan and view.check(self.plan.command):
            self.plan = None
        if may_act and not self.plan and self.retry_at is None:
            try:
                choice = self._chooser.choose(view)
            except Exception as error:
                error.add_note(f"The bot in seat {self.seat} failed at version {view.version}.")
                self.error, self.retry_at = error, later_than(caller_now, RETRY_DELAY)
            else:
                self.plan = choice and Plan(choice[0], Timer(choice[1]))
        if self.plan:
            self.plan.timer.run(may_act, now)


class SeatedBots:
    """Owns all of a host's bots."""

    def __init__(self, bots: Bots, game: Game) -> None:
        self._bots = [SeatedBot(seat, choice, game) for seat, choice in require_bots(bots).items()]
        self.seats = {bot.seat for bot in self._bots}

    def save(self) -> dict[str, Any]:
        """Returns the bots' key of a snapshot."""
        return {"bots": [bot.save() for bot in self._bots]}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Takes on the state that `save` returned, which must be for the same seats."""
        by_seat = {each["seat"]: each for each in saved["bots"]}
        if by_seat.keys() != self.seats:
            raise LiveError(
                f"the snapshot has bots in {sorted(by_seat)}: bots must have an entry for each of "
                "those seats that had a custom bot, and for no other seat"
            )
        for bot in self._bots:
            bot.restore(by_seat[bot.seat])

    @property
    def choices(self) -> dict[Seat, BotChoice]:
        """The `bots` argument for a later match."""
        return {bot.seat: bot.choice for bot in self._bots}

    @property
    def next_deadline(self) -> float | None:
        """The time at which a bot will act or be retried; `None` if they are all waiting."""
        due = None
        for bot in self._bots:
            due = earliest(due, bot.next_deadline)
        return due

    @property
    def has_failed(self) -> bool:
        """Whether a bot has an error that `raise_error` has yet to raise."""
        return any(bot.error is not None for bot in self._bots)

    def raise_error(self) -> None:
        """Raises and forgets one bot's error, if there is any."""
        for bot in self._bots:
            if (error := bot.error) is not None:
                bot.error = None
                raise error

    def see(self, race: Race, presence: Presence, now: float, caller_now: float) -> None:
        """Shows each bot the match, and lets its timer run if it may act."""
        for bot in self._bots:
            other = bot.seat.other
            is_running = presence.in_play()[other] and not race.game.outcome and not race.is_paused
            if bot.level and bot.level.reactions:
                # The bot's own commands are held for the opponent's latency already.
                lag = min(presence.round_trips[other] or 0, race.max_hold)
                bot.level.reactions.see(race.game, other, is_running, lag, now)
            # While its last command is held, a bot would only choose that one again.
            may_act = is_running and not race.queues[bot.seat]
            bot.see(race.game.view(bot.seat), may_act, now, caller_now)

    def take_due(self, now: float) -> list[Command]:
        """Returns the commands that are due at `now`, and ends the waits that are due."""
        commands = []
        for bot in self._bots:
            if bot.next_deadline == now:
                commands += [bot.plan.command] if bot.plan else []
                bot.plan = bot.retry_at = None
        return commands

    def end_waits(self) -> None:
        """Lets a bot that has failed be asked again at once."""
        for bot in self._bots:
            bot.retry_at = None


def require_bots(bots: Bots) -> Bots:
    """Returns a host's `bots` argument, or raises `TypeError` if it is not a mapping."""
    if not isinstance(bots, Mapping):
        raise wrong_type("bots", 'a dict, such as {Seat.B: "easy"}', bots)
    return bots
