"""Loading a match."""

import contextlib
import io
import os
from pathlib import Path
from typing import Any, BinaryIO

from spitcore._engine.evolve import evolve
from spitcore._engine.soundness import card_defects
from spitcore._match import folding
from spitcore._match.folding import State
from spitcore._match.game import Game, game_of
from spitcore._match.history import OPENERS, Batch
from spitcore._model.arguments import require_bool, wrong_type
from spitcore._model.errors import ReplayError
from spitcore._model.events import MatchStarted
from spitcore._model.table import Table, cards_on
from spitcore.records import _limits
from spitcore.records._description import FORMAT, HEADER, LINE
from spitcore.records._errors import RecordError
from spitcore.records._lines import json_lines


def loads(text: str | bytes, *, recover: bool = False) -> Game:
    """The match in a record, with every event checked against the rules.

    It goes on exactly as the original would or, if it was saved without its seed, with a fresh one.

    Args:
        text: The record; as bytes, in UTF-8.
        recover: Whether to leave out a last line that was cut short, as by a crash. `save` the
            result before you append to its file, which still ends in the broken line.

    Raises:
        RecordError: The record is damaged, forged, too large or too new. It names the line.

    Examples:
        >>> game = Game.new().apply(Spit(Seat.A))
        >>> loads(dumps(game)) == game
        True
    """
    if not isinstance(text, str | bytes):
        raise wrong_type("text", "a str or bytes (load takes a path)", text)
    _check_size(len(text))
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return _read(io.BytesIO(data), recover)


def load(path: str | os.PathLike[str], *, recover: bool = False) -> Game:
    """The match in a file, read line by line as `loads` reads text.

    Raises:
        RecordError: As for `loads`.
        OSError: The file cannot be read.
    """
    with Path(path).open("rb") as file:
        _check_size(os.fstat(file.fileno()).st_size)
        return _read(file, recover)


def _check_size(size: int) -> None:
    if size > _limits.LARGEST_RECORD:
        raise RecordError(_limits.TOO_LARGE)


def _read(binary: BinaryIO, recover: bool) -> Game:
    state = None
    # A byte that is not UTF-8 is replaced, so that the error for it can name its line.
    with io.TextIOWrapper(binary, encoding="utf-8-sig", errors="replace") as file:
        for number, data in json_lines(file, require_bool(recover, "recover")):
            try:
                state = _open(data) if state is None else _extend(state, LINE.read(data))
            except (RecordError, ReplayError) as error:
                raise RecordError(str(error), number) from None
    if state is None:
        raise RecordError("the record is empty")
    return game_of(state)


def _open(data: object) -> State:
    # Before anything else, since a newer format may have any other keys.
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise RecordError(f"format version {version} is newer than {FORMAT}: {_UPGRADE}")
    head: dict[str, Any] = HEADER.read(data)
    revision, opening = head["revision"], head["events"]
    if revision > folding.RULES_REVISION:
        raise RecordError(
            f"rules revision {revision} is newer than {folding.RULES_REVISION}: {_UPGRADE}"
        )
    if revision == folding.RULES_REVISION:
        return folding.replay_opening(opening, head["seed"])
    if not isinstance(opening[0], MatchStarted):
        raise RecordError("a match begins with MatchStarted")
    _check_cards(opening[0].table, opening, 0)
    return folding.fold_opening(opening, head["seed"], revision)


def _extend(state: State, batch: Batch) -> State:
    if state.revision == folding.RULES_REVISION:
        return folding.replay_command(state, batch)
    # The match was played before a rule was corrected, so today's rules cannot judge it.
    if type(batch[0]) not in OPENERS:
        raise RecordError(f"no command begins with {type(batch[0]).__name__}")
    _check_cards(state.table, batch, state.version)
    return folding.fold_command(state, batch)


def _check_cards(table: Table, batch: Batch, first: int) -> None:
    """Checks that each card is in exactly one place after each event."""
    for index, event in enumerate(batch, first):
        with contextlib.suppress(IndexError):
            table = evolve(table, event)
            if None not in cards_on(table) and not any(card_defects(table)):
                continue
        raise ReplayError(index, f"{type(event).__name__} loses, doubles or hides a card")


_UPGRADE = "upgrade spitcore to read this record"
