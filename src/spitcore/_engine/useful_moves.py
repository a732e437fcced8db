"""Which moves gain something. The rules allow any move; being stuck, bots and hints ask for these.

It is a search over the face-up cards, so it holds for whatever `may_move` allows.
"""

import math
from collections.abc import Collection, Container, Sequence
from typing import TypeAlias

from spitcore._model.cards import Card
from spitcore._model.rules import Rules
from spitcore._model.table import SeenSide

PileMove: TypeAlias = tuple[int, int]
"""A move, from one pile to another."""

_Layout: TypeAlias = Sequence[tuple[Card | None, ...]]
"""The face-up cards of each pile."""


def cards_movable_onto(up: tuple[Card | None, ...], rules: Rules) -> Collection[Card | None]:
    """The cards that may be moved onto these face-up ones. An unknown card is no space."""
    if not up:
        return rules._move_table.get(None, ())
    return rules._move_table.get(up[-1], ()) if up[-1] else ()


def first_useful_moves(
    side: SeenSide, wanted: Container[Card | None], rules: Rules
) -> set[PileMove]:
    """The first move of each shortest way to turn up a card, or to uncover one that is wanted."""
    if rules._move_table.keys().isdisjoint(side.tops):  # No pile takes any card.
        return set()
    refills = rules.traits.refills_from_spit and bool(side.spit)
    if not refills and not _hides_anything(side, wanted):
        return set()
    search = _Search([refills or bool(pile.down) for pile in side.piles], wanted, rules)
    start, most = [pile.up for pile in side.piles], 2
    found: set[PileMove] | None = search.last_moves(start)
    if found:
        return found
    while (found := search.within(start, most)) is None:
        most += 1
    return found


def _hides_anything(side: SeenSide, wanted: Container[Card | None]) -> bool:
    for pile in side.piles:
        if pile.down or (len(pile.up) > 1 and any(card in wanted for card in pile.up[:-1])):
            return True
    return False


class _Search:
    """Breadth first, up to some number of moves.

    The bound lets it drop each layout that could not get there in time. Without that, ten piles of
    stacked cards would take a tenth of a second.
    """

    def __init__(self, covers: list[bool], wanted: Container[Card | None], rules: Rules) -> None:
        self.covers = covers  # Whether lifting a pile's last face-up card turns up another.
        self.wanted, self.rules = wanted, rules

    def last_moves(self, layout: _Layout) -> set[PileMove]:
        """The moves that get there at once."""
        lift = self._cards_to_lift
        return {step for step in self._steps(layout) if lift(layout, step[0]) == 1}

    def within(self, start: _Layout, most: int) -> set[PileMove] | None:
        """The first move of each way that takes `most` moves, given that none takes fewer.

        It is empty if there is no way at all, and `None` if a longer search might find one.
        """
        found: set[PileMove] = set()
        seen: set[object] = set()
        has_dropped = False
        # Each layout that so many moves lead to, with the first moves that do.
        level: list[tuple[_Layout, set[PileMove]]] = [(start, set())]
        for left in reversed(range(1, most)):
            following: dict[object, tuple[_Layout, set[PileMove]]] = {}
            for layout, firsts in level:
                for step in self._steps(layout):
                    if self._fewest_moves(after := _after(layout, step)) > left:
                        has_dropped = True
                    # The order of the piles makes no difference to what can be done with them.
                    elif (key := frozenset(zip(self.covers, after, strict=True))) not in seen:
                        following.setdefault(key, (after, set()))[1].update(firsts or {step})
            seen.update(following)
            level = list(following.values())
        for layout, firsts in level:
            if self.last_moves(layout):
                found |= firsts
            elif self._steps(layout):
                has_dropped = True
        return None if has_dropped and not found else found

    def _steps(self, layout: _Layout) -> list[PileMove]:
        steps = []
        for to, onto in enumerate(layout):
            if cards := cards_movable_onto(onto, self.rules):
                for source, up in enumerate(layout):
                    if up and up[-1] in cards:
                        steps.append((source, to))
        return steps

    def _fewest_moves(self, layout: _Layout) -> float:
        return min([self._cards_to_lift(layout, pile) for pile in range(len(layout))])

    def _cards_to_lift(self, layout: _Layout, pile: int) -> float:
        """How many of a pile's cards lie on a wanted card or a new one, if it hides either."""
        up = layout[pile]
        for depth in range(1, len(up)):
            if up[-1 - depth] in self.wanted:
                return depth
        return len(up) if up and self.covers[pile] else math.inf


def _after(layout: _Layout, step: PileMove) -> _Layout:
    source, to = step
    after = list(layout)
    after[source], after[to] = layout[source][:-1], layout[to] + layout[source][-1:]
    return after
