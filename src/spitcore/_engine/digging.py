"""Which moves gain something. The rules allow any move; being stuck, bots and hints ask for these.

It is a plain search over the face-up cards, so it holds for whatever `may_move` allows.
"""

from collections.abc import Collection, Container, Iterator, Sequence
from typing import TypeAlias

from spitcore._model.cards import Card
from spitcore._model.rules import Rules
from spitcore._model.table import SeenSide

Step: TypeAlias = tuple[int, int]
"""A move, from one pile to another."""

_Layout: TypeAlias = Sequence[tuple[Card | None, ...]]
"""The face-up cards of each pile."""


def ways_on(side: SeenSide, wanted: Container[Card | None], rules: Rules) -> Iterator[Step]:
    """The first move of each shortest way to turn up a card, or to uncover one that is wanted."""
    refills = rules.traits.refills_from_spit and bool(side.spit)
    if not refills and not _hides_anything(side, wanted):
        return
    covers = [refills or bool(pile.down) for pile in side.piles]
    start = [pile.up for pile in side.piles]
    seen: set[object] = set()
    # Each layout that so many moves lead to, with the first moves that do.
    level: list[tuple[_Layout, set[Step]]] = [(start, set())]
    while level:
        onward, has_found = [], False
        for layout, firsts in level:
            for step in _steps(layout, rules):
                beneath = layout[step[0]][:-1]
                if beneath[-1] in wanted if beneath else covers[step[0]]:
                    has_found = True
                    yield from firsts or [step]
                else:
                    onward.append((layout, step, firsts or {step}))
        if has_found:
            return
        following: dict[object, tuple[_Layout, set[Step]]] = {}
        for layout, step, firsts in onward:
            after = _after(layout, step)
            # The order of the piles makes no difference to what can be done with them.
            key = frozenset(zip(covers, after, strict=True))
            if key not in seen:
                following.setdefault(key, (after, set()))[1].update(firsts)
        seen.update(following)
        level = list(following.values())


def takes(up: tuple[Card | None, ...], rules: Rules) -> Collection[Card | None]:
    """The cards that may be moved onto these face-up ones. An unknown card is no space."""
    if not up:
        return rules._moving.get(None, ())
    return rules._moving.get(up[-1], ()) if up[-1] else ()


def _hides_anything(side: SeenSide, wanted: Container[Card | None]) -> bool:
    for pile in side.piles:
        if pile.down or (len(pile.up) > 1 and any(card in wanted for card in pile.up[:-1])):
            return True
    return False


def _steps(layout: _Layout, rules: Rules) -> Iterator[Step]:
    for to, onto in enumerate(layout):
        if cards := takes(onto, rules):
            for source, up in enumerate(layout):
                if up and up[-1] in cards:
                    yield source, to


def _after(layout: _Layout, step: Step) -> _Layout:
    source, to = step
    after = list(layout)
    after[source], after[to] = layout[source][:-1], layout[to] + layout[source][-1:]
    return after
