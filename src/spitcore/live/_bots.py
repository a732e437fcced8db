"""The bots that sit at a host's table."""

from collections.abc import Callable, Mapping
from random import Random
from typing import TypeAlias

import attrs

from spitcore._match.game import Game
from spitcore._match.view import View
from spitcore._model.arguments import wrong_type
from spitcore._model.commands import Command
from spitcore._model.errors import LiveError
from spitcore._model.seats import Seat, require_seat
from spitcore.bots import Bot, GreedyBot, Pace, TacticalBot
from spitcore.bots._pace import PacedChooser
from spitcore.realtime._clocks import Timer

LEVELS: Mapping[str, tuple[Callable[..., Bot], Pace]] = {
    "easy": (GreedyBot, Pace.easy()),
    "medium": (GreedyBot, Pace.medium()),
    "hard": (TacticalBot, Pace.hard()),
}

Bots: TypeAlias = Mapping[Seat, str | tuple[Bot, Pace]]


@attrs.frozen
class Plan:
    """A command that a bot has chosen, and its reaction time."""

    command: Command
    timer: Timer


class SeatedBot:
    """A bot whose reaction time runs only while the match does."""

    def __init__(self, seat: Seat, choice: str | tuple[Bot, Pace], game: Game) -> None:
        self.seat = require_seat(seat)
        self.level = choice if isinstance(choice, str) else None
        # From the match's own seed, so that a seeded match repeats.
        rng = Random(f"bot {seat} {game.seed} {game.version}")
        match choice:
            case str(level) if level in LEVELS:
                kind, pace = LEVELS[level]
                bot = kind(seed=rng.getrandbits(64))
            case str(level):
                raise LiveError(f"there is no level {level!r}: choose from {', '.join(LEVELS)}")
            case (bot, pace):
                pass
            case _:
                raise wrong_type("a bot", 'a level such as "easy", or (bot, pace)', choice)
        self._thinker = PacedChooser(bot, pace, rng.getrandbits(64))
        self.plan: Plan | None = None

    @property
    def acts_at(self) -> float | None:
        """When it will give the command that it has chosen."""
        return self.plan.timer.ends if self.plan else None

    def see(self, view: View, may_act: bool, now: float) -> None:
        """Chooses a command, unless the one that it has is still legal, and runs its timer."""
        if self.plan and view.check(self.plan.command):
            self.plan = None
        if may_act and not self.plan and (choice := self._thinker.choose(view)):
            command, seconds = choice
            self.plan = Plan(command, Timer(seconds))
        if self.plan:
            self.plan.timer.run(may_act, now)


def seat_bots(bots: Bots, game: Game) -> dict[Seat, SeatedBot]:
    """A bot for each seat that is to have one."""
    if not isinstance(bots, Mapping):
        raise wrong_type("bots", 'a dict, such as {Seat.B: "easy"}', bots)
    return {seat: SeatedBot(seat, choice, game) for seat, choice in bots.items()}
