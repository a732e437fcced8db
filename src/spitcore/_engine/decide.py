"""What follows from a command: every transition of a match, in the order of the rules page."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Generic, TypeVar

import attrs

from spitcore._engine import predicates
from spitcore._engine.deal import deal, packs_to_deal
from spitcore._engine.evolve import EVOLVERS, evolve
from spitcore._engine.legality import check
from spitcore._engine.shuffle import Packs, Shuffler
from spitcore._engine.validation import validate_position
from spitcore._model import events as e
from spitcore._model.cards import Card
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit
from spitcore._model.refusals import IllegalCommand
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS, Seat
from spitcore._model.table import (
    Outcome,
    OutcomeReason,
    Phase,
    RoundReason,
    RoundResult,
    SeenSide,
    SeenTable,
    Side,
    Table,
)

ShufflerT = TypeVar("ShufflerT", bound=Shuffler)

# The commonest events are built once and shared. Under 20,000 of them can exist, all told.
_called, _flipped = cache(e.Called), cache(e.Flipped)
_played, _moved = cache(e.Played), cache(e.Moved)
_revealed, _refilled, _drawn = cache(e.Revealed), cache(e.Refilled), cache(e.Drawn)
_PLAY_OPENED, _BLOCKED = e.PlayOpened(), e.Blocked()


class Decision(Generic[ShufflerT]):
    """The events of one command so far, and the table that they have led to."""

    __slots__ = ("events", "rules", "shuffler", "table")

    def __init__(self, table: Table, rules: Rules, shuffler: ShufflerT) -> None:
        self.table, self.rules, self.shuffler = table, rules, shuffler
        self.events: tuple[e.Event, ...] = ()

    def emit(self, event: e.Event) -> None:
        """Records the event and folds it into the table."""
        self.events += (event,)
        self.table = EVOLVERS[type(event)](self.table, event)

    def shuffle(self, *packs: tuple[Card, ...]) -> Packs:
        """The packs, each in a new order."""
        packs, self.shuffler = self.shuffler.shuffle(packs)
        return packs


_Decision = Decision[Any]


def start(table: Table, rules: Rules, shuffler: ShufflerT) -> Decision[ShufflerT]:
    """The opening of a match from this position, which must be sound."""
    validate_position(table, rules)
    if table.phase is Phase.PLAY and not any(table.centre):
        table = attrs.evolve(table, phase=Phase.SPIT)
    now = Decision(table, rules, shuffler)
    now.emit(e.MatchStarted(rules, table))
    if table.phase is Phase.PLAY and predicates.is_blocked(table, rules):
        _block(now)
    return now


def decide(
    table: Table, rules: Rules, command: Command, shuffler: ShufflerT
) -> Decision[ShufflerT]:
    """All that comes of a command, or `IllegalCommand`."""
    refusal = check(table, rules, command)
    if refusal is not None:
        raise IllegalCommand(refusal)
    now = Decision(table, rules, shuffler)
    _DECIDERS[type(command)](now, command)
    return now


def _call(now: _Decision, command: Spit) -> None:
    seat, choice, card = command.seat, None, None
    if predicates.choice_is_open(now.table, now.rules, seat):
        choice = int(seat) if command.centre is None else command.centre
    if predicates.flips_from_row(now.table, now.rules, seat):
        card = command.card or next(filter(None, now.table.sides[seat].tops))
    now.emit(_called(seat, choice, card))
    if all(now.table.called):
        _flip(now, {seat: card, seat.other: now.table.named_card})


def _flip(now: _Decision, named: Mapping[Seat, Card | None]) -> None:
    emptied = []
    for seat in SEATS:
        side, place = now.table.sides[seat], predicates.flip_place(now.table, seat)
        if side.spit:
            now.emit(_flipped(seat, side.spit[-1], place))
        elif card := named[seat]:
            now.emit(_flipped(seat, card, place, side.tops.index(card)))
            if not now.table.sides[seat].layout_size:
                emptied.append(seat)
    if len(emptied) == 2:
        _void_round(now)
    elif emptied:
        _win_round(now, emptied[0])
    elif predicates.is_blocked(now.table, now.rules):
        _block(now)
    else:
        now.emit(_PLAY_OPENED)


def _play(now: _Decision, command: Play) -> None:
    seat, side = command.seat, now.table.sides[command.seat]
    pile = side.tops.index(command.card)
    now.emit(_played(seat, command.card, pile, command.centre))
    if replacement := _next_top(side, seat, pile, now.rules):
        now.emit(replacement)
    elif not any(now.table.sides[seat].tops):
        _win_round(now, seat)
        return
    if predicates.is_blocked(now.table, now.rules):
        _block(now)


def _move(now: _Decision, command: Move) -> None:
    seat, side = command.seat, now.table.sides[command.seat]
    pile = side.tops.index(command.card)
    now.emit(_moved(seat, command.card, pile, command.to))
    # `is_stuck` already looks past every possible move. So a move can block the table only by
    # turning up a new card.
    if replacement := _next_top(side, seat, pile, now.rules):
        now.emit(replacement)
        if now.table.phase is Phase.PLAY and predicates.is_blocked(now.table, now.rules):
            _block(now)


def predict(table: SeenTable, rules: Rules, command: Command) -> SeenTable | None:
    """A view's table after its seat's own play or move; `None` for any other or a refused command.

    A card that this turns up is unknown. The phase stays, since it may depend on that card.
    """
    if not isinstance(command, Play | Move) or check(table, rules, command):
        return None
    seat, side = command.seat, table.sides[command.seat]
    pile = side.tops.index(command.card)
    if isinstance(command, Play):
        table = evolve(table, _played(seat, command.card, pile, command.centre))
    else:
        table = evolve(table, _moved(seat, command.card, pile, command.to))
    replacement = _next_top(side, seat, pile, rules)
    return evolve(table, replacement) if replacement else table


def _next_top(side: SeenSide, seat: Seat, index: int, rules: Rules) -> e.Event | None:
    """The card that is turned up, drawn or refilled when this pile loses its top card, if any."""
    pile = side.piles[index]
    if len(pile.up) > 1:
        return None
    if pile.down:
        return _revealed(seat, pile.down[-1], index)
    if side.draw:
        return _drawn(seat, side.draw[-1], index, rules.traits.hides_hands)
    if rules.traits.refills_from_spit and side.spit:
        return _refilled(seat, side.spit[-1], index)
    return None


def _block(now: _Decision) -> None:
    now.emit(_BLOCKED)
    if predicates.can_flip(now.table, now.rules):
        return
    if now.rules.traits.has_slap:
        _end_round(now, None, RoundReason.BLOCKED)
    elif _a_flip_could_help(now.table, now.rules):
        for seat in SEATS:
            if pile := now.table.centre[seat]:
                now.emit(e.Reshuffled(seat, now.shuffle(pile)[0]))
    else:
        _void_round(now)


def _a_flip_could_help(table: Table, rules: Rules) -> bool:
    hands = [card for side in table.sides for pile in side.piles for card in pile.up]
    return any(predicates.fitting_on(card, rules).keys() & hands for card in sum(table.centre, ()))


def _void_round(now: _Decision) -> None:
    _end_round(now, None, RoundReason.VOID)
    _deal(now)


def _win_round(now: _Decision, winner: Seat) -> None:
    rules, traits = now.rules, now.rules.traits
    won = _points_against(now.table.sides[winner.other], rules)
    _end_round(now, winner, RoundReason.LAYOUT_EMPTY, (won, 0) if winner is Seat.A else (0, won))
    if traits.has_slap and predicates.wins_outright(now.table, rules, winner):
        now.emit(e.MatchEnded(Outcome(winner, OutcomeReason.OUT_OF_CARDS)))
    elif predicates.has_points_to_win(now.table, rules, winner):
        now.emit(e.MatchEnded(Outcome(winner, predicates.reason_for_points(rules))))
    elif not traits.has_slap:
        _deal(now)
    elif not all(now.table.centre):
        _share_centre(now, winner, place=now.table.centre.index(()))


def _points_against(loser: Side, rules: Rules) -> int:
    if rules.traits.counts_rounds:
        return 1
    if rules.traits.points_to_win:
        return loser.layout_size + (len(loser.draw) if rules.score_draw_pile else 0)
    return 0


def _end_round(
    now: _Decision, winner: Seat | None, reason: RoundReason, points: tuple[int, int] = (0, 0)
) -> None:
    table = now.table
    centre_sizes = (len(table.centre[0]), len(table.centre[1]))
    cards_left = (table.sides[0].card_count, table.sides[1].card_count)
    now.emit(
        e.RoundEnded(RoundResult(table.round, winner, reason, centre_sizes, cards_left, points))
    )


def _slap(now: _Decision, command: Slap) -> None:
    now.emit(e.Slapped(command.seat, command.centre))
    _share_centre(now, command.seat, command.centre)


def _share_centre(now: _Decision, seat: Seat, place: int) -> None:
    """One seat takes what lies on this place, the other takes the rest, and both deal."""
    for taker, taken in ((seat, place), (seat.other, 1 - place)):
        if now.table.centre[taken]:
            now.emit(e.Collected(taker, taken))
    _deal(now)


def _deal(now: _Decision) -> None:
    sides = deal(now.shuffle(*packs_to_deal(now.table, now.rules)), now.rules)
    now.emit(e.Dealt(now.table.round + 1, sides, now.rules.traits.hides_hands))


def _resign(now: _Decision, command: Resign) -> None:
    reason = OutcomeReason.FORFEIT if command.forfeit else OutcomeReason.RESIGNED
    now.emit(e.Resigned(command.seat, command.forfeit))
    now.emit(e.MatchEnded(Outcome(command.seat.other, reason)))


_DECIDERS: dict[type, Callable[[_Decision, Any], None]] = {
    Spit: _call,
    Play: _play,
    Move: _move,
    Slap: _slap,
    Resign: _resign,
}
