"""Lookup tables of what fits on the centre and of what may be moved within a layout.

They are computed from `fits` and `may_move` in `rules`, and the engine reads only the tables.
"""

import functools
from collections.abc import Callable, Mapping
from typing import TypeAlias

from spitcore._model.cards import DECK, Card, Cards

Fits: TypeAlias = Mapping[Card | None, tuple[int, ...]]
"""Each card that fits on a centre, with the places where it does."""

FitTable: TypeAlias = Mapping[Card | None, Mapping[Card | None, Fits]]
"""What fits, by the cards that places 0 and 1 show. An empty place, `None`, takes nothing."""

MoveTable: TypeAlias = Mapping[Card | None, frozenset[Card]]
"""The cards that may be moved onto a top card, or a space's `None`, if any may."""


def build_tables(
    fits: Callable[[Card, Card], bool], may_move: Callable[[Card, Card | None], bool]
) -> tuple[FitTable, MoveTable]:
    """Returns the two tables, by applying both rules to every pair of different cards."""
    others = {on: [card for card in DECK if card is not on] for on in (*DECK, None)}
    fitting = tuple(tuple([card for card in others[on] if fits(card, on)]) for on in DECK)
    moving = tuple(
        frozenset([card for card in cards if may_move(card, onto)])
        for onto, cards in others.items()
    )
    return _fit_table(fitting), _move_table(moving)


# These are cached by what they hold, so that all rule sets that agree share their tables.


@functools.cache
def _fit_table(fitting: tuple[Cards, ...]) -> FitTable:
    taken = dict(zip((*DECK, None), (*fitting, ()), strict=True))
    return {one: {other: _fits(taken[one], taken[other]) for other in taken} for one in taken}


@functools.cache
def _fits(first: Cards, second: Cards) -> Fits:
    places: dict[Card | None, tuple[int, ...]] = dict.fromkeys(first, (0,))
    return places | {card: (*places.get(card, ()), 1) for card in second}


@functools.cache
def _move_table(moving: tuple[frozenset[Card], ...]) -> MoveTable:
    return {onto: cards for onto, cards in zip((*DECK, None), moving, strict=True) if cards}
