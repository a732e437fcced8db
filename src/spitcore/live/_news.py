"""`News`: what one step of a client has changed."""

from typing import final

import attrs

from spitcore._match.messages import Rejection
from spitcore._match.view import View
from spitcore._model.commands import Command
from spitcore._model.events import SeenEvent
from spitcore._model.refusals import Refusal
from spitcore.live._motions import Motion


@final
@attrs.frozen
class News:
    """What changed as a result of one message or command, as `Client.receive` and `give` return it.

    Use it to start animations and to show notices. Draw the table itself from `Client.view`.
    """

    events: tuple[SeenEvent, ...] = ()
    """The new events, in order. Events from while the client was disconnected are not reported."""
    taken_back: tuple[Command, ...] = ()
    """The client's optimistic plays and moves that were undone, usually because they lost a race.
    Their cards are back in the player's layout."""
    answered: Command | None = None
    """The client's own command that the message answers; `None` if it answers none."""
    refusal: Refusal | Rejection | None = None
    """Why the host refused a command or message from this client. `str` gives the reason."""
    motions: tuple[Motion, ...] = ()
    """The cards to animate, in order. Unless `redraw` is true, they lead from the client's previous
    `view` to its new one. So a play moves once, and moves back if it loses a race."""
    redraw: bool = False
    """Whether the table has changed in a way that motions cannot describe: on the first update, a
    reconnect or a new deal. The `motions` then lead only as far as the deal, if there are any."""
    round_end: View | None = None
    """The view at the moment when a round ended, if one just has. If `redraw` is true too, the next
    deal is already in `Client.view`, so draw this for a moment first. Ignore its legal commands."""
