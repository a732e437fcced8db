"""Whether a match can be played from a position. It need not be one that a deal could reach."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from spitcore._engine import predicates as ask
from spitcore._engine.digging import takes
from spitcore._model.cards import DECK, names
from spitcore._model.errors import PositionError
from spitcore._model.rules import Rules
from spitcore._model.seats import SEATS, A, B, Seat
from spitcore._model.table import PLACES, OutcomeReason, Phase, SeenTable, Table, cards_on

MOST_ROUNDS = 1_000_000_000


def require_sound(table: Table, rules: Rules) -> None:
    """Raises a `PositionError` that lists every defect, if there is any.

    Each part of the table must have the right type: see `require_table`.
    """
    if None in cards_on(table):
        raise PositionError(("it has hidden cards, as a view's table has",))
    defects = (
        *card_defects(table),
        *_side_defects(table, rules, A),
        *_side_defects(table, rules, B),
        *_tally_defects(table, rules),
        *_call_defects(table, rules),
        *_naming_defects(table, rules),
        *_phase_defects(table, rules),
    )
    if defects:
        raise PositionError(defects)


def card_defects(table: SeenTable) -> Iterator[str]:
    """What keeps the cards from being one deck. A hidden card stands for any that is not shown."""
    cards = cards_on(table)
    hidden = cards.count(None)
    if len(cards) == len({*cards} - {None}) + hidden == len(DECK):
        return
    counts = Counter(cards)
    if repeated := [card for card in DECK if counts[card] > 1]:
        yield f"more than one of {names(repeated)}"
    missing = [card for card in DECK if not counts[card]]
    if hidden and hidden != len(missing):
        yield f"{hidden} cards are hidden where {len(missing)} are not shown"
    if missing and not hidden:
        yield f"missing {names(missing)}"


def _side_defects(table: Table, rules: Rules, seat: Seat) -> Iterator[str]:
    side, traits = table.sides[seat], rules.traits
    if len(side.piles) != len(rules.piles):
        yield f"{seat} has {len(side.piles)} piles, and the rules have {len(rules.piles)}"
    if side.draw and not traits.has_hands:
        yield f"{seat} has a draw pile, and {rules.name} has none"
    refill = side.spit if traits.refills_from_spit else side.draw
    has_single_cards = traits.has_hands or traits.refills_from_spit
    for index, pile in enumerate(side.piles):
        if pile.down and has_single_cards:
            cause = f"a layout in {rules.name} has none"
            yield f"{seat}'s pile {index} has face-down cards, and {cause}"
        elif pile.down and not pile.up:
            yield f"{seat}'s pile {index} has a face-down card on top"
        elif refill and not pile.up:
            yield f"{seat}'s pile {index} is a space that would have been refilled"
        if len(pile.up) > 1 and any(b not in takes((a,), rules) for a, b in pairwise(pile.up)):
            cause = "of more than one rank" if rules.stack_matches else "without stack_matches"
            yield f"{seat}'s pile {index} has a face-up stack {cause}"


def _tally_defects(table: Table, rules: Rules) -> Iterator[str]:
    if not 1 <= table.round <= MOST_ROUNDS:
        yield f"the round must be from 1 to {MOST_ROUNDS:,}"
    if result := table.last_round:
        counts = (*result.centre_sizes, *result.cards_left, *result.points)
        if not 1 <= result.round <= table.round or not all(0 <= n <= 52 for n in counts):
            yield "the last round's result has a number that is not possible"
    if not (target := rules.traits.points_to_win):
        if any(table.scores):
            yield f"there is a score, and {rules.name} has no points"
        return
    most_at_once = 1 if rules.traits.counts_rounds else 52
    for seat in SEATS:
        won = table.outcome is not None and table.outcome.winner is seat
        if not 0 <= table.scores[seat] < target + (most_at_once if won else 0):
            yield f"{seat}'s score is not possible with a target of {target}"


def _call_defects(table: Table, rules: Rules) -> Iterator[str]:
    if any(table.called) and table.phase is not Phase.SPIT:
        yield "a seat has called, and the phase is not SPIT"
    elif all(table.called):
        yield "both seats have called, so the cards would have been flipped"
    if table.chosen_centre is None:
        if any(table.called[seat] and ask.is_lone_flipper(table, rules, seat) for seat in SEATS):
            yield "the only seat with spit cards has called without choosing a place"
    elif table.chosen_centre not in PLACES:
        yield "the chosen centre place must be 0 or 1"
    elif (
        not rules.traits.has_slap or not all(table.centre) or all(side.spit for side in table.sides)
    ):
        yield "a centre place is chosen, and no seat has had that choice"


def _naming_defects(table: Table, rules: Rules) -> Iterator[str]:
    namers = [s for s in SEATS if table.called[s] and ask.flips_from_row(table, rules, s)]
    if table.named_card is None:
        for seat in namers:
            yield f"{seat} has called without naming a card of its row"
    elif not any(table.named_card in table.sides[seat].tops for seat in namers):
        yield f"{table.named_card} is named, and is no top card of a seat that has called with one"


def _phase_defects(table: Table, rules: Rules) -> Iterator[str]:
    if (table.phase is Phase.OVER) != (table.outcome is not None):
        yield "there must be an outcome in the phase OVER, and in no other"
    if table.phase is Phase.OVER:
        yield from _outcome_defects(table, rules)
    elif table.phase is Phase.SLAP:
        yield from _slap_defects(table, rules)
    else:
        for seat in SEATS:
            if not table.sides[seat].layout_size:
                yield f"{seat}'s layout is empty, so the round would be over"
        if (table.phase is Phase.SPIT or not any(table.centre)) and not ask.can_flip(table, rules):
            yield "a flip is due, and neither seat has spit cards"
        if table.phase is Phase.SPIT and any(table.centre) and not ask.is_blocked(table, rules):
            yield "the phase is SPIT, and a seat can still act"


def _slap_defects(table: Table, rules: Rules) -> Iterator[str]:
    winners = [seat for seat in SEATS if not table.sides[seat].layout_size]
    if not rules.traits.has_slap:
        yield f"the phase is SLAP, and {rules.name} has no slap"
    elif not any(table.centre):
        yield "the phase is SLAP, and the centre is empty"
    elif len(winners) == 2:
        yield "both layouts are empty"
    elif winners:
        if not all(table.centre) or ask.wins_outright(table, rules, winners[0]):
            yield f"the phase is SLAP, and {winners[0]} has won this round without one"
    elif ask.can_flip(table, rules) or not ask.is_blocked(table, rules):
        yield "the phase is SLAP, and the round has not ended"


def _outcome_defects(table: Table, rules: Rules) -> Iterator[str]:
    if table.outcome is None:
        return
    winner, reason = table.outcome.winner, table.outcome.reason
    if reason is OutcomeReason.OUT_OF_CARDS and table.sides[winner].card_count:
        yield f"{winner} is out of cards by the outcome, and holds some"
    is_on_points = reason in (OutcomeReason.TARGET_SCORE, OutcomeReason.ROUNDS_WON)
    if is_on_points and not ask.has_points_to_win(table, rules, winner):
        yield f"{winner} has reached the target score by the outcome, and not by the scores"
    elif is_on_points and reason is not ask.reason_for_points(rules):
        yield f"a win on points under these rules is {ask.reason_for_points(rules)}, not {reason}"
