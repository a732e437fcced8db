"""The conditions that the rules test on a position. Each is defined only here.

No function depends on a card that is hidden from the seat in question, so all of them work on a
view's table as well as a game's. In a view, a top card may be unknown (`None`). Such a card is not
playable, and its pile is not a space.
"""

from spitcore._engine.useful_moves import first_useful_moves
from spitcore._model.cards import Card
from spitcore._model.lookup_tables import Fits
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import PLAY, SPIT, Centre, OutcomeReason, SeenSide, SeenTable


def fitting_on(card: Card, rules: Rules) -> Fits:
    """Returns the cards that may be played on `card`, as the keys of a mapping."""
    return rules._fit_table[card][None]


def fitting(centre: Centre, rules: Rules) -> Fits:
    """Maps each card that fits on a centre pile to the places where it fits.

    Nothing can be played on an empty place.
    """
    first, second = centre
    return rules._fit_table[first[-1] if first else None][second[-1] if second else None]


def has_pair(centre: Centre, rules: Rules) -> bool:
    """Returns whether the centre has a pair to slap: in Stress, two top cards of the same rank."""
    return rules._traits.slaps_pairs and all(centre) and centre[0][-1].rank is centre[1][-1].rank


def is_stuck(side: SeenSide, centre: Centre, rules: Rules) -> bool:
    """Returns whether nothing that a side can do would lead to a play, a new card or a slap.

    A side with an unknown top card does not count as stuck, because that card might fit.
    """
    fits = fitting(centre, rules)
    has_target = False
    for top in side.tops:
        if top in fits:
            return False
        if top in rules._move_table:
            has_target = True
    if (None in side.tops and has_unknown_top(side)) or has_pair(centre, rules):
        return False
    return not (has_target and first_useful_moves(side, fits, rules))


def has_unknown_top(side: SeenSide) -> bool:
    """Returns whether a top card is unknown: in a hidden hand, or after an optimistic update."""
    return (None,) in [pile.up for pile in side.piles]


def is_blocked(table: SeenTable, rules: Rules) -> bool:
    """Returns whether both seats are stuck."""
    a, b = table.sides
    return is_stuck(a, table.centre, rules) and is_stuck(b, table.centre, rules)


def flips_from_row(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Returns whether the seat's next call flips a card from its row, as in Japanese Speed."""
    return rules.traits.flips_from_row and not table.sides[seat].spit


def can_flip(table: SeenTable, rules: Rules) -> bool:
    """Returns whether either seat has a card to flip."""
    return rules.traits.flips_from_row or bool(table.sides[0].spit or table.sides[1].spit)


def may_make_moves(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Returns whether the seat may move cards: in play, or before the first flip if allowed."""
    if table.phase is SPIT:
        return rules.stack_before_flip and not any(table.centre) and not table.called[seat]
    return table.phase is PLAY


def is_lone_flipper(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Returns whether only this seat has spit cards, in a round with two piles and a slap."""
    return (
        not table.sides[1 - seat].spit
        and bool(table.sides[seat].spit)
        and rules.traits.has_slap
        and all(table.centre)
    )


def choice_is_open(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Returns whether the seat's next call chooses the centre place that it flips onto."""
    return table.chosen_centre is None and is_lone_flipper(table, rules, seat)


def flip_place(table: SeenTable, seat: Seat) -> int:
    """Returns the centre place that a seat flips onto: the one that it chose, or else its own."""
    if table.chosen_centre is not None and table.sides[seat].spit:
        return table.chosen_centre
    return int(seat)


def may_slap(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Returns whether the `winner_chooses` house rule, if it is on, lets the seat slap."""
    if not rules.winner_chooses:
        return True
    # This also covers a round with a winner, because the winner's layout is empty.
    return table.sides[seat].layout_size <= table.sides[seat.other].layout_size


def in_endgame(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Returns whether the seat has had nothing to flip onto its place, so there is one pile."""
    return rules.traits.has_slap and not table.sides[seat].spit and not table.centre[seat]


def wins_outright(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Returns whether a seat that has emptied its layout wins the match at once.

    It does if it has no spit cards and does not have to take a centre pile.
    """
    return not table.sides[seat].spit and (rules.traits.refills_from_spit or not all(table.centre))


def is_match_point(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Returns whether, in rules with a slap, the seat would win the match by winning the round."""
    is_last_point = table.scores[seat] + 1 == rules.traits.points_to_win
    # A row cannot be emptied until the spit cards that refill it are gone.
    return is_last_point or rules.traits.refills_from_spit or wins_outright(table, rules, seat)


def has_points_to_win(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Returns whether the rules have a target score and the seat has reached it."""
    return 0 < rules.traits.points_to_win <= table.scores[seat]


def reason_for_points(rules: Rules) -> OutcomeReason:
    """Returns the outcome reason for a match that is won on points under these rules."""
    return OutcomeReason.ROUNDS_WON if rules.traits.counts_rounds else OutcomeReason.TARGET_SCORE
