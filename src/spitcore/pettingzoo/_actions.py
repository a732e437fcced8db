"""Action numbers.

Actions are numbered relative to the agent's seat, so one policy can play either seat. See
docs/guides/training.md.
"""

from spitcore._match.view import View
from spitcore._model.arguments import require_int
from spitcore._model.commands import Command, Move, Play, Slap, Spit
from spitcore._model.errors import OutOfRangeError, RulesError
from spitcore._model.rules import Rules, require_rules
from spitcore._model.seats import Seat

# Each constant is the first action number of its kind. Moves are numbered after the plays.
WAIT, _CALLS, _SLAPS, _PLAYS = 0, 1, 3, 5


def require_supported(rules: Rules) -> Rules:
    """Returns the rules, or raises `RulesError` if an observation cannot describe their cards."""
    if require_rules(rules).jokers:
        message = "spit_v1 does not support jokers: its observations have 13 ranks"
        raise RulesError(message, setting="jokers")._with_case("not_taken")
    return rules


def action_count(rules: Rules) -> int:
    """Returns the number of actions: waiting, two calls, two slaps, every play and every move."""
    piles = len(rules.piles)
    return _PLAYS + 2 * piles + piles * piles


def legal_actions(view: View, seat: Seat) -> dict[int, Command]:
    """Returns the seat's legal commands, keyed by action number.

    `centre ^ seat` converts a centre place to 0 for the seat's own place and 1 for the other.
    """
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
    """Returns the action as an `int`. Raises an error unless it is an integer in `range(count)`."""
    action = require_int(action, "an action")
    if not 0 <= action < count:
        raise OutOfRangeError(f"an action must be from 0 to {count - 1}")
    return action
