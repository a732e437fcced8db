"""Finds the moves that lead to a new card or a play.

The rules also allow moves that gain nothing, but bots, hints and the test for being stuck need only
the useful ones. They are found by searching the face-up cards, which works for any moves that the
rules allow.
"""

import math
from collections.abc import Collection, Container, Sequence
from typing import TypeAlias

from spitcore._model.cards import Card
from spitcore._model.rules import Rules
from spitcore._model.table import SeenSide

PileMove: TypeAlias = tuple[int, int]
"""A move, as the indexes of its source pile and its target pile."""

_Layout: TypeAlias = Sequence[tuple[Card | None, ...]]
"""The face-up cards of each pile."""


def cards_movable_onto(up: tuple[Card | None, ...], rules: Rules) -> Collection[Card | None]:
    """Returns the cards that may be moved onto a pile whose face-up cards are `up`.

    An empty `up` is a space. Nothing may be moved onto an unknown card.
    """
    if not up:
        return rules._move_table.get(None, ())
    return rules._move_table.get(up[-1], ()) if up[-1] else ()


def first_useful_moves(
    side: SeenSide, wanted: Container[Card | None], rules: Rules
) -> set[PileMove]:
    """Returns the first move of each shortest sequence that turns up or uncovers a card.

    Turning up any new card counts. Uncovering a face-up card counts only if it is in `wanted`.
    """
    if rules._move_table.keys().isdisjoint(side.tops):  # No pile accepts a move.
        return set()
    refills = rules.traits.refills_from_spit and bool(side.spit)
    if not refills and not _has_card_to_uncover(side, wanted):
        return set()
    search = _Search([refills or bool(pile.down) for pile in side.piles], wanted, rules)
    start, move_count = [pile.up for pile in side.piles], 2
    found: set[PileMove] | None = search.finishing_moves(start)
    if found:
        return found
    while (found := search.find_first_moves(start, move_count)) is None:
        move_count += 1
    return found


def _has_card_to_uncover(side: SeenSide, wanted: Container[Card | None]) -> bool:
    for pile in side.piles:
        if pile.down or (len(pile.up) > 1 and any(card in wanted for card in pile.up[:-1])):
            return True
    return False


class _Search:
    """A depth-limited breadth-first search for moves that reach a new or wanted card: the goal.

    The limit lets the search prune layouts that cannot reach the goal in the remaining moves.
    Without pruning, ten piles of stacked cards would take a tenth of a second.
    """

    def __init__(
        self, hides_new_card: list[bool], wanted: Container[Card | None], rules: Rules
    ) -> None:
        # For each pile, this says whether removing its last face-up card turns up a new one.
        self.hides_new_card = hides_new_card
        self.wanted, self.rules = wanted, rules

    def finishing_moves(self, layout: _Layout) -> set[PileMove]:
        """Returns the moves that reach the goal in one step."""
        cards_to_remove = self._cards_to_remove
        return {move for move in self._legal_moves(layout) if cards_to_remove(layout, move[0]) == 1}

    def find_first_moves(self, start: _Layout, move_count: int) -> set[PileMove] | None:
        """Returns the first move of each sequence that reaches the goal in `move_count` moves.

        The caller must have ruled out shorter sequences. The result is empty if the goal is
        unreachable, and `None` if a deeper search might reach it.
        """
        found: set[PileMove] = set()
        seen: set[object] = set()
        was_pruned = False
        # A level holds each layout at the current depth, with the first moves that lead to it.
        level: list[tuple[_Layout, set[PileMove]]] = [(start, set())]
        for moves_left in reversed(range(1, move_count)):
            next_level: dict[object, tuple[_Layout, set[PileMove]]] = {}
            for layout, first_moves in level:
                for move in self._legal_moves(layout):
                    if self._min_moves_needed(after := _after_move(layout, move)) > moves_left:
                        was_pruned = True
                    # The key ignores the order of the piles, which does not affect the search.
                    elif (
                        key := frozenset(zip(self.hides_new_card, after, strict=True))
                    ) not in seen:
                        next_level.setdefault(key, (after, set()))[1].update(first_moves or {move})
            seen.update(next_level)
            level = list(next_level.values())
        for layout, first_moves in level:
            if self.finishing_moves(layout):
                found |= first_moves
            elif self._legal_moves(layout):
                was_pruned = True
        return None if was_pruned and not found else found

    def _legal_moves(self, layout: _Layout) -> list[PileMove]:
        moves = []
        for to, onto in enumerate(layout):
            if cards := cards_movable_onto(onto, self.rules):
                for source, up in enumerate(layout):
                    if up and up[-1] in cards:
                        moves.append((source, to))
        return moves

    def _min_moves_needed(self, layout: _Layout) -> float:
        return min([self._cards_to_remove(layout, pile) for pile in range(len(layout))])

    def _cards_to_remove(self, layout: _Layout, pile: int) -> float:
        """Returns how many cards cover a pile's nearest wanted or new card, or infinity if none."""
        up = layout[pile]
        for depth in range(1, len(up)):
            if up[-1 - depth] in self.wanted:
                return depth
        return len(up) if up and self.hides_new_card[pile] else math.inf


def _after_move(layout: _Layout, move: PileMove) -> _Layout:
    source, to = move
    after = list(layout)
    after[source], after[to] = layout[source][:-1], layout[to] + layout[source][-1:]
    return after
