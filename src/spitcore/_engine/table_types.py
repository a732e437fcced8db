"""Type checks for a table that a caller built.

`Table`, `Side` and `Pile` check nothing themselves, because the engine builds several in each step.
"""

from types import NoneType

from spitcore._model.arguments import wrong_type
from spitcore._model.cards import Card
from spitcore._model.seats import Seat
from spitcore._model.table import (
    Outcome,
    OutcomeReason,
    Phase,
    Pile,
    RoundReason,
    RoundResult,
    SeenSide,
    SeenTable,
    Side,
    Table,
)


def require_table(table: SeenTable) -> None:
    """Raises a `TypeError` that names the first part of the table with a wrong type."""
    _one(table, "table", Table)
    require_sides(table.sides, "table.sides")
    _pair(table.centre, "table.centre", tuple)
    for place, cards in enumerate(table.centre):
        _many(cards, f"table.centre[{place}]", Card)
    _one(table.phase, "table.phase", Phase)
    _one(table.round, "table.round", int)
    _pair(table.scores, "table.scores", int)
    _pair(table.called, "table.called", bool)
    _one(table.chosen_centre, "table.chosen_centre", int, NoneType)
    _one(table.named_card, "table.named_card", Card, NoneType)
    _one(table.last_round, "table.last_round", RoundResult, NoneType)
    if result := table.last_round:
        _one(result.round, "table.last_round.round", int)
        _one(result.winner, "table.last_round.winner", Seat, NoneType)
        _one(result.reason, "table.last_round.reason", RoundReason)
        for name in ("centre_sizes", "cards_left", "points"):
            _pair(getattr(result, name), f"table.last_round.{name}", int)
    _one(table.outcome, "table.outcome", Outcome, NoneType)
    if table.outcome:
        _one(table.outcome.winner, "table.outcome.winner", Seat)
        _one(table.outcome.reason, "table.outcome.reason", OutcomeReason)


def require_sides(sides: tuple[SeenSide, SeenSide], path: str) -> None:
    """Raises a `TypeError` unless these are two sides of piles of cards, seen or hidden."""
    _pair(sides, path, Side)
    for seat, side in enumerate(sides):
        _many(side.piles, f"{path}[{seat}].piles", Pile)
        for index, pile in enumerate(side.piles):
            _many(pile.down, f"{path}[{seat}].piles[{index}].down", Card, NoneType)
            _many(pile.up, f"{path}[{seat}].piles[{index}].up", Card, NoneType)
        _many(side.spit, f"{path}[{seat}].spit", Card, NoneType)
        _many(side.draw, f"{path}[{seat}].draw", Card, NoneType)


def _one(value: object, path: str, *kinds: type) -> None:
    if type(value) not in kinds:
        raise wrong_type(path, f"of type {kinds[0].__name__}", value)


def _many(values: tuple[object, ...], path: str, *kinds: type) -> None:
    _one(values, path, tuple)
    for value in values:
        if type(value) not in kinds:
            raise wrong_type(f"each of {path}", f"of type {kinds[0].__name__}", value)


def _pair(values: tuple[object, ...], path: str, kind: type) -> None:
    _many(values, path, kind)
    if len(values) != 2:
        raise wrong_type(path, "a pair", values)
