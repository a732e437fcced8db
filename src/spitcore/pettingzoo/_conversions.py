"""Converts views and commands to and from observations and actions."""

from collections.abc import Callable
from typing import SupportsIndex, final

from spitcore._match.view import View, require_view
from spitcore._model.arguments import wrong_type
from spitcore._model.commands import Command, Spit
from spitcore._model.errors import OutOfRangeError
from spitcore._model.refusals import IllegalCommand
from spitcore._model.seats import Seat
from spitcore.bots._simple import useful_commands
from spitcore.pettingzoo._actions import (
    WAIT,
    action_count,
    legal_actions,
    require_action,
    require_supported,
)
from spitcore.pettingzoo._encoding import Observation, encoding_for


def to_observation(view: View) -> Observation:
    """Returns the observation that the environment would produce for a seat's view.

    Use it to run a trained policy outside the environment, or to build training data from saved
    matches.

    Returns:
        A dict with the arrays `"observation"` and `"action_mask"`.

    Raises:
        OutOfRangeError: `view` is a spectator's view.

    Examples:
        >>> spit_v1.to_observation(Game.new().view(Seat.B))["action_mask"].nonzero()[0].tolist()
        [0, 1]
    """
    legal = legal_actions(view, _require_seat(view))
    return encoding_for(view.rules).observe(view, (WAIT, *legal))


def to_command(view: View, action: SupportsIndex) -> Command | None:
    """Returns the command that an action number stands for in a seat's view.

    Use it to apply a policy's action to a `Game`, or to show what the action means.

    Returns:
        The command, or `None` if the action is 0 (wait) or is masked out.

    Raises:
        OutOfRangeError: `action` is outside the action space, or `view` is a spectator's view.

    Examples:
        >>> spit_v1.to_command(Game.new().view(Seat.B), 1)
        Spit(seat=Seat.B, centre=None, card=None)
    """
    legal = legal_actions(view, _require_seat(view))
    return legal.get(require_action(action, action_count(view.rules)))


def to_action(view: View, command: Command | None) -> int:
    """Returns the action number for a command in a seat's view, or 0 (wait) for `None`.

    Use it to let a bot act in the environment, or to build data for imitation learning.

    Raises:
        IllegalCommand: The command is illegal in `view`.
        OutOfRangeError: The command is `Resign`, which has no action, or `view` is a spectator's
            view.

    Examples:
        >>> spit_v1.to_action(Game.new().view(Seat.B), Spit(Seat.B))
        1
    """
    seat = _require_seat(view)
    if command is None:
        return WAIT
    if refusal := view.check(command):
        raise IllegalCommand(refusal)
    for action, listed in legal_actions(view, seat).items():
        if listed == command or _is_same_call(listed, command):
            return action
    raise OutOfRangeError("there is no action for resigning")


@final
class PolicyBot:
    """Wraps a trained policy as a bot, for use in a tournament or on a `Host`.

    The policy's action mask is stricter than in the environment: it excludes waiting, and any move
    that is not in `useful_moves`. If that leaves no action, the policy is not called. So the bot
    never forfeits by stalling.

    Waiting is excluded because a bot that waits is not asked again until the table changes, which
    may never happen.

    Examples:
        >>> bot = spit_v1.PolicyBot(lambda observation: observation["action_mask"].argmax())
        >>> bot.choose(Game.new().view(Seat.B))
        Spit(seat=Seat.B, centre=None, card=None)
    """

    def __init__(self, policy: Callable[[Observation], SupportsIndex]) -> None:
        """Creates a bot that calls `policy(observation)` to get each action number."""
        if not callable(policy):
            raise wrong_type("policy", "a function from an observation to an action", policy)
        self._policy = policy

    def choose(self, view: View) -> Command | None:
        """Returns the policy's command, or `None` if the view's seat is stuck or must wait.

        Raises:
            OutOfRangeError: The policy chose an action that its mask does not allow, or `view` is a
                spectator's view.
        """
        seat, useful = _require_seat(view), useful_commands(view)
        allowed = {
            action: command
            for action, command in legal_actions(view, seat).items()
            if command in useful
        }
        if not allowed:
            return None
        chosen = self._policy(encoding_for(view.rules).observe(view, allowed))
        if (action := require_action(chosen, action_count(view.rules))) not in allowed:
            raise OutOfRangeError(
                f"the policy chose {action}, and the mask allows {sorted(allowed)}"
            )
        return allowed[action]


def _is_same_call(listed: Command, command: Command) -> bool:
    """Returns whether two commands are the same call, once default places and cards are ignored."""
    if not (isinstance(listed, Spit) and isinstance(command, Spit)):
        return False
    place = command.seat if command.centre is None else command.centre
    return listed.centre in (None, place) and command.card in (None, listed.card)


def _require_seat(view: View) -> Seat:
    require_supported(require_view(view).rules)
    if (seat := view.seat) is None:
        raise OutOfRangeError("a spectator has no observation and no actions: pass a seat's view")
    return seat
