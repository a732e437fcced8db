"""Lists the legal commands, and the moves among them that are useful."""

import functools
from collections.abc import Iterable
from typing import Any, TypeAlias

from spitcore._engine.predicates import (
    choice_is_open,
    fitting,
    flips_from_row,
    has_pair,
    is_stuck,
    may_make_moves,
    may_slap,
)
from spitcore._engine.useful_moves import first_useful_moves
from spitcore._model.cards import ALL_CARDS, Card
from spitcore._model.commands import Command, Move, Play, Slap, Spit
from spitcore._model.house_rules import MAX_PILES
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS, Seat
from spitcore._model.table import PLAY, SLAP, SPIT, SeenTable

# Listing is the engine's most frequent task and few commands exist, so each is built only once.
_CALLS = [(Spit(seat),) for seat in SEATS]
_CHOICES = [(Spit(seat, 0), Spit(seat, 1)) for seat in SEATS]
_SLAPS = [(Slap(seat, 0), Slap(seat, 1)) for seat in SEATS]
_PLAYS: list[dict[Card | None, tuple[Play, Play]]] = [
    {c: (Play(seat, c, 0), Play(seat, c, 1)) for c in ALL_CARDS} for seat in SEATS
]
_MOVES: list[dict[Card | None, list[Move]]] = [
    {c: [Move(seat, c, to) for to in range(MAX_PILES)] for c in ALL_CARDS} for seat in SEATS
]

_Targets: TypeAlias = tuple[Any, ...]
"""The piles that accept a move, as a flat tuple: index, accepted cards, index, and so on."""


def legal_commands(table: SeenTable, rules: Rules, seats: Iterable[Seat]) -> tuple[Command, ...]:
    """Returns the legal commands of the given seats, one seat after the other."""
    if table.phase is PLAY:
        return _commands_in_play(table, rules, seats)
    commands: tuple[Command, ...] = ()
    for seat in seats:
        if table.phase is SPIT and not table.called[seat]:
            commands += _calls(table, rules, seat)
            if may_make_moves(table, rules, seat):
                # The centre is empty, so this lists only moves.
                commands += _commands_in_play(table, rules, (seat,))
        elif table.phase is SLAP and may_slap(table, rules, seat):
            commands += _SLAPS[seat]
    return commands


def can_make_progress(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Returns whether the seat can advance the match by a call, a slap, a play or a useful move."""
    if table.phase is PLAY:
        return not is_stuck(table.sides[seat], table.centre, rules)
    return bool(legal_commands(table, rules, (seat,)))


def useful_moves(table: SeenTable, rules: Rules, seat: Seat) -> list[Move]:
    """Returns the first move of each shortest sequence of moves that gains the seat something.

    The goal is to turn up a new card or, if the seat has no play, to uncover a card that fits. For
    a seat with no play or slap, the list is empty exactly when the seat is stuck. Repeating these
    moves cannot loop, because each shortens the sequence and none covers the seat's only play.
    """
    if not may_make_moves(table, rules, seat):
        return []
    side, fits = table.sides[seat], fitting(table.centre, rules)
    if fits.keys().isdisjoint(side.tops):
        pile_moves = first_useful_moves(side, fits, rules)
    elif pile_moves := first_useful_moves(side, (), rules):
        # Never cover the only playable card: uncovering it would then be useful, causing a loop.
        playable = [pile for pile, top in enumerate(side.tops) if top in fits]
        pile_moves = {(source, to) for source, to in pile_moves if playable != [to]}
    return (
        [_MOVES[seat][side.tops[source]][to] for source, to in sorted(pile_moves)]
        if pile_moves
        else []
    )


def _calls(table: SeenTable, rules: Rules, seat: Seat) -> tuple[Spit, ...]:
    if flips_from_row(table, rules, seat):
        return tuple([Spit(seat, card=top) for top in table.sides[seat].tops if top])
    return _CHOICES[seat] if choice_is_open(table, rules, seat) else _CALLS[seat]


def _commands_in_play(table: SeenTable, rules: Rules, seats: Iterable[Seat]) -> tuple[Command, ...]:
    """Returns each seat's plays (by pile, then place), moves (by pile, then target) and slaps."""
    commands: list[Command] = []
    fits, move_table = fitting(table.centre, rules), rules._move_table
    may_slap_pair = has_pair(table.centre, rules)
    for seat in seats:
        side = table.sides[seat]
        targets: _Targets = ()
        for to, top in enumerate(side.tops):
            if top in fits:
                for place in fits[top]:
                    commands.append(_PLAYS[seat][top][place])
            # A top of `None` is a space if the pile is empty, and an unknown card otherwise.
            if top in move_table and (top or not side.piles[to].up):
                targets += (to, move_table[top])
        if targets:
            moves = _moves_onto(seat, targets)
            for top in side.tops:
                commands += moves[top]
        if may_slap_pair:
            commands += _SLAPS[seat]
    return tuple(commands)


class _MovesOnto(dict[Card | None, list[Move]]):
    """Maps each card to its moves onto a fixed set of targets. Entries are computed on demand."""

    def __init__(self, seat: Seat, targets: _Targets) -> None:
        self.seat, self.targets = seat, dict(zip(targets[::2], targets[1::2], strict=True))

    def __missing__(self, card: Card | None) -> list[Move]:
        self[card] = [
            _MOVES[self.seat][card][to] for to, cards in self.targets.items() if card in cards
        ]
        return self[card]


_moves_onto = functools.lru_cache(maxsize=512)(_MovesOnto)
