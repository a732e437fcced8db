"""A view on the wire says more than it needs to, so reading one checks that its parts agree."""

from typing import Any

from spitcore._engine.soundness import card_defects
from spitcore._match.view import View, new_view
from spitcore._model.commands import Command
from spitcore._model.hiding import hide_table, hides_own_cards
from spitcore._model.table import Phase
from spitcore.records._shapes import Mismatch


def view_parts(view: View) -> dict[str, object]:
    """Its fields, and what a client with no rules could not work out from them."""
    return {
        "seat": view.seat,
        "rules": view.rules,
        "version": view.version,
        "table": view.table,
        "legal_commands": view.legal_commands(),
        "stuck": view.is_stuck(),
    }


def build_view(legal_commands: tuple[Command, ...], stuck: bool, **fields: Any) -> View:
    """The view that these are the parts of."""
    view = new_view(**fields)
    table = view.table
    for defect in card_defects(table):
        raise Mismatch(defect, ".table")
    if not len(table.sides[0].piles) == len(table.sides[1].piles) == len(view.rules.piles):
        raise Mismatch(f"the rules have {len(view.rules.piles)} piles", ".table.sides")
    if (table.phase is Phase.OVER) != (table.outcome is not None):
        raise Mismatch('there must be one in the phase "over", and in no other', ".table.outcome")
    if hide_table(table, view.rules, view.seat) != table or hides_own_cards(table, view.seat):
        raise Mismatch("these are not the cards that this seat sees", ".table.sides")
    if legal_commands != view.legal_commands():
        raise Mismatch("these are not the commands that the table allows", ".legal_commands")
    if stuck != view.is_stuck():
        raise Mismatch("the table says otherwise", ".stuck")
    return view
