"""Checking recorded events, by deciding each command again and comparing."""

from collections import Counter
from typing import Self

from spitcore._engine.decide import Decision, decide, start
from spitcore._engine.shuffle import Packs
from spitcore._engine.table_types import require_sides, require_table
from spitcore._match.history import OPENERS, Batch, command_behind
from spitcore._model.cards import DECK, Cards, names
from spitcore._model.errors import IllegalCommand, PositionError, ReplayError
from spitcore._model.events import Dealt, Event, MatchStarted, Reshuffled, require_event
from spitcore._model.rules import Rules, require_rules
from spitcore._model.table import Table, cards_of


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


def verify_opening(batch: Batch) -> Verified:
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


def verify_command(table: Table, rules: Rules, batch: Batch, index: int) -> Verified:
    """The command that these events record, if they are all its events. They start at `index`."""
    first = batch[0]
    if type(first) not in OPENERS:
        raise ReplayError(index, f"no command begins with {first!r}")
    try:
        decision = decide(table, rules, command_behind(first), RecordedShuffler(batch))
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
    return names(card for card in DECK if surplus[card]) or "none"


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
