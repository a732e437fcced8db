"""Creates a bot for each match, and validates the commands that bots choose."""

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
"""A bot, a bot class or a function that returns a bot, as `play_match` and `tournament` accept.

A bot instance is deep-copied for each match. A class or function is called once for each match. If
it has a `seed` parameter, it receives a seed derived from the match's seed.
"""


def make_bot(player: Player, rng: Random) -> Bot:
    """Returns a new bot for one match, by copying or calling `player`."""
    seed = rng.getrandbits(64)
    if isinstance(player, Bot) and not isinstance(player, type):
        return copy.deepcopy(player)
    if not callable(player):
        raise wrong_type("a player", "a bot or its class, such as GreedyBot", player)
    return player(seed=seed) if "seed" in inspect.signature(player).parameters else player()


def validated_choice(bot: Bot, view: View) -> Command | None:
    """Returns the result of `bot.choose(view)`, or raises `IllegalCommand` if it is illegal."""
    command = bot.choose(view)
    if command is not None and (refusal := view.check(command)):
        error = IllegalCommand(refusal)
        error.add_note(f"The bot chose {command!r}.")
        raise error
    return command
