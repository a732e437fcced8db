"""Decides which events a command causes.

Every transition of a match is here, in the same order as in docs/rules.md.
"""

from collections.abc import Callable, Mapping
from functools import cache, reduce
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

# The most common events are cached. There are fewer than 20,000 of them, so the caches stay small.
_called = cache(lambda *fields: e.original(e.Called(*fields)))
_drawn = cache(lambda *fields: e.original(e.Drawn(*fields)))
_flipped, _played, _moved = cache(e.Flipped), cache(e.Played), cache(e.Moved)
_revealed, _refilled = cache(e.Revealed), cache(e.Refilled)
_PLAY_OPENED, _BLOCKED = e.PlayOpened(), e.Blocked()


class Decision(Generic[ShufflerT]):
    """Collects the events of one command, and tracks the table and shuffler as they change."""

    __slots__ = ("events", "rules", "shuffler", "table")

    def __init__(self, table: Table, rules: Rules, shuffler: ShufflerT) -> None:
        self.table, self.rules, self.shuffler = table, rules, shuffler
        self.events: tuple[e.Event, ...] = ()

    def emit(self, event: e.Event) -> None:
        """Records an event and applies it to the table."""
        self.events += (event,)
        self.table = EVOLVERS[type(event)](self.table, event)

    def shuffle(self, *packs: tuple[Card, ...]) -> Packs:
        """Returns the packs shuffled, and advances the shuffler."""
        packs, self.shuffler = self.shuffler.shuffle(packs)
        return packs


_Decision = Decision[Any]


def start(table: Table, rules: Rules, shuffler: ShufflerT) -> Decision[ShufflerT]:
    """Validates a position and returns the opening events of a match that starts from it."""
    validate_position(table, rules)
    if table.phase is Phase.PLAY and not any(table.centre):
        table = attrs.evolve(table, phase=Phase.SPIT)
    decision = Decision(table, rules, shuffler)
    decision.emit(e.MatchStarted(rules, table))
    if table.phase is Phase.PLAY and predicates.is_blocked(table, rules):
        _block(decision)
    return decision


def decide(
    table: Table, rules: Rules, command: Command, shuffler: ShufflerT
) -> Decision[ShufflerT]:
    """Returns a command's events and the resulting table, or raises `IllegalCommand`."""
    refusal = check(table, rules, command)
    if refusal is not None:
        raise IllegalCommand(refusal)
    decision = Decision(table, rules, shuffler)
    _DECIDERS[type(command)](decision, command)
    return decision


def _call(decision: _Decision, command: Spit) -> None:
    seat, choice, card = command.seat, None, None
    if predicates.choice_is_open(decision.table, decision.rules, seat):
        choice = int(seat) if command.centre is None else command.centre
    if predicates.flips_from_row(decision.table, decision.rules, seat):
        card = command.card or next(filter(None, decision.table.sides[seat].tops))
    decision.emit(_called(seat, choice, card))
    if all(decision.table.called):
        _flip(decision, {seat: card, seat.other: decision.table.named_card})


def _flip(decision: _Decision, named: Mapping[Seat, Card | None]) -> None:
    emptied = []
    for seat in SEATS:
        side, place = decision.table.sides[seat], predicates.flip_place(decision.table, seat)
        if side.spit:
            decision.emit(_flipped(seat, side.spit[-1], place))
        elif card := named[seat]:
            decision.emit(_flipped(seat, card, place, side.tops.index(card)))
            if not decision.table.sides[seat].layout_size:
                emptied.append(seat)
    if len(emptied) == 2:
        _void_round(decision)
    elif emptied:
        _win_round(decision, emptied[0])
    elif predicates.is_blocked(decision.table, decision.rules):
        _block(decision)
    else:
        decision.emit(_PLAY_OPENED)


def _play(decision: _Decision, command: Play) -> None:
    seat, side = command.seat, decision.table.sides[command.seat]
    pile = side.tops.index(command.card)
    decision.emit(_played(seat, command.card, pile, command.centre))
    if replacement := _next_top(side, seat, pile, decision.rules):
        decision.emit(replacement)
    elif not any(decision.table.sides[seat].tops):
        _win_round(decision, seat)
        return
    if predicates.is_blocked(decision.table, decision.rules):
        _block(decision)


def _move(decision: _Decision, command: Move) -> None:
    seat, side = command.seat, decision.table.sides[command.seat]
    pile = side.tops.index(command.card)
    decision.emit(_moved(seat, command.card, pile, command.to))
    # `is_stuck` already considers every sequence of moves, so a move can block the table only by
    # turning up a new card.
    if replacement := _next_top(side, seat, pile, decision.rules):
        decision.emit(replacement)
        if decision.table.phase is Phase.PLAY and predicates.is_blocked(
            decision.table, decision.rules
        ):
            _block(decision)


def predict(table: SeenTable, rules: Rules, command: Command) -> SeenTable | None:
    """Returns a view's table after `predicted_events`, or `None` if there are none."""
    events = predicted_events(table, rules, command)
    return reduce(evolve, events, table) if events else None


def predicted_events(table: SeenTable, rules: Rules, command: Command) -> tuple[e.SeenEvent, ...]:
    """Returns the events of a seat's own play or move, for an optimistic update of its view.

    There are none if the command is of another type or would be refused. Any card that the command
    turns up is unknown. No event changes the phase, because that may depend on the card.
    """
    if not isinstance(command, Play | Move) or check(table, rules, command):
        return ()
    seat, side = command.seat, table.sides[command.seat]
    pile = side.tops.index(command.card)
    first: e.Event
    if isinstance(command, Play):
        first = _played(seat, command.card, pile, command.centre)
    else:
        first = _moved(seat, command.card, pile, command.to)
    replacement = _next_top(side, seat, pile, rules)
    return (first, replacement) if replacement else (first,)


def _next_top(side: SeenSide, seat: Seat, index: int, rules: Rules) -> e.Event | None:
    """Returns the event that turns up, draws or refills a card after a pile loses its top card.

    The result is `None` if no new card appears.
    """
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


def _block(decision: _Decision) -> None:
    decision.emit(_BLOCKED)
    if predicates.can_flip(decision.table, decision.rules):
        return
    if decision.rules.traits.has_slap:
        _end_round(decision, None, RoundReason.BLOCKED)
    elif _reshuffle_could_help(decision.table, decision.rules):
        for seat in SEATS:
            if pile := decision.table.centre[seat]:
                decision.emit(e.Reshuffled(seat, decision.shuffle(pile)[0]))
    else:
        _void_round(decision)


def _reshuffle_could_help(table: Table, rules: Rules) -> bool:
    """Returns whether any card in either hand fits on any centre card, buried or not."""
    hands = [card for side in table.sides for pile in side.piles for card in pile.up]
    return any(predicates.fitting_on(card, rules).keys() & hands for card in sum(table.centre, ()))


def _void_round(decision: _Decision) -> None:
    _end_round(decision, None, RoundReason.VOID)
    _deal(decision)


def _win_round(decision: _Decision, winner: Seat) -> None:
    rules, traits = decision.rules, decision.rules.traits
    points = _points_against(decision.table.sides[winner.other], rules)
    _end_round(
        decision, winner, RoundReason.LAYOUT_EMPTY, (points, 0) if winner is Seat.A else (0, points)
    )
    if traits.has_slap and predicates.wins_outright(decision.table, rules, winner):
        decision.emit(e.MatchEnded(Outcome(winner, OutcomeReason.OUT_OF_CARDS)))
    elif predicates.has_points_to_win(decision.table, rules, winner):
        decision.emit(e.MatchEnded(Outcome(winner, predicates.reason_for_points(rules))))
    elif not traits.has_slap:
        _deal(decision)
    elif not all(decision.table.centre):
        _share_centre(decision, winner, place=decision.table.centre.index(()))


def _points_against(loser: Side, rules: Rules) -> int:
    if rules.traits.counts_rounds:
        return 1
    if rules.traits.points_to_win:
        return loser.layout_size + (len(loser.draw) if rules.score_draw_pile else 0)
    return 0


def _end_round(
    decision: _Decision, winner: Seat | None, reason: RoundReason, points: tuple[int, int] = (0, 0)
) -> None:
    table = decision.table
    centre_sizes = (len(table.centre[0]), len(table.centre[1]))
    cards_left = (table.sides[0].card_count, table.sides[1].card_count)
    decision.emit(
        e.RoundEnded(RoundResult(table.round, winner, reason, centre_sizes, cards_left, points))
    )


def _slap(decision: _Decision, command: Slap) -> None:
    is_pair = decision.table.phase is Phase.PLAY
    decision.emit(e.Slapped(command.seat, command.centre, is_pair))
    if is_pair:
        _pick_up(decision, command.seat.other)
    else:
        _share_centre(decision, command.seat, command.centre)


def _pick_up(decision: _Decision, seat: Seat) -> None:
    side = decision.table.sides[seat]
    decision.emit(e.PickedUp(seat, decision.shuffle(sum(decision.table.centre, side.spit))[0]))
    for index, pile in enumerate(side.piles):
        if pile.is_space and (spit := decision.table.sides[seat].spit):
            decision.emit(_refilled(seat, spit[-1], index))


def _share_centre(decision: _Decision, seat: Seat, place: int) -> None:
    """Gives the pile at `place` to `seat` and the other pile to its opponent, then deals."""
    for taker, taken in ((seat, place), (seat.other, 1 - place)):
        if decision.table.centre[taken]:
            decision.emit(e.Collected(taker, taken))
    _deal(decision)


def _deal(decision: _Decision) -> None:
    sides = deal(decision.shuffle(*packs_to_deal(decision.table, decision.rules)), decision.rules)
    decision.emit(e.Dealt(decision.table.round + 1, sides, decision.rules.traits.hides_hands))


def _resign(decision: _Decision, command: Resign) -> None:
    reason = OutcomeReason.FORFEIT if command.forfeit else OutcomeReason.RESIGNED
    decision.emit(e.Resigned(command.seat, command.forfeit))
    decision.emit(e.MatchEnded(Outcome(command.seat.other, reason)))


_DECIDERS: dict[type, Callable[[_Decision, Any], None]] = {
    Spit: _call,
    Play: _play,
    Move: _move,
    Slap: _slap,
    Resign: _resign,
}
