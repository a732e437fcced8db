"""Where a card may go: what fits on the centre, and what may be moved within a layout.

`fits` and `may_move` are the only statements of those two rules. All other code reads the tables
that are worked out from them here.
"""

import functools
from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeAlias

from spitcore._model.cards import DECK, Card, Cards

if TYPE_CHECKING:
    from spitcore._model.rules import Rules


def fits(card: Card, on: Card, rules: "Rules") -> bool:
    """Whether a card may be played on a centre pile that shows another."""
    gap = abs(card.rank - on.rank)
    is_near = gap == 1 or (gap == 12 and rules.ace_wraps) or (gap == 0 and rules.equal_ranks)
    return is_near and not (rules.alternate_colours and card.colour is on.colour)


def may_move(card: Card, onto: Card | None, rules: "Rules") -> bool:
    """Whether a top card of a layout may be moved onto another top card, or a space's `None`."""
    if onto is None:
        return rules.traits.has_moves
    return rules.stack_matches and card.rank is onto.rank


Fits: TypeAlias = Mapping[Card | None, tuple[int, ...]]
"""Each card that fits on a centre, with the places where it does."""

FitTable: TypeAlias = Mapping[Card | None, Mapping[Card | None, Fits]]
"""What fits, by the cards that places 0 and 1 show. An empty place, `None`, takes nothing."""

MoveTable: TypeAlias = Mapping[Card | None, frozenset[Card]]
"""The cards that may be moved onto a top card, or a space's `None`, if any may."""


@functools.lru_cache(maxsize=256)
def tables(rules: "Rules") -> tuple[FitTable, MoveTable]:
    """Both tables for a rule set."""
    others = {on: [card for card in DECK if card is not on] for on in (*DECK, None)}
    fitting = tuple(tuple([card for card in others[on] if fits(card, on, rules)]) for on in DECK)
    moving = tuple(
        frozenset([card for card in cards if may_move(card, onto, rules)])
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
