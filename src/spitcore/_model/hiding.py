"""Replaces the cards that a viewer may not see with `None`.

A viewer is a seat, or `None` for a spectator.
"""

import attrs

from spitcore._model.cards import ALL_CARDS, Card
from spitcore._model.rules import Rules
from spitcore._model.seats import A, B, Seat
from spitcore._model.table import SeenSide, SeenTable, new_pile, new_side, with_cards

_HIDDEN = tuple((None,) * count for count in range(len(ALL_CARDS) + 1))


def hide_table(table: SeenTable, rules: Rules, viewer: Seat | None) -> SeenTable:
    """Returns the table with `None` for each card that is hidden from `viewer`."""
    sides = hide_sides(table.sides, rules.traits.hides_hands, viewer)
    if table.named_card and (viewer is None or table.named_card not in sides[viewer].tops):
        table = attrs.evolve(table, named_card=None)
    return with_cards(table, sides, table.centre)


def is_same_for_all_viewers(table: SeenTable, rules: Rules) -> bool:
    """Returns whether all viewers can share one result of `hide_table`."""
    return not rules.traits.hides_hands and not table.named_card


def hide_sides(
    sides: tuple[SeenSide, SeenSide], private_hands: bool, viewer: Seat | None
) -> tuple[SeenSide, SeenSide]:
    """Returns both sides with `None` for each card that is hidden from `viewer`."""
    return (
        _hide_side(sides[0], private_hands and viewer is not A),
        _hide_side(sides[1], private_hands and viewer is not B),
    )


def hides_own_cards(table: SeenTable, viewer: Seat | None) -> bool:
    """Returns whether any of the viewer's own face-up cards is hidden.

    This happens when the table was prepared for a different viewer.
    """
    return viewer is not None and any(None in pile.up for pile in table.sides[viewer].piles)


def _hide_side(side: SeenSide, hide_face_up: bool) -> SeenSide:
    if hide_face_up:
        piles = [new_pile(_HIDDEN[len(p.down)], _HIDDEN[len(p.up)]) for p in side.piles]
        tops: tuple[Card | None, ...] = _HIDDEN[len(piles)]
    else:
        piles = [new_pile(_HIDDEN[len(p.down)], p.up) if p.down else p for p in side.piles]
        tops = side.tops
    return new_side(tuple(piles), _HIDDEN[len(side.spit)], _HIDDEN[len(side.draw)], tops)
