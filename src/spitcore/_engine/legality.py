"""Which commands are legal, and why the others are not."""

import functools
from collections.abc import Callable, Iterable
from typing import Any

from spitcore._engine.predicates import (
    choice_is_open,
    fitting,
    fitting_on,
    flip_place,
    is_stuck,
    may_move,
    may_slap,
    move_targets,
)
from spitcore._model.cards import DECK, Card, Rank
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit, not_a_command
from spitcore._model.refusals import Refusal, RefusalCode
from spitcore._model.rules import MOST_PILES, Rules
from spitcore._model.seats import SEATS, Seat
from spitcore._model.table import OVER, PLACES, PLAY, SLAP, SPIT, Phase, SeenTable

# Listing commands is the engine's commonest work, so each of the few that there are is built once.
_CALLS = [(Spit(seat),) for seat in SEATS]
_CHOICES = [(Spit(seat, 0), Spit(seat, 1)) for seat in SEATS]
_SLAPS = [(Slap(seat, 0), Slap(seat, 1)) for seat in SEATS]
_PLAYS = [{c: (Play(seat, c, 0), Play(seat, c, 1)) for c in DECK} for seat in SEATS]
_MOVES = [{c: [Move(seat, c, to) for to in range(MOST_PILES)] for c in DECK} for seat in SEATS]


def legal_commands(table: SeenTable, rules: Rules, seats: Iterable[Seat]) -> tuple[Command, ...]:
    """The commands that each of these seats may give."""
    if table.phase is PLAY:
        return _plays_and_moves(table, rules, seats)
    commands: tuple[Command, ...] = ()
    for seat in seats:
        if table.phase is SPIT and not table.called[seat]:
            commands += _CHOICES[seat] if choice_is_open(table, rules, seat) else _CALLS[seat]
        elif table.phase is SLAP and may_slap(table, rules, seat):
            commands += _SLAPS[seat]
    return commands


def _plays_and_moves(table: SeenTable, rules: Rules, seats: Iterable[Seat]) -> tuple[Command, ...]:
    """For each seat, plays by pile and then place, and moves by pile and then target."""
    commands: list[Command] = []
    fits = fitting(table.centre, rules)
    for seat in seats:
        side, spaces, bit = table.sides[seat], 0, 1
        tops = side.tops
        for pile in side.piles:
            if not pile.up:
                spaces += bit
            elif (top := pile.up[-1]) is not None and top in fits:
                for place in fits[top]:
                    commands.append(_PLAYS[seat][top][place])
            bit += bit
        if rules.stack_matches:
            for card in filter(None, tops):
                commands += [_MOVES[seat][card][to] for to in move_targets(card, side, True)]
        elif spaces and not rules._variant.private_hands:
            moves = _moves_into(spaces, seat)
            for top in tops:
                if top is not None:
                    commands += moves[top]
    return tuple(commands)


@functools.lru_cache(maxsize=256)
def _moves_into(spaces: int, seat: Seat) -> dict[Card, list[Move]]:
    """Each card's moves, where bit n is set if pile n is a space and nothing may be stacked."""
    targets = [to for to in range(MOST_PILES) if spaces >> to & 1]
    return {card: [moves[to] for to in targets] for card, moves in _MOVES[seat].items()}


def is_awaited(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Whether the seat could move the match on."""
    if table.phase is PLAY:
        return not is_stuck(table.sides[seat], table.centre, rules)
    return bool(legal_commands(table, rules, (seat,)))


def check(table: SeenTable, rules: Rules, command: Command) -> Refusal | None:
    """Why the command is refused, or `None` if it is accepted."""
    try:
        phases, check_details = _CHECKS[type(command)]
    except KeyError:
        raise not_a_command(command) from None
    if table.phase not in phases:
        return _OUT_OF_PHASE[table.phase]
    return check_details(table, rules, command)


def _check_spit(table: SeenTable, rules: Rules, command: Spit) -> Refusal | None:
    if table.called[command.seat]:
        return Refusal(RefusalCode.ALREADY_CALLED, "You have already called")
    if command.centre is None:
        return None
    if command.centre not in PLACES:
        return _NO_SUCH_CENTRE
    place = flip_place(table, command.seat)
    if command.centre != place and not choice_is_open(table, rules, command.seat):
        return Refusal(RefusalCode.WRONG_CENTRE, f"Your place in this round is centre {place}")
    return None


def _check_play(table: SeenTable, rules: Rules, command: Play) -> Refusal | None:
    if command.centre not in PLACES:
        return _NO_SUCH_CENTRE
    if command.card not in table.sides[command.seat].tops:
        return _not_available(command.card, rules)
    pile = table.centre[command.centre]
    if not pile:
        return Refusal(RefusalCode.EMPTY_CENTRE, f"Centre {command.centre} has no pile to play on")
    if command.card in fitting_on(pile[-1], rules):
        return None
    return Refusal(
        RefusalCode.DOES_NOT_FIT,
        f"{command.card} does not fit on {pile[-1]}: it takes {_wanted_on(pile[-1], rules)}",
    )


def _check_move(table: SeenTable, rules: Rules, command: Move) -> Refusal | None:
    side = table.sides[command.seat]
    if not 0 <= command.to < len(side.piles):
        return Refusal(
            RefusalCode.NO_SUCH_PILE,
            f"There is no such pile: yours are 0 to {len(side.piles) - 1}",
        )
    if command.card not in side.tops:
        return _not_available(command.card, rules)
    if rules._variant.private_hands:
        message = "Cards in a hand cannot be moved, only played"
    elif may_move(command.card, side.piles[command.to], rules.stack_matches):
        return None
    else:
        match = " or onto another card of its rank" if rules.stack_matches else ""
        message = f"{command.card} can only move into a space{match}"
    return Refusal(RefusalCode.CANNOT_MOVE_THERE, message)


def _check_slap(table: SeenTable, rules: Rules, command: Slap) -> Refusal | None:
    if command.centre not in PLACES:
        return _NO_SUCH_CENTRE
    if not may_slap(table, rules, command.seat):
        return Refusal(
            RefusalCode.NOT_YOUR_CHOICE,
            f"{command.seat.other} has fewer layout cards left, and so chooses a pile",
        )
    return None


def _check_resign(_table: SeenTable, _rules: Rules, _command: Resign) -> None:
    return None


def _not_available(card: Card, rules: Rules) -> Refusal:
    # The same words wherever the card really is, or a player could ask after hidden cards.
    where = "in your hand" if rules._variant.private_hands else "on top of one of your piles"
    return Refusal(RefusalCode.CARD_NOT_AVAILABLE, f"{card} is not {where}")


def _wanted_on(top: Card, rules: Rules) -> str:
    """What fits on a card, in words: "a 3 or a 5", "a red queen or a red ace"."""
    wanted, cards = [], filter(None, fitting_on(top, rules))
    for card in sorted(cards, key=lambda card: (top.rank - card.rank) % 13):
        rank = str(card.rank.value) if Rank.TWO <= card.rank <= Rank.TEN else card.rank.name.lower()
        name = f"{card.colour} {rank}" if rules.alternate_colours else rank
        wanted.append(f"an {name}" if name in ("8", "ace") else f"a {name}")
    return " or ".join(dict.fromkeys(wanted))


_NO_SUCH_CENTRE = Refusal(
    RefusalCode.NO_SUCH_CENTRE, "There is no such centre place: the places are 0 and 1"
)

_OUT_OF_PHASE = {
    SPIT: Refusal(RefusalCode.WRONG_PHASE, "Wait for the flip, which follows both players' calls"),
    PLAY: Refusal(RefusalCode.WRONG_PHASE, "Play is open: a player can still act"),
    SLAP: Refusal(RefusalCode.WRONG_PHASE, "The round is over: a pile must be slapped"),
    OVER: Refusal(RefusalCode.MATCH_OVER, "The match is over"),
}

_CHECKS: dict[type, tuple[tuple[Phase, ...], Callable[[SeenTable, Rules, Any], Refusal | None]]] = {
    Spit: ((SPIT,), _check_spit),
    Play: ((PLAY,), _check_play),
    Move: ((PLAY,), _check_move),
    Slap: ((SLAP,), _check_slap),
    Resign: ((SPIT, PLAY, SLAP), _check_resign),
}
