"""Validates a table that a caller built: its types, and whether a match can be played from it.

A valid position need not be one that a deal could reach. `Table`, `Side` and `Pile` validate
nothing themselves, because the engine builds several of them in each step.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from types import NoneType

from spitcore._engine import predicates
from spitcore._engine.useful_moves import cards_movable_onto
from spitcore._model.arguments import wrong_type
from spitcore._model.cards import JOKERS, Card, Cards, format_cards
from spitcore._model.errors import PositionError
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS, A, B, Seat
from spitcore._model.table import (
    PLACES,
    Outcome,
    OutcomeReason,
    Phase,
    Pile,
    RoundReason,
    RoundResult,
    SeenSide,
    SeenTable,
    Side,
    Table,
    cards_on,
)

MAX_ROUNDS = 1_000_000_000


def validate_position(table: Table, rules: Rules) -> None:
    """Raises a `PositionError` that lists every defect, unless the position is valid.

    The table's types must already have been checked, as `require_table` does.
    """
    if None in cards_on(table):
        raise PositionError(("the table has hidden cards (use a game's table, not a view's)",))
    defects = (
        *card_defects(table, rules.deck),
        *_side_defects(table, rules, A),
        *_side_defects(table, rules, B),
        *_round_and_score_defects(table, rules),
        *_call_defects(table, rules),
        *_named_card_defects(table, rules),
        *_phase_defects(table, rules),
    )
    if defects:
        raise PositionError(defects)


def card_defects(table: SeenTable, deck: Cards) -> Iterator[str]:
    """Yields a message for each way in which the table's cards are not exactly `deck`.

    A hidden card may stand for any card that is not visible.
    """
    cards = cards_on(table)
    hidden, shown = cards.count(None), {*cards} - {None}
    unexpected = [joker for joker in JOKERS if joker in shown and joker not in deck]
    if len(cards) == len(shown) + hidden == len(deck) and not unexpected:
        return
    if unexpected:
        yield f"the rules have no jokers, but the table has {format_cards(unexpected)}"
    counts = Counter(cards)
    if repeated := [card for card in deck if counts[card] > 1]:
        yield f"more than one of {format_cards(repeated)}"
    missing = [card for card in deck if not counts[card]]
    if hidden and hidden != len(missing):
        yield f"{hidden} cards are hidden where {len(missing)} are not shown"
    if missing and not hidden:
        yield f"missing {format_cards(missing)}"


def _side_defects(table: Table, rules: Rules, seat: Seat) -> Iterator[str]:
    side, traits = table.sides[seat], rules.traits
    if len(side.piles) != len(rules.piles):
        yield f"{seat} has {len(side.piles)} piles, but the rules have {len(rules.piles)}"
    if side.draw and not traits.has_hands:
        yield f"{seat} has a draw pile, but {rules.name} has none"
    refill = side.spit if traits.refills_from_spit else side.draw
    has_single_cards = traits.has_hands or traits.refills_from_spit
    for index, pile in enumerate(side.piles):
        if pile.down and has_single_cards:
            cause = f"a layout in {rules.name} has none"
            yield f"{seat}'s pile {index} has face-down cards, but {cause}"
        elif pile.down and not pile.up:
            yield f"{seat}'s pile {index} has a face-down card on top"
        elif refill and not pile.up:
            yield f"{seat}'s pile {index} is empty, but should have been refilled"
        if len(pile.up) > 1 and any(
            b not in cards_movable_onto((a,), rules) for a, b in pairwise(pile.up)
        ):
            cause = "of more than one rank" if rules.stack_matches else "without stack_matches"
            yield f"{seat}'s pile {index} has a face-up stack {cause}"


def _round_and_score_defects(table: Table, rules: Rules) -> Iterator[str]:
    if not 1 <= table.round <= MAX_ROUNDS:
        yield f"the round must be from 1 to {MAX_ROUNDS:,}"
    if result := table.last_round:
        counts = (*result.centre_sizes, *result.cards_left, *result.points)
        if not 1 <= result.round <= table.round or not all(
            0 <= n <= len(rules.deck) for n in counts
        ):
            yield "last_round has a round number, card count or score that is out of range"
    if not (target := rules.traits.points_to_win):
        if any(table.scores):
            yield f"a score is not 0, but {rules.name} has no points"
        return
    max_round_points = 1 if rules.traits.counts_rounds else len(rules.deck)
    for seat in SEATS:
        won = table.outcome is not None and table.outcome.winner is seat
        if not 0 <= table.scores[seat] < target + (max_round_points if won else 0):
            yield f"{seat}'s score is out of range for a target of {target}"


def _call_defects(table: Table, rules: Rules) -> Iterator[str]:
    if any(table.called) and table.phase is not Phase.SPIT:
        yield "a seat has called, but the phase is not SPIT"
    elif all(table.called):
        yield "both seats have called, but the cards have not been flipped"
    if table.chosen_centre is None:
        if any(
            table.called[seat] and predicates.is_lone_flipper(table, rules, seat) for seat in SEATS
        ):
            yield "the only seat with spit cards has called without choosing a place"
    elif table.chosen_centre not in PLACES:
        yield "the chosen centre place must be 0 or 1"
    elif (
        not rules.traits.has_slap or not all(table.centre) or all(side.spit for side in table.sides)
    ):
        yield "chosen_centre is set, but no seat could have chosen a place"


def _named_card_defects(table: Table, rules: Rules) -> Iterator[str]:
    naming_seats = [
        s for s in SEATS if table.called[s] and predicates.flips_from_row(table, rules, s)
    ]
    if table.named_card is None:
        for seat in naming_seats:
            yield f"{seat} has called without naming a card of its row"
    elif not any(table.named_card in table.sides[seat].tops for seat in naming_seats):
        yield (
            f"named_card is {table.named_card}, which is not a top card of a seat that has called "
            "and flips from its row"
        )


def _phase_defects(table: Table, rules: Rules) -> Iterator[str]:
    if (table.phase is Phase.OVER) != (table.outcome is not None):
        yield "outcome must be set if the phase is OVER, and None otherwise"
    if table.phase is Phase.OVER:
        yield from _outcome_defects(table, rules)
    elif table.phase is Phase.SLAP:
        yield from _slap_defects(table, rules)
    else:
        for seat in SEATS:
            if not table.sides[seat].layout_size:
                yield f"{seat}'s layout is empty, but the round has not ended"
        if (table.phase is Phase.SPIT or not any(table.centre)) and not predicates.can_flip(
            table, rules
        ):
            yield "a flip is needed, but neither seat has spit cards"
        if (
            table.phase is Phase.SPIT
            and any(table.centre)
            and not predicates.is_blocked(table, rules)
        ):
            yield "the phase is SPIT, but a seat can still act"


def _slap_defects(table: Table, rules: Rules) -> Iterator[str]:
    winners = [seat for seat in SEATS if not table.sides[seat].layout_size]
    if not rules.traits.has_slap:
        yield f"the phase is SLAP, but {rules.name} has no slap"
    elif not any(table.centre):
        yield "the phase is SLAP, but the centre is empty"
    elif len(winners) == 2:
        yield "both layouts are empty"
    elif winners:
        if not all(table.centre) or predicates.wins_outright(table, rules, winners[0]):
            yield f"the phase is SLAP, but {winners[0]} has won a round that needs no slap"
    elif predicates.can_flip(table, rules) or not predicates.is_blocked(table, rules):
        yield "the phase is SLAP, but the round has not ended"


def _outcome_defects(table: Table, rules: Rules) -> Iterator[str]:
    if table.outcome is None:
        return
    winner, reason = table.outcome.winner, table.outcome.reason
    if reason is OutcomeReason.OUT_OF_CARDS and table.sides[winner].card_count:
        yield f"the outcome says that {winner} is out of cards, but {winner} still has cards"
    is_on_points = reason in (OutcomeReason.TARGET_SCORE, OutcomeReason.ROUNDS_WON)
    if is_on_points and not predicates.has_points_to_win(table, rules, winner):
        yield f"the outcome is a win on points, but {winner} has not reached a target score"
    elif is_on_points and reason is not (expected := predicates.reason_for_points(rules)):
        yield f"the reason for a win on points under these rules must be {expected}, not {reason}"


def require_table(table: SeenTable) -> None:
    """Raises a `TypeError` that names the first part of the table with a wrong type."""
    _require_type(table, "table", Table)
    require_sides(table.sides, "table.sides")
    _require_pair_of(table.centre, "table.centre", tuple)
    for place, cards in enumerate(table.centre):
        _require_tuple_of(cards, f"table.centre[{place}]", Card)
    _require_type(table.phase, "table.phase", Phase)
    _require_type(table.round, "table.round", int)
    _require_pair_of(table.scores, "table.scores", int)
    _require_pair_of(table.called, "table.called", bool)
    _require_type(table.chosen_centre, "table.chosen_centre", int, NoneType)
    _require_type(table.named_card, "table.named_card", Card, NoneType)
    _require_type(table.last_round, "table.last_round", RoundResult, NoneType)
    if result := table.last_round:
        _require_type(result.round, "table.last_round.round", int)
        _require_type(result.winner, "table.last_round.winner", Seat, NoneType)
        _require_type(result.reason, "table.last_round.reason", RoundReason)
        for name in ("centre_sizes", "cards_left", "points"):
            _require_pair_of(getattr(result, name), f"table.last_round.{name}", int)
    _require_type(table.outcome, "table.outcome", Outcome, NoneType)
    if table.outcome:
        _require_type(table.outcome.winner, "table.outcome.winner", Seat)
        _require_type(table.outcome.reason, "table.outcome.reason", OutcomeReason)


def require_sides(sides: tuple[SeenSide, SeenSide], path: str) -> None:
    """Raises a `TypeError` unless `sides` is a pair of sides whose parts have the right types.

    Cards may be hidden (`None`). `path` is the name of `sides` in the error message.
    """
    _require_pair_of(sides, path, Side)
    for seat, side in enumerate(sides):
        _require_tuple_of(side.piles, f"{path}[{seat}].piles", Pile)
        for index, pile in enumerate(side.piles):
            _require_tuple_of(pile.down, f"{path}[{seat}].piles[{index}].down", Card, NoneType)
            _require_tuple_of(pile.up, f"{path}[{seat}].piles[{index}].up", Card, NoneType)
        _require_tuple_of(side.spit, f"{path}[{seat}].spit", Card, NoneType)
        _require_tuple_of(side.draw, f"{path}[{seat}].draw", Card, NoneType)


def _require_type(value: object, path: str, *kinds: type) -> None:
    if type(value) not in kinds:
        raise wrong_type(path, f"of type {kinds[0].__name__}", value)


def _require_tuple_of(values: tuple[object, ...], path: str, *kinds: type) -> None:
    _require_type(values, path, tuple)
    for value in values:
        if type(value) not in kinds:
            raise wrong_type(f"each of {path}", f"of type {kinds[0].__name__}", value)


def _require_pair_of(values: tuple[object, ...], path: str, kind: type) -> None:
    _require_tuple_of(values, path, kind)
    if len(values) != 2:
        raise wrong_type(path, "a pair", values)
