"""Loads a saved match: splits its text into JSON values, decodes them and verifies each command."""

import contextlib
import itertools
import json
import os
import re
from collections.abc import Iterator
from typing import IO, Any

import attrs

from spitcore._engine.evolve import evolve
from spitcore._engine.shuffle import resolve_seed
from spitcore._engine.validation import card_defects
from spitcore._json.record_lines import FORMAT, HEADER, LINE, TIMED_LINE
from spitcore._match import replay
from spitcore._match.game import Game, game_from_state, state_of
from spitcore._match.history import FIRST_EVENT_TYPES, Batch
from spitcore._match.replay import GameState
from spitcore._model.arguments import require_bool, wrong_type
from spitcore._model.errors import RecordError, ReplayError, SpitError
from spitcore._model.events import MatchStarted
from spitcore._model.table import Table, cards_on
from spitcore.records._files import as_text, read_text
from spitcore.records._record import NO_NAMES, Record, require_next_time

# Real matches are far within these limits.
MAX_LINE_LENGTH = 65_536
MAX_NESTING = 32

_UPGRADE = "upgrade spitcore to read this record"


_MARK = re.compile(r"[^\s\ufeff]")
# A line from its first mark on. One search for that passes over any number of blank lines.
_CONTENT = re.compile(_MARK.pattern + r"[^\r\n]*")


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


def read_record(lines: "Lines") -> Record:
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
    return attrs.evolve(opening, game=game_from_state(state), times=kept)


def read_header(data: object) -> Record:
    """The record before its first command."""
    # Before anything else, since a newer format may have any other keys.
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise RecordError(f"format version {version} is newer than {FORMAT}: {_UPGRADE}")
    head: dict[str, Any] = HEADER.read(data)
    if head["format"] == 1 and head.keys() & {"names", "tags"}:
        raise RecordError('names and tags need "format":2')
    state = _open(head["events"], resolve_seed(head.get("seed")), head["revision"])
    names, tags = head.get("names", NO_NAMES), head.get("tags", {})
    return Record(game_from_state(state), names, tags, None if version == 1 else (), "seed" in head)


def read_line(data: object) -> tuple[Batch, float | None]:
    """One command's events, and its time if the line has one."""
    if not isinstance(data, dict):
        return LINE.read(data), None
    if data.get("type") == HEADER.tag:
        raise RecordError("a second record begins here: a file holds only one")
    timed = TIMED_LINE.read(data)
    return timed["events"], timed["time"]


def extend(state: GameState, batch: Batch) -> GameState:
    """The match after a line's events."""
    if state.revision == replay.RULES_REVISION:
        return replay.replay_command(state, batch)
    # The match was played before a rule was corrected, so today's rules cannot judge it.
    if type(batch[0]) not in FIRST_EVENT_TYPES:
        raise RecordError(f"no command begins with {type(batch[0]).__name__}")
    _check_cards(state.table, batch, state.version)
    return replay.fold_command(state, batch)


def _open(opening: Batch, seed: int, revision: int) -> GameState:
    if revision > replay.RULES_REVISION:
        raise RecordError(
            f"rules revision {revision} is newer than {replay.RULES_REVISION}: {_UPGRADE}"
        )
    if revision == replay.RULES_REVISION:
        return replay.replay_opening(opening, seed)
    if not isinstance(opening[0], MatchStarted):
        raise RecordError("a match begins with MatchStarted")
    _check_cards(opening[0].table, opening, 0)
    return replay.fold_opening(opening, seed, revision)


def _check_cards(table: Table, batch: Batch, first: int) -> None:
    """Checks that each card is in exactly one place after each event."""
    for index, event in enumerate(batch, first):
        with contextlib.suppress(IndexError):
            table = evolve(table, event)
            if None not in cards_on(table) and not any(card_defects(table)):
                continue
        raise ReplayError(index, f"{type(event).__name__} loses, doubles or hides a card")


class Lines:
    """The JSON values in a text. Where a crash has lost a newline, two of them share a line."""

    def __init__(self, text: str, *, recover: bool) -> None:
        self.text, self.recover = text, recover
        self.start = 0
        """Where the latest line begins."""
        self.end = 0
        """Where the latest whole value ends."""

    @property
    def number(self) -> int:
        """The number of the latest line, from 1."""
        before = self.text[: self.start]
        return 1 + before.count("\n") + before.count("\r") - before.count("\r\n")

    def __iter__(self) -> Iterator[object]:
        # A crash can leave zeros where the last blocks were to go.
        stop = len(self.text.rstrip("\0 \t\r\n"))
        for content in _CONTENT.finditer(self.text, 0, stop):
            try:
                yield from self._values_in(content[0], content.start())
            except json.JSONDecodeError as error:
                is_last = not _CONTENT.search(self.text, content.end(), stop)
                if not is_last or _depths(content[0])[-1] <= 0:
                    raise RecordError(self._not_json(error, content.start())) from None
                self._end_cut_short()
        if (zeros := self.text.find("\0", stop)) >= 0:
            self.start = zeros
            self._end_cut_short()

    def _values_in(self, line: str, offset: int) -> Iterator[object]:
        self.start, end = offset, 0
        _check_limits(line)
        while end < len(line) and (mark := _MARK.search(line, end)):
            data, end = _parse(line, mark.start())
            self.end = offset + end
            yield data

    def _end_cut_short(self) -> None:
        if not self.end:
            raise RecordError("the header is cut short, or this is no record")
        if not self.recover:
            raise RecordError(
                "the last line is cut short, as by a crash; recover=True loads all that came before"
            )

    def _not_json(self, error: json.JSONDecodeError, offset: int) -> str:
        line_break = max(self.text.rfind(mark, 0, offset) for mark in "\r\n")
        hint = "" if self.end else "; a record is UTF-8 text with one JSON value on each line"
        return f"not JSON at column {offset + error.pos - line_break} ({error.msg}){hint}"


def _check_limits(line: str) -> None:
    if len(line) > MAX_LINE_LENGTH:
        raise RecordError(f"a line holds at most {MAX_LINE_LENGTH:,} characters")
    if line.count("[") + line.count("{") > MAX_NESTING and max(_depths(line)) > MAX_NESTING:
        raise RecordError(f"brackets nest at most {MAX_NESTING} deep")


def _depths(text: str) -> list[int]:
    """How many brackets are open after each one that is outside a string."""
    text = re.sub(r'"(?:[^"\\]|\\.)*+"?', "", text)
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", text))
    return list(itertools.accumulate(steps, initial=0))


def _parse(line: str, start: int) -> tuple[object, int]:
    """The value that starts here, and where it ends."""
    try:
        return _decode(line, start)
    except (json.JSONDecodeError, RecordError):
        raise
    except ValueError:
        raise RecordError("a number has too many digits") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) != len(pairs):
        raise RecordError("an object has the same key twice")
    return data


_decode = json.JSONDecoder(object_pairs_hook=_without_repeats).raw_decode
