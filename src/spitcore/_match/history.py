"""A match's events, as a chain that each game shares with the games before it.

A link is `(earlier links or None, the events of one command)`; the first link holds the opening.
Links are bare tuples, the cheapest thing to build. They must never be compared, hashed, printed or
pickled as they are, since Python would do that by recursion: these functions walk them in loops.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias, cast

from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit
from spitcore._model.events import Called, Event, Moved, Played, Resigned, Slapped
from spitcore._model.seats import Seat

Batch: TypeAlias = tuple[Event, ...]
History: TypeAlias = tuple["History | None", Batch]

FIRST_EVENT_TYPES = frozenset({Called, Played, Moved, Slapped, Resigned})
"""The events that come first for a command, and at no other time."""


def oldest_first(history: "History | None") -> list[Batch]:
    """The opening, and then each command's events."""
    batches = []
    while history is not None:
        history, batch = history
        batches.append(batch)
    return batches[::-1]


def newest_first(history: "History | None") -> Iterator[Event]:
    """The events, backwards."""
    while history is not None:
        history, batch = history
        yield from reversed(batch)


def last_events(history: "History | None", count: int) -> Batch:
    """The last `count` events, at a cost that does not depend on how many came before."""
    events: list[Event] = []
    while history is not None and len(events) < count:
        history, batch = history
        events += reversed(batch)
    return tuple(reversed(events[:count]))


def same_events(first: "History | None", second: "History | None") -> bool:
    """Whether two histories hold the same events. It stops where they are shared."""
    while first is not second:
        if first is None or second is None or first[1] != second[1]:
            return False
        first, second = first[0], second[0]
    return True


def since(history: "History | None", count: int, earlier: History) -> list[Batch] | None:
    """The commands in the last `count` events, if all before them is the earlier history."""
    batches = []
    while history is not None and count > 0:
        history, batch = history
        batches.append(batch)
        count -= len(batch)
    return batches[::-1] if same_events(history, earlier) else None


def split(events: Iterable[Event]) -> Iterator[Batch]:
    """The events, cut wherever a command begins."""
    batch: list[Event] = []
    for event in events:
        if batch and type(event) in FIRST_EVENT_TYPES:
            yield tuple(batch)
            batch = []
        batch.append(event)
    if batch:
        yield tuple(batch)


def command_for_event(event: Event) -> Command:
    """The command whose first event this is, spelled as it was listed."""
    if type(event) is Played:
        return Play(event.seat, event.card, event.centre)
    if type(event) is Moved:
        return Move(event.seat, event.card, event.to)
    if type(event) is Called:
        return Spit(event.seat, event.centre, event.card)
    if type(event) is Slapped:
        return Slap(event.seat, event.centre)
    assert type(event) is Resigned
    return Resign(event.seat, event.forfeit)


def seat_of_batch(batch: Batch) -> Seat:
    """The seat whose command these events came of."""
    return cast("Called | Played | Moved | Slapped | Resigned", batch[0]).seat


def makes_progress(events: Batch) -> bool:
    """Whether a command's events have a play, a new card, a flip or a slap."""
    is_first_call = len(events) == 1 and type(events[0]) is Called
    return not is_first_call and not is_idle_move(events)


def is_idle_move(events: Batch) -> bool:
    """Whether a command moved a card and turned none up."""
    return len(events) == 1 and type(events[0]) is Moved
