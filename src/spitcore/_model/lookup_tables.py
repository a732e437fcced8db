"""Lookup tables of what fits on the centre and of what may be moved within a layout.

They are computed from `fits` and `may_move` in `rules`, and the engine reads only the tables.
"""

import functools
from collections.abc import Callable, Mapping
from typing import TypeAlias

from spitcore._model.cards import ALL_CARDS, Card, Cards

Fits: TypeAlias = Mapping[Card | None, tuple[int, ...]]
"""Maps each playable card to the centre places where it fits."""

FitTable: TypeAlias = Mapping[Card | None, Mapping[Card | None, Fits]]
"""The playable cards, indexed by the top card of centre place 0 and then of place 1.

`None` stands for an empty place, on which nothing fits.
"""

MoveTable: TypeAlias = Mapping[Card | None, frozenset[Card]]
"""Maps a top card, or `None` for a space, to the cards that may be moved onto it.

A destination that accepts no card has no entry.
"""


def build_tables(
    deck: Cards, fits: Callable[[Card, Card], bool], may_move: Callable[[Card, Card | None], bool]
) -> tuple[FitTable, MoveTable]:
    """Returns the two tables, by applying both rules to every pair of different cards."""
    # Every card has an entry, so that looking up a joker that is not in play is not an error.
    others = {
        on: [card for card in deck if card is not on] if on is None or on in deck else []
        for on in (*ALL_CARDS, None)
    }
    fitting = tuple(tuple([card for card in others[on] if fits(card, on)]) for on in ALL_CARDS)
    movable = tuple(
        frozenset([card for card in cards if may_move(card, onto)])
        for onto, cards in others.items()
    )
    return _fit_table(fitting), _move_table(movable)


# The tables are cached by content, so that rules with the same fits or moves share one table.


@functools.cache
def _fit_table(fitting: tuple[Cards, ...]) -> FitTable:
    fitting_on = dict(zip((*ALL_CARDS, None), (*fitting, ()), strict=True))
    return {
        top0: {top1: _fits(fitting_on[top0], fitting_on[top1]) for top1 in fitting_on}
        for top0 in fitting_on
    }


@functools.cache
def _fits(first: Cards, second: Cards) -> Fits:
    places: dict[Card | None, tuple[int, ...]] = dict.fromkeys(first, (0,))
    return places | {card: (*places.get(card, ()), 1) for card in second}


@functools.cache
def _move_table(movable: tuple[frozenset[Card], ...]) -> MoveTable:
    return {onto: cards for onto, cards in zip((*ALL_CARDS, None), movable, strict=True) if cards}
