"""Views and commands as numbers, the same way round for both seats. See docs/guides/training.md."""

from spitcore._match.view import View
from spitcore._model.cards import Card, Colour
from spitcore._model.commands import Command, Move, Play, Slap, Spit
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import Phase

_CALLS, _SLAPS, _PLAYS = 1, 3, 5
_PHASES = (Phase.SPIT, Phase.PLAY, Phase.SLAP, Phase.OVER)


def action_count(rules: Rules) -> int:
    """Waiting, two calls, two slaps, each pile to each place, and each pile to each pile."""
    piles = len(rules.piles)
    return _PLAYS + 2 * piles + piles * piles


def legal_actions(view: View, seat: Seat) -> dict[int, Command]:
    """The seat's commands by action number. Its own centre place comes first: `centre ^ seat`."""
    count = len(view.rules.piles)
    pile_of = {pile.top: index for index, pile in enumerate(view.table.sides[seat].piles)}

    def number(command: Command) -> int:
        if isinstance(command, Play):
            return _PLAYS + 2 * pile_of[command.card] + (command.centre ^ seat)
        if isinstance(command, Move):
            return _PLAYS + 2 * count + count * pile_of[command.card] + command.to
        if isinstance(command, Slap):
            return _SLAPS + (command.centre ^ seat)
        assert isinstance(command, Spit)
        if command.card:
            return _PLAYS + 2 * pile_of[command.card]
        return _CALLS + (0 if command.centre is None else command.centre ^ seat)

    return {number(command): command for command in view.legal_commands()}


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
