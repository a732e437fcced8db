"""Summarises a finished round for a round-end screen, in more detail than `Table.last_round`."""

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
    """How a round ended, and which seat took each centre pile. It holds no hidden information.

    `Game.round_summary` returns one, for use on a round-end screen.

    Examples:
        >>> rules = Rules.classic()
        >>> game = Game.from_table(parse_position("A: 6h; B: Kd; centre: 5c | 9s", rules), rules)
        >>> game = game.apply(Play(Seat.A, Card.parse("6h"), 0)).apply(Slap(Seat.A, 1))
        >>> summary = game.round_summary()
        >>> summary.unplayed, summary.taken_by
        ((0, 1), (Seat.B, Seat.A))
    """

    result: RoundResult
    """The round's result, including its number, winner and points."""
    unplayed: tuple[int, int]
    """The number of cards that A and B still had to play to win the round: 0 for the winner."""
    slapped_by: Seat | None = None
    """The seat that slapped (chose a centre pile to take), or `None` if neither has."""
    taken_by: tuple[Seat | None, Seat | None] = (None, None)
    """The seats that took the piles on centre places 0 and 1, with `None` for a pile not taken."""

    @property
    def taken(self) -> tuple[int, int]:
        """The number of cards that A and B took from the centre.

        In the game Spit, each seat starts the next round with these cards plus its
        `result.cards_left`.
        """
        sizes = dict(zip(self.taken_by, self.result.centre_sizes, strict=True))
        return sizes.get(Seat.A, 0), sizes.get(Seat.B, 0)


def summarise(newest_first: Iterator[e.Event], rules: Rules) -> RoundSummary | None:
    """Returns a summary of the most recently ended round, or `None` if no round has ended.

    The events are read backwards, no further than that round's deal.
    """
    slapped_by, taken_by = None, {}
    for event in newest_first:
        if isinstance(event, e.Collected):
            taken_by[event.centre] = event.seat
        elif isinstance(event, e.Slapped) and not event.pair:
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
