"""Writing the position notation."""

from spitcore._model.arguments import require
from spitcore._model.cards import Card
from spitcore._model.seats import SEATS
from spitcore._model.table import Phase, SeenPile, Table


def format_position(table: Table[Card | None]) -> str:
    """The table on one line, in the notation that `parse_position` reads back.

    A game's table comes out with every card named. A view's has `?` for each hidden card.

    Examples:
        >>> rules = Rules.four_card_row()
        >>> table = parse_position("A: 6h; B: Kd | 2c; centre: 5c", rules)
        >>> format_position(table)[:54]
        'A: 6h | - | - | -; B: Kd | 2c | - | -; centre: Ac Ad A'
    """
    require(table, Table, "table", "a Table, such as game.table")
    clauses: dict[str, object] = {}
    for seat, side in zip(SEATS, table.sides, strict=True):
        clauses[f"{seat}"] = " | ".join(map(_pile, side.piles))
        clauses[f"{seat} spit"] = _cards(side.spit)
        clauses[f"{seat} draw"] = _cards(side.draw)
    clauses["centre"] = any(table.centre) and " | ".join(_cards(p) or "-" for p in table.centre)
    clauses["phase"] = table.phase is not Phase.PLAY and table.phase
    clauses["round"] = table.round != 1 and str(table.round)
    clauses["scores"] = any(table.scores) and _words(*table.scores)
    clauses["called"] = _words(*(seat for seat in SEATS if table.called[seat]))
    clauses["chosen"] = table.chosen_centre is not None and str(table.chosen_centre)
    clauses["named"] = table.named_card
    if last := table.last_round:
        counts = (*last.centre_sizes, *last.cards_left, *last.points)
        clauses["last round"] = _words(last.round, last.winner or "-", last.reason, *counts)
    if table.outcome:
        clauses["outcome"] = _words(table.outcome.winner, table.outcome.reason)
    return "; ".join(f"{key}: {value}" for key, value in clauses.items() if value)


def _pile(pile: SeenPile) -> str:
    down = f"({_cards(pile.down)})" if pile.down else ""
    return f"{down} {_cards(pile.up)}".strip() or "-"


def _cards(cards: tuple[Card | None, ...]) -> str:
    if len(cards) > 2 and not any(cards):
        return f"?*{len(cards)}"
    return _words(*(card or "?" for card in cards))


def _words(*values: object) -> str:
    return " ".join(map(str, values))
