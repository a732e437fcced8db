"""Loading a match."""

import os
from collections.abc import Iterator
from typing import IO, Any

import attrs

from spitcore._match.game import Game, game_of, state_of
from spitcore._model.arguments import require_bool, wrong_type
from spitcore._model.errors import SpitError
from spitcore.records._checking import extend, read_header, read_line
from spitcore.records._errors import RecordError
from spitcore.records._files import as_text, read_text
from spitcore.records._lines import Lines
from spitcore.records._record import Record, require_next_time


def loads(text: str | bytes, *, recover: bool = False) -> Game:
    """The game in a record of any format, with every event checked against the rules.

    It goes on exactly as the original would or, if it was saved without its seed, with a fresh one.
    Any order of the right cards passes for a shuffle: `audit` compares them with the seed.

    Args:
        text: The record; as bytes, in UTF-8.
        recover: Whether to leave out a last line that was cut short, as by a crash.

    Raises:
        RecordError: The record is damaged, too large or too new, or it breaks the rules. It names
            the line.

    Examples:
        >>> game = Game.new().apply(Spit(Seat.A))
        >>> loads(dumps(game)) == game
        True
    """
    return loads_record(text, recover=recover).game


def load(path: str | os.PathLike[str] | IO[Any], *, recover: bool = False) -> Game:
    """As `loads`, from a path or from a file that is open as text or bytes, and is left open.

    Raises:
        RecordError: As for `loads`.
        OSError: The file cannot be read.
    """
    return load_record(path, recover=recover).game


def loads_record(text: str | bytes, *, recover: bool = False) -> Record:
    """As `loads`, with the names, tags and times. Saving the result loses nothing."""
    if not isinstance(text, str | bytes):
        raise wrong_type("text", "a str or bytes (load takes a path)", text)
    return read_record(Lines(as_text(text), recover=require_bool(recover, "recover")))


def load_record(path: str | os.PathLike[str] | IO[Any], *, recover: bool = False) -> Record:
    """As `load`, with the names, tags and times. Saving the result loses nothing."""
    return loads_record(read_text(path), recover=recover)


def read_record(lines: Lines) -> Record:
    """The record in these lines."""
    values = iter(lines)
    try:
        for data in values:
            return _with_commands(read_header(data), values)
    except SpitError as error:
        raise RecordError(str(error), lines.number) from None
    raise RecordError("the record is empty")


def _with_commands(opening: Record, values: Iterator[object]) -> Record:
    state, latest = state_of(opening.game), 0.0
    times: list[float | None] = []
    for data in values:
        batch, time = read_line(data)
        if time is not None:
            if opening.times is None:
                raise RecordError('a line with a time needs "format":2 in the header')
            latest = require_next_time(time, latest)
        state = extend(state, batch)
        times.append(time)
    kept = None if opening.times is None else tuple(times)
    return attrs.evolve(opening, game=game_of(state), times=kept)
