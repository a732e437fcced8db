"""The questions that the rules ask of a position. Each is answered here and nowhere else.

None looks at a card that its seat may not see, so all serve a view's table as well as a game's.
There a top card may be unknown. It is neither playable nor a space.
"""

from typing import TypeAlias

from spitcore._model.cards import Card
from spitcore._model.fits import Fits
from spitcore._model.rules import Rules
from spitcore._model.seats import Seat
from spitcore._model.table import Centre, SeenPile, SeenSide, SeenTable

Tops: TypeAlias = tuple[Card | None, ...]


def fitting_on(card: Card, rules: Rules) -> Fits:
    """The cards that may be played on this one."""
    return rules._fitting[card][None]


def fitting(centre: Centre, rules: Rules) -> Fits:
    """The cards that may be played, each with its places. An empty place takes none."""
    first, second = centre
    return rules._fitting[first[-1] if first else None][second[-1] if second else None]


def may_move(card: Card, onto: SeenPile, stack_matches: bool) -> bool:
    """Whether a top card of a layout may be moved onto this pile: a space, or a match."""
    if not onto.up:
        return True
    top = onto.up[-1]
    return stack_matches and top is not None and top is not card and top.rank is card.rank


def move_targets(card: Card, side: SeenSide, stack_matches: bool) -> list[int]:
    """The piles of a layout that a top card may be moved to."""
    return [index for index, onto in enumerate(side.piles) if may_move(card, onto, stack_matches)]


def is_stuck(side: SeenSide, centre: Centre, rules: Rules) -> bool:
    """Whether nothing this side can do would lead to a play or a new card.

    A side with a top card that is not known is not known to be stuck, so the answer is no.
    """
    fits = fitting(centre, rules)
    for top in side.tops:
        if top in fits:
            return False
    has_space = False
    for pile in side.piles:
        if not pile.up:
            has_space = True
        elif pile.up[-1] is None:
            return False
    can_move = has_space or (rules.stack_matches and _has_pair(side.tops))
    return not (can_move and _has_more_to_show(side, fits, rules))


def _has_pair(tops: Tops) -> bool:
    ranks = [top.rank for top in tops if top]
    return len(set(ranks)) < len(ranks)


def _has_more_to_show(side: SeenSide, fits: Fits, rules: Rules) -> bool:
    """Whether a card is left to turn up, or a covered face-up card fits. A hand has neither."""
    for pile in side.piles:
        if pile.down or (rules.stack_matches and fits.keys() & pile.up):
            return True
    return rules._variant.refills_from_spit and bool(side.spit)


def is_blocked(table: SeenTable, rules: Rules) -> bool:
    """Whether both seats are stuck."""
    a, b = table.sides
    return is_stuck(a, table.centre, rules) and is_stuck(b, table.centre, rules)


def has_spit_cards(table: SeenTable) -> bool:
    """Whether either seat has a card to flip."""
    return bool(table.sides[0].spit or table.sides[1].spit)


def is_lone_flipper(table: SeenTable, rules: Rules, seat: Seat) -> bool:
    """Whether this seat alone flips, with two piles to choose from."""
    return (
        not table.sides[1 - seat].spit
        and bool(table.sides[seat].spit)
        and rules._variant.lone_flipper_chooses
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
    return not table.sides[seat].spit and (
        rules._variant.refills_from_spit or not all(table.centre)
    )
