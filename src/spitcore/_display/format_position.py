"""Formats a table in the position notation, which docs/notation.md describes."""

from spitcore._model.arguments import require
from spitcore._model.cards import Card
from spitcore._model.seats import SEATS
from spitcore._model.table import Phase, SeenPile, Table


def format_position(table: Table[Card | None]) -> str:
    """Returns the arrangement of the cards as one line of [position notation](../notation.md).

    Use this to put a table in a test or a bug report. `parse_position` reads the text back.

    Args:
        table: A game's table, for which every card is written out, or a view's table, for which
            each hidden card is written as `?`.

    Examples:
        >>> rules = Rules.four_card_row()
        >>> table = parse_position("A: 6h; B: Kd | 2c; centre: 5c", rules)
        >>> parse_position(format_position(table), rules) == table
        True
        >>> format_position(table).split("; ")[:2]  # The clauses for the two layouts.
        ['A: 6h | - | - | -', 'B: Kd | 2c | - | -']
    """
    require(table, Table, "table", "a Table, such as game.table")
    clauses: dict[str, object] = {}
    for seat, side in zip(SEATS, table.sides, strict=True):
        clauses[f"{seat}"] = " | ".join(map(_format_pile, side.piles))
        clauses[f"{seat} spit"] = _format_cards(side.spit)
        clauses[f"{seat} draw"] = _format_cards(side.draw)
    clauses["centre"] = any(table.centre) and " | ".join(
        _format_cards(p) or "-" for p in table.centre
    )
    clauses["phase"] = table.phase is not Phase.PLAY and table.phase
    clauses["round"] = table.round != 1 and str(table.round)
    clauses["scores"] = any(table.scores) and _join(*table.scores)
    clauses["called"] = _join(*(seat for seat in SEATS if table.called[seat]))
    clauses["chosen"] = table.chosen_centre is not None and str(table.chosen_centre)
    clauses["named"] = table.named_card
    if last := table.last_round:
        counts = (*last.centre_sizes, *last.cards_left, *last.points)
        clauses["last round"] = _join(last.round, last.winner or "-", last.reason, *counts)
    if table.outcome:
        clauses["outcome"] = _join(table.outcome.winner, table.outcome.reason)
    return "; ".join(f"{key}: {value}" for key, value in clauses.items() if value)


def _format_pile(pile: SeenPile) -> str:
    down = f"({_format_cards(pile.down)})" if pile.down else ""
    return f"{down} {_format_cards(pile.up)}".strip() or "-"


def _format_cards(cards: tuple[Card | None, ...]) -> str:
    if len(cards) > 2 and not any(cards):
        return f"?*{len(cards)}"
    return _join(*(card or "?" for card in cards))


def _join(*values: object) -> str:
    return " ".join(map(str, values))
