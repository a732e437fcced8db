"""How each event changes a table: no judgement and no chance.

Cards are taken by position and put down as the event names them, so the same code follows a view,
in which the card that is taken may be `None`.
"""

from collections.abc import Callable
from typing import Any, overload

import attrs

from spitcore._model import events as e
from spitcore._model.cards import DECK, Card, Cards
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

_NOBODY = (False, False)

# The commonest piles are shared, which saves both building and keeping them.
_SPACE: Pile[Any] = Pile()
_LONE: dict[Any, Pile[Any]] = {card: Pile((), (card,)) for card in (*DECK, None)}


@overload
def evolve(table: Table, event: e.Event) -> Table: ...
@overload
def evolve(table: _Table, event: e.SeenEvent) -> _Table: ...
def evolve(table: _Table, event: e.SeenEvent) -> _Table:
    """The table after the event."""
    return EVOLVERS[type(event)](table, event)


def _match_started(_table: _Table, event: e.MatchStarted) -> _Table:
    return event.table


def _called(table: _Table, event: e.Called) -> _Table:
    called = (table.called[0], True) if event.seat is B else (True, table.called[1])
    chosen = table.chosen_centre if event.centre is None else event.centre
    # The second call's card is flipped at once, so only the first's has to be kept.
    named = table.named_card if any(table.called) else event.card
    return _with_state(table, table.phase, called, chosen, named)


def _flipped(table: _Table, event: e.Flipped) -> _Table:
    if event.pile is not None:
        return _played(table, e.Played(event.seat, event.card, event.pile, event.centre))
    side = table.sides[event.seat]
    side = new_side(side.piles, side.spit[:-1], side.draw, side.tops)
    return _with_side(table, event.seat, side, _onto_centre(table, event))


def _play_opened(table: _Table, _event: e.PlayOpened) -> _Table:
    return _with_state(table, PLAY, _NOBODY, table.chosen_centre, None)


def _played(table: _Table, event: e.Played) -> _Table:
    side = table.sides[event.seat]
    piles, tops = [*side.piles], [*side.tops]
    piles[event.pile], tops[event.pile] = _lift(piles[event.pile])
    side = new_side(tuple(piles), side.spit, side.draw, tuple(tops))
    return _with_side(table, event.seat, side, _onto_centre(table, event))


def _moved(table: _Table, event: e.Moved) -> _Table:
    side = table.sides[event.seat]
    piles, tops = [*side.piles], [*side.tops]
    piles[event.pile], tops[event.pile] = _lift(piles[event.pile])
    to, card = piles[event.to], event.card
    piles[event.to] = new_pile(to.down, (*to.up, card)) if to.up else _LONE[card]
    tops[event.to] = card
    side = new_side(tuple(piles), side.spit, side.draw, tuple(tops))
    sides = (table.sides[0], side) if event.seat is B else (side, table.sides[1])
    return with_cards(table, sides, table.centre)


def _revealed(table: _Table, event: e.Revealed) -> _Table:
    side = table.sides[event.seat]
    return _with_new_top(table, event, side.piles[event.pile].down[:-1], side.spit, side.draw)


def _refilled(table: _Table, event: e.Refilled) -> _Table:
    side = table.sides[event.seat]
    return _with_new_top(table, event, (), side.spit[:-1], side.draw)


def _drawn(table: _Table, event: e.Drawn) -> _Table:
    side = table.sides[event.seat]
    return _with_new_top(table, event, (), side.spit, side.draw[:-1])


def _blocked(table: _Table, _event: e.Blocked) -> _Table:
    return _with_state(table, SPIT, _NOBODY, table.chosen_centre, None)


def _reshuffled(table: _Table, event: e.Reshuffled) -> _Table:
    return _take_centre(table, event.seat, event.seat, event.cards)


def _round_ended(table: _Table, event: e.RoundEnded) -> _Table:
    points = event.result.points
    scores = (table.scores[0] + points[0], table.scores[1] + points[1])
    return _with_result(table, SLAP, scores, event.result)


def _collected(table: _Table, event: e.Collected) -> _Table:
    return _take_centre(table, event.seat, event.centre, table.centre[event.centre])


def _dealt(table: _Table, event: e.Dealt) -> _Table:
    return Table(
        event.sides, ((), ()), SPIT, event.round, table.scores, last_round=table.last_round
    )


def _match_ended(table: _Table, event: e.MatchEnded) -> _Table:
    return attrs.evolve(table, phase=OVER, called=_NOBODY, named_card=None, outcome=event.outcome)


def _unchanged(table: _Table, _event: e.Slapped | e.Resigned) -> _Table:
    return table


def _lift(pile: Pile[Any]) -> tuple[Pile[Any], Card | None]:
    """The pile without its top card, and the face-up card that then shows."""
    if len(pile.up) > 1:
        return new_pile(pile.down, pile.up[:-1]), pile.up[-2]
    return new_pile(pile.down, ()) if pile.down else _SPACE, None


def _with_new_top(
    table: _Table, event: e.Revealed | e.Refilled | e.Drawn, down: Cards, spit: Cards, draw: Cards
) -> _Table:
    """The table with the event's card face up on its pile, and these cards left face down."""
    side, lone = table.sides[event.seat], _LONE[event.card]
    piles, tops = [*side.piles], [*side.tops]
    piles[event.pile], tops[event.pile] = new_pile(down, lone.up) if down else lone, event.card
    side = new_side(tuple(piles), spit, draw, tuple(tops))
    return _with_side(table, event.seat, side, table.centre)


def _onto_centre(table: _Table, event: e.Flipped | e.Played) -> Centre:
    first, second = table.centre
    card = (event.card,)
    return (first, second + card) if event.centre == 1 else (first + card, second)


def _take_centre(table: _Table, seat: Seat, place: int, cards: Cards) -> _Table:
    """The table with a centre place emptied, and these cards on a seat's spit cards."""
    side = table.sides[seat]
    centre = (table.centre[0], ()) if place == 1 else ((), table.centre[1])
    return _with_side(
        table, seat, new_side(side.piles, side.spit + cards, side.draw, side.tops), centre
    )


def _with_side(table: _Table, seat: Seat, side: Side[Any], centre: Centre) -> _Table:
    sides = (table.sides[0], side) if seat is B else (side, table.sides[1])
    return with_cards(table, sides, centre)


EVOLVERS: dict[type, Callable[[_Table, Any], _Table]] = {
    e.MatchStarted: _match_started,
    e.Called: _called,
    e.Flipped: _flipped,
    e.PlayOpened: _play_opened,
    e.Played: _played,
    e.Moved: _moved,
    e.Revealed: _revealed,
    e.Refilled: _refilled,
    e.Drawn: _drawn,
    e.Blocked: _blocked,
    e.Reshuffled: _reshuffled,
    e.RoundEnded: _round_ended,
    e.Slapped: _unchanged,
    e.Collected: _collected,
    e.Dealt: _dealt,
    e.Resigned: _unchanged,
    e.MatchEnded: _match_ended,
}
