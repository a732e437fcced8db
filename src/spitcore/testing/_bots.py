"""The laws that a bot must keep."""

from spitcore._engine.listing import is_awaited
from spitcore._match.game import Game
from spitcore._model.commands import Move
from spitcore._model.seats import SEATS, Seat
from spitcore.bots import Bot
from spitcore.testing._checks import expect

_MOST_IDLE_MOVES = 100


def check_bot(bot: Bot, game: Game) -> None:
    """Checks a bot in both seats of a position.

    Its commands must be legal. It may wait only while the other seat can act. And left to itself it
    must come to more than moves that turn up nothing.

    Examples:
        >>> check_bot(GreedyBot(), Game.new())
    """
    for seat in SEATS:
        _check_seat(bot, game, seat)


def _check_seat(bot: Bot, game: Game, seat: Seat) -> None:
    for _ in range(_MOST_IDLE_MOVES):
        view = game.view(seat)
        command = bot.choose(view)
        if command is None:
            table, rules = game.table, game.rules
            needed = is_awaited(table, rules, seat) and not is_awaited(table, rules, seat.other)
            expect(not needed, f"the bot waits, and the match cannot go on without it:\n{view}")
            return
        refusal = view.check(command)
        expect(refusal is None, f"the bot's {command} is refused ({refusal}):\n{view}")
        game = game.apply(command)
        if not isinstance(command, Move) or game.version > view.version + 1:
            return
    raise AssertionError(f"the bot only moves cards about:\n{game.view(seat)}")
