"""Whether a command has got the match anywhere. Every guard against stalling goes by this."""

from spitcore._match.history import Batch
from spitcore._model.events import Called, Moved


def moves_match_on(events: Batch) -> bool:
    """Whether a command's events have a play, a new card, a flip or a slap."""
    is_first_call = len(events) == 1 and type(events[0]) is Called
    return not is_first_call and not is_idle_move(events)


def is_idle_move(events: Batch) -> bool:
    """Whether a command moved a card and turned none up."""
    return len(events) == 1 and type(events[0]) is Moved
