"""Version 0's observations, the same way round for both seats. See docs/guides/training.md."""

from spitcore._match.view import View
from spitcore._model.cards import Card, Colour
from spitcore._model.seats import Seat
from spitcore._model.table import Phase

_PHASES = (Phase.SPIT, Phase.PLAY, Phase.SLAP, Phase.OVER)


def features(view: View, seat: Seat) -> list[float]:
    """What the seat sees, as numbers from 0 to 1."""
    table, target = view.table, view.rules.traits.points_to_win or 1
    numbers = [float(table.phase is phase) for phase in _PHASES]
    for owner in (seat, seat.other):
        side, centre = table.sides[owner], table.centre[owner]
        for pile in side.piles:
            numbers += [*_card(pile.top), len(pile.up) / 4, len(pile.down) / 52]
        numbers += [*_card(centre[-1] if centre else None), len(centre) / 52]
        numbers += [len(side.spit) / 52, len(side.draw) / 52, min(table.scores[owner] / target, 1)]
        numbers += [table.called[owner], table.chosen_centre == owner]
    return numbers


def _card(card: Card | None) -> list[float]:
    """A 1 for its rank among 13, then whether it is red. No card, or a hidden one, is all 0."""
    numbers = [0.0] * 14
    if card is not None:
        numbers[card.rank - 1] = 1.0
        numbers[13] = float(card.colour is Colour.RED)
    return numbers
