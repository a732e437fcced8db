"""Stores a match's events as a linked list, which each game shares with the games before it.

A node is `(previous node or None, batch)`. A batch holds the events of one command, except that the
first batch holds the opening events of the match.

Nodes are plain tuples, because those are the fastest to build. Never compare, hash, print or pickle
a node directly: Python would recurse, and a long match would exceed the recursion limit. The
functions here use loops instead.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias, cast

from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit
from spitcore._model.events import Called, Event, Moved, Played, Resigned, Slapped
from spitcore._model.seats import Seat

Batch: TypeAlias = tuple[Event, ...]
History: TypeAlias = tuple["History | None", Batch]

FIRST_EVENT_TYPES = frozenset({Called, Played, Moved, Slapped, Resigned})
"""The event types that start a command's batch. They never occur anywhere else in a batch."""


def oldest_first(history: "History | None") -> list[Batch]:
    """Returns all the batches in order: the opening events, then the events of each command."""
    batches = []
    while history is not None:
        history, batch = history
        batches.append(batch)
    return batches[::-1]


def newest_first(history: "History | None") -> Iterator[Event]:
    """Yields the individual events in reverse order."""
    while history is not None:
        history, batch = history
        yield from reversed(batch)


def last_events(history: "History | None", count: int) -> Batch:
    """Returns the last `count` events. The cost does not depend on the length of the history."""
    events: list[Event] = []
    while history is not None and len(events) < count:
        history, batch = history
        events += reversed(batch)
    return tuple(reversed(events[:count]))


def same_events(first: "History | None", second: "History | None") -> bool:
    """Returns whether two histories hold equal events. It stops at the first node they share."""
    while first is not second:
        if first is None or second is None or first[1] != second[1]:
            return False
        first, second = first[0], second[0]
    return True


def since(history: "History | None", count: int, earlier: History) -> list[Batch] | None:
    """Returns the batches that hold the last `count` events, oldest first.

    The result is `None` unless the events before those batches equal the `earlier` history.
    """
    batches = []
    while history is not None and count > 0:
        history, batch = history
        batches.append(batch)
        count -= len(batch)
    return batches[::-1] if same_events(history, earlier) else None


def split(events: Iterable[Event]) -> Iterator[Batch]:
    """Splits events into batches, starting a new batch at the first event of each command."""
    batch: list[Event] = []
    for event in events:
        if batch and type(event) in FIRST_EVENT_TYPES:
            yield tuple(batch)
            batch = []
        batch.append(event)
    if batch:
        yield tuple(batch)


def command_for_event(event: Event) -> Command:
    """Returns the command whose first event is `event`, in the form that `legal_commands` lists."""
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
    """Returns the seat that gave the command which caused a batch of events."""
    return cast("Called | Played | Moved | Slapped | Resigned", batch[0]).seat


def makes_progress(events: Batch) -> bool:
    """Returns whether a command's events advance the match.

    Every command does, except the first call for a flip and a move that turns up no card.
    """
    is_first_call = len(events) == 1 and type(events[0]) is Called
    return not is_first_call and not is_idle_move(events)


def is_idle_move(events: Batch) -> bool:
    """Returns whether a command's events are a move that turned up no card."""
    return len(events) == 1 and type(events[0]) is Moved
