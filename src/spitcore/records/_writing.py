"""Saving a match."""

import itertools
import os
from collections.abc import Iterable
from typing import IO, Any

from spitcore._match import history
from spitcore._match.game import Game
from spitcore._match.history import Batch
from spitcore._model.arguments import require_bool
from spitcore._model.events import Event, require_event
from spitcore.records._description import HEADER, LINE, TIMED_LINE
from spitcore.records._errors import RecordError
from spitcore.records._files import write_text
from spitcore.records._limits import check_size
from spitcore.records._record import Record, as_record, require_next_time


def header(game: Game | Record, *, include_seed: bool = True) -> str:
    """The first line of the record, with its newline: all but the commands.

    Examples:
        >>> before = Game.new()
        >>> after = before.apply(Spit(Seat.A))
        >>> header(before) + line(after.events_since(before.version)) == dumps(after)
        True
    """
    record = as_record(game)
    return _header(record, history.oldest_first(record.game._history)[0], include_seed)


def line(events: Iterable[Event], *, time: float | None = None) -> str:
    """What to store after a header for one command's events: a line, with its newline.

    The events of several commands give a line each, and no events give no text. To add to a file,
    use a `Writer`.

    Args:
        events: The events.
        time: The seconds since the match began. Only a record in format 2 can take that.

    Raises:
        RecordError: The events do not begin where a command begins.
    """
    events = tuple(events)
    for event in events:
        require_event(event)
    if events and type(events[0]) not in history.OPENERS:
        raise RecordError(
            f"no command begins with {type(events[0]).__name__}: pass "
            "after.events_since(before.version), and leave the opening to header()"
        )
    time = None if time is None else require_next_time(time, 0)
    return "".join(line_of(batch, time) for batch in history.split(events))


def dumps(game: Game | Record, *, include_seed: bool = True) -> str:
    """The whole match as JSON Lines, in ASCII.

    A record shows every hidden card, and its seed gives every deal to come, so keep it from the
    players until the match ends. Without the seed it still replays, and goes on with a fresh one.

    Raises:
        RecordError: The record would be too large to load again.
    """
    record = as_record(game)
    opening, *batches = history.oldest_first(record.game._history)
    times = record.times or itertools.repeat(None)
    text = _header(record, opening, include_seed) + "".join(map(line_of, batches, times))
    check_size(len(text))
    return text


def save(
    game: Game | Record, path: str | os.PathLike[str] | IO[Any], *, include_seed: bool = True
) -> None:
    """Writes `dumps(game)` to a file that only its owner may read, or to one that is open.

    A path is replaced atomically: after a crash or a power cut it holds the old match or the new,
    whole, and once this returns, the new. An open file, for text or bytes, is only written to.

    Raises:
        OSError: The path cannot be written, is read-only, or is not a regular file.
    """
    write_text(dumps(game, include_seed=include_seed), path)


def line_of(batch: Batch, time: float | None) -> str:
    """The line for events that are known to be one command's."""
    if time is None:
        return LINE.write(batch) + "\n"
    return TIMED_LINE.write({"time": time, "events": batch}) + "\n"


def _header(record: Record, opening: Batch, include_seed: bool) -> str:
    parts = {
        "format": 1 if record.times is None else 2,
        "revision": record.game._revision,
        "seed": record.game.seed,
        "names": record.names,
        "tags": record.tags,
        "events": opening,
    }
    if not (require_bool(include_seed, "include_seed") and record.has_seed):
        del parts["seed"]
    return HEADER.write(parts) + "\n"
