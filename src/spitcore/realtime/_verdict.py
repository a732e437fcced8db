"""The referee's answer."""

from typing import final

import attrs

from spitcore._match.game import Game
from spitcore._model.commands import Command
from spitcore._model.events import Event
from spitcore._model.refusals import Refusal


@final
@attrs.frozen
class Verdict:
    """What came of one command. It holds secrets: send players views and seen events instead."""

    command: Command
    """The command as it was submitted, or the referee's own `Resign` for a forfeit."""
    tag: object
    """Whatever the host submitted with it; `None` for a forfeit."""
    events: tuple[Event, ...]
    """Its events; none if it was refused."""
    refusal: Refusal | None
    """Why it was refused; `None` if it was accepted."""
    game: Game
    """The game after it."""
    time: float = attrs.field(default=0.0, eq=False)
    """When it took effect or was refused, on the caller's clock. That is when its hold or countdown
    ended, however late `advance` came. Equality ignores it."""
