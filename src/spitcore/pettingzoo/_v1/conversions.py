"""Between the library's values and version 1's numbers."""

from collections.abc import Callable
from typing import SupportsIndex, final

from spitcore._match.view import View, require_view
from spitcore._model.arguments import wrong_type
from spitcore._model.commands import Command, Spit
from spitcore._model.errors import OutOfRangeError
from spitcore._model.refusals import IllegalCommand
from spitcore._model.seats import Seat
from spitcore.bots._simple import useful_commands
from spitcore.pettingzoo._actions import WAIT, action_count, legal_actions, require_action
from spitcore.pettingzoo._v1.encoding import Observation, encoding_for


def to_observation(view: View) -> Observation:
    """What the environment would give the agent in this view's seat.

    Examples:
        >>> spit_v1.to_observation(Game.new().view(Seat.B))["action_mask"].nonzero()[0].tolist()
        [0, 1]
    """
    legal = legal_actions(view, _seat_of(view))
    return encoding_for(view.rules).observe(view, (WAIT, *legal))


def to_command(view: View, action: SupportsIndex) -> Command | None:
    """The action's command; `None` for waiting, which is what a masked action does too."""
    legal = legal_actions(view, _seat_of(view))
    return legal.get(require_action(action, action_count(view.rules)))


def to_action(view: View, command: Command | None) -> int:
    """The command's action, or for `None` the one that waits.

    Raises:
        IllegalCommand: The view refuses the command.
        OutOfRangeError: The command resigns, for which there is no action.
    """
    seat = _seat_of(view)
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
    """A policy as a bot, for a tournament or a `Host`.

    A bot that waits is not asked again until the table changes, which it may never do. So the mask
    that the policy gets here allows neither waiting nor a move that gains nothing, and the policy
    is not asked if that leaves no action. The bot then never forfeits.

    Examples:
        >>> bot = spit_v1.PolicyBot(lambda observation: observation["action_mask"].argmax())
        >>> bot.choose(Game.new().view(Seat.B))
        Spit(seat=Seat.B, centre=None, card=None)
    """

    def __init__(self, policy: Callable[[Observation], SupportsIndex]) -> None:
        """A bot that asks `policy(observation)` for each action."""
        if not callable(policy):
            raise wrong_type("policy", "a function from an observation to an action", policy)
        self._policy = policy

    def choose(self, view: View) -> Command | None:
        """The policy's command, or `None` if the seat is stuck or must wait.

        Raises:
            OutOfRangeError: The policy chose an action that its mask does not allow.
        """
        seat, useful = _seat_of(view), useful_commands(view)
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


def _is_same_call(listed: Command, given: Command) -> bool:
    """A call may name, or leave out, the place or the card that it would get anyway."""
    if not (isinstance(listed, Spit) and isinstance(given, Spit)):
        return False
    place = given.seat if given.centre is None else given.centre
    return listed.centre in (None, place) and given.card in (None, listed.card)


def _seat_of(view: View) -> Seat:
    if (seat := require_view(view).seat) is None:
        raise OutOfRangeError("a spectator has no observation and no actions: pass a seat's view")
    return seat
