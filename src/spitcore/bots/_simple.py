"""The `Bot` protocol, the two simplest bots, and helpers for choosing commands."""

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
    """The protocol for a computer player: any object with a `choose` method.

    Implement it to [write your own bot](../guides/bots.md). You do not need to inherit from it.
    """

    def choose(self, view: View) -> Command | None:
        """Returns a legal command for the view's seat, or `None` to wait for a table change.

        Implement this method to write your own bot. A `Host` or a simulation calls it whenever the
        table has changed and the bot has no legal command already planned.
        """


@final
class RandomBot:
    """A bot that chooses at random among its legal commands.

    Use it as a baseline or in tests. The only moves that it makes within its layout are those from
    `useful_moves`. If the rules allow moves before the first flip, it makes them before it calls
    "spit".

    Examples:
        >>> RandomBot(seed=1).choose(Game.new().view(Seat.B))
        Spit(seat=Seat.B, centre=None, card=None)
    """

    def __init__(self, *, seed: int | None = None) -> None:
        """Creates a bot that plays at random. Pass a `seed` to make its choices repeatable."""
        self._rng = Random(resolve_seed(seed))

    def choose(self, view: View) -> Command | None:
        """Returns a random legal command, or `None` if the view's seat is stuck or must wait."""
        commands, moves = non_move_commands(view), useful_moves(view)
        if view.phase is Phase.SPIT:  # Move first, because a seat cannot move after calling.
            return random_choice(moves or commands, self._rng)
        return random_choice([*commands, *moves], self._rng)


@final
class GreedyBot:
    """A bot that plays a card whenever it can, without looking ahead.

    Use it as a simple opponent, or as a fallback inside your own bot. When it has no play, it makes
    one of the `useful_moves`. At the end of a round it slaps (claims) the smaller centre pile. In
    Stress it slaps a pair, unless it can play its last card. If the rules allow moves before the
    first flip, it turns up as many cards as it can before it calls "spit".
    """

    def __init__(self, *, seed: int | None = None) -> None:
        """Creates a bot that makes any available play, without looking ahead.

        Args:
            seed: Makes its choice between equally good commands repeatable.
        """
        self._rng = Random(resolve_seed(seed))

    def choose(self, view: View) -> Command | None:
        """Returns a legal command, or `None` if the view's seat is stuck or must wait."""
        return random_choice(greedy_choices(view), self._rng)


def useful_moves(view: View) -> tuple[Move, ...]:
    """Returns the moves within a seat's layout that make progress.

    A move is useful if it starts a short sequence of moves that turns up a new card or, when the
    seat has no play, uncovers a playable card. Use this function for hints, or in a bot: a bot that
    makes only these moves cannot loop for ever.

    When there are several such sequences, the choice among them may change between releases.

    Args:
        view: The view of the seat that would move.

    Returns:
        The useful moves, or an empty tuple for a spectator. During play, a seat that has no
        playable card has at least one useful move unless it is stuck or can slap.

    Examples:
        >>> rules = Rules.classic(piles=(1, 2, 3))
        >>> table = parse_position("A: Kc | (?) Qd; B: 2s; centre: 5c | 9s", rules)
        >>> [str(move) for move in useful_moves(Game.from_table(table, rules).view(Seat.A))]
        ['move Qd 2']
    """
    seat = require_view(view).seat
    return () if seat is None else tuple(listing.useful_moves(view.table, view.rules, seat))


def useful_commands(view: View) -> tuple[Command, ...]:
    """Returns the view's legal commands, except for moves that are not in `useful_moves`."""
    useful = useful_moves(view)
    return tuple(c for c in view.legal_commands() if not isinstance(c, Move) or c in useful)


def greedy_choices(view: View) -> Sequence[Command]:
    """Returns the commands that `GreedyBot` considers best, all of equal value."""
    commands = non_move_commands(view)
    if slaps := [command for command in commands if isinstance(command, Slap)]:
        plays = [command for command in commands if not isinstance(command, Slap)]
        if plays and view.table.sides[slaps[0].seat].card_count == 1:
            return plays
        return [min(slaps, key=lambda slap: len(view.table.centre[slap.centre]))]
    if view.phase is Phase.SPIT:
        return useful_moves(view) or commands
    return commands or useful_moves(view)


def non_move_commands(view: View) -> list[Command]:
    """Returns the seat's legal plays, calls or slaps."""
    return [each for each in require_view(view).legal_commands() if not isinstance(each, Move)]


def random_choice(commands: Sequence[Command], rng: Random) -> Command | None:
    """Returns a random command from `commands`, or `None` if there are none."""
    return rng.choice(commands) if commands else None
