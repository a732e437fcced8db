"""What a round-end screen needs, beyond the result that the table keeps."""

from collections import Counter
from collections.abc import Iterator
from typing import final

import attrs

from spitcore._model import events as e
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS, Seat
from spitcore._model.table import RoundResult


@final
@attrs.frozen
class RoundSummary:
    """How a round ended, and how its centre was shared out. Everyone may see all of it."""

    result: RoundResult
    """Its number, winner and points."""
    unplayed: tuple[int, int]
    """How many cards each seat still had to play to win the round: 0 for the winner."""
    slapped_by: Seat | None = None
    """Who slapped, if anyone has."""
    taken_by: tuple[Seat | None, Seat | None] = (None, None)
    """Who took the pile on each centre place, if anyone has."""

    @property
    def taken(self) -> tuple[int, int]:
        """How many cards each seat took. It carries these and `result.cards_left` on."""
        sizes = dict(zip(self.taken_by, self.result.centre_sizes, strict=True))
        return sizes.get(Seat.A, 0), sizes.get(Seat.B, 0)


def summarise(newest_first: Iterator[e.Event], rules: Rules) -> RoundSummary | None:
    """The latest round to have ended among these events, which are read only back to its deal."""
    slapped_by, taken_by = None, {}
    for event in newest_first:
        if isinstance(event, e.Collected):
            taken_by[event.centre] = event.seat
        elif isinstance(event, e.Slapped):
            slapped_by = event.seat
        elif isinstance(event, e.RoundEnded):
            unplayed = event.result.cards_left
            if not rules.traits.refills_from_spit:
                unplayed = _dealt_and_not_played(newest_first)
            return RoundSummary(
                event.result, unplayed, slapped_by, (taken_by.get(0), taken_by.get(1))
            )
    return None


def _dealt_and_not_played(newest_first: Iterator[e.Event]) -> tuple[int, int]:
    plays = Counter[Seat]()
    while not isinstance(event := next(newest_first), e.Dealt | e.MatchStarted):
        if isinstance(event, e.Played):
            plays[event.seat] += 1
    sides = event.sides if isinstance(event, e.Dealt) else event.table.sides
    a, b = (sides[seat].layout_size + len(sides[seat].draw) - plays[seat] for seat in SEATS)
    return a, b
