"""`Place`: a name for each pile on the table, for front ends."""

from typing import Literal, final

import attrs

from spitcore._model.cards import Card
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS, Seat, require_viewer
from spitcore._model.table import PLACES, SeenTable


@final
@attrs.frozen
class Place:
    """A name for one pile on the table. It is hashable, so you can map it to a screen position.

    `View.places` lists a table's places. Each `Motion` leads from one to another, and
    `Client.command_for` turns a tap or a drag on them into a command.

    Examples:
        >>> str(Place.pile(Seat.A, 2)), str(Place.spit(Seat.B)), str(Place.centre(1))
        ('pile-A-2', 'spit-B', 'centre-1')
    """

    kind: Literal["pile", "spit", "draw", "centre"]
    """Whether this is a layout pile, a seat's spit cards, its draw pile, or a centre pile."""
    seat: Seat | None = attrs.field(converter=require_viewer)
    """The seat that owns the cards; `None` for a centre pile."""
    index: int = 0
    """The number of a layout pile or a centre pile, from 0 at the left. Otherwise 0."""

    @staticmethod
    def pile(seat: Seat, index: int) -> "Place":
        """Returns the place of one pile of a seat's layout, or of one card of its hand."""
        return Place("pile", seat, index)

    @staticmethod
    def spit(seat: Seat) -> "Place":
        """Returns the place of the face-down cards that a seat flips into the centre."""
        return Place("spit", seat)

    @staticmethod
    def draw(seat: Seat) -> "Place":
        """Returns the place of a seat's draw pile, in the game Speed."""
        return Place("draw", seat)

    @staticmethod
    def centre(index: int) -> "Place":
        """Returns the place of centre pile 0 or 1."""
        return Place("centre", None, index)

    def __str__(self) -> str:
        index = self.index if self.kind in ("pile", "centre") else None
        return "-".join(str(part) for part in (self.kind, self.seat, index) if part is not None)


def places_of(table: SeenTable, rules: Rules) -> dict[Place, tuple[Card | None, ...]]:
    """Returns the cards at each place: A's places, then B's, and then the centre's."""
    places: dict[Place, tuple[Card | None, ...]] = {}
    for seat, side in zip(SEATS, table.sides, strict=True):
        for index, pile in enumerate(side.piles):
            places[Place.pile(seat, index)] = pile.down + pile.up
        places[Place.spit(seat)] = side.spit
        if rules.traits.has_hands:
            places[Place.draw(seat)] = side.draw
    return places | {Place.centre(index): table.centre[index] for index in PLACES}
