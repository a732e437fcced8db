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
from spitcore._model.cards import DECK, Cards, format_cards
from spitcore._model.errors import PositionError, ReplayError
from spitcore._model.events import Dealt, Event, MatchStarted, Reshuffled, require_event
from spitcore._model.refusals import IllegalCommand
from spitcore._model.rules import Rules, require_rules
from spitcore._model.table import Table, cards_of

RULES_REVISION = 1
"""Goes up when a rule is corrected so that older matches may no longer replay. A game keeps the
revision under which it began, so that it can be saved and loaded again."""


class GameState(NamedTuple):
    """All that a `Game` holds."""

    rules: Rules
    table: Table
    version: int
    history: History
    shuffler: SeededShuffler
    revision: int


def replay_opening(batch: Batch, seed: int) -> GameState:
    """The match at its start, from events that are checked against the rules."""
    return fold_opening(_verify_opening(batch).events, seed, RULES_REVISION)


def replay_command(state: GameState, batch: Batch) -> GameState:
    """The match after one command's events, which are checked against the rules."""
    after = _verify_command(state.table, state.rules, batch, state.version)
    return _extended(state, after.events, after.table, after.shuffler.count)


def fold_opening(batch: Batch, seed: int, revision: int) -> GameState:
    """The match at its start, from events that are trusted."""
    first = batch[0]
    assert isinstance(first, MatchStarted)
    table, shuffles = _folded(first.table, batch)
    shuffler = SeededShuffler(seed, 1 + shuffles)
    return GameState(first.rules, table, len(batch), (None, batch), shuffler, revision)


def fold_command(state: GameState, batch: Batch) -> GameState:
    """The match after one command's events, which are trusted."""
    return _extended(state, batch, *_folded(state.table, batch))


def fold(batches: Iterable[Batch], seed: int, revision: int) -> GameState:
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


def _extended(state: GameState, batch: Batch, table: Table, shuffles: int) -> GameState:
    rules, _, version, history, shuffler, revision = state
    if shuffles:
        shuffler = SeededShuffler(shuffler.seed, shuffler.number + shuffles)
    return GameState(rules, table, version + len(batch), (history, batch), shuffler, revision)


class RecordedShuffler:
    """Gives the engine the orders that the events record, once it has seen that they are orders."""

    __slots__ = ("batch", "count", "fault")

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.count = 0
        self.fault: tuple[Event, str] | None = None

    def shuffle(self, packs: Packs) -> tuple[Packs, Self]:
        """The recorded order. Failing that, any order: the events will then differ."""
        recorded = [event for event in self.batch if isinstance(event, Dealt | Reshuffled)]
        self.count += 1
        if len(recorded) < self.count:
            return packs, self
        event = recorded[self.count - 1]
        orders = _orders_in(event, len(packs))
        if fault := _misdeal(orders, packs):
            self.fault = self.fault or (event, fault)
            return packs, self
        return orders, self


Verified = Decision[RecordedShuffler]


def _verify_opening(batch: Batch) -> Verified:
    """The opening of the match, if these are its events."""
    first = batch[0]
    if not isinstance(first, MatchStarted):
        require_event(first)
        raise ReplayError(0, f"a match begins with MatchStarted, not {type(first).__name__}")
    rules = require_rules(first.rules)
    require_table(first.table)
    try:
        decision = start(first.table, rules, RecordedShuffler(batch))
    except PositionError as error:
        raise ReplayError(0, str(error)) from None
    if decision.events != batch:
        raise _difference(decision, batch, 0)
    return decision


def _verify_command(table: Table, rules: Rules, batch: Batch, index: int) -> Verified:
    """The command that these events record, if they are all its events. They start at `index`."""
    first = batch[0]
    if type(first) not in FIRST_EVENT_TYPES:
        raise ReplayError(index, f"no command begins with {first!r}")
    try:
        decision = decide(table, rules, command_for_event(first), RecordedShuffler(batch))
    except IllegalCommand as error:
        raise ReplayError(index, f"the rules refuse {first!r}: {error}") from None
    if decision.events != batch:
        raise _difference(decision, batch, index)
    return decision


def _orders_in(event: Dealt | Reshuffled, count: int) -> Packs:
    if isinstance(event, Reshuffled):
        return (event.cards,)
    require_sides(event.sides, "Dealt.sides")
    a, b = map(cards_of, event.sides)
    return (a, b) if count == 2 else (a + b,)


def _misdeal(orders: Packs, packs: Packs) -> str | None:
    if len(orders) != len(packs):
        return "the rules call for a deal"
    owners = ("A held", "B held") if len(packs) == 2 else ("were to be shuffled",)
    for owner, order, pack in zip(owners, orders, packs, strict=True):
        if None in order:
            return "it has hidden cards, as an event seen by a seat has"
        if len(order) != len(pack) or set(order) != set(pack):
            extra, lost = _surplus(order, pack), _surplus(pack, order)
            return f"these are not the cards that {owner} (extra: {extra}; missing: {lost})"
    return None


def _surplus(cards: Cards, others: Cards) -> str:
    surplus = Counter(cards) - Counter(others)
    return format_cards(card for card in DECK if surplus[card]) or "none"


def _difference(decision: Verified, found: Batch, index: int) -> ReplayError:
    """The error for the first event that is not what the rules give."""
    due = decision.events
    at = next(n for n in range(len(due) + 1) if found[n : n + 1] != due[n : n + 1])
    if at == len(found):
        reason = f"{_brief(due[at])} is missing, so the events stop in mid-command"
        return ReplayError(index + at, reason)
    require_event(found[at])
    fault = decision.shuffler.fault
    if at == len(due):
        reason = f"nothing in the rules leads to {_brief(found[at])} here"
    elif type(found[at]) is not type(due[at]):
        reason = f"the rules give {_brief(due[at])} here, not {_brief(found[at])}"
    elif fault and fault[0] is found[at]:
        reason = f"{_brief(found[at])}: {fault[1]}"
    elif isinstance(due[at], _BULKY):
        reason = f"{_brief(found[at])} is not laid out as the rules give it"
    else:
        reason = f"the rules give {due[at]!r} here, not {found[at]!r}"
    return ReplayError(index + at, reason)


_BULKY = (MatchStarted, Dealt, Reshuffled)


def _brief(event: Event) -> str:
    return type(event).__name__ if isinstance(event, _BULKY) else repr(event)
