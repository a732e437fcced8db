"""Saves a match, either whole or one command at a time."""

import itertools
import operator
import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any, final

from spitcore._json.record_lines import HEADER, LINE, TIMED_LINE
from spitcore._match import history
from spitcore._match.game import Game, game_from_state, state_of
from spitcore._match.history import Batch
from spitcore._model.arguments import require_bool, wrong_type
from spitcore._model.errors import RecordError, ReplayError
from spitcore._model.events import Event, require_event
from spitcore.records._files import (
    as_text,
    check_size,
    read_content,
    require_writable,
    sync,
    write_text,
)
from spitcore.records._reading import (
    LineReader,
    apply_events,
    loads_record,
    read_line,
    without_cut_line,
)
from spitcore.records._record import Record, as_record, continued, latest_time, require_next_time

_TAIL_SIZE = 4096


def save(
    game: Game | Record, path: str | os.PathLike[str] | IO[Any], *, include_seed: bool = True
) -> None:
    """Saves a match to a file as JSON Lines, for `load` or `load_record` to read.

    An existing file is replaced atomically: after a crash or a power cut it holds either the whole
    old match or the whole new one. Once this function returns, it holds the new one. The file shows
    every hidden card, so only its owner has permission to read it.

    Args:
        game: The match. Pass a `Record` to include names, tags and times.
        path: A path, or a file opened in text or binary mode. An open file is only written to: it
            is not flushed or closed.
        include_seed: Whether to save the seed. Without it the match still loads, and continues
            with a new seed.

    Raises:
        OSError: The path cannot be written, is read-only, or is not a regular file. On Windows,
            this is also raised while another process has the file open.
        RecordError: The record would be too large to load again.

    Examples:
        >>> save(Game.new(seed=7), "saved.jsonl")
        >>> load("saved.jsonl").seed
        7
    """
    write_text(dumps(game, include_seed=include_seed), path)


def dumps(game: Game | Record, *, include_seed: bool = True) -> str:
    """Returns a whole match as JSON Lines text in ASCII, for `loads` or `loads_record` to read.

    The text shows every hidden card, and its seed determines every future deal, so keep it from the
    players until the match ends.

    Args:
        game: The match. Pass a `Record` to include names, tags and times.
        include_seed: Whether to save the seed. Without it the match still loads, and continues
            with a new seed.

    Raises:
        RecordError: The record would be too large to load again.

    Examples:
        >>> print(dumps(Game.new(seed=7).apply(Spit(Seat.A))), end="")
        {"type":"spitcore_match","format":1,"revision":1,"seed":"7","events":[...]}
        [{"type":"called","seat":"A","centre":null}]
    """
    record = as_record(game)
    opening, *batches = history.oldest_first(record.game._history)
    times = record.times or itertools.repeat(None)
    text = _header_line(record, opening, include_seed) + "".join(map(format_line, batches, times))
    check_size(len(text))
    return text


def header(game: Game | Record, *, include_seed: bool = True) -> str:
    """Returns the first line of a match's record, including its newline.

    The header holds everything except the commands. Use it with `line` to store a match one row at
    a time, for example in a database.

    Args:
        game: The match. Pass a `Record` to include names and tags.
        include_seed: Whether to save the seed. Without it the match still loads, and continues
            with a new seed.

    Examples:
        >>> before = Game.new()
        >>> after = before.apply(Spit(Seat.A))
        >>> header(before) + line(after.events_since(before.version)) == dumps(after)
        True
    """
    record = as_record(game)
    return _header_line(record, history.oldest_first(record.game._history)[0], include_seed)


def line(events: Iterable[Event], *, time: float | None = None) -> str:
    """Returns the record line for one command's events, including its newline.

    Store these lines in order after the `header`. To append to a file, use a `Writer` instead.

    Args:
        events: The command's events. The events of several commands produce one line for each
            command, and no events produce an empty string.
        time: The seconds since the match began.

    Raises:
        RecordError: The first event is not the first event of a command.
        OutOfRangeError: `time` is negative or not finite.

    Examples:
        >>> before = Game.new()
        >>> after = before.apply(Spit(Seat.A))
        >>> print(line(after.events_since(before.version)), end="")
        [{"type":"called","seat":"A","centre":null}]
    """
    events = tuple(events)
    for event in events:
        require_event(event)
    if events and type(events[0]) not in history.FIRST_EVENT_TYPES:
        raise RecordError(
            f"no command begins with {type(events[0]).__name__}: pass "
            "after.events_since(before.version), and use header() for the opening events"
        )
    time = None if time is None else require_next_time(time, 0)
    return "".join(format_line(batch, time) for batch in history.split(events))


@final
class Writer:
    """Appends commands to a record's file, so that a crash loses at most the last command.

    Use it to save a match while it is being played. A `Writer` validates each command first, so it
    never writes a line that would not load. It keeps no file open, and does not need closing.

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
        durable: bool = True,
    ) -> None:
        """Loads the record in a file, and repairs its end if a crash cut the last line short.

        Args:
            path: The path of the file.
            new: The match to save if the file is missing or empty. An existing match is never
                replaced, so continue from the writer's `game` or `record`, and not from `new`.
            durable: Whether `append` waits until the data is on disk (`fsync`). If false, appended
                lines survive a crash of the process, but may not survive a power cut.

        Raises:
            RecordError: The file has damage other than a last line that was cut short. The file is
                left unchanged.
            OSError: The file cannot be written, or it is missing and `new` is `None`.
        """
        self._path, self._durable = Path(path).absolute(), require_bool(durable, "durable")
        new = None if new is None else as_record(new)
        require_writable(path)
        if new and not (self._path.exists() and self._path.stat().st_size):
            save(new, path)
        data: bytes = read_content(path)
        self._initial_record = loads_record(data, recover=True)
        self._game, self._times = self._initial_record.game, list(self._initial_record.times or ())
        self._latest_time = latest_time(self._times)
        self._unwritten: list[Batch | None] = []
        """The commands of a failed `append`. `None` stands for a line that was then refused."""
        valid = without_cut_line(as_text(data)).encode()
        self._size, self._header, self._tail = len(data), _header_of(valid), data[-_TAIL_SIZE:]
        if data != valid + b"\n":
            self._write("\n", at=len(valid))
            self._tail = (valid + b"\n")[-_TAIL_SIZE:]

    @property
    def game(self) -> Game:
        """The game that the file holds, including every appended command."""
        return self._game

    @property
    def record(self) -> Record:
        """The game that the file holds, with its names, tags and times."""
        return continued(self._initial_record, self._game, self._times)

    def append(self, later: Game | Record | str, *, time: float | None = None) -> None:
        """Appends the commands that are not yet in the file. If this raises, none is appended.

        Args:
            later: A later state of the match in the file, or the `text` of a `Line` from a `Host`.
            time: The seconds since the match began, for commands that have no time of their own.
                Times are ignored if the file keeps none, that is, if `record.times` is `None`.

        Raises:
            RecordError: `later` does not continue the match in the file, something else has changed
                the file, or `later` is a line that would skip one that failed.
            OutOfRangeError: A command's time is earlier than a previous command's.
            OSError: The file cannot be written, for example because the disk is full. To recover,
                pass the same line again, or pass the whole match, such as `host.record`.
        """
        commands = list(self._commands_in(later))
        batches: list[Batch | None] = [batch for batch, _ in commands]
        # Without this check a later line could be accepted, because the two seats' commands are
        # often legal in either order. The record would then verify, but lack a command.
        skips_a_command = any(map(operator.ne, batches, self._unwritten))
        still_unwritten = [] if skips_a_command else self._unwritten[len(batches) :]
        if skips_a_command and isinstance(later, str):
            self._unwritten.append(None)
            raise RecordError(
                "an earlier line was not written: pass the whole match, such as host.record"
            )
        state = state_of(self._game)
        for batch, _ in commands:
            try:
                state = apply_events(state, batch)
            except ReplayError as error:
                raise RecordError(f"'later' does not follow from the record: {error}") from None
        self._unwritten = batches + still_unwritten
        latest, text, times = self._latest_time, "", []
        for batch, own_time in commands:
            line_time = time if own_time is None else own_time
            if self._initial_record.times is None:
                line_time = None
            elif line_time is not None:
                line_time = latest = require_next_time(line_time, latest)
            text += format_line(batch, line_time)
            times.append(line_time)
        self._write(text, at=self._size)
        self._unwritten = still_unwritten
        if not isinstance(later, str):
            # Sharing the caller's history object lets the next `append` compare it by identity.
            state = state._replace(history=as_record(later).game._history)
        self._game, self._latest_time = game_from_state(state), latest
        self._times += times

    def _commands_in(self, later: Game | Record | str) -> Iterable[tuple[Batch, float | None]]:
        if isinstance(later, str):
            return map(read_line, LineReader(later))
        if not isinstance(later, Game | Record):
            raise wrong_type("later", "the Game after the command, or a Line's text", later)
        record = as_record(later)
        batches = history.since(
            record.game._history, record.game.version - self._game.version, self._game._history
        )
        if batches is None:
            raise RecordError("'later' is not a continuation of the match in the file")
        times = record.times[-len(batches) :] if record.times else [None] * len(batches)
        return zip(batches, times, strict=False)

    def _write(self, text: str, *, at: int) -> None:
        """Replaces everything in the file from byte offset `at` onwards with the text."""
        check_size(at + len(text))
        with self._path.open("r+b", buffering=0) as file:
            if not self._is_unchanged(file):
                raise RecordError("something else has changed the file: open a new Writer")
            self._size = file.truncate(file.seek(at))
            try:
                data = text.encode()
                while data:
                    data = data[file.write(data) :]
                if self._durable:
                    sync(file.fileno())
            except BaseException:
                file.truncate(at)
                raise
        self._size, self._tail = at + len(text), (self._tail + text.encode())[-_TAIL_SIZE:]

    def _is_unchanged(self, file: IO[bytes]) -> bool:
        """Compares the file's header, size and end, so the cost does not grow with the match."""
        if file.read(len(self._header)) != self._header or file.seek(0, os.SEEK_END) != self._size:
            return False
        file.seek(self._size - len(self._tail))
        return file.read() == self._tail


def format_line(batch: Batch, time: float | None) -> str:
    """Returns the record line for exactly one command's events, without validating them."""
    if time is None:
        return LINE.write(batch) + "\n"
    return TIMED_LINE.write({"time": time, "events": batch}) + "\n"


def _header_of(data: bytes) -> bytes:
    """Returns a record's bytes up to the end of its header, which holds the seed and the deal."""
    return data[: data.find(b"\n", data.find(b"{"))]


def _header_line(record: Record, opening: Batch, include_seed: bool) -> str:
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
