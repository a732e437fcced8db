"""The agents' names and the numbering of their actions, which every version shares.

Actions are numbered the same way round for both seats. See docs/guides/training.md.
"""

from collections.abc import Mapping
from typing import TypeAlias, TypeVar

from spitcore._match.view import View
from spitcore._model.arguments import require_int
from spitcore._model.commands import Command, Move, Play, Slap, Spit
from spitcore._model.errors import OutOfRangeError
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat

WAIT, _CALLS, _SLAPS, _PLAYS = 0, 1, 3, 5


def action_count(rules: Rules) -> int:
    """Waiting, two calls, two slaps, each pile to each place, and each pile to each pile."""
    piles = len(rules.piles)
    return _PLAYS + 2 * piles + piles * piles


def legal_actions(view: View, seat: Seat) -> dict[int, Command]:
    """The seat's commands by action number. Its own centre place comes first: `centre ^ seat`."""
    actions: dict[int, Command] = {}
    tops = view.table.sides[seat].tops
    count, pile_of = len(tops), tops.index
    for command in view.legal_commands():
        if isinstance(command, Move):
            action = _PLAYS + 2 * count + count * pile_of(command.card) + command.to
        elif isinstance(command, Play):
            action = _PLAYS + 2 * pile_of(command.card) + (command.centre ^ seat)
        elif isinstance(command, Slap):
            action = _SLAPS + (command.centre ^ seat)
        else:
            assert isinstance(command, Spit)
            place = 0 if command.centre is None else command.centre ^ seat
            action = _PLAYS + 2 * pile_of(command.card) if command.card else _CALLS + place
        actions[action] = command
    return actions


def require_action(action: object, count: int) -> int:
    """The action, if it is one of so many."""
    action = require_int(action, "an action")
    if not 0 <= action < count:
        raise OutOfRangeError(f"an action must be from 0 to {count - 1}")
    return action


_T = TypeVar("_T")
Each: TypeAlias = dict[str, _T]

AGENTS = {"player_0": Seat.A, "player_1": Seat.B}


def by_seat(actions: Mapping[str, int], count: int) -> list[int]:
    """Each seat's action, out of so many. An agent that has given none waits."""
    if unknown := actions.keys() - AGENTS.keys():
        raise OutOfRangeError(f"the agents are {' and '.join(AGENTS)}, not {unknown.pop()!r}")
    return [require_action(actions.get(agent, WAIT), count) for agent in AGENTS]
