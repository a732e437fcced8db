"""Works out which command a tap or a drag means."""

from collections.abc import Sequence

from spitcore._match.view import View
from spitcore._model.commands import Command, Move, Play, Slap, Spit
from spitcore._model.places import Place
from spitcore._model.table import Phase


def command_for(
    view: View, source: Place, target: Place | None, useful: Sequence[Move], has_called: bool
) -> Command | None:
    """Returns the command that a gesture means for the view's seat, whether or not it is legal."""
    seat, table = view.seat, view.table
    if seat is None or source.seat is seat.other or (target and target.seat is seat.other):
        return None
    legal = view.legal_commands()
    calls = [each for each in legal if isinstance(each, Spit) and not has_called]
    piles = table.sides[seat].piles
    card = piles[source.index].top if source.kind == "pile" else None
    card_calls = [each for each in calls if card and each.card is card]
    may_be_a_pair = table.phase is Phase.PLAY and view.rules.traits.slaps_pairs
    match source.kind, target:
        case "centre", None if table.phase is Phase.SLAP or may_be_a_pair:
            return Slap(seat, source.index)
        case ("centre", None) | ("spit", Place("centre")) if (
            call := Spit(seat, (target or source).index)
        ) in calls:
            return call
        # A plain call would make the player's choice for them.
        case "spit", None | Place("centre") if len(calls) < 2 and not has_called:
            return calls[0] if calls else Spit(seat)
        case "pile", None | Place("centre") if card_calls:
            return card_calls[0]
        case "pile", Place("centre", index=index) if card:
            return Play(seat, card, index)
        case "pile", Place("pile", index=index) if card and index != source.index:
            return Move(seat, card, index)
        case "pile", None if card:
            plays = [each for each in legal if isinstance(each, Play) and each.card is card]
            moves = [each for each in legal if isinstance(each, Move) and each.card is card]
            # Stacking a card keeps a space free.
            moves.sort(key=lambda move: (move not in useful, piles[move.to].is_space))
            choices: list[Command] = [*plays, *moves, Play(seat, card, 0 if table.centre[0] else 1)]
            return choices[0]
    return None
