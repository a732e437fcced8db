"""Saves a match, either whole or one command at a time."""

import itertools
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any, final

import attrs

from spitcore._json.record_lines import HEADER, LINE, TIMED_LINE
from spitcore._match import history
from spitcore._match.game import Game, game_from_state, state_of
from spitcore._match.history import Batch
from spitcore._model.arguments import require_bool, wrong_type
from spitcore._model.errors import RecordError, ReplayError
from spitcore._model.events import Event, require_event
from spitcore.records._files import check_size, read_text, require_writable, size_of, write_text
from spitcore.records._reading import Lines, extend, read_line, read_record
from spitcore.records._record import Record, as_record, latest_time, require_next_time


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
    if events and type(events[0]) not in history.FIRST_EVENT_TYPES:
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


@final
class Writer:
    """Appends to a record's file, so that a crash at any moment loses at most the last command.

    It writes nothing that would not load. It keeps no file open, and so needs no closing.

    Examples:
        >>> writer = Writer("match.jsonl", Record.new(names=("Ann", "Bo")))
        >>> writer.append(writer.game.apply(Spit(Seat.A)), time=1.5)
        >>> Writer("match.jsonl").record.times
        (1.5,)
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        new: Game | Record | None = None,
        *,
        durable: bool = False,
    ) -> None:
        """Opens the record in a file, and mends an end that a crash has torn.

        Args:
            path: The file.
            new: The match to save there if the file is missing or empty. A match that is there
                already is never replaced, so go on from `game` or `record`.
            durable: Whether `append` waits for the disk. Without that, its lines outlast the
                process, and may not outlast a power cut.

        Raises:
            RecordError: The file has some other fault than a torn end. It is left as it is.
            OSError: It cannot be written, or it is missing and there is no `new`.
        """
        self._path, self._durable = Path(path).absolute(), require_bool(durable, "durable")
        new = None if new is None else as_record(new)
        require_writable(path)
        if new and not (self._path.exists() and self._path.stat().st_size):
            save(new, path)
        lines = Lines(read_text(path), recover=True)
        self._opened = read_record(lines)
        self._game, self._times = self._opened.game, list(self._opened.times or ())
        self._latest = latest_time(self._times)
        self._size = size_of(lines.text)
        if lines.text[lines.end :] != "\n":
            self._write("\n", at=size_of(lines.text[: lines.end]))

    @property
    def game(self) -> Game:
        """The game in the file."""
        return self._game

    @property
    def record(self) -> Record:
        """The game in the file, with its names, tags and times."""
        times = None if self._opened.times is None else tuple(self._times)
        return attrs.evolve(self._opened, game=self._game, times=times)

    def append(self, later: Game | Record | str, *, time: float | None = None) -> None:
        """Adds the commands that the file lacks. If this raises, none has been added.

        Args:
            later: The same match as it now stands, or the `text` of a host's `Line`.
            time: The seconds since the match began, for commands that bring no time of their own.
                A file in format 1 has no place for times, and they are left out.

        Raises:
            RecordError: That does not follow from the file's match, or something else has changed
                the file.
            OutOfRangeError: A time is before the one that came before.
            OSError: The file cannot be written, as when the disk is full.
        """
        state, latest, text, times = state_of(self._game), self._latest, "", []
        for batch, own_time in self._commands_in(later):
            when = time if own_time is None else own_time
            if self._opened.times is None:
                when = None
            elif when is not None:
                when = latest = require_next_time(when, latest)
            try:
                state = extend(state, batch)
            except ReplayError as error:
                raise RecordError(f"that does not follow from the record: {error}") from None
            text += line_of(batch, when)
            times.append(when)
        self._write(text, at=self._size)
        if not isinstance(later, str):
            # With the caller's own history, the next comparison stops at once.
            state = state._replace(history=as_record(later).game._history)
        self._game, self._latest = game_from_state(state), latest
        self._times += times

    def _commands_in(self, later: Game | Record | str) -> Iterable[tuple[Batch, float | None]]:
        if isinstance(later, str):
            try:
                lines = [json.loads(text) for text in later.splitlines()]
            except (ValueError, RecursionError) as error:
                raise RecordError(f"that is not a line of a record: {error}") from None
            return map(read_line, lines)
        if not isinstance(later, Game | Record):
            raise wrong_type("later", "the Game after the command, or a Line's text", later)
        record = as_record(later)
        batches = history.since(
            record.game._history, record.game.version - self._game.version, self._game._history
        )
        if batches is None:
            raise RecordError("that game does not go on from the one in the record")
        times = record.times[-len(batches) :] if record.times else [None] * len(batches)
        return zip(batches, times, strict=False)

    def _write(self, text: str, *, at: int) -> None:
        """Makes the file end with this text, from that byte on."""
        check_size(at + len(text))
        with self._path.open("r+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END) != self._size:
                raise RecordError("something else has changed the file: open a new Writer")
            self._size = file.truncate(file.seek(at))
            try:
                data = text.encode()
                while data:
                    data = data[file.write(data) :]
                if self._durable:
                    os.fsync(file.fileno())
            except BaseException:
                file.truncate(at)
                raise
        self._size = at + len(text)
