"""Making a bot for each match, and holding it to legal commands."""

import copy
import inspect
from collections.abc import Callable
from random import Random
from typing import TypeAlias

from spitcore._match.view import View
from spitcore._model.arguments import wrong_type
from spitcore._model.commands import Command
from spitcore._model.refusals import IllegalCommand
from spitcore.bots._simple import Bot

Player: TypeAlias = Bot | Callable[..., Bot]
"""A bot, which is copied for each match; or a bot's class, or any function that makes one. If that
has a `seed` parameter, it is given a seed that follows from the match's."""


def make_bot(player: Player, rng: Random) -> Bot:
    """The player's bot for one match."""
    seed = rng.getrandbits(64)
    if isinstance(player, Bot) and not isinstance(player, type):
        return copy.deepcopy(player)
    if not callable(player):
        raise wrong_type("a player", "a bot or its class, such as GreedyBot", player)
    return player(seed=seed) if "seed" in inspect.signature(player).parameters else player()


def validated_choice(bot: Bot, view: View) -> Command | None:
    """The bot's command, if it has one, or `IllegalCommand`."""
    command = bot.choose(view)
    if command is not None and (refusal := view.check(command)):
        error = IllegalCommand(refusal)
        error.add_note(f"The bot chose {command!r}.")
        raise error
    return command
