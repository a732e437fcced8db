"""Which moves gain something. The rules allow any move; bots and the referee ask for these."""

from spitcore._engine.predicates import fitting, move_targets
from spitcore._model.cards import Card
from spitcore._model.commands import Move
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import SeenPile, SeenTable


def useful_moves(table: SeenTable, rules: Rules, seat: Seat) -> list[Move]:
    """The next moves on a short way to a new card or, if the seat has no play, to a play.

    A seat with no play has some exactly when it is not stuck. Following them cannot go round in
    circles: each leaves fewer cards to lift from the pile that is being cleared.
    """
    side = table.sides[seat]
    tops = {index: top for index, top in enumerate(side.tops) if top}
    wanted = frozenset(fitting(table.centre, rules))
    if not wanted.isdisjoint(tops.values()):
        wanted = frozenset()
    refills = rules._variant.refills_from_spit and bool(side.spit)
    depths = {index: _cards_to_lift(side.piles[index], wanted, refills) for index in tops}
    if not any(depths.values()):
        return []
    stacking = rules.stack_matches
    targets = {index: to for index in tops if (to := move_targets(tops[index], side, stacking))}
    # If no pile that hides something can be dug into yet, clear another to make a space.
    costs = {index: depths[index] for index in targets if depths[index]} or {
        index: len(side.piles[index].up) for index in targets
    }
    least = min(costs.values(), default=None)
    return [Move(seat, tops[i], to) for i in costs if costs[i] == least for to in targets[i]]


def _cards_to_lift(pile: SeenPile, wanted: frozenset[Card | None], refills: bool) -> int:
    """How many cards lie on a wanted card or a new one; 0 if the pile hides neither."""
    for depth, card in enumerate(reversed(pile.up)):
        if card in wanted:
            return depth
    return len(pile.up) if pile.down or refills else 0
