"""Rebuilds a match from its events.

The `fold` functions trust the events. The `replay` functions verify them, by deciding each command
again and comparing the result.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self

from spitcore._engine.decide import Decision, decide, start
from spitcore._engine.evolve import evolve
from spitcore._engine.shuffle import Packs, SeededShuffler
from spitcore._engine.validation import require_sides, require_table
from spitcore._match.history import FIRST_EVENT_TYPES, Batch, History, command_for_event
from spitcore._model.cards import ALL_CARDS, Cards, format_cards
from spitcore._model.errors import PositionError, ReplayError
from spitcore._model.events import Dealt, Event, MatchStarted, Shuffle, require_event
from spitcore._model.refusals import IllegalCommand
from spitcore._model.rules import Rules, require_rules
from spitcore._model.table import Table, cards_of

RULES_REVISION = 1
"""The revision of the rules. Increase it when a rule fix may stop older matches from replaying.

A game keeps the revision under which it began, so that it can be saved and loaded again.
"""


class GameState(NamedTuple):
    """The contents of a `Game`, as a tuple."""

    rules: Rules
    table: Table
    version: int
    history: History
    shuffler: SeededShuffler
    revision: int


def replay_opening(batch: Batch, seed: int) -> GameState:
    """Verifies a match's opening events against the rules, and returns the state after them."""
    return fold_opening(_verify_opening(batch).events, seed, RULES_REVISION)


def replay_command(state: GameState, batch: Batch) -> GameState:
    """Verifies one command's events against the rules, and returns the state after them."""
    after = _verify_command(state.table, state.rules, batch, state.version)
    return _append_batch(state, after.events, after.table, after.shuffler.count)


def fold_opening(batch: Batch, seed: int, revision: int) -> GameState:
    """Returns the state after a match's opening events, without verifying them."""
    first = batch[0]
    assert isinstance(first, MatchStarted)
    table, shuffles = _apply_events(first.table, batch)
    shuffler = SeededShuffler(seed, 1 + shuffles)
    return GameState(first.rules, table, len(batch), (None, batch), shuffler, revision)


def fold_command(state: GameState, batch: Batch) -> GameState:
    """Returns the state after one command's events, without verifying them."""
    return _append_batch(state, batch, *_apply_events(state.table, batch))


def fold(batches: Iterable[Batch], seed: int, revision: int) -> GameState:
    """Returns the state after the opening batch and all later ones, without verifying them."""
    opening, *later = batches
    state = fold_opening(opening, seed, revision)
    for batch in later:
        state = fold_command(state, batch)
    return state


def _apply_events(table: Table, batch: Batch) -> tuple[Table, int]:
    """Returns the table after the events, and the number of shuffles that they used."""
    shuffles = 0
    for event in batch:
        table = evolve(table, event)
        shuffles += isinstance(event, Shuffle)
    return table, shuffles


def _append_batch(state: GameState, batch: Batch, table: Table, shuffles: int) -> GameState:
    rules, _, version, history, shuffler, revision = state
    if shuffles:
        shuffler = SeededShuffler(shuffler.seed, shuffler.number + shuffles)
    return GameState(rules, table, version + len(batch), (history, batch), shuffler, revision)


class RecordedShuffler:
    """A shuffler that returns the card orders recorded in a batch of events.

    `count` is the number of shuffles requested so far. `bad_shuffle` is the first event that has
    the wrong cards, with the reason.
    """

    __slots__ = ("bad_shuffle", "batch", "count")

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.count = 0
        self.bad_shuffle: tuple[Event, str] | None = None

    def shuffle(self, packs: Packs) -> tuple[Packs, Self]:
        """Returns the next recorded order, if it holds exactly the cards in `packs`.

        Otherwise this returns the packs unshuffled. The engine's events then differ from the
        recorded ones, and the caller reports the mismatch.
        """
        recorded = [event for event in self.batch if isinstance(event, Shuffle)]
        self.count += 1
        if len(recorded) < self.count:
            return packs, self
        event = recorded[self.count - 1]
        orders = _recorded_orders(event, len(packs))
        if reason := _shuffle_defect(orders, packs):
            self.bad_shuffle = self.bad_shuffle or (event, reason)
            return packs, self
        return orders, self


_ReplayDecision = Decision[RecordedShuffler]


def _verify_opening(batch: Batch) -> _ReplayDecision:
    """Decides the opening again, and raises `ReplayError` unless its events equal `batch`."""
    first = batch[0]
    if not isinstance(first, MatchStarted):
        require_event(first)
        raise ReplayError(0, f"a match must begin with MatchStarted, not {type(first).__name__}")
    rules = require_rules(first.rules)
    require_table(first.table)
    try:
        decision = start(first.table, rules, RecordedShuffler(batch))
    except PositionError as error:
        raise ReplayError(0, str(error)) from None
    if decision.events != batch:
        raise _mismatch_error(decision, batch, 0)
    return decision


def _verify_command(table: Table, rules: Rules, batch: Batch, index: int) -> _ReplayDecision:
    """Decides a recorded command again, and raises `ReplayError` unless its events equal `batch`.

    `index` is the index of the batch's first event in the match, for error messages.
    """
    first = batch[0]
    if type(first) not in FIRST_EVENT_TYPES:
        raise ReplayError(index, f"no command begins with {first!r}")
    try:
        decision = decide(table, rules, command_for_event(first), RecordedShuffler(batch))
    except IllegalCommand as error:
        raise ReplayError(index, f"the rules refuse {first!r}: {error}") from None
    if decision.events != batch:
        raise _mismatch_error(decision, batch, index)
    return decision


def _recorded_orders(event: Shuffle, count: int) -> Packs:
    if not isinstance(event, Dealt):
        return (event.cards,)
    require_sides(event.sides, "Dealt.sides")
    a, b = map(cards_of, event.sides)
    return (a, b) if count == 2 else (a + b,)


def _shuffle_defect(orders: Packs, packs: Packs) -> str | None:
    """Returns why the recorded orders are not a shuffle of `packs`, or `None` if they are."""
    if len(orders) != len(packs):
        return "the rules require a deal here"
    owners = ("A held", "B held") if len(packs) == 2 else ("were to be shuffled",)
    for owner, order, pack in zip(owners, orders, packs, strict=True):
        if None in order:
            return "the event has hidden cards (use the game's events, not those from seen_by)"
        if len(order) != len(pack) or set(order) != set(pack):
            extra, missing = _surplus(order, pack), _surplus(pack, order)
            return f"these are not the cards that {owner} (extra: {extra}; missing: {missing})"
    return None


def _surplus(cards: Cards, others: Cards) -> str:
    surplus = Counter(cards) - Counter(others)
    return format_cards(card for card in ALL_CARDS if surplus[card]) or "none"


def _mismatch_error(decision: _ReplayDecision, actual: Batch, index: int) -> ReplayError:
    """Returns the error for the first recorded event that differs from the decided events."""
    expected = decision.events
    at = next(n for n in range(len(expected) + 1) if actual[n : n + 1] != expected[n : n + 1])
    if at == len(actual):
        reason = f"{_describe(expected[at])} is missing: the command's events are incomplete"
        return ReplayError(index + at, reason)
    require_event(actual[at])
    bad_shuffle = decision.shuffler.bad_shuffle
    if at == len(expected):
        reason = f"expected no more events for this command, got {_describe(actual[at])}"
    elif type(actual[at]) is not type(expected[at]):
        reason = f"expected {_describe(expected[at])}, got {_describe(actual[at])}"
    elif bad_shuffle and bad_shuffle[0] is actual[at]:
        reason = f"{_describe(actual[at])}: {bad_shuffle[1]}"
    elif isinstance(expected[at], _LARGE_EVENT_TYPES):
        reason = f"{_describe(actual[at])} differs from the one that the rules produce"
    else:
        reason = f"expected {expected[at]!r}, got {actual[at]!r}"
    return ReplayError(index + at, reason)


_LARGE_EVENT_TYPES = MatchStarted | Shuffle


def _describe(event: Event) -> str:
    """Returns an event's `repr`, or only its type name if the `repr` would be very long."""
    return type(event).__name__ if isinstance(event, _LARGE_EVENT_TYPES) else repr(event)
