"""Whether a command is accepted."""

from collections.abc import Callable
from typing import Any

from spitcore._engine import refusing
from spitcore._engine.digging import takes
from spitcore._engine.predicates import (
    choice_is_open,
    fitting_on,
    flip_place,
    flips_from_row,
    may_make_moves,
    may_slap,
)
from spitcore._engine.refusing import refusal
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit, not_a_command
from spitcore._model.refusals import Facts, Refusal
from spitcore._model.rules import Rules
from spitcore._model.table import PLACES, PLAY, SLAP, SPIT, Phase, SeenTable


def check(table: SeenTable, rules: Rules, command: Command) -> Refusal | None:
    """Why the command is refused, or `None` if it is accepted."""
    try:
        phases, check_details = _CHECKS[type(command)]
    except KeyError:
        raise not_a_command(command) from None
    if table.phase not in phases:
        return refusing.OUT_OF_PHASE[table.phase]
    return check_details(table, rules, command)


def _check_spit(table: SeenTable, rules: Rules, command: Spit) -> Refusal | None:
    if table.called[command.seat]:
        return refusing.ALREADY_CALLED
    if command.card and not flips_from_row(table, rules, command.seat):
        return refusing.CANNOT_NAME_CARD
    if command.card and command.card not in table.sides[command.seat].tops:
        return refusing.not_available(command.card, table, rules, command.seat)
    if command.centre is None:
        return None
    if command.centre not in PLACES:
        return refusing.NO_SUCH_CENTRE
    place = flip_place(table, command.seat)
    if command.centre != place and not choice_is_open(table, rules, command.seat):
        return refusal(Facts("wrong_centre", centre=place))
    return None


def _check_play(table: SeenTable, rules: Rules, command: Play) -> Refusal | None:
    if command.centre not in PLACES:
        return refusing.NO_SUCH_CENTRE
    if command.card not in table.sides[command.seat].tops:
        return refusing.not_available(command.card, table, rules, command.seat)
    pile = table.centre[command.centre]
    if not pile:
        return refusal(Facts("empty_centre", centre=command.centre))
    if command.card not in fitting_on(pile[-1], rules):
        return refusing.does_not_fit(command.card, pile[-1], command.centre, rules)
    return None


def _check_move(table: SeenTable, rules: Rules, command: Move) -> Refusal | None:
    if not may_make_moves(table, rules, command.seat):
        return refusing.OUT_OF_PHASE[table.phase]
    side = table.sides[command.seat]
    if not 0 <= command.to < len(side.piles):
        return refusal(Facts("no_such_pile", last_pile=len(side.piles) - 1))
    if command.card not in side.tops:
        return refusing.not_available(command.card, table, rules, command.seat)
    if command.card not in takes(side.piles[command.to].up, rules):
        return refusing.cannot_move_there(command.card, rules)
    return None


def _check_slap(table: SeenTable, rules: Rules, command: Slap) -> Refusal | None:
    if command.centre not in PLACES:
        return refusing.NO_SUCH_CENTRE
    if not may_slap(table, rules, command.seat):
        return refusal(Facts("not_your_choice", seat=command.seat.other))
    return None


def _check_resign(_table: SeenTable, _rules: Rules, _command: Resign) -> None:
    return None


_CHECKS: dict[type, tuple[tuple[Phase, ...], Callable[[SeenTable, Rules, Any], Refusal | None]]] = {
    Spit: ((SPIT,), _check_spit),
    Play: ((PLAY,), _check_play),
    Move: ((SPIT, PLAY), _check_move),
    Slap: ((SLAP,), _check_slap),
    Resign: ((SPIT, PLAY, SLAP), _check_resign),
}
