"""What a bot is, and the two plainest."""

from collections.abc import Sequence
from random import Random
from typing import Protocol, final, runtime_checkable

from spitcore._engine import listing
from spitcore._engine.shuffle import resolve_seed
from spitcore._match.view import View, require_view
from spitcore._model.commands import Command, Move, Slap
from spitcore._model.table import Phase


@runtime_checkable
class Bot(Protocol):
    """Anything with this method is a bot."""

    def choose(self, view: View) -> Command | None:
        """A legal command for the view's seat, or `None` to wait until the table changes."""


@final
class RandomBot:
    """Gives any command at random, except a move that gains nothing.

    Examples:
        >>> RandomBot(seed=1).choose(Game.new().view(Seat.B))
        Spit(seat=Seat.B, centre=None, card=None)
    """

    def __init__(self, *, seed: int | None = None) -> None:
        self._rng = Random(resolve_seed(seed))

    def choose(self, view: View) -> Command | None:
        """A command, or `None` if the seat is stuck or must wait."""
        commands, moves = all_but_moves(view), useful_moves(view)
        if view.phase is Phase.SPIT:  # A call would be the end of its moves.
            return any_of(moves or commands, self._rng)
        return any_of([*commands, *moves], self._rng)


@final
class GreedyBot:
    """Makes any play, or else a move towards a new card or a play.

    It slaps the smaller pile and, where the rules allow, turns up what it can before it calls.
    """

    def __init__(self, *, seed: int | None = None) -> None:
        self._rng = Random(resolve_seed(seed))

    def choose(self, view: View) -> Command | None:
        """A command, or `None` if the seat is stuck or must wait."""
        return any_of(greedy_choices(view), self._rng)


def greedy_choices(view: View) -> Sequence[Command]:
    """The commands that are as good as each other to a bot that looks no way ahead."""
    commands = all_but_moves(view)
    if slaps := [command for command in commands if isinstance(command, Slap)]:
        return [min(slaps, key=lambda slap: len(view.table.centre[slap.centre]))]
    if view.phase is Phase.SPIT:
        return useful_moves(view) or commands
    return commands or useful_moves(view)


def all_but_moves(view: View) -> list[Command]:
    """The seat's plays, calls or slaps."""
    return [each for each in require_view(view).legal_commands() if not isinstance(each, Move)]


def useful_moves(view: View) -> tuple[Move, ...]:
    """The seat's next moves on a short way to a new card or, if it has no play, to a play.

    A seat with no play has some unless it is stuck, and a bot that makes no others cannot go round
    in circles. Which of several ways is taken may change between releases.

    Examples:
        >>> rules = Rules.classic(piles=(1, 2, 3))
        >>> table = parse_position("A: Kc | (?) Qd; B: 2s; centre: 5c | 9s", rules)
        >>> [str(move) for move in useful_moves(Game.from_table(table, rules).view(Seat.A))]
        ['move Qd 2']
    """
    seat = require_view(view).seat
    return () if seat is None else tuple(listing.useful_moves(view.table, view.rules, seat))


def useful_commands(view: View) -> tuple[Command, ...]:
    """Returns the view's legal commands, without the moves that gain nothing."""
    useful = useful_moves(view)
    return tuple(c for c in view.legal_commands() if not isinstance(c, Move) or c in useful)


def any_of(commands: Sequence[Command], rng: Random) -> Command | None:
    """One of the commands, if there are any."""
    return rng.choice(commands) if commands else None
