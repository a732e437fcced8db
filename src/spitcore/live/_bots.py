"""The bots that sit at a host's table."""

from collections.abc import Callable, Mapping
from random import Random
from typing import TypeAlias

from spitcore._match.game import Game
from spitcore._model.arguments import wrong_type
from spitcore._model.commands import Command
from spitcore._model.seats import Seat, require_seat
from spitcore.bots import Bot, GreedyBot, Pace, PacedBot, TacticalBot
from spitcore.live._errors import LiveError

LEVELS: Mapping[str, tuple[Callable[..., Bot], Pace]] = {
    "easy": (GreedyBot, Pace.easy()),
    "medium": (GreedyBot, Pace.medium()),
    "hard": (TacticalBot, Pace.hard()),
}

Bots: TypeAlias = Mapping[Seat, str | tuple[Bot, Pace]]
Plan: TypeAlias = tuple[Command, float]


class SeatedBot:
    """A paced bot, whose next command can be put off, dropped and stored."""

    def __init__(self, seat: Seat, choice: str | tuple[Bot, Pace], game: Game) -> None:
        self.seat = require_seat(seat)
        self.level = choice if isinstance(choice, str) else None
        # From the match's own seed, so that a seeded match repeats.
        chance = Random(f"bot {seat} {game.seed} {game.version}")
        match choice:
            case str(level) if level in LEVELS:
                kind, pace = LEVELS[level]
                bot = kind(seed=chance.getrandbits(64))
            case str(level):
                raise LiveError(f"there is no level {level!r}: choose from {', '.join(LEVELS)}")
            case (bot, pace):
                pass
            case _:
                raise wrong_type("a bot", 'a level such as "easy", or (bot, pace)', choice)
        self.paced = PacedBot(bot, pace, seed=chance.getrandbits(64))

    @property
    def plan(self) -> Plan | None:
        """The command that it has chosen, and when it will give it."""
        return self.paced._plan

    @plan.setter
    def plan(self, plan: Plan | None) -> None:
        self.paced._plan = plan


def seat_bots(bots: Bots, game: Game) -> dict[Seat, SeatedBot]:
    """A bot for each seat that is to have one."""
    if not isinstance(bots, Mapping):
        raise wrong_type("bots", 'a dict, such as {Seat.B: "easy"}', bots)
    return {seat: SeatedBot(seat, choice, game) for seat, choice in bots.items()}
