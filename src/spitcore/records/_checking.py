"""What each line of a record means, and whether the rules allow it."""

import contextlib
from typing import Any

from spitcore._engine.evolve import evolve
from spitcore._engine.shuffle import settle_seed
from spitcore._engine.soundness import card_defects
from spitcore._match import folding
from spitcore._match.folding import State
from spitcore._match.game import game_of
from spitcore._match.history import OPENERS, Batch
from spitcore._model.errors import ReplayError
from spitcore._model.events import MatchStarted
from spitcore._model.table import Table, cards_on
from spitcore.records._description import FORMAT, HEADER, LINE, TIMED_LINE
from spitcore.records._errors import RecordError
from spitcore.records._record import NO_NAMES, Record
from spitcore.records._usual_lines import UsualLine

_UPGRADE = "upgrade spitcore to read this record"


def read_header(data: object) -> Record:
    """The record before its first command."""
    # Before anything else, since a newer format may have any other keys.
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise RecordError(f"format version {version} is newer than {FORMAT}: {_UPGRADE}")
    head: dict[str, Any] = HEADER.read(data)
    if head["format"] == 1 and head.keys() & {"names", "tags"}:
        raise RecordError('names and tags need "format":2')
    state = _open(head["events"], settle_seed(head.get("seed")), head["revision"])
    names, tags = head.get("names", NO_NAMES), head.get("tags", {})
    return Record(game_of(state), names, tags, None if version == 1 else (), "seed" in head)


def read_line(data: object) -> tuple[Batch, float | None]:
    """One command's events, and its time if the line has one."""
    if type(data) is UsualLine:
        return data
    if not isinstance(data, dict):
        return LINE.read(data), None
    if data.get("type") == HEADER.tag:
        raise RecordError("a second record begins here: a file holds only one")
    timed = TIMED_LINE.read(data)
    return timed["events"], timed["time"]


def extend(state: State, batch: Batch) -> State:
    """The match after a line's events."""
    if state.revision == folding.RULES_REVISION:
        return folding.replay_command(state, batch)
    # The match was played before a rule was corrected, so today's rules cannot judge it.
    if type(batch[0]) not in OPENERS:
        raise RecordError(f"no command begins with {type(batch[0]).__name__}")
    _check_cards(state.table, batch, state.version)
    return folding.fold_command(state, batch)


def _open(opening: Batch, seed: int, revision: int) -> State:
    if revision > folding.RULES_REVISION:
        raise RecordError(
            f"rules revision {revision} is newer than {folding.RULES_REVISION}: {_UPGRADE}"
        )
    if revision == folding.RULES_REVISION:
        return folding.replay_opening(opening, seed)
    if not isinstance(opening[0], MatchStarted):
        raise RecordError("a match begins with MatchStarted")
    _check_cards(opening[0].table, opening, 0)
    return folding.fold_opening(opening, seed, revision)


def _check_cards(table: Table, batch: Batch, first: int) -> None:
    """Checks that each card is in exactly one place after each event."""
    for index, event in enumerate(batch, first):
        with contextlib.suppress(IndexError):
            table = evolve(table, event)
            if None not in cards_on(table) and not any(card_defects(table)):
                continue
        raise ReplayError(index, f"{type(event).__name__} loses, doubles or hides a card")
