"""Computer players.

A bot chooses commands from a `View`, so it cannot see hidden cards. Its speed is set separately,
with a `Pace`.
"""

from spitcore._model.field_docs import explain_fields as _explain_fields
from spitcore.bots._pace import Pace, PacedBot
from spitcore.bots._sampling import sample_game
from spitcore.bots._simple import Bot, GreedyBot, RandomBot, useful_moves
from spitcore.bots._tactical import TacticalBot

__all__ = [
    "Bot",
    "GreedyBot",
    "Pace",
    "PacedBot",
    "RandomBot",
    "TacticalBot",
    "sample_game",
    "useful_moves",
]
_explain_fields(globals())
