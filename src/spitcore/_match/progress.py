"""Whether a command has got the match anywhere. Every guard against stalling goes by this."""

from spitcore._model.commands import Command, Move, Spit
from spitcore._model.events import Event


def moves_match_on(command: Command, events: tuple[Event, ...]) -> bool:
    """Whether it led to a play, a new card, a flip or a slap."""
    is_first_call = isinstance(command, Spit) and len(events) == 1
    return not is_first_call and not is_idle_move(command, events)


def is_idle_move(command: Command, events: tuple[Event, ...]) -> bool:
    """Whether the command moved a card and turned none up."""
    return isinstance(command, Move) and len(events) == 1
