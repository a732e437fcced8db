"""The questions that the rules ask of a position. Each is answered here and nowhere else.

None looks at a card that its seat may not see, so all serve a view's table as well as a game's.
There a top card may be unknown. It is neither playable nor a space.
"""

from spitcore._engine.useful_moves import first_useful_moves
from spitcore._model.cards import Card
from spitcore._model.lookup_tables import Fits
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import PLAY, SPIT, Centre, OutcomeReason, SeenSide, SeenTable


def fitting_on(card: Card, rules: Rules) -> Fits:
    """The cards that may be played on this one."""
    return rules._fit_table[card][None]


def fitting(centre: Centre, rules: Rules) -> Fits:
    """The cards that may be played, each with its places. An empty place takes none."""
    first, second = centre
    return rules._fit_table[first[-1] if first else None][second[-1] if second else None]


def is_stuck(side: SeenSide, centre: Centre, rules: Rules) -> bool:
    """Whether nothing this side can do would lead to a play or a new card.

    A side with a top card that is not known is not known to be stuck, so the answer is no.
    """
    fits = fitting(centre, rules)
    has_target = False
    for top in side.tops:
        if top in fits:
            return False
        if top in rules._move_table:
            has_target = True
    if None in side.tops and has_unknown_top(side):
        return False
    return not (has_target and first_useful_moves(side, fits, rules))


def has_unknown_top(side: SeenSide) -> bool:
    """Whether it is a hidden hand, or awaits the card that a predicted play has turned up."""
    return (None,) in [pile.up for pile in side.piles]


def is_blocked(table: SeenTable, rules: Rules) -> bool:
    """Whether both seats are stuck."""
    a, b = table.sides
    return is_stuck(a, table.centre, rules) and is_stuck(b, table.centre, rules)


def flips_from_row(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Whether this seat's next call names a card of its row to flip."""
    return rules.traits.flips_from_row and not table.sides[seat].spit


def can_flip(table: SeenTable, rules: Rules) -> bool:
    """Whether either seat has a card to flip."""
    return rules.traits.flips_from_row or bool(table.sides[0].spit or table.sides[1].spit)


def may_make_moves(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Whether this is a time for moves: in play, or by a house rule before the first flip."""
    if table.phase is SPIT:
        return rules.stack_before_flip and not any(table.centre) and not table.called[seat]
    return table.phase is PLAY


def is_lone_flipper(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Whether this seat alone flips, with two piles to choose from and a slap to come."""
    return (
        not table.sides[1 - seat].spit
        and bool(table.sides[seat].spit)
        and rules.traits.has_slap
        and all(table.centre)
    )


def choice_is_open(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Whether this seat's next call chooses the place that it flips onto."""
    return table.chosen_centre is None and is_lone_flipper(table, rules, seat)


def flip_place(table: SeenTable, seat: Seat) -> int:
    """The place that a seat chose, or else its own."""
    if table.chosen_centre is not None and table.sides[seat].spit:
        return table.chosen_centre
    return int(seat)


def may_slap(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Whether the slap is open to this seat. A round's winner has the fewer layout cards: none."""
    if not rules.winner_chooses:
        return True
    return table.sides[seat].layout_size <= table.sides[seat.other].layout_size


def wins_outright(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Whether a seat that has emptied its layout holds nothing, and need not take a pile."""
    return not table.sides[seat].spit and (rules.traits.refills_from_spit or not all(table.centre))


def has_points_to_win(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Whether the rules have points, and the seat has enough of them."""
    return 0 < rules.traits.points_to_win <= table.scores[seat]


def reason_for_points(rules: Rules) -> OutcomeReason:
    """What a win on points is called."""
    return OutcomeReason.ROUNDS_WON if rules.traits.counts_rounds else OutcomeReason.TARGET_SCORE
