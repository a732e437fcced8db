"""Adding to a record's file as its match goes on."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import final

import attrs

from spitcore._match import history
from spitcore._match.game import Game, game_of, state_of
from spitcore._match.history import Batch
from spitcore._model.arguments import require_bool, wrong_type
from spitcore._model.errors import ReplayError
from spitcore.records._checking import extend, read_line
from spitcore.records._errors import RecordError
from spitcore.records._files import read_text, require_writable, size_of
from spitcore.records._limits import check_size
from spitcore.records._lines import Lines
from spitcore.records._reading import read_record
from spitcore.records._record import Record, as_record, latest_time, require_next_time
from spitcore.records._writing import line_of, save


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
        self._game, self._latest = game_of(state), latest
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
