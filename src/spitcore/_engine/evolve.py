"""Applies events to a table. Nothing here checks the rules or uses randomness.

A card is removed by its position, and the card that is added is the one that the event names. So
the same code also updates a view's table, where the removed card may be `None`.
"""

from collections.abc import Callable
from typing import Any, get_args, overload

import attrs

from spitcore._model import events as e
from spitcore._model.cards import ALL_CARDS, Card, Cards
from spitcore._model.quick import quick_evolve
from spitcore._model.seats import B, Seat
from spitcore._model.table import (
    OVER,
    PLAY,
    SLAP,
    SPIT,
    Centre,
    Pile,
    Side,
    Table,
    new_pile,
    new_side,
    with_cards,
)

_Table = Table[Any]

_with_state = quick_evolve(Table, "phase", "called", "chosen_centre", "named_card")
_with_result = quick_evolve(Table, "phase", "scores", "last_round")

_NOBODY_CALLED = (False, False)

# The most common piles are shared between tables, which saves time and memory.
_SPACE: Pile[Any] = Pile()
_SINGLE_CARD_PILES: dict[Any, Pile[Any]] = {card: Pile((), (card,)) for card in (*ALL_CARDS, None)}

_Evolver = Callable[[_Table, Any], _Table]

EVOLVERS: dict[type, _Evolver] = {}


def _evolver(function: _Evolver) -> _Evolver:
    """Registers a function for the event types that its second parameter is annotated with."""
    _, kinds, _ = function.__annotations__.values()
    EVOLVERS.update(dict.fromkeys(get_args(kinds) or [kinds], function))
    return function


@overload
def evolve(table: Table, event: e.Event) -> Table: ...
@overload
def evolve(table: _Table, event: e.SeenEvent) -> _Table: ...
def evolve(table: _Table, event: e.SeenEvent) -> _Table:
    """Returns the table that results from applying an event."""
    return EVOLVERS[type(event)](table, event)


@_evolver
def _match_started(_table: _Table, event: e.MatchStarted) -> _Table:
    return event.table


@_evolver
def _called(table: _Table, event: e.Called) -> _Table:
    called = (table.called[0], True) if event.seat is B else (True, table.called[1])
    chosen = table.chosen_centre if event.centre is None else event.centre
    # The second call's card is flipped at once, so only the first call's card is stored.
    named = table.named_card if any(table.called) else event.card
    return _with_state(table, table.phase, called, chosen, named)


@_evolver
def _flipped(table: _Table, event: e.Flipped) -> _Table:
    if event.pile is not None:
        return _played(table, e.Played(event.seat, event.card, event.pile, event.centre))
    side = table.sides[event.seat]
    side = new_side(side.piles, side.spit[:-1], side.draw, side.tops)
    return _with_side(table, event.seat, side, _centre_with_card(table, event))


@_evolver
def _play_opened(table: _Table, _event: e.PlayOpened) -> _Table:
    return _with_state(table, PLAY, _NOBODY_CALLED, table.chosen_centre, None)


@_evolver
def _played(table: _Table, event: e.Played) -> _Table:
    side = table.sides[event.seat]
    piles, tops = [*side.piles], [*side.tops]
    piles[event.pile], tops[event.pile] = _remove_top(piles[event.pile])
    side = new_side(tuple(piles), side.spit, side.draw, tuple(tops))
    return _with_side(table, event.seat, side, _centre_with_card(table, event))


@_evolver
def _moved(table: _Table, event: e.Moved) -> _Table:
    side = table.sides[event.seat]
    piles, tops = [*side.piles], [*side.tops]
    piles[event.pile], tops[event.pile] = _remove_top(piles[event.pile])
    to, card = piles[event.to], event.card
    piles[event.to] = new_pile(to.down, (*to.up, card)) if to.up else _SINGLE_CARD_PILES[card]
    tops[event.to] = card
    side = new_side(tuple(piles), side.spit, side.draw, tuple(tops))
    sides = (table.sides[0], side) if event.seat is B else (side, table.sides[1])
    return with_cards(table, sides, table.centre)


@_evolver
def _revealed(table: _Table, event: e.Revealed) -> _Table:
    side = table.sides[event.seat]
    return _with_new_top(table, event, side.piles[event.pile].down[:-1], side.spit, side.draw)


@_evolver
def _refilled(table: _Table, event: e.Refilled) -> _Table:
    side = table.sides[event.seat]
    return _with_new_top(table, event, (), side.spit[:-1], side.draw)


@_evolver
def _drawn(table: _Table, event: e.Drawn) -> _Table:
    side = table.sides[event.seat]
    return _with_new_top(table, event, (), side.spit, side.draw[:-1])


@_evolver
def _blocked(table: _Table, _event: e.Blocked) -> _Table:
    return _with_state(table, SPIT, _NOBODY_CALLED, table.chosen_centre, None)


@_evolver
def _reshuffled(table: _Table, event: e.Reshuffled) -> _Table:
    return _take_centre(table, event.seat, event.seat, event.cards)


@_evolver
def _round_ended(table: _Table, event: e.RoundEnded) -> _Table:
    points = event.result.points
    scores = (table.scores[0] + points[0], table.scores[1] + points[1])
    return _with_result(table, SLAP, scores, event.result)


@_evolver
def _picked_up(table: _Table, event: e.PickedUp) -> _Table:
    side = table.sides[event.seat]
    side = new_side(side.piles, event.cards, side.draw, side.tops)
    table = _with_side(table, event.seat, side, ((), ()))
    return _with_state(table, SPIT, _NOBODY_CALLED, None, None)


@_evolver
def _collected(table: _Table, event: e.Collected) -> _Table:
    return _take_centre(table, event.seat, event.centre, table.centre[event.centre])


@_evolver
def _dealt(table: _Table, event: e.Dealt) -> _Table:
    return Table(
        event.sides, ((), ()), SPIT, event.round, table.scores, last_round=table.last_round
    )


@_evolver
def _match_ended(table: _Table, event: e.MatchEnded) -> _Table:
    return attrs.evolve(
        table, phase=OVER, called=_NOBODY_CALLED, named_card=None, outcome=event.outcome
    )


@_evolver
def _unchanged(table: _Table, _event: e.Slapped | e.Resigned) -> _Table:
    return table


def _remove_top(pile: Pile[Any]) -> tuple[Pile[Any], Card | None]:
    """Returns the pile without its top card, and the face-up card that this uncovers, if any."""
    if len(pile.up) > 1:
        return new_pile(pile.down, pile.up[:-1]), pile.up[-2]
    return new_pile(pile.down, ()) if pile.down else _SPACE, None


def _with_new_top(
    table: _Table, event: e.Revealed | e.Refilled | e.Drawn, down: Cards, spit: Cards, draw: Cards
) -> _Table:
    """Returns the table with the event's card face up on its pile.

    `down` replaces that pile's face-down cards. `spit` and `draw` replace those of the seat.
    """
    side, single = table.sides[event.seat], _SINGLE_CARD_PILES[event.card]
    piles, tops = [*side.piles], [*side.tops]
    piles[event.pile], tops[event.pile] = new_pile(down, single.up) if down else single, event.card
    side = new_side(tuple(piles), spit, draw, tuple(tops))
    return _with_side(table, event.seat, side, table.centre)


def _centre_with_card(table: _Table, event: e.Flipped | e.Played) -> Centre:
    first, second = table.centre
    card = (event.card,)
    return (first, second + card) if event.centre == 1 else (first + card, second)


def _take_centre(table: _Table, seat: Seat, place: int, cards: Cards) -> _Table:
    """Returns the table with a centre place emptied, and `cards` added to a seat's spit cards."""
    side = table.sides[seat]
    centre = (table.centre[0], ()) if place == 1 else ((), table.centre[1])
    return _with_side(
        table, seat, new_side(side.piles, side.spit + cards, side.draw, side.tops), centre
    )


def _with_side(table: _Table, seat: Seat, side: Side[Any], centre: Centre) -> _Table:
    sides = (table.sides[0], side) if seat is B else (side, table.sides[1])
    return with_cards(table, sides, centre)
