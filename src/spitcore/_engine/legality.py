"""Checks whether a command is legal, and builds the refusal if it is not.

A refusal reveals only what the refused seat may know.
"""

import functools
from collections.abc import Callable
from typing import Any

from spitcore._engine.predicates import (
    choice_is_open,
    fitting_on,
    flip_place,
    flips_from_row,
    has_pair,
    may_make_moves,
    may_slap,
)
from spitcore._engine.useful_moves import cards_movable_onto
from spitcore._model.cards import CARD_NAMES, DECK, JOKERS, Card, Rank
from spitcore._model.commands import Command, Move, Play, Resign, Slap, Spit, not_a_command
from spitcore._model.hiding import hide_table
from spitcore._model.refusals import Facts, Refusal, RefusalCode
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import PLACES, PLAY, SLAP, SPIT, Phase, SeenTable, cards_on
from spitcore._phrases.english import ENGLISH
from spitcore._phrases.phrasebook import Phrasebook


def check(table: SeenTable, rules: Rules, command: Command) -> Refusal | None:
    """Returns the reason why a command is illegal, or `None` if it is legal."""
    try:
        phases, check_details = _CHECKS[type(command)]
    except KeyError:
        raise not_a_command(command) from None
    if table.phase not in phases:
        return _OUT_OF_PHASE[table.phase]
    return check_details(table, rules, command)


def _check_spit(table: SeenTable, rules: Rules, command: Spit) -> Refusal | None:
    if table.called[command.seat]:
        return _ALREADY_CALLED
    if command.card and not flips_from_row(table, rules, command.seat):
        return _CANNOT_NAME_CARD
    if command.card and command.card not in table.sides[command.seat].tops:
        return _not_available(command.card, table, rules, command.seat)
    if command.centre is None:
        return None
    if command.centre not in PLACES:
        return _NO_SUCH_CENTRE
    place = flip_place(table, command.seat)
    if command.centre != place and not choice_is_open(table, rules, command.seat):
        return make_refusal(Facts("wrong_centre", centre=place))
    return None


def _check_play(table: SeenTable, rules: Rules, command: Play) -> Refusal | None:
    if command.centre not in PLACES:
        return _NO_SUCH_CENTRE
    if command.card not in table.sides[command.seat].tops:
        return _not_available(command.card, table, rules, command.seat)
    pile = table.centre[command.centre]
    if not pile:
        return make_refusal(Facts("empty_centre", centre=command.centre))
    if command.card not in fitting_on(pile[-1], rules):
        return _does_not_fit(command.card, pile[-1], command.centre, rules)
    return None


def _check_move(table: SeenTable, rules: Rules, command: Move) -> Refusal | None:
    if not may_make_moves(table, rules, command.seat):
        return _OUT_OF_PHASE[table.phase]
    side = table.sides[command.seat]
    if not 0 <= command.to < len(side.piles):
        last = len(side.piles) - 1  # The message counts from 0, as a typed command does.
        return make_refusal(Facts("no_such_pile", last_pile=last), last_pile=last)
    if command.card not in side.tops:
        return _not_available(command.card, table, rules, command.seat)
    if command.card not in cards_movable_onto(side.piles[command.to].up, rules):
        return _cannot_move_there(command.card, rules)
    return None


def _check_slap(table: SeenTable, rules: Rules, command: Slap) -> Refusal | None:
    if table.phase is PLAY and not has_pair(table.centre, rules):
        return _NO_PAIR if rules.traits.slaps_pairs else _OUT_OF_PHASE[PLAY]
    if command.centre not in PLACES:
        return _NO_SUCH_CENTRE
    if table.phase is SLAP and not may_slap(table, rules, command.seat):
        return make_refusal(Facts("not_your_choice", seat=command.seat.other))
    return None


def _check_resign(_table: SeenTable, _rules: Rules, _command: Resign) -> None:
    return None


_CHECKS: dict[type, tuple[tuple[Phase, ...], Callable[[SeenTable, Rules, Any], Refusal | None]]] = {
    Spit: ((SPIT,), _check_spit),
    Play: ((PLAY,), _check_play),
    Move: ((SPIT, PLAY), _check_move),
    Slap: ((PLAY, SLAP), _check_slap),
    Resign: ((SPIT, PLAY, SLAP), _check_resign),
}


# `Refusal.message` is in ASCII, and spells cards and places as they are typed in a command.
_AS_TYPED = {
    **{f"rank.{CARD_NAMES[card][0]}": CARD_NAMES[card][0] for card in DECK},
    **{f"suit.{suit}": suit for suit in "cdhs"},
    **{f"joker.{joker.colour}": CARD_NAMES[joker] for joker in JOKERS},
    "the_card": "{card}",
    "centre.0": "centre 0",
    "centre.1": "centre 1",
    "refusal.not_your_seat": "That command is for seat {seat}, and you are seat {other}",
    "refusal.not_your_seat.watching": "That command is for seat {seat}, and you are watching",
    "refusal.no_such_centre": "There is no such centre place: the places are 0 and 1",
    "refusal.empty_centre": "{Centre} has no pile to play on",
    "refusal.card_not_available": "{card} is not on top of one of your piles",
    "refusal.card_not_available.hand": "{card} is not in your hand",
    "refusal.no_such_pile": "There is no such pile: yours are 0 to {last_pile}",
}
_MESSAGES = Phrasebook({**ENGLISH, **_AS_TYPED}, names=("A", "B"), reader=None)


@functools.lru_cache(maxsize=4096)
def make_refusal(facts: Facts, **message_only: object) -> Refusal:
    """Builds a refusal from its facts. The code is the part of `facts.case` before the first dot.

    `message_only` holds values that appear in the message but are left out of the facts.
    """
    code = RefusalCode(facts.case.partition(".")[0])
    return Refusal(code, _MESSAGES.refusal(facts, **message_only), facts)


_OUT_OF_PHASE = {
    phase: make_refusal(Facts("match_over" if phase is Phase.OVER else f"wrong_phase.{phase}"))
    for phase in Phase
}
_NO_PAIR = make_refusal(Facts("wrong_phase.no_pair"))
_ALREADY_CALLED = make_refusal(Facts("already_called"))
_CANNOT_NAME_CARD = make_refusal(Facts("cannot_name_card"))
_NO_SUCH_CENTRE = make_refusal(Facts("no_such_centre"))


def _not_available(card: Card, table: SeenTable, rules: Rules, seat: Seat) -> Refusal:
    """Returns the refusal for a card that is not one of the seat's top cards.

    All hidden cards are refused alike. Otherwise a player could use refusals to locate a card.
    """
    is_seen = card in cards_on(hide_table(table, rules, seat))
    case = "card_not_available.hand" if rules.traits.has_hands else "card_not_available"
    return make_refusal(Facts(case, card=card if is_seen else None), card=card)


def _does_not_fit(card: Card, on: Card, place: int, rules: Rules) -> Refusal:
    """Returns a refusal that lists the ranks that would fit, starting from the rank below `on`."""
    fitting = [each for each in fitting_on(on, rules) if each]
    fitting.sort(key=lambda each: (each.is_joker, (each.rank - on.rank + 1) % len(Rank)))
    ranks = dict.fromkeys(each.rank for each in fitting)
    colours = {each.colour for each in fitting}
    colour = colours.pop() if len(colours) == 1 else None
    case = "does_not_fit" + ".joker" * on.is_joker + (f".{colour}" if colour else "")
    return make_refusal(
        Facts(case, card=card, on=on, ranks=tuple(ranks), colour=colour, centre=place)
    )


def _cannot_move_there(card: Card, rules: Rules) -> Refusal:
    """Returns a refusal that says where the card may be moved instead."""
    targets = [onto for onto, cards in rules._move_table.items() if card in cards]
    case = "cannot_move_there" + ".space" * (None in targets) + ".rank" * any(targets)
    return make_refusal(Facts(case, card=card))
