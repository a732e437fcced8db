"""Loads a saved match: decodes its lines and verifies each command."""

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
from spitcore._match.history import FIRST_EVENT_TYPES, Batch, oldest_first
from spitcore._match.replay import GameState
from spitcore._model.arguments import require, require_bool, wrong_type
from spitcore._model.errors import RecordError, ReplayError, SpitError
from spitcore._model.events import MatchStarted
from spitcore._model.rules import Rules
from spitcore._model.table import Table, cards_on
from spitcore.records._files import as_text, read_content
from spitcore.records._record import NO_NAMES, Record, continued, latest_time, require_next_time

# Real matches are far within these limits.
_MAX_LINE_LENGTH = 65_536
_MAX_NESTING = 32

_UPGRADE_HINT = "upgrade spitcore to read this record"
_CUT_HEADER = "the header is cut short, or the text is not a record"
_CUT_LINE = "the last line is cut short, perhaps by a crash; recover=True loads the other lines"

_NON_BLANK = re.compile(r"[^\s\ufeff]")
# This matches a whole line that is not blank, so one search skips any number of blank lines.
_LINE = re.compile(r"(?<![^\r\n])[^\S\r\n]*+[^\r\n]+")


def load(path: str | os.PathLike[str] | IO[Any], *, recover: bool = False) -> Game:
    """Loads a game from a saved match in a file, and checks every event against the rules.

    Use it to read a file that `save` or a `Writer` wrote. To get the players' names, the tags
    (metadata) and the time of each command as well, use `load_record`.

    Args:
        path: A path, or a file opened in text or binary mode. An open file is left open.
        recover: Whether to ignore an incomplete last line of text, as a crash can leave. The
            command saved on that line is lost.

    Raises:
        RecordError: The saved match is damaged, too large or from a newer release, or it breaks the
            rules. The error's `line` says where.
        OSError: The file cannot be read.

    Examples:
        >>> game = Game.new().apply(Spit(Seat.A))
        >>> save(game, "game.jsonl")
        >>> load("game.jsonl") == game
        True
    """
    return load_record(path, recover=recover).game


def loads(text: str | bytes, *, recover: bool = False) -> Game:
    """Loads a game from the text of a saved match, and checks every event against the rules.

    Use it to read text from `dumps`, whether this release or an earlier one wrote it. The game
    continues exactly as the original would, unless it was saved without its seed, in which case it
    gets a new seed.

    Each shuffle must contain the right cards, but their order is not checked. To check that the
    order came from the seed, use `audit`.

    Args:
        text: The saved match, as a string or as UTF-8 bytes.
        recover: Whether to ignore an incomplete last line of text, as a crash can leave. The
            command saved on that line is lost.

    Raises:
        RecordError: The saved match is damaged, too large or from a newer release, or it breaks the
            rules. The error's `line` says where.

    Examples:
        >>> game = Game.new().apply(Spit(Seat.A))
        >>> loads(dumps(game)) == game
        True
    """
    return loads_record(text, recover=recover).game


def load_record(path: str | os.PathLike[str] | IO[Any], *, recover: bool = False) -> Record:
    """Loads a saved match from a file, as a `Record`: the game with its players' names, its tags
    (metadata) and the time of each command.

    Use it to read a file that `save` or a `Writer` wrote. Every event is checked against the rules,
    as in `load`. Saving the returned `Record` loses no information.

    Args:
        path: A path, or a file opened in text or binary mode. An open file is left open.
        recover: Whether to ignore an incomplete last line of text, as a crash can leave. The
            command saved on that line is lost.

    Raises:
        RecordError: The saved match is damaged, too large or from a newer release, or it breaks the
            rules. The error's `line` says where.
        OSError: The file cannot be read.
    """
    return loads_record(read_content(path), recover=recover)


def loads_record(
    text: str | bytes, *, recover: bool = False, after: Record | None = None
) -> Record:
    """Loads a saved match from text, as a `Record`: the game with its players' names, its tags
    (metadata) and the time of each command.

    Use it to read text from `dumps`. Every event is checked against the rules, as in `loads`.
    Saving the returned `Record` loses no information.

    Args:
        text: The saved match, as a string or as UTF-8 bytes.
        recover: Whether to ignore an incomplete last line of text, as a crash can leave. The
            command saved on that line is lost.
        after: A record that you have already loaded. `text` is then only the lines that follow it,
            with no header, and only those are read and checked. Use this to catch up with a stored
            match without reading all of it again.

    Raises:
        RecordError: The saved match is damaged, too large or from a newer release, or it breaks the
            rules. The error's `line` says where in `text`.

    Examples:
        >>> record = loads_record(dumps(Record.new(names=("Ann", "Bo"))))
        >>> record.names
        ('Ann', 'Bo')
        >>> loads_record(line([Called(Seat.A)], time=1.5), after=record).times
        (1.5,)
    """
    if not isinstance(text, str | bytes):
        raise wrong_type("text", "a str or bytes (load takes a path)", text)
    if after is not None:
        require(after, Record, "after", "a Record, such as an earlier result of loads_record")
    recover = require_bool(recover, "recover")
    text = as_text(text)
    lines = LineReader(without_cut_line(text))
    values = iter(lines)
    try:
        opening = after or next(map(read_header, values), None)
        record = opening and _read_commands(opening, values)
    except SpitError as error:
        raise RecordError(str(error), _line_number(text, lines.offset)) from None
    if (cut := _NON_BLANK.search(text, len(lines.text))) and not (record and recover):
        raise RecordError(_CUT_LINE if record else _CUT_HEADER, _line_number(text, cut.start()))
    if record is None:
        raise RecordError("the record is empty")
    return record


def read_header(data: object) -> Record:
    """Decodes a header line, and returns the record as it was before its first command."""
    # The version is checked first, because a newer format may have keys that are unknown here.
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise RecordError(f"format version {version} is newer than {FORMAT}: {_UPGRADE_HINT}")
    header: dict[str, Any] = HEADER.read(data)
    if header["format"] == 1 and header.keys() & {"names", "tags"}:
        raise RecordError('names and tags need "format":2')
    state = _opening_state(header["events"], resolve_seed(header.get("seed")), header["revision"])
    names, tags = header.get("names", NO_NAMES), header.get("tags", {})
    return Record(
        game_from_state(state), names, tags, None if version == 1 else (), "seed" in header
    )


def _opening_state(opening: Batch, seed: int, revision: int) -> GameState:
    if revision > replay.RULES_REVISION:
        raise RecordError(
            f"rules revision {revision} is newer than {replay.RULES_REVISION}: {_UPGRADE_HINT}"
        )
    if revision == replay.RULES_REVISION:
        return replay.replay_opening(opening, seed)
    if not isinstance(opening[0], MatchStarted):
        raise RecordError("a match must begin with MatchStarted")
    _check_cards(opening[0].table, opening[0].rules, opening, 0)
    return replay.fold_opening(opening, seed, revision)


def _read_commands(opening: Record, values: Iterator[object]) -> Record:
    state, latest = state_of(opening.game), latest_time(opening.times)
    times = list(opening.times or ())
    for data in values:
        batch, time = read_line(data)
        if time is not None:
            latest = require_next_time(time, latest)
            if opening.times is None:  # The header of a game says format 1, whatever follows it.
                unknown = (None,) * (len(oldest_first(opening.game._history)) - 1)
                opening, times = attrs.evolve(opening, times=unknown), [*unknown, *times]
        state = apply_events(state, batch)
        times.append(time)
    return continued(opening, game_from_state(state), times)


def read_line(data: object) -> tuple[Batch, float | None]:
    """Decodes one command's line, and returns its events and its time (`None` if it has none)."""
    if not isinstance(data, dict):
        return LINE.read(data), None
    if data.get("type") == HEADER.tag:
        raise RecordError("a second record begins here: a file holds only one")
    timed = TIMED_LINE.read(data)
    return timed["events"], timed["time"]


def apply_events(state: GameState, batch: Batch) -> GameState:
    """Validates one command's events, and returns the game state after them."""
    if state.revision == replay.RULES_REVISION:
        return replay.replay_command(state, batch)
    # The match was played before a rule was corrected, so the current rules cannot verify it.
    if type(batch[0]) not in FIRST_EVENT_TYPES:
        raise RecordError(f"no command begins with {type(batch[0]).__name__}")
    _check_cards(state.table, state.rules, batch, state.version)
    return replay.fold_command(state, batch)


def _check_cards(table: Table, rules: Rules, batch: Batch, first_index: int) -> None:
    """Raises `ReplayError` unless every card is in exactly one place after each event."""
    for index, event in enumerate(batch, first_index):
        with contextlib.suppress(IndexError):
            table = evolve(table, event)
            if None not in cards_on(table) and not any(card_defects(table, rules.deck)):
                continue
        raise ReplayError(index, f"{type(event).__name__} loses, duplicates or hides a card")


class LineReader:
    """Iterates over the JSON values in a record's text. `offset` is where the current line is."""

    def __init__(self, text: str) -> None:
        self.text, self.offset = text, 0

    def __iter__(self) -> Iterator[object]:
        for match in _LINE.finditer(self.text):
            self.offset = match.start()
            yield from _parse_line(match[0])


def without_cut_line(text: str) -> str:
    """Returns the text without an unfinished last value, or the blanks at its end."""
    # A crash can leave NUL bytes in place of the last blocks of the file.
    text = text.rstrip("\0 \t\r\n")
    start = max(text.rfind("\n"), text.rfind("\r")) + 1
    depths = _bracket_depths(text[start:]) if len(text) - start <= _MAX_LINE_LENGTH else [0]
    unclosed = next(count for count, depth in enumerate(reversed(depths)) if depth <= 0)
    return text[: len(text) - unclosed].rstrip()


def _line_number(text: str, offset: int) -> int:
    before = text[:offset]
    return 1 + before.count("\n") + before.count("\r") - before.count("\r\n")


def _parse_line(line: str) -> Iterator[object]:
    if len(line) > _MAX_LINE_LENGTH:
        raise RecordError(f"a line holds at most {_MAX_LINE_LENGTH:,} characters")
    has_many_brackets = line.count("[") + line.count("{") > _MAX_NESTING
    if has_many_brackets and max(_bracket_depths(line)) > _MAX_NESTING:
        raise RecordError(f"brackets nest at most {_MAX_NESTING} deep")
    end = 0
    try:
        # A line can hold more than one value, because a crash can lose a newline.
        while value := _NON_BLANK.search(line, end):
            data, end = _raw_decode(line, value.start())
            yield data
    except json.JSONDecodeError as error:
        hint = "a record is UTF-8 text with one JSON value on each line"
        raise RecordError(f"not JSON at column {error.colno} ({error.msg}); {hint}") from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError("a number has too many digits") from None


def _bracket_depths(text: str) -> list[int]:
    """Returns the nesting depth at the start and after each character, ignoring any strings."""
    text = re.sub(r'"(?:[^"\\]|\\.)*+"?', lambda string: " " * len(string[0]), text)
    steps = ((char in "[{") - (char in "]}") for char in text)
    return list(itertools.accumulate(steps, initial=0))


def _reject_duplicate_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) != len(pairs):
        raise RecordError("an object has the same key twice")
    return data


_raw_decode = json.JSONDecoder(object_pairs_hook=_reject_duplicate_keys).raw_decode
