"""Making a match again from its events, which are either trusted or checked against the rules."""

from collections.abc import Iterable
from typing import NamedTuple

from spitcore._engine.evolve import evolve
from spitcore._engine.shuffle import SeededShuffler
from spitcore._match.history import Batch, History
from spitcore._match.verify import verify_command, verify_opening
from spitcore._model.events import Dealt, MatchStarted, Reshuffled
from spitcore._model.rules import Rules
from spitcore._model.table import Table

RULES_REVISION = 1
"""Goes up when a rule is corrected so that older matches may no longer replay. A game keeps the
revision under which it began, so that it can be saved and loaded again."""


class State(NamedTuple):
    """All that a `Game` holds."""

    rules: Rules
    table: Table
    version: int
    history: History
    shuffler: SeededShuffler
    revision: int


def replay_opening(batch: Batch, seed: int) -> State:
    """The match at its start, from events that are checked against the rules."""
    return fold_opening(verify_opening(batch).events, seed, RULES_REVISION)


def replay_command(state: State, batch: Batch) -> State:
    """The match after one command's events, which are checked against the rules."""
    after = verify_command(state.table, state.rules, batch, state.version)
    return _extended(state, after.events, after.table, after.shuffler.count)


def fold_opening(batch: Batch, seed: int, revision: int) -> State:
    """The match at its start, from events that are trusted."""
    first = batch[0]
    assert isinstance(first, MatchStarted)
    table, shuffles = _folded(first.table, batch)
    shuffler = SeededShuffler(seed, 1 + shuffles)
    return State(first.rules, table, len(batch), (None, batch), shuffler, revision)


def fold_command(state: State, batch: Batch) -> State:
    """The match after one command's events, which are trusted."""
    return _extended(state, batch, *_folded(state.table, batch))


def fold(batches: Iterable[Batch], seed: int, revision: int) -> State:
    """The match after its opening and these commands, which are trusted."""
    opening, *later = batches
    state = fold_opening(opening, seed, revision)
    for batch in later:
        state = fold_command(state, batch)
    return state


def _folded(table: Table, batch: Batch) -> tuple[Table, int]:
    """The table after the events, and how many shuffles they used."""
    shuffles = 0
    for event in batch:
        table = evolve(table, event)
        shuffles += type(event) in (Dealt, Reshuffled)
    return table, shuffles


def _extended(state: State, batch: Batch, table: Table, shuffles: int) -> State:
    rules, _, version, history, shuffler, revision = state
    if shuffles:
        shuffler = SeededShuffler(shuffler.seed, shuffler.number + shuffles)
    return State(rules, table, version + len(batch), (history, batch), shuffler, revision)
